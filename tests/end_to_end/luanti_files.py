"""Writes Luanti's schematics and packs, and looks at one node."""
import io
import json
import struct
import zlib

import numpy as np
from PIL import Image

from harness import cli, picture

# The yaw and pitch of a camera that looks at each side.
SIDES = {"top": (0, 90), "bottom": (0, -90), "east": (270, 0), "west": (90, 0),
         "north": (180, 0), "south": (0, 0)}


def mts(nodes):
    """A schematic of one row toward the east, from a list of (name, param2)."""
    names = [name for name, _ in nodes]
    cells = struct.pack(f">{len(nodes)}H", *range(len(nodes))) + b"\x7f" * len(nodes)
    return (b"MTSM" + struct.pack(">4HBH", 4, len(nodes), 1, 1, 0x7f, len(names))
            + b"".join(struct.pack(">H", len(name)) + name.encode() for name in names)
            + zlib.compress(cells + bytes(param2 for _, param2 in nodes)))


def png(pixels):
    file = io.BytesIO()
    Image.fromarray(np.array(pixels, np.uint8)).save(file, "PNG")
    return file.getvalue()


def packs(folder, nodes, files):
    """Writes a mod with these files and a dump of these nodes, and returns their flags."""
    (folder / "mod/textures").mkdir(parents=True, exist_ok=True)
    (folder / "mod/mod.conf").write_text("name = acme")
    for name, content in files.items():
        (folder / "mod/textures" / name).write_bytes(content)
    (folder / "nodes.json").write_text(json.dumps({"nodes": nodes}))
    return "--pack", folder / "mod", "--pack", folder / "nodes.json"


def look_at(folder, nodes, side, *flags):
    """The unlit colours of the first node from one side, 16 pixels wide, and the warnings."""
    (folder / "a.mts").write_bytes(mts(nodes))
    yaw, pitch = np.radians(SIDES[side])
    forward = np.array([np.sin(yaw) * np.cos(pitch), -np.sin(pitch), -np.cos(yaw) * np.cos(pitch)])
    (folder / "a.json").write_text(json.dumps({
        "scene": {"world": {"file": "a.mts"}},
        "camera": {"position": list([0.5, 0.5, -0.5] - 4 * forward.round()), "yaw": SIDES[side][0],
                   "pitch": SIDES[side][1], "projection": "orthographic", "extent": 1},
        "output": {"width": 16, "height": 16, "lighting": False, "background": "transparent"}}))
    done = cli("render", folder / "a.json", "-o", folder / "a.png", *flags)
    return picture(folder / "a.png"), done.stderr.decode()
