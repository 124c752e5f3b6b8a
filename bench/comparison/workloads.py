"""A world, eight cameras and an image's size, each from a seed."""
import dataclasses
import io
import json
import math
from collections.abc import Sequence

import numpy as np

from comparison import worlds
from comparison.worlds import Random, World


@dataclasses.dataclass(frozen=True)
class Camera:
    position: Sequence[float]
    yaw: float
    pitch: float
    fov: float


@dataclasses.dataclass(frozen=True)
class Workload:
    name: str
    world: World
    cameras: Sequence[Camera]
    width: int
    height: int

    def npy(self) -> bytes:
        file = io.BytesIO()
        np.save(file, self.world)
        return file.getvalue()

    def request(self, source: dict[str, object], camera: Camera, quality: str,
                *files: str) -> bytes:
        output = {"width": self.width, "height": self.height, "quality": quality, "files": files}
        return json.dumps({"scene": {"world": source}, "camera": dataclasses.asdict(camera),
                           "output": output}).encode()


def _orbit(target: Sequence[float], distance: float, yaw: float, pitch: float,
           fov: float) -> Camera:
    a, b = math.radians(yaw), math.radians(pitch)
    forward = (math.sin(a) * math.cos(b), -math.sin(b), -math.cos(a) * math.cos(b))
    return Camera([at - distance * step for at, step in zip(target, forward)], yaw, pitch, fov)


def eye_level(world: World, rng: Random, yaw: float) -> Camera:
    """Stands on open ground and looks across the middle, from where level rays travel furthest."""
    side, top = world.shape[0], world.shape[1] - 1
    spots = []
    for _ in range(200):
        angle = math.radians(yaw + rng.uniform(-20, 20))
        radius = side * rng.uniform(0.25, 0.45)
        x, z = int(side / 2 - radius * math.sin(angle)), int(side / 2 + radius * math.cos(angle))
        y = worlds.surface(world, x, z)
        if world[x, y - 1, z] in (worlds.LEAVES, worlds.ROOF, worlds.WATER):
            continue
        fan = angle + np.linspace(-0.6, 0.6, 15)[:, None]
        t = np.arange(1, side // 4)
        xs, zs = (x + 0.5 + t * np.sin(fan)).astype(int), (z + 0.5 - t * np.cos(fan)).astype(int)
        hits = world[xs.clip(0, side - 1), min(y + 1, top), zs.clip(0, side - 1)]
        score = float(np.sqrt((hits.cumsum(axis=1) == 0).sum(axis=1)).sum()) - y * 0.6
        spots.append((score, Camera((x + 0.5, y + 1.62, z + 0.5), math.degrees(angle), 8, 70)))
    return max(spots, key=lambda spot: spot[0])[1]


def make(name: str, seed: int) -> Workload:
    shaping, placing = np.random.default_rng(seed), np.random.default_rng([seed, 1])
    yaws = [45 * i + placing.uniform(5, 40) for i in range(8)]
    if name == "valley":
        world = worlds.valley(shaping)
        return Workload(name, world, [eye_level(world, placing, yaw) for yaw in yaws], 800, 600)
    if name == "vista":
        world = worlds.terrain(shaping, 1024, 128, caves=True)
        cameras = [eye_level(world, placing, yaw) for yaw in yaws[::2]]
        cameras += [_orbit((512, 50, 512), distance, yaw, pitch, 60) for yaw, distance, pitch
                    in zip(yaws[1::2], (300, 420, 520, 640), (24, 30, 38, 50))]
        return Workload(name, world, cameras, 1920, 1080)
    if name == "menger":
        cameras = [_orbit((121.5,) * 3, 560, yaw, pitch, 45)
                   for yaw, pitch in zip(yaws, (25, 10, 35, -15, 20, 50, 5, -30))]
        return Workload(name, worlds.menger(), cameras, 1024, 1024)
    cameras = [_orbit((256, 10, 256), 1100, yaw, 35 + 2 * i, 40) for i, yaw in enumerate(yaws)]
    return Workload(name, worlds.terrain(shaping, 512, 96, caves=False), cameras, 256, 256)
