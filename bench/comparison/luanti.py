"""Saves an array as a Luanti world, in the format that the game has written since 5.5."""
import contextlib
import pathlib
import sqlite3
import struct

import numpy as np
import zstandard

from comparison.worlds import World

NODES = ["air", *("default:" + name for name in (
    "dirt_with_grass dirt stone tree water_source brick sand leaves snowblock wood glass gravel "
    "meselamp lava_source stone_with_iron").split())]
SIDE = 16
FORMAT = 29
SUNLIGHT = 15


def _block(cells: World) -> bytes:
    present, ids = np.unique(cells.transpose(2, 1, 0), return_inverse=True)
    names = b"".join(struct.pack(">HH", place, len(NODES[material])) + NODES[material].encode()
                     for place, material in enumerate(present))
    light = np.where(present[ids] == 0, SUNLIGHT, 0).astype(np.uint8)
    head = struct.pack(">BHIBH", 0, 0xFFFF, 0xFFFFFFFF, 0, len(present))
    no_metadata_objects_or_timers = struct.pack(">BBHBH", 0, 0, 0, 10, 0)
    return (head + names + b"\2\2" + ids.astype(">u2").tobytes() + light.tobytes()
            + bytes(SIDE ** 3) + no_metadata_objects_or_timers)


def save(world: World, folder: pathlib.Path) -> None:
    """The array's sides are multiples of 16."""
    folder.mkdir()
    (folder / "world.mt").write_text("gameid = minetest\nbackend = sqlite3\n")
    packer = zstandard.ZstdCompressor(write_content_size=False)
    with contextlib.closing(sqlite3.connect(folder / "map.sqlite")) as database, database:
        database.execute("CREATE TABLE blocks (pos INT PRIMARY KEY, data BLOB)")
        for x, y, z in np.ndindex(*(side // SIDE for side in world.shape)):
            cells = world[x * SIDE:, y * SIDE:, z * SIDE:][:SIDE, :SIDE, :SIDE]
            database.execute("INSERT INTO blocks VALUES (?, ?)",
                             (z << 24 | y << 12 | x,
                              bytes([FORMAT]) + packer.compress(_block(cells))))
