"""What a failed snapshot says about the world."""
import numpy as np
import pytest

from harness import box, cli, inline, rubble, standing_in
from suites import BRICK, CAMERA, Suite, boxes, rewrite_png, yard

QUALITIES = ["draft", "standard", "high"]
HOLE = {"op": "set", "at": [5, 3, 2], "material": "air"}


@pytest.fixture
def suite(tmp_path):
    return Suite(tmp_path / "scenes")


@pytest.mark.parametrize("quality", QUALITIES)
@pytest.mark.parametrize("camera", [CAMERA, {}, {"preset": "isometric"}])
@pytest.mark.parametrize("edit, words", [
    (BRICK, "1 voxel added at (11, 1, 9)"), (HOLE, "1 voxel removed at (5, 3, 2)"),
    ({**HOLE, "material": "#e04020"}, "1 voxel recolored at (5, 3, 2)"),
    (box((9, 0, 9), (11, 0, 10), "sand"), "6 voxels recolored from (9, 0, 9) to (11, 0, 10)")])
def test_one_change_is_told_and_its_shadow_is_not(suite, quality, camera, edit, words):
    verdict = suite.verdict(yard(camera=camera, quality=quality),
                            yard(edit, camera=camera, quality=quality))
    assert verdict["message"].splitlines()[0] == words
    assert (verdict["cause"], len(verdict["changes"])) == ("scene", 1)


def test_changes_apart_get_a_box_each(suite):
    tower = box((1, 1, 12), (2, 3, 13), "stone")
    assert boxes(suite.verdict(yard(), yard(BRICK, HOLE, tower))) == [
        ("added", [1, 1, 12], [2, 3, 13]), ("added", [11, 1, 9], [11, 1, 9]),
        ("removed", [5, 3, 2], [5, 3, 2])]


def test_a_new_colour_beside_a_new_voxel_is_not_taken_for_its_shade(suite):
    snow = box((12, 0, 10), (12, 0, 10), "snow")
    assert boxes(suite.verdict(yard(), yard(BRICK, snow))) == [
        ("added", [11, 1, 9], [11, 1, 9]), ("recolored", [12, 0, 10], [12, 0, 10])]


@pytest.mark.parametrize("quality", QUALITIES)
@pytest.mark.parametrize("old, new, neighbour", [("brick", "snow", 0), ("snow", "brick", "snow")])
def test_a_new_colour_within_the_shade_of_a_change_is_told(suite, quality, old, new, neighbour):
    def tower(*edits):
        return yard(box((2, 1, 2), (5, 4, 5), old), *edits, camera={}, quality=quality)

    beside = (4, 3, 5) if neighbour == 0 else (4, 3, 6)
    verdict = suite.verdict(tower(), tower(box(beside, beside, neighbour),
                                           box((3, 2, 5), (3, 2, 5), new)))
    assert boxes(verdict)[1:] == [("recolored", [3, 2, 5], [3, 2, 5])]


@pytest.mark.parametrize("quality", QUALITIES)
def test_a_whole_building_takes_its_shade_with_it(suite, quality):
    walls = box((7, 1, 7), (12, 6, 7), "brick"), box((7, 1, 7), (7, 6, 12), "brick")
    cases = yard(quality=quality), yard(*walls, quality=quality)
    assert [kind for kind, _, _ in boxes(suite.verdict(*cases))] == ["added"]
    assert [kind for kind, _, _ in boxes(suite.verdict(*cases[::-1]))] == ["removed"]


def test_voxels_are_found_far_from_the_origin(suite):
    far = np.array([2_000_000_000, -1_000_000, -2_000_000_000])

    def distant(*edits):
        floor = box(far.tolist(), (far + (15, 1, 15)).tolist(), "stone")
        return {"scene": {"edits": [floor, *edits]}, "output": {"width": 200, "height": 150}}

    at = (far + (7, 1, 7)).tolist()
    assert boxes(suite.verdict(distant(), distant(box(at, at, 0)))) == [("removed", at, at)]


