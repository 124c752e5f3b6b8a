"""What a site for schematics needs: a builder's items, a file's credits, and building guides."""
import json

import numpy as np

from game_files import block, info, nbt, structure
from harness import box, cli, picture
from luanti_files import mts

STEPS = [box((y, y, 0), (3, y, 3), "#3060c0") for y in range(4)]
ABOVE = {"position": [2, 9, 2], "pitch": 90, "projection": "orthographic", "extent": 4}


def write_request(path, **keys):
    path.write_text(json.dumps({"scene": {"edits": STEPS}, **keys}))
    return path


def test_minecrafts_blocks_are_counted_as_items(tmp_path):
    blocks = [block("oak_door", half="lower"), block("oak_door", half="upper"),
              block("oak_slab", type="double"), block("oak_slab", type="top"),
              block("candle", candles="3"), block("wall_torch"), block("torch"),
              block("piston_head"), block("oak_wall_sign"),
              block("potted_poppy"), block("water", level="0"), block("water", level="3"),
              block("red_bed", part="head"), block("red_bed", part="foot")]
    path = tmp_path / "a.nbt"
    path.write_bytes(structure({(i % 4, i // 4, 0): one for i, one in enumerate(blocks)}))
    assert {name.split(":")[1]: count for name, count in info(path)["items"].items()} == {
        "oak_door": 1, "oak_slab": 3, "candle": 3, "torch": 2, "flower_pot": 1, "poppy": 1,
        "water_bucket": 1, "red_bed": 1, "oak_sign": 1}


def test_luantis_nodes_are_counted_as_items(tmp_path):
    names = "doors:door_wood_a doors:hidden default:torch_wall mcl_stairs:slab_oak_double"
    (tmp_path / "a.mts").write_bytes(mts([(name, 0) for name in names.split()]))
    assert info(tmp_path / "a.mts")["items"] == {
        "doors:door_wood": 1, "default:torch": 1, "mcl_stairs:slab_oak": 2}


def test_a_batch_writes_a_schematics_credits_and_items(tmp_path):
    (tmp_path / "in").mkdir()
    (tmp_path / "in/hut.schem").write_bytes(nbt({
        "Version": 2, "DataVersion": 3465, "Width": 1, "Height": 1, "Length": 1,
        "Metadata": {"Name": "Hut", "Author": "Zoe"}, "Palette": {"minecraft:stone": 0},
        "BlockData": np.zeros(1, np.uint8)}))
    cli("batch", tmp_path / "in", "-o", tmp_path / "out", "--files", "color.png,info.json")
    written = json.loads((tmp_path / "out/hut.schem.info.json").read_text())
    assert written == info(tmp_path / "in/hut.schem")
    assert [written[key] for key in ("name", "author", "game_version", "items")] == [
        "Hut", "Zoe", "1.20.1", {"minecraft:stone": 1}]


def test_a_guide_adds_a_layer_a_frame_and_pales_those_below(tmp_path):
    path = write_request(tmp_path / "a.json", camera=ABOVE, animation={"layers": True},
                         output={"width": 4, "height": 4, "lighting": False})
    cli("render", path, "-o", tmp_path / "out", "--files", "color.png,hit.npy,sheet.png,info.json")
    assert len(list(tmp_path.glob("out/*"))) == 2 * 4 + 2
    for y in range(4):
        heights = np.load(tmp_path / f"out/hit-000{y}.npy")[0, :, 1]
        assert heights.tolist() == [min(x, y) for x in range(4)]
        row = picture(tmp_path / f"out/color-000{y}.png")[0]
        assert (row[y:] == [0x30, 0x60, 0xc0, 255]).all() and (row[:y, 0] > 0x80).all()


def test_a_batch_knows_when_a_guide_is_unchanged(tmp_path):
    path = write_request(tmp_path / "a.json", animation={"layers": True})
    first, second = (cli("batch", path, "-o", tmp_path / "out") for _ in range(2))
    assert b"1 unchanged" in second.stdout + second.stderr
    assert b"1 unchanged" not in first.stdout + first.stderr


def test_a_guide_has_its_own_frames_and_camera(server):
    for key, value in ("frames", 3), ("turntable", True):
        reply = server.call("POST", "/v1/render", {"animation": {"layers": True, key: value}})
        assert key in reply.problem(422)["detail"]


def test_the_grid_lies_between_voxels(server):
    plain, lined = (server.render({"edits": STEPS[:1]}, ABOVE, "color.png", width=64, height=64,
                                  lighting=False, grid=grid) for grid in (False, True))
    on_edge = np.isin(np.arange(64) % 16, (0, 15))
    assert ((plain != lined).any(axis=2) == on_edge[:, None] | on_edge).all()
