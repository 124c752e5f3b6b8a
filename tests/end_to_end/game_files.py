"""Writes small Minecraft and Luanti files for the tests, and asks voxshot what it reads in them."""
import contextlib
import gzip
import json
import sqlite3
import struct
import zlib

import numpy as np

from harness import cli, decode, inline, request


def encode_tag(value, order):
    """Returns the NBT type and payload of a value. A bool is a byte, and np.int16 is a short."""
    for kind, python_type, code in (1, bool, "b"), (2, np.int16, "h"), (3, int, "i"):
        if isinstance(value, python_type):
            return kind, struct.pack(order + code, value)
    if isinstance(value, str):
        return 8, struct.pack(order + "H", len(value)) + value.encode()
    if isinstance(value, np.ndarray):
        items = value.astype(f"{order}u{value.itemsize}").tobytes()
        return {1: 7, 4: 11, 8: 12}[value.itemsize], struct.pack(order + "i", value.size) + items
    payload = b""
    if isinstance(value, list):
        kind = 0
        for item in value:
            kind, encoded = encode_tag(item, order)
            payload += encoded
        return 9, struct.pack(order + "bi", kind, len(value)) + payload
    for key, item in value.items():
        kind, encoded = encode_tag(item, order)
        payload += bytes([kind]) + encode_tag(key, order)[1] + encoded
    return 10, payload + b"\0"


def nbt(root, order=">"):
    return bytes([10, 0, 0]) + encode_tag(root, order)[1]


def block(name, **state):
    return {"Name": name if ":" in name else f"minecraft:{name}", "Properties": state}


def structure(blocks, **keys):
    """Returns a structure file of {position: block}."""
    return nbt({**keys, "size": [4, 4, 4], "palette": list(blocks.values()),
                "blocks": [{"pos": list(at), "state": i} for i, at in enumerate(blocks)]})


def bedrock_structure(blocks):
    """Returns a .mcstructure of {position: (name, states)}."""
    indices = np.full((2, 2, 2), -1)
    for i, at in enumerate(blocks):
        indices[at] = i
    palette = [{"name": name, "states": states} for name, states in blocks.values()]
    return nbt({"format_version": 1, "size": [2, 2, 2], "structure": {
        "block_indices": [indices.ravel().tolist()],
        "palette": {"default": {"block_palette": palette}}}}, "<")


def numeric_cells(blocks, side):
    """Returns the ids and the data values of {position: (id, data)}, in Minecraft's order."""
    cells = np.zeros((side, side, side, 2), int)
    for (x, y, z), pair in blocks.items():
        cells[y, z, x] = pair
    return cells.reshape(-1, 2).T


def nibbles(values):
    return ((values % 16).reshape(-1, 2) @ [1, 16]).astype("u1")


def schematic(blocks, **keys):
    """Returns an MCEdit schematic as WorldEdit saves it."""
    ids, data = numeric_cells(blocks, 2)
    high = {key: nibbles(ids >> shift) for key, shift in (("AddBlocks", 8), ("AddBlocks2", 12))
            if (ids >> shift).any()}
    return nbt({**dict.fromkeys(["Width", "Height", "Length"], np.int16(2)), **high, **keys,
                "Blocks": ids.astype("u1"), "Data": data.astype("u1")})


def numeric_section(blocks, y=0):
    ids, data = numeric_cells(blocks, 16)
    return {"Y": y, "Blocks": ids.astype("u1"), "Add": nibbles(ids >> 8), "Data": nibbles(data)}


def old_chunk(*sections):
    return {"Level": {"xPos": 0, "zPos": 0, "Sections": list(sections)}}


def solid_chunk(name, **keys):
    return {"Status": "minecraft:full", **keys,
            "sections": [{"Y": 0, "block_states": {"palette": [block(name)]}}]}


def region(*chunks):
    """Returns a region whose chunks lie in a row from its first slot."""
    table, body = b"", b""
    for chunk in chunks:
        packed = zlib.compress(nbt(chunk))
        record = struct.pack(">IB", len(packed) + 1, 2) + packed
        record += bytes(-len(record) % 4096)
        table += struct.pack(">I", (2 + len(body) // 4096) * 256 + len(record) // 4096)
        body += record
    return table.ljust(8192, b"\0") + body


def minecraft_world(folder, *regions, level=None):
    """Writes a world whose regions lie in a row, and returns its folder."""
    (folder / "region").mkdir(parents=True)
    (folder / "level.dat").write_bytes(gzip.compress(nbt(level or {})))
    for x, content in enumerate(regions):
        (folder / f"region/r.{x}.0.mca").write_bytes(content)
    return folder


def map_block(node, padding=0):
    """Returns a Luanti block in format 28 that is full of one node."""
    streams = zlib.compress(bytes(4 * 4096)) + zlib.compress(bytes(1 + padding), 0)
    names = struct.pack(">BHHH", 0, 1, 0, len(node)) + node.encode()
    return bytes([28, 0, 0, 0, 2, 2]) + streams + bytes(7) + names


def luanti_world(folder, blobs, settings="backend = sqlite3\n"):
    """Writes a world whose blocks have the positions 0, 1, 2 and so on, and returns its folder."""
    folder.mkdir(parents=True)
    (folder / "world.mt").write_text(settings)
    with contextlib.closing(sqlite3.connect(folder / "map.sqlite")) as database, database:
        database.execute("CREATE TABLE blocks (pos INT PRIMARY KEY, data BLOB)")
        database.executemany("INSERT INTO blocks VALUES (?, ?)", enumerate(blobs))
    return folder


def info(path, *flags):
    return json.loads(cli("info", path, "--json", *flags).stdout)


def from_above(server, file, y=0, output="depth.npy"):
    """Draws the cell (0, y, 0) of a file alone in its column, at a pixel for each sixteenth."""
    camera = {"position": [0.5, y + 2, 0.5], "pitch": 90, "projection": "orthographic",
              "extent": 1, "near": 0.999, "far": 1.999}
    body = request(inline(file), camera, output, width=16, height=16, lighting=False)
    return decode(output, server.call("POST", "/v1/render", body).expect(200).body)
