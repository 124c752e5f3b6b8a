"""voxshot beside itself: with more workers, more world and more pixels, and what HTTP adds."""
import dataclasses
import json
import os
import subprocess

import numpy as np

from comparison import workloads
from comparison.report import Bench
from comparison.timing import typical, wall_ms
from serving import serve

SECONDS_OF_LOAD = 3


def two_workers(bench: Bench) -> None:
    large = dataclasses.replace(workloads.make("valley", bench.seed), width=3840, height=2160)
    times = []
    for workers in (1, 2):
        with serve(bench.binary, workers) as service:
            source: dict[str, object] = {"id": service.store(large.npy())}
            ms = typical(service, large, source, "standard", "color.png")
        times.append(ms["render"] + ms["encode"])
    bench.at_least("a PNG of 3840 × 2160: two workers against one", times[0] / times[1], 1.7)


def cost_follows_what_is_seen(bench: Bench) -> None:
    valley = workloads.make("valley", bench.seed)
    world, rng = valley.world, np.random.default_rng(bench.seed)
    north = dataclasses.replace(
        valley, cameras=[workloads.eye_level(world, rng, 0) for _ in valley.cameras])
    with serve(bench.binary, 1) as service:
        def frame_ms(workload: workloads.Workload, sunk_by: int = 0) -> float:
            placed = service.call("POST", f"/v1/worlds?scene.world.offset=0,{-sunk_by},0",
                                  workload.npy())
            source: dict[str, object] = {"id": json.loads(placed.body)["id"]}
            return typical(service, workload, source, "draft", "color.npy", "depth.npy")["render"]

        plain = frame_ms(north)
        behind = frame_ms(dataclasses.replace(north, world=np.tile(world, (1, 1, 10))))
        beneath = frame_ms(dataclasses.replace(north, world=np.tile(world, (1, 10, 1))),
                           sunk_by=9 * world.shape[1])
        larger = frame_ms(dataclasses.replace(north, width=2530, height=1897))
    bench.at_most("ten times the world, out of view: a frame's cost", behind / plain, 1.2)
    bench.at_most("ten times the world, hidden: a frame's cost", beneath / plain, 1.2)
    bench.at_most("ten times the pixels: a frame's cost", larger / plain, 10)


def time_overhead(bench: Bench) -> tuple[float, float]:
    """A request's ms outside drawing and encoding, and its page faults."""
    small = dataclasses.replace(workloads.make("valley", bench.seed), width=64, height=64)
    script = bench.scratch / "post.lua"
    with serve(bench.binary, 1) as service:
        body = small.request({"id": service.store(small.npy())}, small.cameras[0], "standard",
                             "color.png")
        script.write_text(f"wrk.method = 'POST'\nwrk.body = [=[{body.decode()}]=]\n")
        for _ in range(10):
            service.call("POST", "/v1/render", body)
        before, faults = service.metrics(), service.page_faults()
        report = subprocess.check_output(
            ["wrk", "-t1", "-c1", f"-d{SECONDS_OF_LOAD}s", "-s", script,
             f"http://{service.address}/v1/render"], text=True)
        faults = service.page_faults() - faults
        grown = {name: value - before.get(name, 0) for name, value in service.metrics().items()}
    count = grown['stage_seconds_count{stage="render"}']
    work = sum(grown[f'stage_seconds_sum{{stage="{stage}"}}'] for stage in ("render", "encode"))
    whole = 1 / float(report.split("Requests/sec:")[1].split()[0])
    return (whole - work / count) * 1e3, faults / count


def overhead(bench: Bench) -> None:
    """Between CPUs the time is mostly that of waking idle ones, which is the machine's."""
    cpus = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cpus)})
    try:
        ms, faults = time_overhead(bench)
    finally:
        os.sched_setaffinity(0, cpus)
    bench.at_most("a PNG of 64 × 64 over HTTP, on one CPU: ms of overhead", ms, 0.2)
    bench.add("bounds", "the same across CPUs", f"{time_overhead(bench)[0]:.2f}", "")
    bench.at_most("page faults in such a request", faults, 0.1)
    bench.add("bounds", "a process that prints its version: ms",
              f"{wall_ms([bench.binary, '--version'])[0]:.2f}", "")
