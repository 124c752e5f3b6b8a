"""How frames and whole processes are timed."""
import dataclasses
import pathlib
import subprocess
import time
from collections.abc import Sequence
from statistics import mean, median

from comparison.workloads import Workload
from serving import Service

REPEATS = 5

Command = Sequence[str | pathlib.Path]


def typical(service: Service, workload: Workload, source: dict[str, object], quality: str,
            *files: str) -> dict[str, float]:
    """Each stage's milliseconds, the reply's "bytes" and the service's page "faults": the mean of
    the cameras' medians.

    A camera turns a little every time, so that no finished frame could answer. Its first frame,
    which meshes what it sees, does not count.
    """
    medians = []
    for camera in workload.cameras:
        figures = []
        for turn in range(REPEATS + 1):
            turned = dataclasses.replace(camera, yaw=camera.yaw + turn / 100)
            faults = service.page_faults()
            answer = service.call("POST", "/v1/render",
                                  workload.request(source, turned, quality, *files))
            figures.append(answer.ms | {"bytes": float(len(answer.body)),
                                        "faults": float(service.page_faults() - faults)})
        medians.append({key: median(each[key] for each in figures[1:]) for key in figures[0]})
    return {key: mean(each[key] for each in medians) for key in medians[0]}


def wall_ms(*commands: Command) -> list[float]:
    """Each command's median. They take turns, so that a change in the machine's speed hits all."""
    times: list[list[float]] = [[] for _ in commands]
    for _ in range(REPEATS):
        for command, own in zip(commands, times):
            start = time.perf_counter()
            subprocess.run(command, check=True, capture_output=True)
            own.append((time.perf_counter() - start) * 1e3)
    return [median(own) for own in times]


def peak_mib(command: Command) -> float:
    done = subprocess.run(["time", "--format=%M", *command], check=True, capture_output=True)
    return int(done.stderr.split()[-1]) / 1024
