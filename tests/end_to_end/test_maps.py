"""Maps of game worlds that change: what a rerun draws, torn files, shards, watching, the site."""
import html
import json
import os
import shutil
import signal
import subprocess

import pytest

from folders import contents, inodes
from harness import BINARY, cli
from saves import Save, column, meadow

TOWER = column(dict.fromkeys(range(3, 9), "gold_block"))


@pytest.fixture
def save(tmp_path):
    return Save(tmp_path / "world").write(meadow(range(-8, 40), range(24)))


def tiles(save, *flags, into="map"):
    done = cli("tiles", save.folder, "-o", save.folder.with_name(into), "--json", "--scale", 2,
               *flags)
    return json.loads(done.stdout)


def published(folder):
    return {name: body for name, body in contents(folder, "*").items() if ".voxshot" not in name}


def assert_as_a_clean_run(save, *flags):
    clean = save.folder.with_name("clean")
    shutil.rmtree(clean, ignore_errors=True)
    tiles(save, *flags, into="clean")
    kept, fresh = published(save.folder.with_name("map")), published(clean)
    assert kept.keys() == fresh.keys()
    assert [name for name in fresh if kept[name] != fresh[name]] == []


@pytest.mark.parametrize("view", ["top", "isometric"])
def test_a_rerun_draws_what_a_change_and_its_shadow_reach(save, rng, view):
    flags = "--view", view, "--hour", 8
    first = tiles(save, *flags)
    assert tiles(save, *flags) == {"drawn": 0, "written": 0, "removed": 0,
                                   "unchanged": first["written"]}
    at = int(rng.choice([15, 31, 32])), int(rng.choice([7, 15, 16]))
    for chunk in TOWER, column({3: "sand"}), column({}):
        save.write({at: chunk})
        assert 0 < tiles(save, *flags)["drawn"] < first["drawn"] * 0.6
        assert_as_a_clean_run(save, *flags)


def test_a_save_that_changes_no_block_draws_nothing(save, tmp_path):
    save.write({(9, 9): {**TOWER, "InhabitedTime": 1}})
    tiles(save)
    before = inodes(tmp_path / "map")
    save.write({(9, 9): {**TOWER, "InhabitedTime": 900}})
    assert tiles(save)["drawn"] == 0 and inodes(tmp_path / "map") == before


@pytest.mark.parametrize("view", ["top", "isometric"])
def test_tiles_move_when_the_world_outgrows_zoom_0(save, tmp_path, view):
    tiles(save, "--view", view)
    deepest = max(name[0] for name in contents(tmp_path / "map"))
    leaves = {path.stat().st_ino for path in tmp_path.glob(f"map/{deepest}/*/*.png")}
    save.write({(-300, 5): TOWER})
    tiles(save, "--view", view)
    assert leaves < {path.stat().st_ino for path in tmp_path.glob("map/*/*/*.png")}
    assert max(name[0] for name in contents(tmp_path / "map")) > deepest
    assert_as_a_clean_run(save, "--view", view)

    for name in "r.-10.0.mca", "r.1.0.mca":
        (save.folder / "region" / name).unlink()
    assert tiles(save, "--view", view)["removed"] > 0
    assert_as_a_clean_run(save, "--view", view)


