"""Starts voxshot on loopback, talks to it, and makes the small inputs that the tests share."""
import base64
import contextlib
import dataclasses
import http.client
import io
import json
import os
import pathlib
import socket
import struct
import subprocess
import tarfile
import time

import numpy as np
from PIL import Image

BINARY = str(pathlib.Path(os.environ.get("VOXSHOT", "build/voxshot")).resolve())
PROJECT = pathlib.Path(__file__).resolve().parents[2]
SEED = int(os.environ.get("SEED", 1))
UNLIT = {"quality": "draft", "lighting": False}


@dataclasses.dataclass
class Reply:
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    def json(self):
        return json.loads(self.body)

    def expect(self, status):
        assert self.status == status, self.body[:500]
        return self

    def problem(self, *statuses):
        assert self.status in statuses, (self.status, self.body[:300])
        assert self.headers["Content-Type"].startswith("application/problem+json")
        assert self.json()["detail"]
        return self.json()


def spare_port():
    with socket.socket() as spare:
        spare.bind(("127.0.0.1", 0))
        return spare.getsockname()[1]


class Server:
    def __init__(self, data, *flags, env=None, port=None, log=subprocess.DEVNULL, **options):
        self.port = port or spare_port()
        self.process = subprocess.Popen(
            [BINARY, "serve", "--listen", f"127.0.0.1:{self.port}", "--data", data, *flags],
            env={**os.environ, **(env or {})}, stdout=subprocess.DEVNULL, stderr=log, **options)
        for _ in range(500):
            try:
                if self.call("GET", "/readyz").status == 200:
                    return
            except OSError:
                pass
            assert self.process.poll() is None, "the server stopped while starting"
            time.sleep(0.02)
        self.process.kill()
        raise TimeoutError("the server did not become ready")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()

    def call(self, method, path, body=None, headers=None):
        """Sends a body as curl --data-binary does: labelled as a form, whatever it holds."""
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=120)
        try:
            connection.connect()
            with contextlib.suppress(ConnectionError):  # a refusal may come before the body's end
                connection.request(
                    method, path, json.dumps(body) if isinstance(body, dict) else body,
                    {"Content-Type": "application/x-www-form-urlencoded", **(headers or {})})
            response = connection.getresponse()
            return Reply(response.status, response.headers, response.read())
        finally:
            connection.close()

    def store(self, world):
        """Stores an array, a file's bytes or a request; returns what the server tells of it."""
        body = npy(world) if isinstance(world, np.ndarray) else world
        reply = self.call("POST", "/v1/worlds", body)
        assert reply.status in (200, 201), reply.body[:500]
        return reply.json()

    def voxels(self, info):
        reply = self.call("GET", f"/v1/worlds/{info['id']}/voxels").expect(200)
        return decode("voxels.npy", reply.body)

    def render(self, scene, camera, *files, **output):
        """The one file asked for, decoded, or a list of them."""
        reply = self.call("POST", "/v1/render", request(scene, camera, *files, **output))
        reply.expect(200)
        if len(files) == 1:
            return decode(files[0], reply.body)
        members = untar(reply.body)
        return [decode(name, members[name]) for name in files]

    def peak_mib(self):
        status = pathlib.Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.split("VmHWM:")[1].split()[0]) / 1024


def request(scene, camera, *files, **output):
    return {"scene": scene, "camera": camera,
            "output": {"width": 160, "height": 120, "files": list(files or ["color.png"]),
                       **output}}


def cli(*arguments, status=0, **options):
    done = subprocess.run([BINARY, *map(str, arguments)], capture_output=True, timeout=300,
                          **options)
    assert done.returncode == status, (done.returncode, done.stderr[-800:])
    return done


def decode(name, body):
    if name.endswith(".npy"):
        return np.load(io.BytesIO(body))
    if name.endswith(".json"):
        return json.loads(body)
    if name.endswith(".png"):
        image = Image.open(io.BytesIO(body))
        return np.array(image if image.mode.startswith("I") else image.convert("RGBA"))
    return body


def picture(path):
    return decode(".png", pathlib.Path(path).read_bytes())


def untar(body):
    with tarfile.open(fileobj=io.BytesIO(body)) as archive:
        return {m.name: archive.extractfile(m).read() for m in archive if m.isfile()}


def npy(grid):
    file = io.BytesIO()
    np.save(file, grid)
    return file.getvalue()


def inline(world, **keys):
    """A scene around an array or a file's bytes."""
    data = npy(world) if isinstance(world, np.ndarray) else world
    return {"world": {"data": base64.b64encode(data).decode(), **keys}}


def box(low, high, material):
    return {"op": "box", "from": list(low), "to": list(high), "material": material}


def rubble(rng, shape=(41, 23, 37), density=0.04):
    """A floor, blocks of many sizes and loose voxels."""
    grid = ((rng.random(shape) < density) * rng.integers(1, 16, shape)).astype(np.uint8)
    grid[:, 0] = 3
    for _ in range(12):
        low = rng.integers(0, shape)
        grid[tuple(map(slice, low, low + rng.integers(1, 12, 3)))] = rng.integers(1, 16)
    return grid


def standing_in(rng, grid):
    """A camera in an empty cell, at fractional angles."""
    empty = np.argwhere(grid == 0)
    position = empty[rng.integers(len(empty))] + rng.uniform(0.15, 0.85, 3)
    return {"position": position.tolist(), "yaw": rng.uniform(-720, 720),
            "pitch": rng.uniform(-40, 80), "roll": rng.uniform(-30, 30)}


def vox_chunk(name, content=b"", children=b""):
    return name + struct.pack("<II", len(content), len(children)) + content + children


def vox(size, voxels, palette=None, scene=b""):
    """A MagicaVoxel file of one model; voxels are (x, y, z, index) with Z up."""
    chunks = vox_chunk(b"SIZE", struct.pack("<3I", *size))
    chunks += vox_chunk(b"XYZI", struct.pack("<I", len(voxels)) + bytes(np.ravel(voxels).tolist()))
    chunks += scene
    if palette:
        colors = b"".join(bytes([*rgb, 255]) for rgb in palette)
        chunks += vox_chunk(b"RGBA", colors.ljust(1024, b"\xff"))
    return b"VOX " + struct.pack("<I", 150) + vox_chunk(b"MAIN", children=chunks)
