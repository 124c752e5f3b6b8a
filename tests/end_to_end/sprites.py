"""Makes the sprite sheet of a small animated model."""
import json
import struct

from harness import cli, picture, vox_chunk

POSES, DIRECTIONS = 3, 4


def dictionary(**entries):
    texts = [str(text).encode() for pair in entries.items() for text in pair]
    return struct.pack("<I", len(entries)) + b"".join(
        struct.pack("<I", len(text)) + text for text in texts)


def growing_pillar():
    """A .vox file whose frame n is a square pillar, 2 n + 2 voxels high."""
    chunks = b""
    for pose in range(POSES):
        cells = [bytes([x, y, z, 40]) for x in (0, 1) for y in (0, 1) for z in range(2 * pose + 2)]
        chunks += vox_chunk(b"SIZE", struct.pack("<3I", 2, 2, 2 * POSES))
        chunks += vox_chunk(b"XYZI", struct.pack("<I", len(cells)) + b"".join(cells))
    chunks += vox_chunk(b"nTRN", struct.pack("<I", 0) + dictionary()
                        + struct.pack("<4i", 1, -1, -1, 1) + dictionary())
    models = b"".join(struct.pack("<I", pose) + dictionary(_f=pose) for pose in range(POSES))
    chunks += vox_chunk(b"nSHP", struct.pack("<I", 1) + dictionary()
                        + struct.pack("<I", POSES) + models)
    return b"VOX " + struct.pack("<I", 150) + vox_chunk(b"MAIN", children=chunks)


FLAGS = ("--files", "sheet.png,sheet.json", "--preset", "isometric", "--background", "transparent",
         "--scale", 8, "--set", "animation.play=true",
         "--set", f"animation.directions={DIRECTIONS}")


def make(folder):
    """Returns the sheet and its atlas."""
    cli("render", "-", "-o", folder, *FLAGS, input=growing_pillar())
    return picture(folder / "sheet.png"), json.loads((folder / "sheet.json").read_text())
