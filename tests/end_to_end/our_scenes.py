"""The cases in scenes/, and the record that ties their baselines to a revision.
As a program, it writes that record anew; `make baselines` runs it."""
import hashlib
import json
import re
import sys

from harness import PROJECT, cli, picture

SCENES = PROJECT / "scenes"
BASELINES = SCENES / "__snapshots__"
RECORD = PROJECT / "tests/end_to_end/baselines.json"


def requests():
    """By name, with only the keys that decide a picture."""
    def read(path):
        return {key: value for key, value in json.loads(path.read_text()).items()
                if key not in ("$schema", "name", "description")}

    return {str(path.relative_to(SCENES)): read(path) for path in sorted(SCENES.rglob("*.json"))}


def digest(content):
    return hashlib.sha256(content).hexdigest()[:16]


def entry_of(name, request):
    layers = [picture(BASELINES / f"{name}.{layer}.png") for layer in ("color", "depth")]
    return {"scene": digest(json.dumps(request, sort_keys=True).encode()),
            "pixels": digest(b"".join(layer.astype("<u2").tobytes() for layer in layers))}


def record_of_today():
    revision = int(re.search(rb"revision (\d+)", cli("--version").stdout)[1])
    return {"revision": revision,
            "cases": {name: entry_of(name, request) for name, request in requests().items()}}


def redrawn_under_one_revision(before, after):
    """The cases whose scene is as it was and whose pixels are not, unless the revision rose."""
    if after["revision"] > before["revision"]:
        return []
    return [name for name, now in after["cases"].items()
            if (was := before["cases"].get(name))
            and was["scene"] == now["scene"] and was["pixels"] != now["pixels"]]


if __name__ == "__main__":
    today = record_of_today()
    if "--unreleased" not in sys.argv and (
            redrawn := redrawn_under_one_revision(json.loads(RECORD.read_text()), today)):
        sys.exit(f"These are drawn otherwise than before: {', '.join(redrawn)}.\n"
                 "Raise VX_REVISION in render/base/version.h and run this again. If no release "
                 f"has had revision {today['revision']}, run: make baselines UNRELEASED=1")
    RECORD.write_text(json.dumps(today, indent=1) + "\n")
