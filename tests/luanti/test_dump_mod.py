"""Runs deploy/luanti/voxshot_dump in Debian's server, and draws every node that it dumps."""
import json
import pathlib
import shutil
import subprocess

import pytest

from harness import cli, spare_port
from luanti_files import mts

GAMES = pathlib.Path("/usr/share/games/minetest/games")
MOD = pathlib.Path(__file__).parents[2] / "deploy/luanti/voxshot_dump"


@pytest.mark.parametrize("game", ["minetest_game", "devtest"])
def test_every_node_of_a_game_is_drawn_from_its_dump(tmp_path, game):
    world = tmp_path / "world"
    shutil.copytree(MOD, world / "worldmods/voxshot_dump")
    (tmp_path / "conf").write_text("bind_address = 127.0.0.1\nipv6_server = false\n"
                                   "server_announce = false\nvoxshot_dump_and_stop = true\n")
    subprocess.run(["/usr/games/minetestserver", "--world", world, "--gameid", game,
                    "--config", tmp_path / "conf", "--logfile", tmp_path / "log",
                    "--port", str(spare_port())],
                   check=True, timeout=60, capture_output=True, env={"HOME": tmp_path})
    dump = world / "voxshot-nodes.json"
    nodes = json.loads(dump.read_text())["nodes"]
    # Some of devtest's nodes lack textures on purpose, or have ones that are no PNG.
    names = [name for name, node in nodes.items()
             if node.get("tiles") and not any(kind in str(node) for kind in (".tga", ".jpg"))]
    assert len(names) > 250
    (tmp_path / "all.mts").write_bytes(mts([(name, 3) for name in names]))
    drawn = cli("render", tmp_path / "all.mts", "-o", tmp_path / "all.png",
                "--pack", GAMES / game, "--pack", dump)
    assert b"what the packs lack" not in drawn.stderr
