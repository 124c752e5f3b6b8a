"""voxshot beside its peers, on one thread."""
import io
import pathlib
import struct

import numpy as np

from comparison import luanti, peers, workloads, worlds
from comparison.report import Sitting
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


def _time_cold(sitting: Sitting, workload: workloads.Workload) -> float:
    request = sitting.scratch / "request.json"
    (sitting.scratch / "world.npy").write_bytes(workload.npy())
    request.write_bytes(
        workload.request({"file": "world.npy"}, workload.cameras[0], "draft", "color.png"))
    return wall_ms([sitting.binary, "render", request, "-o", sitting.scratch / "cold.png",
                    "--workers", "1"])[0]


def compare_frames(sitting: Sitting, name: str) -> None:
    workload = workloads.make(name, sitting.seed)
    runs = peers.time_all(sitting.peers, workload, sitting.scratch)
    sitting.peer_names.update(run.name for run in runs)
    with serve(sitting.binary, 1) as service:
        source: dict[str, object] = {"id": service.store(workload.npy())}
        first = workload.request(source, workload.cameras[0], "draft", "depth.npy")
        _require_same_picture(runs, service.call("POST", "/v1/render", first).body)
        frame = typical(service, workload, source, "draft", *BUFFERS)
        request = typical(service, workload, source, "draft", "color.png")
        resident, peak = service.memory_mib(), service.memory_mib("VmHWM")
        standard = typical(service, workload, source, "standard", "color.png")
        with_shadows = service.memory_mib()
    with serve(sitting.binary, 1, variables={"VOXSHOT_ISA": "avx2"}) as service:
        service.store(workload.npy())
        narrow = typical(service, workload, source, "draft", *BUFFERS)

    best, png = min(run.frame_ms for run in runs), min(run.png_ms for run in runs)
    sitting.ratio(name, "frame", best, frame["render"], 5)
    sitting.ratio(name, "frame, AVX2", best, narrow["render"], 3.5)
    sitting.ratio(name, "request", best + png, request["wall"], 6)
    sitting.ratio(name, "cold", min(run.first_ms for run in runs) + png,
                  _time_cold(sitting, workload), 2)
    sitting.ratio(name, "standard", best, standard["render"], 1)
    sitting.add("encoding", name, f"{png:.1f}",
                f"{min(run.deflate_ms for run in runs):.1f}", f"{request['encode']:.1f}",
                f"{min(run.png_bytes for run in runs) / 1024:.0f}",
                f"{min(run.deflate_bytes for run in runs) / 1024:.0f}",
                f"{request['bytes'] / 1024:.0f}")
    sitting.add("memory", name, f"{min(run.peak_mib for run in runs):.0f}", f"{peak:.0f}",
                f"{resident:.0f}", f"{with_shadows:.0f}")
    sitting.at_most(f"{name}: page faults in a warm frame",
                    max(frame["faults"], request["faults"]), 1)
    if name == "vista":
        sitting.at_most("vista, stored and drawn: MiB resident", resident, 100)


def compare_maps(sitting: Sitting, world: pathlib.Path | None) -> None:
    if not world:
        world = sitting.scratch / "luanti"
        rng = np.random.default_rng(sitting.seed)
        luanti.save(worlds.terrain(rng, 640, 128, caves=True), world)
    picture = sitting.scratch / "map.png"
    theirs: Command = ["/usr/games/minetestmapper", "-i", world, "-o", picture,
                       "--colors", "/usr/share/minetest/colors.txt"]
    their_peak = peak_mib(theirs)
    width, height = struct.unpack_from(">II", picture.read_bytes(), 16)
    ours: Command = [sitting.binary, "render", world, "-o", picture, "--preset", "top",
                     "--width", str(width), "--height", str(height), "--set", "camera.margin=0",
                     "--quality", "draft", "--workers", "1"]
    their_ms, our_ms = wall_ms(theirs, ours)
    our_peak = peak_mib(ours)
    sitting.peer_names.add("minetestmapper")
    sitting.ratio("map", "map", their_ms, our_ms, 1.5)
    sitting.add("memory", "map", f"{their_peak:.0f}", f"{our_peak:.0f}", "", "")
    sitting.at_most("map: peak MiB", our_peak, 64)
