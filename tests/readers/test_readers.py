"""Other people's programs read voxshot's data sets and atlases as they are."""
import base64
import json
import subprocess

import numpy as np
import open3d
import pytest

import data_sets
import sprites
from browser import Chromium
from harness import PROJECT, SEED


@pytest.fixture
def grid(tmp_path):
    return data_sets.make(tmp_path, np.random.default_rng(SEED))


def convert(source, target, kind):
    subprocess.run(["colmap", "model_converter", "--input_path", source, "--output_path", target,
                    "--output_type", kind], check=True, capture_output=True, timeout=120)


def test_depth_that_open3d_fuses_with_colmaps_poses_lies_on_the_faces(tmp_path, grid):
    binary, text = tmp_path / "binary", tmp_path / "text"
    binary.mkdir()
    text.mkdir()
    convert(tmp_path, binary, "BIN")
    convert(binary, text, "TXT")
    (camera,), images = ([line.split() for line in (text / name).read_text().splitlines()
                          if line and line[0] != "#"] for name in ("cameras.txt", "images.txt"))
    fx, fy, cx, cy = map(float, camera[4:])
    # Open3D counts from a pixel's centre, and COLMAP from its corner.
    lens = open3d.camera.PinholeCameraIntrinsic(*map(int, camera[2:4]), fx, fy, cx - 0.5, cy - 0.5)
    unit = json.loads((tmp_path / "transforms.json").read_text())["depth_unit_scale_factor"]
    fused = open3d.geometry.PointCloud()
    for image in images:
        pose = np.eye(4)
        pose[:3, :3] = open3d.geometry.get_rotation_matrix_from_quaternion(np.double(image[1:5]))
        pose[:3, 3] = np.double(image[5:8])
        depth = open3d.io.read_image(str(tmp_path / image[9].replace("color", "depth")))
        fused += open3d.geometry.PointCloud.create_from_depth_image(depth, lens, pose, 1 / unit)
    assert len(images) == data_sets.VIEWS and len(fused.points) > 5000
    assert data_sets.on_faces(grid, np.asarray(fused.points)).all()


def test_both_clouds_of_points_lie_on_the_faces(tmp_path, grid):
    convert(tmp_path, tmp_path / "colmap.ply", "PLY")
    ours, theirs = (open3d.io.read_point_cloud(str(tmp_path / name))
                    for name in ("points.ply", "colmap.ply"))
    assert len(ours.points) == len(theirs.points) > 5000
    for cloud in ours, theirs:
        assert cloud.has_colors() and data_sets.on_faces(grid, np.asarray(cloud.points)).all()


PLAY = """
const [image, atlas, done] = arguments;
new Phaser.Game({type: Phaser.CANVAS, banner: false, audio: {noAudio: true}, scene: {
  preload() { this.load.atlas("pillar", image, atlas); },
  create() {
    const frames = this.anims.generateFrameNames("pillar", {prefix: "1-", end: 2});
    this.anims.create({key: "grow", frames, frameRate: 30});
    const sprite = this.add.sprite(100, 100, "pillar", "1-0").play("grow");
    sprite.on("animationcomplete", () => done(
      [sprite.frame.name, sprite.frame.cutX, sprite.frame.cutY, sprite.originX, sprite.originY]));
  }}});
"""


def test_phaser_plays_an_atlas_around_its_pivot(tmp_path):
    _, atlas = sprites.make(tmp_path)
    library = PROJECT / "tests/readers/node_modules/phaser/dist/phaser.min.js"
    (tmp_path / "game.html").write_text(f'<script src="{library.as_uri()}"></script>')
    sheet = (tmp_path / "sheet.png").read_bytes()
    image = "data:image/png;base64," + base64.b64encode(sheet).decode()
    with Chromium(tmp_path) as browser:
        browser.visit(tmp_path / "game.html")
        shown = browser.execute_async_script(PLAY, image, atlas)
    last = atlas["frames"][sprites.POSES + 2]
    assert shown == ["1-2", last["frame"]["x"], last["frame"]["y"], *last["pivot"].values()]