@pytest.mark.parametrize("quality", QUALITIES)
def test_any_voxel_in_sight_is_named_when_it_goes_and_when_it_comes(suite, rng, tmp_path, quality):
    grid = rubble(rng)
    grid[np.isin(grid, (5, 11))] = 3  # water and glass have no faces between their like
    whole, holed, voxels = {}, {}, {}
    for name in (f"{number}.json" for number in range(12)):
        outside = {"position": [-10, 40, 55], "target": [20, 8, 18]}
        case = {"scene": inline(grid),
                "camera": standing_in(rng, grid) if len(whole) % 2 else outside,
                "output": {"width": 200, "height": 150, "quality": quality}}
        suite.write(name, case)
        cli("render", suite.folder / name, "-o", tmp_path / "hit.npy", "--files", "hit.npy")
        hits = np.load(tmp_path / "hit.npy").reshape(-1, 5)
        seen, pixels = np.unique(hits[hits[:, 4] > 0, :3], axis=0, return_counts=True)
        whole[name] = case
        if (pixels >= 6).any():
            voxels[name] = at = rng.choice(seen[pixels >= 6]).tolist()
            holed[name] = {**case, "scene": {**case["scene"], "edits": [box(at, at, 0)]}}

    suite.accept(whole)
    for kind, cases in ("removed", holed), ("added", whole):
        for name, case in cases.items():
            suite.write(name, case)
        verdicts = suite.cases("--update")
        for name, at in voxels.items():
            moved = [each for each in boxes(verdicts[name]) if each[0] != "recolored"]
            assert moved == [(kind, at, at)], name


def guest(x):
    return {"actors": [{"mesh": "box", "position": [x, 1, 10.3], "yaw": 20}]}


@pytest.mark.parametrize("before, after, cause, words", [
    (yard(), yard(BRICK, width=210), "size", "the size changed from 200x150 to 210x150"),
    (yard(), yard(BRICK, camera={**CAMERA, "fov": 61}), "camera", "another projection"),
    (yard(), yard(camera={**CAMERA, "target": [9, 0, 8]}), "camera", "it looks another way"),
    (yard(camera={"position": [8, 3, 26]}), yard(camera={"position": [8, 3, 25.5]}), "camera",
     "it moved from (8, 3, 26) to (8, 3, 25.5)"),
    (yard(scene=guest(4.2)), yard(scene=guest(9.2)), "scene", "actors moved"),
    ({**yard(), "animation": {"frames": 2}}, {**yard(), "animation": {"frames": 3}}, "size",
     "from 2 frames of 200x150 to 3 frames")])
def test_another_cause_is_told_instead_of_voxels(suite, before, after, cause, words):
    verdict = suite.verdict(before, after)
    assert (verdict["cause"], verdict["changes"]) == (cause, []) and words in verdict["message"]


def test_other_light_is_not_blamed_on_the_world(suite):
    verdict = suite.verdict(yard(), yard(scene={"environment": {"hour": 8}}))
    assert verdict["message"].startswith("the world is as it was")
    assert {kind for kind, _, _ in boxes(verdict)} <= {"recolored"}


def test_another_revision_is_told_only_where_pixels_differ(suite):
    rewrite_png(suite.accept({"case.json": yard()}).baseline("case.json"), revision="999")
    suite.run()
    suite.write("case.json", yard(BRICK))
    verdict = suite.cases(status=1)["case.json"]
    assert (verdict["cause"], verdict["changes"]) == ("revision", [])
    assert "the revision changed from 999 to" in verdict["message"]


def test_a_baseline_without_its_texts_still_shows_another_camera(suite):
    baseline = suite.accept({"case.json": yard()}).baseline("case.json")
    rewrite_png(baseline, **dict.fromkeys(["camera", "views", "world", "actors", "frames"]))
    suite.write("case.json", yard(camera={**CAMERA, "position": [8.3, 14.4, 26]}))
    verdict = suite.cases(status=1)["case.json"]
    assert (verdict["cause"], verdict["changes"]) == ("camera", [])


def test_a_voxel_that_moves_a_fitted_camera_is_still_named(suite):
    verdict = suite.verdict(yard(camera={}), yard(box((3, 4, 2), (3, 4, 2), 6), camera={}))
    assert boxes(verdict) == [("added", [3, 4, 2], [3, 4, 2])] and "fitted" in verdict["message"]


def test_every_frame_of_an_animation_counts(suite):
    turning = {"animation": {"frames": 2, "turntable": True}}
    behind_the_wall = box((3, 1, 1), (3, 1, 1), "snow")
    verdict = suite.verdict({**yard(), **turning}, {**yard(behind_the_wall), **turning})
    assert boxes(verdict) == [("added", [3, 1, 1], [3, 1, 1])]
    assert "as seen in frame 1" in verdict["message"]
