"""Snapshots of voxel files, which compare every voxel; and what a pull request needs."""
import numpy as np
import pytest

from harness import npy, picture, rubble, vox, vox_chunk
from suites import BRICK, Suite, boxes, rewrite_png, yard

PALETTE = [(200, 0, 0), (0, 0, 200)]


@pytest.fixture
def suite(tmp_path):
    return Suite(tmp_path / "assets")


def cube(middle=1, shift=0):
    """No camera sees its middle voxel."""
    cells = [(x + shift, y, z, middle if (x, y, z) == (1, 1, 1) else 1)
             for x, y, z in np.ndindex(3, 3, 3)]
    return vox((8, 3, 3), cells, PALETTE)


def animation(*frames):
    body = b"".join(frame[20:] for frame in frames)
    return b"VOX \x96\0\0\0" + vox_chunk(b"MAIN", children=body)


def changed(suite, before, after, *flags, name="cube.vox"):
    suite.accept({name: before}).write(name, after)
    return suite.cases(*flags, status=1)[name]


def voxels_of(suite, name):
    return suite.folder / f"__snapshots__/{name}.voxels"


def test_a_hidden_voxel_fails_whatever_the_tolerance_until_it_is_accepted(suite):
    case = changed(suite, cube(), cube(2), "--max-pixels-changed", "1000000")
    assert boxes(case) == [("recolored", [1, 1, -2], [1, 1, -2])]
    assert (case["cause"], case["pixels"]) == ("scene", 0)
    assert "#c80000 became #0000c8" in case["message"]
    suite.run("--update")
    suite.run()


def test_a_later_frame_is_checked(suite):
    case = changed(suite, animation(cube(), cube(), cube()), animation(cube(), cube(), cube(2)))
    assert [change["frame"] for change in case["changes"]] == [2]
    assert case["message"].startswith("frame 2: 1 voxel recolored")


def test_a_lost_frame_fails(suite):
    case = changed(suite, animation(cube(), cube()), animation(cube()))
    assert "had 2 frames, and now has 1" in case["message"]


def test_a_move_is_told_as_a_move(suite):
    case = changed(suite, cube(), cube(shift=1))
    assert case["message"].startswith("the whole model moved by (1, 0, 0)")
    assert boxes(case) == [("added", [3, 0, -3], [3, 2, -1]), ("removed", [0, 0, -3], [0, 2, -1])]


def test_the_counts_are_exact(suite, rng):
    before = rubble(rng)
    after = np.where(rng.random(before.shape) < 0.01, rng.integers(0, 16, before.shape), before)
    case = changed(suite, npy(before), npy(after.astype(np.uint8)), name="rubble.npy")
    differs = before != after
    for kind, mask in {"added": differs & (before == 0), "removed": differs & (after == 0),
                       "recolored": differs & (before > 0) & (after > 0)}.items():
        told = [change for change in case["changes"] if change["kind"] == kind]
        assert sum(change["voxels"] for change in told) == mask.sum()
        for change in told:
            inside = tuple(slice(a, b + 1) for a, b in zip(change["from"], change["to"]))
            assert mask[inside].sum() == change["voxels"]
    assert "at least" not in case["message"]


def test_the_same_voxels_under_other_numbers_pass(suite):
    suite.accept({"a.vox": vox((2, 1, 1), [(0, 0, 0, 1), (1, 0, 0, 2)], PALETTE)})
    suite.write("a.vox", vox((2, 1, 1), [(1, 0, 0, 1), (0, 0, 0, 2)], PALETTE[::-1]))
    suite.run()


def test_an_older_baseline_is_judged_by_its_pixels_until_an_update(suite):
    suite.accept({"cube.vox": cube()})
    voxels_of(suite, "cube.vox").unlink()
    assert suite.statuses(status=1) == {"cube.vox": "missing"}
    rewrite_png(suite.baseline("cube.vox"), voxels=None)
    kept = suite.baseline("cube.vox").read_bytes()
    assert b"--update adds the voxels" in suite.run().stdout
    suite.run("--update")
    assert suite.baseline("cube.vox").read_bytes() == kept
    suite.write("cube.vox", cube(2))
    suite.run(status=1)


@pytest.mark.parametrize("damage", [lambda file: b"",
                         lambda file: file[:-9], lambda file: file[:18]])
def test_a_damaged_baseline_of_voxels_is_an_error_that_an_update_mends(suite, damage):
    suite.accept({"cube.vox": cube()})
    path = voxels_of(suite, "cube.vox")
    path.write_bytes(damage(path.read_bytes()))
    assert "cube.vox.voxels is damaged" in suite.cases(status=1)["cube.vox"]["error"]
    suite.run("--update")
    suite.run()


def test_prune_removes_the_voxels_too(suite):
    suite.accept({"cube.vox": cube(), "a.json": yard()})
    (suite.folder / "cube.vox").unlink()
    suite.run("--prune")
    assert not list(suite.folder.glob("__snapshots__/cube*"))


@pytest.mark.parametrize("name, content", [("cube.vox", cube()), ("yard.json", yard())])
def test_a_renamed_case_is_recognised_and_its_baseline_moves(suite, name, content):
    suite.accept({name: content})
    (suite.folder / name).unlink()
    suite.write(f"new/{name}", content)
    suite.write("other.vox", cube(2))
    cases = suite.cases("--prune", status=1)
    assert cases[f"new/{name}"]["renamed_from"] == name and "renamed_from" not in cases["other.vox"]
    assert cases[name]["renamed_to"] == f"new/{name}" and suite.baseline(name).exists()
    suite.run("--update", "--filter", f"new/{name}")
    assert suite.statuses(status=1) == {f"new/{name}": "passed", "other.vox": "missing"}


def test_every_filter_counts_and_one_that_chooses_nothing_is_refused(suite):
    suite.accept(dict.fromkeys(["a.json", "b.json", "c.json"], yard()))
    assert set(suite.statuses("--filter", "a.json", "--filter", "c*")) == {"a.json", "c.json"}
    assert b"--filter typo" in suite.run("--filter", "a.json", "--filter", "typo", status=2).stderr


def test_the_summary_and_the_pictures_tell_only_todays_failures(suite):
    name = "town/`x` @all [a](b).json"
    suite.accept({name: yard(), "fine.json": yard()}).write(name, yard(BRICK))
    suite.cases(status=1)
    summary = (suite.report / "summary.md").read_text()
    assert "## Snapshots: 1 passed, 1 changed" in summary and "fine.json" not in summary
    assert f"### changed: `` {name} ``\n\n    1 voxel added at (11, 1, 9)" in summary
    assert "(pictures/town/%60x%60%20%40all%20%5Ba%5D%28b%29.json/difference.png)" in summary
    pictures = suite.report / "pictures" / name
    assert len(list(pictures.iterdir())) == 6
    assert (picture(pictures / "baseline.png") == picture(suite.baseline(name))).all()

    (suite.report / "pictures/new.png").write_bytes(b"mine")
    suite.write(name, yard())
    suite.cases()
    assert [path.name for path in (suite.report / "pictures").iterdir()] == ["new.png"]


def test_a_summary_that_is_somebody_elses_is_kept(suite):
    suite.accept({"a.json": yard()}).report.mkdir()
    (suite.report / "summary.md").write_text("mine")
    assert b"summary.md" in suite.run("--report", suite.report, status=2).stderr
    assert (suite.report / "summary.md").read_text() == "mine"
