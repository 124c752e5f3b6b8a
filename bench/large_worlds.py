#!/usr/bin/python3
"""Times what a Minecraft world costs against merely unpacking it, and how that grows with its size.

Each world is one generated region of hills, ore and lakes, which tiles, linked under many names.
All runs have one worker and are timed by their CPU time. Exits 1 if a figure misses its bound.
"""
import argparse
import ctypes
import math
import os
import pathlib
import struct
import subprocess
import sys
import tempfile
import time
import zlib
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

BLOCKS = ["air", "stone", "dirt", "grass_block", "water", "sand", "coal_ore", "iron_ore", "gravel"]
AIR, STONE, DIRT, GRASS, WATER, SAND, FIRST_ORE = range(7)
REGION_SIDE, HEIGHT, SEA_LEVEL, SECTOR = 512, 128, 84, 4096
BYTE, INT, STRING, LIST, COMPOUND, LONGS = 1, 3, 8, 9, 10, 12
SMALL, LARGE = 9, 90  # regions
Figure = tuple[str, float, float]  # its name, its value and its bound
SPOT = "--pitch", "20", "--set", "camera.position=700,130,700", "--set", "camera.far=128"


class Cost(NamedTuple):
    cpu_seconds: float
    peak_mib: float


def text(value: str) -> bytes:
    return struct.pack(">H", len(value)) + value.encode()


def tag(kind: int, name: str, payload: bytes) -> bytes:
    return bytes([kind]) + text(name) + payload


def compounds(name: str, members: list[bytes]) -> bytes:
    return tag(LIST, name, struct.pack(">bi", COMPOUND, len(members))
               + b"".join(member + b"\0" for member in members))


def terrain() -> NDArray[np.uint8]:
    """The blocks of one region, indexed [y, z, x]."""
    x = np.arange(REGION_SIDE) * 2 * np.pi / REGION_SIDE
    z = x[:, None]
    ground = (92 + 14 * np.sin(2 * x) * np.cos(3 * z) + 6 * np.sin(7 * x + 5 * z)
              + 2 * np.cos(23 * x - 19 * z)).astype(np.int16)
    blocks = np.empty((HEIGHT, REGION_SIDE, REGION_SIDE), np.uint8)
    random = np.random.default_rng(1)
    for y in range(HEIGHT):
        ore = FIRST_ORE + random.integers(0, 100, ground.shape)
        blocks[y] = np.select(
            [y > np.maximum(ground, SEA_LEVEL), y > ground, y == ground, y > ground - 4,
             ore < len(BLOCKS)],
            [AIR, WATER, np.where(ground > SEA_LEVEL + 1, GRASS, SAND), DIRT, ore], STONE)
    return blocks


def section(y: int, blocks: NDArray[np.uint8]) -> bytes:
    used, indices = np.unique(blocks.ravel(), return_inverse=True)
    states = compounds("palette", [tag(STRING, "Name", text("minecraft:" + BLOCKS[block]))
                                   for block in used])
    if len(used) > 1:
        pairs = (indices[0::2] | indices[1::2] << 4).astype(np.uint8)
        longs = pairs.reshape(-1, 8)[:, ::-1]
        states += tag(LONGS, "data", struct.pack(">i", len(longs)) + longs.tobytes())
    return tag(BYTE, "Y", bytes([y])) + tag(COMPOUND, "block_states", states + b"\0")


