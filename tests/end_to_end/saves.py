"""A Minecraft world that a test changes and saves again, as a running server would."""
import gzip
import struct
import zlib

from game_files import block, nbt


def column(sections, **keys):
    """Returns a chunk whose sections, given as {y: name}, are each full of one block."""
    return {"Status": "minecraft:full", **keys,
            "sections": [{"Y": y, "block_states": {"palette": [block(name)]}}
                         for y, name in sections.items()]}


class Save:
    def __init__(self, folder, **level):
        self.folder, self.chunks, self.clock = folder, {}, 0
        folder.mkdir(parents=True)
        (folder / "level.dat").write_bytes(gzip.compress(nbt({"Data": level})))

    def write(self, chunks, dimension="."):
        """Saves {(x, z): chunk}, and rewrites the regions that hold them."""
        self.clock += 1
        for (x, z), chunk in chunks.items():
            packed = zlib.compress(nbt({**chunk, "xPos": x, "zPos": z}))
            region = self.chunks.setdefault((dimension, x >> 5, z >> 5), {})
            region[(z & 31) * 32 + (x & 31)] = packed, self.clock
        for x, z in {(x >> 5, z >> 5) for x, z in chunks}:
            header, body = bytearray(8192), bytearray()
            for slot, (packed, time) in sorted(self.chunks[dimension, x, z].items()):
                record = struct.pack(">IB", len(packed) + 1, 2) + packed
                record += bytes(-len(record) % 4096)
                struct.pack_into(">I", header, 4 * slot,
                                 (2 + len(body) // 4096) * 256 + len(record) // 4096)
                struct.pack_into(">I", header, 4096 + 4 * slot, time)
                body += record
            path = self.folder / dimension / f"region/r.{x}.{z}.mca"
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(header + body)
        return self


def meadow(xs, zs):
    """Returns chunks of two heights and three kinds of ground."""
    grounds = ["grass_block", "sand", "stone"]
    return {(x, z): column({3 + ((x * 7 + z * 3) % 11 == 0): grounds[(x * x + z) % 3]})
            for x in xs for z in zs}
