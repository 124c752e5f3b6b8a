"""voxshot beside its peers, on one thread."""
import io
import pathlib
import struct

import numpy as np

from comparison import luanti, peers, workloads, worlds
from comparison.report import Bench
from comparison.timing import Command, peak_mib, typical, wall_ms
from serving import serve

BUFFERS = ("color.npy", "depth.npy")
LEAST_AGREEMENT = 0.98  # the rest are pixels on edges, which each rounds in its own way


def _require_same_picture(runs: list[peers.Run], npy: bytes) -> None:
    ours = np.load(io.BytesIO(npy)).ravel()
    for run in runs:
        share = np.isclose(run.depth, ours, rtol=0.01).mean()
        if share < LEAST_AGREEMENT:
            raise RuntimeError(f"{run.name} and voxshot agree on only {share:.1%} of the depths")


def _time_cold(bench: Bench, workload: workloads.Workload) -> float:
    request = bench.scratch / "request.json"
    (bench.scratch / "world.npy").write_bytes(workload.npy())
    request.write_bytes(
        workload.request({"file": "world.npy"}, workload.cameras[0], "standard", "color.png"))
    whole, start_up = wall_ms([bench.binary, "render", request, "-o",
                               bench.scratch / "cold.png", "--workers", "1"],
                              [bench.binary, "--version"])
    return whole - start_up  # The peers' times leave out their start too.


def compare_frames(bench: Bench, name: str) -> None:
    workload = workloads.make(name, bench.seed)
    runs = peers.time_all(bench.peers, workload, bench.scratch)
    bench.peer_names.update(run.name for run in runs)
    with serve(bench.binary, 1) as service:
        source: dict[str, object] = {"id": service.store(workload.npy())}
        first = workload.request(source, workload.cameras[0], "draft", "depth.npy")
        _require_same_picture(runs, service.call("POST", "/v1/render", first).body)
        frame = typical(service, workload, source, "draft", *BUFFERS)
        request = typical(service, workload, source, "standard", "color.png")
        resident, peak = service.memory_mib(), service.memory_mib("VmHWM")

    best, png = min(run.frame_ms for run in runs), min(run.png_ms for run in runs)
    bench.ratio(name, "standard", best, request["render"], 2)
    bench.ratio(name, "request", best + png, request["wall"], 1.7)
    bench.ratio(name, "cold", min(run.first_ms for run in runs) + png,
                _time_cold(bench, workload), 1.2)
    bench.ratio(name, "draft", best, frame["render"], 4)
    bench.add("encoding", name, f"{png:.1f}", f"{request['encode']:.1f}",
              f"{min(run.png_bytes for run in runs) / 1024:.0f}",
              f"{request['bytes'] / 1024:.0f}")
    bench.add("memory", name, f"{min(run.peak_mib for run in runs):.0f}", f"{peak:.0f}",
              f"{resident:.0f}")
    bench.at_most(f"{name}: page faults in a warm frame",
                  max(frame["faults"], request["faults"]), 1)


def compare_maps(bench: Bench, world: pathlib.Path | None) -> None:
    if not world:
        world = bench.scratch / "luanti"
        rng = np.random.default_rng(bench.seed)
        luanti.save(worlds.terrain(rng, 640, 128, caves=True), world)
    picture = bench.scratch / "map.png"
    theirs: Command = ["/usr/games/minetestmapper", "-i", world, "-o", picture,
                       "--colors", "/usr/share/minetest/colors.txt"]
    their_peak = peak_mib(theirs)
    width, height = struct.unpack_from(">II", picture.read_bytes(), 16)
    ours: Command = [bench.binary, "render", world, "-o", picture, "--preset", "top",
                     "--width", str(width), "--height", str(height), "--set", "camera.margin=0",
                     "--quality", "draft", "--workers", "1"]
    their_ms, our_ms = wall_ms(theirs, ours)
    our_peak = peak_mib(ours)
    bench.peer_names.add("minetestmapper")
    bench.ratio("map", "map", their_ms, our_ms, 2)
    bench.add("memory", "map", f"{their_peak:.0f}", f"{our_peak:.0f}", "")
    bench.at_most("map: peak MiB", our_peak, 64)
