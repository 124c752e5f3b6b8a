"""Makes a small data set, and tells whether points lie on its voxels."""
import numpy as np

from harness import cli, rubble

FILES = ("color.png,depth.png,mask.png,transforms.json,points.ply,"
         "cameras.txt,images.txt,points3D.txt")
VIEWS = 12


def make(folder, rng, *flags):
    """Returns the grid whose views are now in `folder`."""
    grid = (rubble(rng, (17, 9, 13)) > 0) * np.uint8(3)
    np.save(folder / "grid.npy", grid)
    cli("render", folder / "grid.npy", "-o", folder, "--width", 90, "--height", 60,
        "--files", FILES, "--set", f"animation.frames={VIEWS}", "--set", "animation.views=sphere",
        *flags)
    return grid


def on_faces(grid, points, reach=0.02):
    """For each point, whether both a voxel and empty space are within reach."""
    corners = (np.indices((2, 2, 2)).reshape(3, -1).T * 2 - 1) * reach
    cells = np.floor(points[:, None] + corners).astype(int) + 1
    solid = np.pad(grid, 1)[tuple(np.moveaxis(cells, -1, 0))] > 0
    return solid.any(axis=1) & ~solid.all(axis=1)
