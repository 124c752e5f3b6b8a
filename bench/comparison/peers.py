"""Runs the renderers of bench/peers, each in its best settings."""
import dataclasses
import json
import os
import pathlib
import struct
import subprocess

import numpy as np
from numpy.typing import NDArray

from comparison.workloads import Workload

# Timed frames a camera; then the fastest side of a chunk for OpenGL without and with occlusion
# queries, and for Embree.
TUNING = {"valley": (9, 16, 32, 16), "vista": (1, 32, 48, 64),
          "menger": (1, 64, 16, 64), "thumb": (3, 64, 32, 64)}
ONE_SOFTWARE_THREAD = {"LIBGL_ALWAYS_SOFTWARE": "1", "GALLIUM_DRIVER": "llvmpipe",
                       "LP_NUM_THREADS": "0"}


@dataclasses.dataclass
class Run:
    name: str
    first_ms: float  # meshing and the first camera's frame
    frame_ms: float
    png_ms: float
    png_bytes: float
    peak_mib: float
    depth: NDArray[np.float32]  # of the first camera


def _write_job(workload: Workload, path: pathlib.Path) -> None:
    with path.open("wb") as file:
        file.write(struct.pack("6i", *workload.world.shape, workload.width, workload.height,
                               len(workload.cameras)))
        for camera in workload.cameras:
            file.write(struct.pack("6f", *camera.position, camera.yaw, camera.pitch, camera.fov))
        workload.world.tofile(file)


def time_all(programs: pathlib.Path, workload: Workload, scratch: pathlib.Path) -> list[Run]:
    repeats, plain, queries, embree = TUNING[workload.name]
    job, depth = scratch / "job", scratch / "depth"
    _write_job(workload, job)
    runs = []
    for peer, chunk, mode in (("opengl", plain, 0), ("opengl", queries, 1), ("embree", embree, 1),
                              ("embree", embree, 0)):
        # Started directly, a peer would inherit this process's peak of memory as its own.
        report = subprocess.check_output(
            ["timeout", "600", programs / peer, job, str(chunk), str(mode), str(repeats), depth],
            env={**os.environ, **ONE_SOFTWARE_THREAD})
        runs.append(Run(**json.loads(report), depth=np.fromfile(depth, np.float32)))
    return runs