def test_a_torn_region_keeps_its_tiles_while_the_rest_goes_on(save, tmp_path):
    tiles(save)
    before, region = contents(tmp_path / "map"), save.folder / "region/r.1.0.mca"
    save.write({(38, 20): TOWER})
    whole = region.read_bytes()
    os.truncate(region, len(whole) // 2)
    assert b"r.1.0.mca" in cli("tiles", save.folder, "-o", tmp_path / "map", "--scale", 2).stderr
    assert contents(tmp_path / "map") == before
    save.write({(-5, 2): TOWER})
    assert tiles(save)["written"] > 0
    region.write_bytes(whole)
    tiles(save)
    assert_as_a_clean_run(save)


def test_a_damaged_or_copied_folder_is_mended(save, tmp_path):
    tiles(save)
    shutil.copytree(tmp_path / "map", tmp_path / "copy", copy_function=shutil.copyfile)
    assert tiles(save, into="copy")["drawn"] == 0
    min(tmp_path.glob("map/3/*/*.png")).unlink()
    max(tmp_path.glob("map/3/*/*.png")).write_bytes(b"not a picture")
    min(tmp_path.glob("map/heights/*/*/*.js")).unlink()
    (tmp_path / "map/.voxshot/summaries").write_bytes(b"junk")
    assert tiles(save)["drawn"] == 3
    assert_as_a_clean_run(save)


@pytest.mark.parametrize("flags", [("--scale", 1), ("--scale", 0.25), ("--hour", 17),
                                   ("--max-y", 63), ("--view", "isometric")])
def test_other_options_give_the_folder_of_a_clean_run(save, flags):
    tiles(save)
    tiles(save, *flags)
    save.write({(3, 3): TOWER})
    tiles(save, *flags)
    assert_as_a_clean_run(save, *flags)


def test_shards_leave_only_coarse_tiles_to_the_last_run(save):
    drawn = [tiles(save, "--shard", f"{i}/3")["drawn"] for i in range(3)]
    assert min(drawn) > 0 and 0 < tiles(save)["drawn"] <= 4
    assert tiles(save)["drawn"] == 0
    assert_as_a_clean_run(save)


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT])
def test_watch_follows_the_world_and_stops_cleanly(save, tmp_path, stop):
    command = [BINARY, "tiles", save.folder, "-o", tmp_path / "map", "--scale", "2", "--json",
               "--watch", "0.1"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as watcher:
        try:
            first = json.loads(watcher.stdout.readline())
            save.write({(4, 4): TOWER})
            assert 0 < json.loads(watcher.stdout.readline())["drawn"] < first["drawn"]
        finally:
            watcher.send_signal(stop)
        assert watcher.wait(60) == 0
    assert not list(tmp_path.glob("map/**/.voxshot-partial-*"))
    tiles(save)
    assert_as_a_clean_run(save)


def site_data(folder):
    return json.loads((folder / "map-data.js").read_text().strip()[len("voxshotMap("):-1])


@pytest.fixture
def realms(tmp_path):
    save = Save(tmp_path / "world", LevelName="Our <world>", SpawnX=5, SpawnY=64, SpawnZ=9)
    save.write(meadow(range(2), range(2)))
    return save.write({(0, 0): column({1: "soul_sand", 7: "bedrock"})}, "DIM-1")


def test_a_site_holds_the_pyramids_that_tiles_would_write(realms, tmp_path):
    cli("map", realms.folder, "-o", tmp_path / "site", "--direction", "northwest")
    data, page = site_data(tmp_path / "site"), (tmp_path / "site/index.html").read_text()
    assert [layer["path"] for layer in data["layers"]] == [
        "overworld/top/", "overworld/isometric/", "nether/top/", "nether/isometric/"]
    assert [(marker["kind"], marker["position"]) for marker in data["markers"]] == [
        ("spawn", [5, 64, 9])]
    assert "<title>Our <world></title>" in html.unescape(page) and "<world>" not in page
    cli("tiles", realms.folder, "-o", tmp_path / "one", "--dimension", "nether", "--view",
        "isometric", "--direction", "northwest")
    assert contents(tmp_path / "one") == contents(tmp_path / "site/nether/isometric") != {}

    done = cli("map", realms.folder, "-o", tmp_path / "site", "--dimensions", "nether", "--views",
               "top", "--json")
    assert json.loads(done.stdout)["drawn"] == 0
    assert [layer["path"] for layer in site_data(tmp_path / "site")["layers"]] == ["nether/top/"]


@pytest.mark.parametrize("markers, flags, words", [
    ("[]", ["--dimensions", "overworld,neither"], "nether"),
    ("[]", ["--views", "top,side"], "isometric"),
    ("[]", ["--direction", "south"], "southeast"),
    ("[]", ["--views", "top", "--direction", "southwest"], "north is always up"),
    ('{"name": "a"}', [], "a list"),
    ('[{"name": "a", "postion": [1, 2, 3]}]', [], "position"),
    ('[{"name": "a", "position": [1]}]', [], "[x, z]"),
    ('[{"name": "a", "position": [1, 2], "color": "#12"}]', [], "/0/color"),
    ('[{"name": "a", "position": [1, 2]},]', [], "markers.json"),
])
def test_a_mistake_is_named_before_anything_is_written(realms, tmp_path, markers, flags, words):
    (tmp_path / "markers.json").write_text(markers)
    done = cli("map", realms.folder, "-o", tmp_path / "site", "--markers",
               tmp_path / "markers.json", *flags, status=2)
    assert words in done.stderr.decode() and not (tmp_path / "site").exists()
