"""The worlds that are timed: arrays indexed [x, y, z] of the built-in materials' numbers."""
import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

World = NDArray[np.uint8]
Field = NDArray[np.floating[Any]]
Random = np.random.Generator

GRASS, DIRT, STONE, WOOD, WATER, BRICK, SAND, LEAVES, SNOW, ROOF = range(1, 11)
GRAVEL, ORE = 12, 15


def _noise(rng: Random, shape: Sequence[int], cell: int) -> Field:
    """Smooth value noise in [-1, 1] with one lattice point every `cell` samples."""
    field: Field = rng.random([n // cell + 2 for n in shape], np.float32) * 2 - 1
    for axis, n in reversed(list(enumerate(shape))):
        index, rest = np.divmod(np.arange(n), cell)
        t = (rest / cell).astype(np.float32).reshape([-1] + [1] * (len(shape) - axis - 1))
        low, high = field.take(index, axis), field.take(index + 1, axis)
        field = low + (high - low) * (t * t * (3 - 2 * t))
    return field


def _fractal(rng: Random, shape: Sequence[int], cell: int, octaves: int) -> Field:
    field = _noise(rng, shape, cell)
    for octave in range(1, octaves):
        field += _noise(rng, shape, cell >> octave) * 0.45 ** octave
    return field


def _land(height: Field, size_y: int, water: int, rock: int) -> World:
    """Layered ground under a height map, flooded up to `water`, bare above `rock`."""
    h, y = np.ogrid[:size_y, :size_y]
    top = np.select([h <= water + 1, h > rock + 12, h > rock + 3, h > rock],
                    [SAND, SNOW, STONE, GRAVEL], GRASS)
    columns = np.select([y == h - 1, (y < h) & (y >= h - 4) & (h <= rock), y < h, y < water],
                        [top, DIRT, np.where(y // 6 % 3, STONE, GRAVEL), WATER], 0)
    heights = np.clip(height, 2, size_y - 1).astype(int)
    return np.ascontiguousarray(columns.astype(np.uint8)[heights].transpose(0, 2, 1))


def surface(world: World, x: int, z: int) -> int:
    """Height of the first empty voxel above everything in a column."""
    return int(np.flatnonzero(world[x, :, z])[-1]) + 1


def _tree(trunk: int, conifer: bool) -> World:
    x, y, z = np.ogrid[-3:4, :13, -3:4]
    if conifer:
        crown = (y >= 3) & (np.hypot(x, z) <= (trunk + 5 - y) * 0.45)
    else:
        crown = x * x + 1.6 * (y - trunk) ** 2 + z * z <= 10
    tree = np.where(crown, LEAVES, 0).astype(np.uint8)
    tree[3, :trunk, 3] = WOOD
    return tree


def _plant(world: World, rng: Random, attempts: int) -> None:
    sx, sy, sz = world.shape
    trees = [_tree(trunk, conifer) for trunk in (5, 6, 7) for conifer in (False, True)]
    forest = _noise(rng, (sx, sz), 48)
    for x, z, kind in rng.integers((3, 3, 0), (sx - 3, sz - 3, len(trees)), (attempts, 3)):
        y = surface(world, x, z)
        if forest[x, z] > -0.3 and y + 13 <= sy and world[x, y - 1, z] == GRASS:
            box = world[x - 3:x + 4, y:y + 13, z - 3:z + 4]
            np.copyto(box, trees[kind], where=box == 0)


def _tower(world: World, x: int, z: int, storeys: int) -> None:
    """A hollow 7x7 tower with windows and a stepped roof."""
    base = surface(world, x, z)
    top = min(base + 5 * storeys, world.shape[1] - 5)
    world[x - 3:x + 4, max(base - 6, 0):top, z - 3:z + 4] = BRICK
    world[x - 2:x + 3, base:top, z - 2:z + 3] = 0
    for y in range(base + 4, top, 5):
        world[x - 3:x + 4, y, z - 3:z + 4] = SNOW
        world[x - 3:x + 4, y - 3:y - 1, z] = 0
        world[x, y - 3:y - 1, z - 3:z + 4] = 0
    for r in range(5):
        world[x - r:x + r + 1, top + 4 - r, z - r:z + r + 1] = ROOF


def _carve(world: World, rng: Random, water: int) -> None:
    """Winding caves, ore, and undercuts that leave overhangs on the slopes."""
    coarse = [n // 2 for n in world.shape]  # the fields are made at half resolution
    a, b = (_noise(rng, coarse, cell) for cell in (20, 17))
    cave = a * a + b * b < 0.006
    cave |= _noise(rng, coarse, 9) > 0.68
    cave[:, :2] = False
    ore = _noise(rng, coarse, 3) > 0.8
    for dx, dy, dz in np.ndindex(2, 2, 2):
        part = world[dx::2, dy::2, dz::2]
        part[ore & (part == STONE)] = ORE
        # Shifting the field for each parity makes the walls step by single voxels.
        hollow = cave | np.roll(cave, (-dx, -dy, -dz), (0, 1, 2))
        hollow[:, (water - 12) // 2:(water + 2) // 2] = False  # keeps the lakes in
        part[hollow & (part != WATER)] = 0


def valley(rng: Random) -> World:
    x, z = np.ogrid[-64:64, -64:64]
    bowl = np.minimum(np.hypot(x, z) / 56, 1) ** 1.5
    world = _land(8 + 17 * bowl + 6 * _fractal(rng, (128, 128), 32, 3), 64, water=13, rock=40)
    for i in range(5):
        angle, radius = 2 * math.pi * (i + rng.random() / 2) / 5, rng.uniform(30, 40)
        _tower(world, int(64 + radius * math.cos(angle)), int(64 + radius * math.sin(angle)),
               int(rng.integers(3, 6)))
    _plant(world, rng, 130)
    return world


def terrain(rng: Random, side: int, size_y: int, caves: bool) -> World:
    water = size_y * 5 // 16
    height = size_y * (0.45 + 0.27 * _fractal(rng, (side, side), size_y * 3 // 2, 5))
    world = _land(height, size_y, water, rock=size_y * 5 // 8)
    if caves:
        _carve(world, rng, water)
    _plant(world, rng, side * side // 90)
    return world


def menger() -> World:
    index = np.arange(243)
    solid = np.ones((243,) * 3, bool)
    for level in range(5):
        middle = (index // 3 ** level % 3 == 1).astype(np.uint8)
        solid &= middle[:, None, None] + middle[:, None] + middle < 2
    third = (index // 81).astype(np.uint8)
    palette = np.array([BRICK, SAND, GRAVEL, SNOW, ORE, STONE, ROOF], np.uint8)
    world: World = solid * palette[third[:, None, None] + third[:, None] + third]
    return world
