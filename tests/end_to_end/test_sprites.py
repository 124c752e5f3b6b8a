"""A sprite sheet plays a file from several sides, with one camera, pivot and light."""
import json

import numpy as np

from harness import cli
from sprites import DIRECTIONS, FLAGS, POSES, growing_pillar, make


def test_a_sheet_has_a_row_of_poses_for_each_direction(tmp_path):
    sheet, atlas = make(tmp_path)
    first = atlas["frames"][0]
    width, height = first["frame"]["w"], first["frame"]["h"]
    cells = sheet.reshape(DIRECTIONS, height, POSES, width, 4).swapaxes(1, 2).astype(int)
    assert [frame["filename"] for frame in atlas["frames"]][POSES + 1] == "1-1"
    assert all(frame["pivot"] == first["pivot"] for frame in atlas["frames"])

    rows = [np.flatnonzero(cell[..., 3].any(axis=1)) for cell in cells[0]]
    assert rows[0][0] > rows[1][0] > rows[2][0] and len({one[-1] for one in rows}) == 1
    # The base's near corner lies below its middle by half its diagonal, foreshortened.
    assert abs(first["pivot"]["y"] * height + 8 * (2 / 3) ** 0.5 - rows[0][-1] - 1) < 1.5
    # The pillar is alike from four sides, so only a light that stood still would tell them apart.
    assert np.abs(cells - cells[0]).mean() < 0.5


def test_frames_that_are_all_alike_get_a_warning():
    done = cli("render", "-", "-o", "-", "--files", "sheet.png", "--width", 32, "--height", 32,
               "--set", "animation.frames=3", input=growing_pillar())
    assert b"animation.play" in done.stderr


def test_a_batch_names_the_sheet_and_knows_when_it_is_unchanged(tmp_path):
    (tmp_path / "a.vox").write_bytes(growing_pillar())
    runs = [cli("batch", tmp_path / "a.vox", "-o", tmp_path / "out", *FLAGS) for _ in range(2)]
    assert b"1 unchanged" in runs[1].stdout + runs[1].stderr
    atlas = json.loads((tmp_path / "out/a.vox.sheet.json").read_text())
    assert (tmp_path / "out" / atlas["meta"]["image"]).is_file()
