"""The scenes in which traced light is timed. All surfaces are matte."""
import dataclasses
import math
from collections.abc import Callable

import numpy as np

from . import worlds

Vector = tuple[float, float, float]


@dataclasses.dataclass
class LitScene:
    grid: worlds.World  # 0 for air, or 1 plus an index into `colors`
    colors: list[str]
    eye: Vector
    target: Vector
    fov: float
    sky: str
    toward_sun: Vector | None = None
    emissive: dict[str, float] = dataclasses.field(default_factory=dict)  # by colour


def room(rng: worlds.Random) -> LitScene:
    """A closed room with a red and a green wall, crates, and a lamp in its ceiling."""
    grid = np.ones((34, 22, 34), np.uint8)
    grid[1:-1, 1:-1, 1:-1] = 0
    grid[0], grid[-1], grid[11:23, -1, 9:21] = 2, 3, 4
    for _ in range(9):
        x, z = rng.integers(2, (26, 18))
        width, height, depth = rng.integers(2, (7, 12, 7))
        grid[x:x + width, 1:1 + height, z:z + depth] = rng.choice([1, 5, 6])
    return LitScene(grid, ["#d0d0d0", "#d03020", "#30b040", "#fff0d8", "#3060d0", "#e0b030"],
                    (17.3, 12.2, 32.1), (17.3, 10.1, 22.1), 65, "#000000", emissive={"#fff0d8": 5})


def valley(rng: worlds.Random) -> LitScene:
    """The valley of the other benches in plain colours, from eye level, under sun and sky."""
    grid = worlds.valley(rng)
    colors = ["#5a9a3c", "#80593a", "#858585", "#6b4f2e", "#3a6fc4", "#a5503c", "#d8cc96",
              "#3c7a2c", "#ececec", "#b04030"] + ["#908880"] * 5
    eye = 20.5, worlds.surface(grid, 20, 64) + 1.7, 64.5
    return LitScene(grid, colors, eye, (100, 20, 64), 70, "#90a8d0", (-0.5, 0.7, 0.4))


def sponge(rng: worlds.Random) -> LitScene:
    """A Menger sponge of 81 voxels on a floor, under an even white sky."""
    grid = np.zeros((161, 82, 161), np.uint8)
    grid[:, 0], grid[40:121, 1:, 40:121] = 1, 2 * (worlds.menger()[:81, :81, :81] != 0)
    angle = rng.uniform(0.35, 1.2)
    eye = 80 + 172 * math.sin(angle), 118.0, 80 + 172 * math.cos(angle)
    return LitScene(grid, ["#c8c8c8", "#e08a50"], eye, (80, 38, 80), 40, "#e8e8e8")


SCENES: dict[str, Callable[[worlds.Random], LitScene]] = {
    "room": room, "valley": valley, "sponge": sponge}
