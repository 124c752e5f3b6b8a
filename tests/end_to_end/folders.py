"""Makes libraries of models, and reads what batches and maps leave in a folder."""
import json
import signal
import subprocess
import time

from harness import BINARY, vox

SMALL = ("--width", 48, "--height", 48)


def model(color):
    return vox((3, 3, 3), [(0, 0, 0, color), (1, 1, 1, 9), (2, 2, 2, 77)])


def library(folder, names):
    """A different model under each name."""
    for number, name in enumerate(names):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(model(1 + number % 255))
    return folder


def numbered(count):
    return [f"shelf{number % 3}/m{number}.vox" for number in range(count)]


def results(folder, name="results.jsonl"):
    return [json.loads(line) for line in (folder / name).read_text().splitlines()]


def statuses(folder, name="results.jsonl"):
    return {entry["name"]: entry["status"] for entry in results(folder, name)}


def contents(folder, pattern="*.png"):
    return {path.relative_to(folder).as_posix(): path.read_bytes()
            for path in folder.rglob(pattern) if path.is_file()}


def inodes(folder):
    """Changes whenever a picture is written anew."""
    return {path.relative_to(folder).as_posix(): (path.stat().st_ino, path.stat().st_mtime_ns)
            for path in folder.rglob("*.png")}


def wait_for(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.005)


def kill_midway(*arguments, output):
    """Runs voxshot until a few pictures are there."""
    process = subprocess.Popen([BINARY, *map(str, arguments), "-o", output, "--workers", "1"],
                               stderr=subprocess.DEVNULL)
    try:
        wait_for(lambda: len(list(output.rglob("*.png"))) >= 3)
    finally:
        process.kill()
    assert process.wait() == -signal.SIGKILL
