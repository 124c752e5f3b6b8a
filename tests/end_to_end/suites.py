"""Makes folders of snapshot cases, and runs them."""
import dataclasses
import io
import json
import pathlib

from PIL import Image, PngImagePlugin

from harness import box, cli

CAMERA = {"position": [8, 14, 26], "target": [8, 0, 8]}
BRICK = {"op": "set", "at": [11, 1, 9], "material": "brick"}


def yard(*edits, wall="#5291dd", camera=CAMERA, scene=None, **output):
    """A lawn with a wall on it."""
    ground = [box((0, 0, 0), (15, 0, 15), "grass"), box((2, 1, 2), (5, 3, 2), wall)]
    return {"scene": {"edits": [*ground, *edits], **(scene or {})}, "camera": camera,
            "output": {"width": 200, "height": 150, **output}}


@dataclasses.dataclass
class Suite:
    folder: pathlib.Path

    @property
    def report(self):
        return self.folder.parent / "report"

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(json.dumps(content).encode() if isinstance(content, dict) else content)

    def baseline(self, name, layer="color"):
        return self.folder / f"__snapshots__/{name}.{layer}.png"

    def run(self, *flags, status=0):
        return cli("snapshot", self.folder, *flags, status=status)

    def accept(self, cases):
        for name, content in cases.items():
            self.write(name, content)
        self.run("--update")
        return self

    def cases(self, *flags, status=0):
        """Those of report.json, by name."""
        self.run("--report", self.report, *flags, status=status)
        listed = json.loads((self.report / "report.json").read_text())["cases"]
        return {case["name"]: case for case in listed}

    def statuses(self, *flags, status=0):
        return {name: case["status"] for name, case in self.cases(*flags, status=status).items()}

    def verdict(self, before, after):
        """On a case that changed."""
        self.accept({"case.json": before}).write("case.json", after)
        return self.cases(status=1)["case.json"]


def boxes(verdict):
    return [(change["kind"], change["from"], change["to"]) for change in verdict["changes"]]


def rewrite_png(path, change=lambda image: image, **texts):
    """Saves it as another program would. A text of None is dropped."""
    image = Image.open(path)
    chunks = PngImagePlugin.PngInfo()
    for key, text in {**image.text, **texts}.items():
        if text is not None:
            chunks.add_text(key, text)
    change(image).save(path, pnginfo=chunks)


def blank_png():
    """A baseline of either kind that shows nothing."""
    file = io.BytesIO()
    Image.new("L", (160, 120)).save(file, "PNG")
    return file.getvalue()
