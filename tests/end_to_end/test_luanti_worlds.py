"""A Luanti world is read as it was last committed, and the running game never notices."""
import contextlib
import shutil
import sqlite3
import threading

import pytest

from game_files import info, luanti_world, map_block

STONE, DIRT, SAND = (map_block(f"default:{name}", 3000) for name in ("stone", "dirt", "sand"))


def connect(world, mode):
    """Opens the map as a game that gives up at once if anybody holds a lock."""
    game = sqlite3.connect(world / "map.sqlite", timeout=0, check_same_thread=False)
    game.execute(f"PRAGMA journal_mode = {mode}")
    game.execute("PRAGMA cache_size = 1")  # An open transaction then spills into the files.
    return contextlib.closing(game)


def contents(folder):
    return {path.name: (path.read_bytes(), path.stat().st_mtime_ns) for path in folder.iterdir()}


@pytest.mark.parametrize("mode", ["WAL", "DELETE", "PERSIST"])
def test_a_save_in_progress_or_cut_short_is_left_out(server, tmp_path, mode):
    world = luanti_world(tmp_path / "world", [STONE] * 100)
    committed = {"default:stone": 99 * 4096, "default:dirt": 4096}
    with connect(world, mode) as game:
        with game:
            game.execute("UPDATE blocks SET data = ? WHERE pos = 7", [DIRT])
        game.executemany("REPLACE INTO blocks VALUES (?, ?)", [(i, SAND) for i in range(200)])
        crashed = shutil.copytree(world, tmp_path / "crashed")
        assert info(world)["materials"] == committed
        game.commit()
        assert info(world)["materials"] == {"default:sand": 200 * 4096}

    before = contents(crashed)
    assert info(crashed)["materials"] == info(crashed / "map.sqlite")["materials"] == committed
    assert contents(crashed) == before
    with open(shutil.make_archive(tmp_path / "backup", "zip", crashed), "rb") as backup:
        assert server.store(backup.read())["materials"] == committed


def test_the_log_of_a_linked_map_lies_beside_its_target(tmp_path):
    world = luanti_world(tmp_path / "world", [STONE])
    (world / "map.sqlite").rename(tmp_path / "elsewhere.db")
    (world / "map.sqlite").symlink_to("../elsewhere.db")
    with connect(world, "WAL") as game:
        with game:
            game.execute("UPDATE blocks SET data = ?", [DIRT])
        assert info(world)["materials"] == {"default:dirt": 4096}


@pytest.mark.parametrize("mode", ["WAL", "DELETE"])
def test_a_game_that_keeps_saving_never_fails_and_is_read_whole(tmp_path, mode):
    world = luanti_world(tmp_path / "world", [STONE] * 3000)
    done, faults = threading.Event(), []

    def keep_saving(game):
        try:
            while not done.wait(0.01):
                for blob, finish in (SAND, game.rollback), (DIRT, game.commit):
                    game.executemany("REPLACE INTO blocks VALUES (?, ?)",
                                     [(i, blob) for i in range(0, 3000, 50)])
                    finish()
        except sqlite3.Error as fault:
            faults.append(fault)

    with connect(world, mode) as game:
        saver = threading.Thread(target=keep_saving, args=[game])
        saver.start()
        try:
            results = [info(world) for _ in range(8)]
        finally:
            done.set()
            saver.join()
    assert not faults
    for result in results:
        assert result["voxels"] == 3000 * 4096 and "default:sand" not in result["materials"]


def test_the_read_only_base_shows_where_the_map_has_no_block(tmp_path):
    world = luanti_world(tmp_path / "world", [DIRT, map_block("air")], "readonly_backend = sqlite3")
    luanti_world(world / "readonly", [STONE] * 3)
    assert info(world)["materials"] == {"default:dirt": 4096, "default:stone": 4096}
    (world / "world.mt").write_text("# readonly_backend = sqlite3")
    assert info(world)["materials"] == {"default:dirt": 4096}


def test_a_damaged_block_is_a_warning_and_the_void_is_air(server, tmp_path):
    world = luanti_world(tmp_path / "world", [STONE, DIRT[:30], map_block("mcl_core:void")])
    stored = server.store((world / "map.sqlite").read_bytes())
    assert stored["materials"] == {"default:stone": 4096}
    assert "block (1, 0, 0)" in stored["warnings"][0]
