"""Goxel's layer modes and MagicaVoxel's looping animations give what the editors show."""
import io
import struct

import numpy as np
import pytest
from PIL import Image

from harness import inline, vox, vox_chunk

RED, GREEN, BLUE = "#ff0000", "#00ff00", "#0000ff"


def counted(data):
    return struct.pack("<I", len(data)) + data


def goxel_file(*layers):
    """Returns a file of layers (mode, channel, first x, last x + 1), each a row of voxels."""
    blocks, records = b"", b""
    for number, (mode, channel, start, end) in enumerate(layers):
        pixels, png = np.zeros((64, 64, 4), "u1"), io.BytesIO()
        pixels[0, start:end, [channel, 3]] = 255
        Image.fromarray(pixels).save(png, "png")
        blocks += b"BL16" + counted(png.getvalue()) + bytes(4)
        record = struct.pack("<6I", 1, number, 0, 0, 0, 0) + counted(b"mode")
        records += b"LAYR" + counted(record + counted(struct.pack("<I", mode))) + bytes(4)
    return b"GOX \2\0\0\0" + blocks + records


@pytest.mark.parametrize("mode, expected", [
    (0, {RED: 5, GREEN: 7}), (1, {RED: 5}), (3, {RED: 5, GREEN: 3}),
    (5, {RED: 3}), (6, {GREEN: 3})],
    ids=["add", "subtract", "paint", "intersect", "intersect and paint"])
def test_a_goxel_layer_acts_on_the_layers_below_it_only(server, mode, expected):
    file = goxel_file((0, 0, 0, 8), (mode, 1, 5, 12), (0, 2, 14, 16))
    assert server.store(file)["materials"] == {**expected, BLUE: 2}


def dictionary(**entries):
    return struct.pack("<I", len(entries)) + b"".join(
        counted(text.encode()) for entry in entries.items() for text in entry)


@pytest.mark.parametrize("loop, expected", [
    ("1", [20, 0, 10, 20, 0, 10]), ("0", [0, 0, 10, 20, 20, 20])])
def test_a_vox_object_that_loops_repeats_its_keys(server, loop, expected):
    keys = dictionary(_f="1", _t="0 0 0") + dictionary(_f="3", _t="20 0 0")
    transform = bytes(4) + dictionary(_loop=loop) + struct.pack("<4i", 1, -1, -1, 2) + keys
    shape = struct.pack("<i", 1) + dictionary() + struct.pack("<2i", 1, 0) + dictionary()
    graph = vox_chunk(b"nTRN", transform) + vox_chunk(b"nSHP", shape)
    file = vox((1, 1, 1), [(0, 0, 0, 1)], scene=graph)
    frames = [server.store({"scene": inline(file, frame=frame)}) for frame in range(6)]
    assert [frame["min"][0] for frame in frames] == expected
    assert bool(frames[-1]["warnings"]) == (loop == "0")
