"""Writes small Minecraft packs for the tests."""
import base64
import io
import json
import zipfile

import numpy as np
from PIL import Image

SIDES = "down", "up", "north", "south", "west", "east"
RED, GREEN, BLUE, WHITE = (250, 0, 0, 255), (0, 250, 0, 255), (0, 0, 250, 255), (255,) * 4


def plain(color, side=16):
    return np.full((side, side, 4), color, np.uint8)


def element(low=(0, 0, 0), high=(16, 16, 16), **face):
    return {"from": low, "to": high, "faces": dict.fromkeys(SIDES, {"texture": "#all", **face})}


def one_block(name, texture, *elements, **variant):
    """Returns the files that give a block one model and one texture, each named after it."""
    return {f"blockstates/{name}.json": {"variants": {"": {"model": f"block/{name}", **variant}}},
            f"models/block/{name}.json": {"textures": {"all": f"block/{name}"},
                                          "elements": list(elements) or [element()]},
            f"textures/block/{name}.png": texture}


def encode(content):
    if isinstance(content, np.ndarray):
        file = io.BytesIO()
        Image.fromarray(content).save(file, "PNG")
        return file.getvalue()
    return content if isinstance(content, bytes) else json.dumps(content).encode()


def pack(files):
    """Returns a zip. A path is below assets/minecraft unless it starts with "/"."""
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, content in {"/pack.mcmeta": {"pack": {"pack_format": 46}}, **files}.items():
            name = path[1:] if path[0] == "/" else f"assets/minecraft/{path}"
            archive.writestr(name, encode(content))
    return file.getvalue()


def sent(*packs):
    """Returns a request's `packs` for zips, or for the files of each."""
    return [{"data": base64.b64encode(each if isinstance(each, bytes) else pack(each)).decode()}
            for each in packs]
