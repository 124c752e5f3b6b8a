"""Writes small worlds of Bedrock Edition for the tests, with the LevelDB files that hold them."""
import itertools
import struct
import zlib

import numpy as np

from game_files import nbt

AIR = {"name": "minecraft:air", "states": {}}
NONE, ZLIB, RAW_DEFLATE = 0, 2, 4


def crc_of_byte(crc):
    for _ in range(8):
        crc = crc >> 1 ^ 0x82F63B78 * (crc & 1)
    return crc


CRC_TABLE = [crc_of_byte(byte) for byte in range(256)]


def checksum(data):
    crc = 0xFFFFFFFF
    for byte in data:
        crc = crc >> 8 ^ CRC_TABLE[(crc ^ byte) & 255]
    crc ^= 0xFFFFFFFF
    return struct.pack("<I", ((crc >> 15 | crc << 17) + 0xA282EAD8) & 0xFFFFFFFF)


def number(value):
    return bytes([value]) if value < 128 else bytes([value & 127 | 128]) + number(value >> 7)


def string(data):
    return number(len(data)) + data


def log(*records):
    """Returns a log of records that together fit its first block."""
    return b"".join(checksum(b"\1" + record) + struct.pack("<HB", len(record), 1) + record
                    for record in records)


def batch(sequence, writes):
    """`writes` is {key: value}, where None deletes."""
    return struct.pack("<QI", sequence, len(writes)) + b"".join(
        b"\0" + string(key) if value is None else b"\1" + string(key) + string(value)
        for key, value in writes.items())


def tagged(key, sequence=0, value=b""):
    return key + struct.pack("<Q", sequence << 8 | (value is not None))


def table(sequence, writes, compression=RAW_DEFLATE):
    """Returns a table with a block for each write."""
    file = bytearray()

    def add_block(entries):
        plain = b"".join(b"\0" + number(len(key)) + number(len(value)) + key + value
                         for key, value in entries) + struct.pack("<II", 0, 1)
        packed = {NONE: plain, ZLIB: zlib.compress(plain),
                  RAW_DEFLATE: zlib.compress(plain)[2:-4]}[compression] + bytes([compression])
        place = number(len(file)) + number(len(packed) - 1)
        file.extend(packed + checksum(packed))
        return place
    index = [(tagged(key), add_block([(tagged(key, sequence, value), value or b"")]))
             for key, value in sorted(writes.items())]
    footer = (add_block([]) + add_block(index)).ljust(40, b"\0")
    return bytes(file) + footer + struct.pack("<Q", 0xDB4775248B80FB57)


def world(folder, *tables, recent=None, compression=RAW_DEFLATE, **level):
    """Writes a world of tables from the oldest to the newest, and a log, and returns its folder."""
    (folder / "db").mkdir(parents=True)
    edit = b"\1" + string(b"leveldb.BytewiseComparator") + b"\2" + number(99)
    for age, writes in enumerate(tables, 1):
        content = table(age, writes, compression)
        (folder / f"db/{age:06}.ldb").write_bytes(content)
        edit += (b"\7\0" + number(age) + number(len(content)) + string(tagged(min(writes))) +
                 string(tagged(max(writes))))
    (folder / "db/CURRENT").write_text("MANIFEST-000098\n")
    (folder / "db/MANIFEST-000098").write_bytes(log(edit))
    (folder / "db/000099.log").write_bytes(log(batch(100, recent or {})) + bytes(100))
    facts = nbt(level, "<")
    (folder / "level.dat").write_bytes(struct.pack("<II", 10, len(facts)) + facts)
    return folder


def key(x, z, tag=47, y=0, dimension=0):
    return (struct.pack("<ii", x, z) + (struct.pack("<i", dimension) if dimension else b"") +
            bytes([tag]) + (struct.pack("b", y) if tag == 47 else b""))


def layer(cells, entries, bits):
    """`cells` is {(x, y, z): index}, and the rest have index 0. `entries` are bytes."""
    if bits == 0:
        return b"\0" + entries[0]
    each = 32 // bits
    indices = np.zeros(-(-4096 // each) * each, "u8")
    for (x, y, z), index in cells.items():
        indices[x * 256 + z * 16 + y] = index
    words = indices.reshape(-1, each) @ (1 << bits * np.arange(each)).astype("u8")
    return (bytes([bits << 1]) + words.astype("<u4").tobytes() + struct.pack("<i", len(entries)) +
            b"".join(entries))


def block(name, **states):
    return {"name": f"minecraft:{name}", "states": states}


def subchunk(*layers, header=b"\x08", bits=4):
    """Each layer is {(x, y, z): palette entry}."""
    return header + bytes([len(layers)]) + b"".join(
        layer(dict(zip(blocks, itertools.count(1))),
              [nbt(entry, "<") for entry in (AIR, *blocks.values())], bits) for blocks in layers)


def solid(name, y=0):
    return b"\x09\x01" + struct.pack("b", y) + layer({}, [nbt(block(name), "<")], 0)


def numbers(blocks, height):
    """Returns the ids and then the data values of {(x, y, z): (id, data)}."""
    cells = np.zeros((16, 16, height, 2), "u1")
    for (x, y, z), pair in blocks.items():
        cells[x, z, y] = pair
    ids, data = cells.reshape(-1, 2).T
    return ids, (data.reshape(-1, 2) @ [1, 16]).astype("u1")