def region() -> bytes:
    blocks, table, body = terrain(), bytearray(), bytearray()
    for z in range(0, REGION_SIDE, 16):
        for x in range(0, REGION_SIDE, 16):
            sections = [section(y // 16, blocks[y:y + 16, z:z + 16, x:x + 16])
                        for y in range(0, HEIGHT, 16)]
            version = tag(INT, "DataVersion", struct.pack(">i", 3955))
            root = tag(COMPOUND, "", version + compounds("sections", sections) + b"\0")
            packed = zlib.compress(root)
            chunk = struct.pack(">Ib", len(packed) + 1, 2) + packed
            sectors = math.ceil(len(chunk) / SECTOR)
            table += struct.pack(">I", (2 + len(body) // SECTOR) << 8 | sectors)
            body += chunk.ljust(sectors * SECTOR, b"\0")
    return bytes(table + bytes(SECTOR) + body)


def make_world(folder: pathlib.Path, original: pathlib.Path, count: int) -> tuple[int, int]:
    """Lays the regions out as squarely as they go, and returns how many lie along x and z."""
    rows = max(n for n in range(1, math.isqrt(count) + 1) if count % n == 0)
    (folder / "region").mkdir(parents=True)
    for index in range(count):
        os.link(original, folder / f"region/r.{index // rows}.{index % rows}.mca")
    return count // rows, rows


def measure(command: list[str]) -> Cost:
    """Through GNU time, since a child of this process would inherit its peak memory."""
    with tempfile.NamedTemporaryFile("r") as report:
        subprocess.run(["/usr/bin/time", "-f", "%U %S %M", "-o", report.name, *command], check=True,
                       capture_output=True)
        user, system, peak_kib = map(float, report.read().split())
    return Cost(max(user + system, 0.01), peak_kib / 1024)


def unpacking_seconds(content: bytes) -> float:
    """What libdeflate takes for the chunks of one region."""
    library, room = ctypes.CDLL("libdeflate.so.0"), ctypes.create_string_buffer(1 << 20)
    library.libdeflate_alloc_decompressor.restype = ctypes.c_void_p
    unpacker = ctypes.c_void_p(library.libdeflate_alloc_decompressor())
    starts = [(entry >> 8) * SECTOR for entry in struct.unpack_from(">1024I", content) if entry]
    streams = [content[at + 5:at + 4 + struct.unpack_from(">I", content, at)[0]] for at in starts]
    start = time.process_time()
    for stream in streams:
        if library.libdeflate_zlib_decompress(unpacker, stream, ctypes.c_size_t(len(stream)), room,
                                              ctypes.c_size_t(len(room)),
                                              ctypes.byref(ctypes.c_size_t())):
            sys.exit("the region's chunks must be whole zlib streams")
    return time.process_time() - start


def with_one_chunk_changed(content: bytes) -> bytes:
    """A chunk in the middle of the region gets the blocks of the first."""
    changed = bytearray(content)
    changed[4 * 528:4 * 529] = content[:4]
    return bytes(changed)


def costs_of(voxshot: str, world: pathlib.Path, content: bytes, mib: int) -> dict[str, Cost]:
    def run(command: str, output: str, *flags: str) -> Cost:
        return measure([voxshot, command, str(world), "-o", f"{world}-{output}", "--workers", "1",
                        f"--max-memory={mib}MiB", *flags])

    costs = {"thumbnail": run("render", "thumbnail.png"), "spot": run("render", "spot.png", *SPOT),
             "tiles": run("tiles", "map", "--scale", "1")}
    saved = world / "region/r.1.1.mca"
    saved.unlink()
    saved.write_bytes(with_one_chunk_changed(content))
    # Unlinking changed the times of the other links too, which one run must take note of. voxshot
    # does not trust a time that is only a moment old.
    time.sleep(0.1)
    run("tiles", "map", "--scale", "1")
    saved.write_bytes(content)
    return costs | {"update": run("tiles", "map", "--scale", "1")}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("voxshot", help="the program to measure")
    parser.add_argument("--region", type=pathlib.Path, help="a full region that the game has saved")
    parser.add_argument("--max-memory", type=int, default=1024, help="in MiB (default: 1024)")
    options = parser.parse_args()
    content = options.region.read_bytes() if options.region else region()
    costs = []
    with tempfile.TemporaryDirectory() as temporary:
        folder = pathlib.Path(temporary)
        (folder / "original").write_bytes(content)
        for count in SMALL, LARGE:
            make_world(folder / f"world-{count}", folder / "original", count)
            costs.append(costs_of(options.voxshot, folder / f"world-{count}", content,
                                  options.max_memory))

    small, large = ({name: cost.cpu_seconds for name, cost in each.items()} for each in costs)
    unpacking = SMALL * unpacking_seconds(content)
    peak = max(cost.peak_mib for each in costs for cost in each.values())
    floors: list[Figure] = [
        ("unpacking over tiles", unpacking / small["tiles"], 0.25),
        ("unpacking over a thumbnail", unpacking / small["thumbnail"], 0.25),
        ("unpacking over a frame from one spot", unpacking / small["spot"], 2),
        ("a first run of tiles over an update", small["tiles"] / small["update"], 15)]
    ceilings: list[Figure] = [
        ("ten times the regions: a first run", large["tiles"] / small["tiles"], 11),
        ("ten times the regions: an update", large["update"] / small["update"], 2),
        ("ten times the regions: a frame from one spot", large["spot"] / small["spot"], 2),
        ("resident peak over `--max-memory`", peak / options.max_memory, 1)]
    print("| figure | measured | bound |\n|---|--:|---|")
    for words, figures in ("at least", floors), ("at most", ceilings):
        for name, value, bound in figures:
            print(f"| {name} | {value:.2f} | {words} {bound} |")
    return int(any(value < bound for _, value, bound in floors)
               or any(value > bound for _, value, bound in ceilings))


if __name__ == "__main__":
    sys.exit(main())
