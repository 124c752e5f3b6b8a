#!/usr/bin/python3
"""Maps three Minecraft worlds under one memory limit, and compares their costs.

Each world is one generated region of hills, ore and lakes, which tiles, linked under many names.
The small world fits in memory and is read once; the others are paged, and so read twice. Exits 1
if a run passes the limit, or if a region of the large world takes a quarter longer than one of
the middling world, or twice as long as one of the small.
"""
import argparse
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
TOLERATED_GROWTH, TOLERATED_PAGING = 1.25, 2


class Cost(NamedTuple):
    seconds: float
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
        start = time.perf_counter()
        subprocess.run(["/usr/bin/time", "-f", "%U %S %M", "-o", report.name, *command], check=True)
        seconds = time.perf_counter() - start
        user, system, peak_kib = map(float, report.read().split())
    return Cost(seconds, user + system, peak_kib / 1024)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("voxshot", help="the program to measure")
    parser.add_argument("--regions", type=int, nargs=3, default=[16, 40, 160],
                        help="of each world (default: 16 40 160)")
    parser.add_argument("--max-memory", type=int, default=512, help="in MiB (default: 512)")
    parser.add_argument("--pixels", type=int, default=256, help="across a region (default: 256)")
    parser.add_argument("--quality", default="standard")
    parser.add_argument("--workers", default="1")
    return parser.parse_args()


def main() -> int:
    options = parse_arguments()
    costs = []
    print(f"{'regions':>8}{'map':>12}{'seconds':>9}{'CPU':>8}{'CPU/region':>12}{'peak MiB':>10}")
    with tempfile.TemporaryDirectory() as temporary:
        folder = pathlib.Path(temporary)
        (folder / "original").write_bytes(region())
        for count in options.regions:
            world = folder / f"world-{count}"
            width, height = (side * options.pixels
                             for side in make_world(world, folder / "original", count))
            cost = measure([options.voxshot, "render", str(world), "-o", str(folder / "map.png"),
                            "--preset", "top", "--set", "camera.margin=0", "--width", str(width),
                            "--height", str(height), "--quality", options.quality,
                            "--workers", options.workers, f"--max-memory={options.max_memory}MiB"])
            costs.append(cost)
            print(f"{count:8}{f'{width}x{height}':>12}{cost.seconds:9.1f}{cost.cpu_seconds:8.1f}"
                  f"{cost.cpu_seconds / count:12.3f}{cost.peak_mib:10.0f}", flush=True)

    small, middling, large = (cost.cpu_seconds / count
                              for cost, count in zip(costs, options.regions))
    fits = all(cost.peak_mib <= options.max_memory for cost in costs)
    print(f"A region of the large world takes {large / middling:.2f} times as long as one of the",
          f"middling, and {large / small:.2f} times as long as one of the small.")
    print("All fit" if fits else "Not all fit", f"{options.max_memory} MiB.")
    in_proportion = large <= min(middling * TOLERATED_GROWTH, small * TOLERATED_PAGING)
    return 0 if fits and in_proportion else 1


if __name__ == "__main__":
    sys.exit(main())
