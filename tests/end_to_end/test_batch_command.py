"""voxshot batch: what it takes for an item, what it writes, and what it does again."""
import gzip
import json
import os
import pty
import sqlite3
import subprocess

import numpy as np
import pytest

from folders import (SMALL, contents, inodes, kill_midway, library, model, numbered, results,
                     statuses)
from harness import BINARY, box, cli, picture, request, rubble

HUT = request({"edits": [box((0, 0, 0), (2, 1, 3), "brick")]}, {})


@pytest.fixture
def models(tmp_path):
    return library(tmp_path / "in", ["hut.vox", "a/hut.vox", "a/b/Café 城.VOX"])


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


def write_lines(path, *lines):
    path.write_text("".join(f"{json.dumps(line) if isinstance(line, dict) else line}\n"
                            for line in lines))
    return path


def redone(out):
    return {name for name, status in statuses(out).items() if status != "unchanged"}


def test_a_thumbnail_is_what_render_gives(models, out, tmp_path):
    assert b"3 rendered, 0 unchanged, 0 failed" in cli("batch", models, "-o", out).stderr
    assert set(contents(out)) == {"hut.vox.png", "a/hut.vox.png", "a/b/Café 城.VOX.png"}
    cli("render", models / "a/hut.vox", "-o", tmp_path / "one.png", "--width", 512,
        "--height", 512, "--background", "transparent")
    assert (out / "a/hut.vox.png").read_bytes() == (tmp_path / "one.png").read_bytes()


def test_a_folder_gives_up_its_voxel_files_and_requests_only(models, out):
    (models / "no-extension").write_bytes(model(1))
    (models / "packed.vox.gz").write_bytes(gzip.compress(model(1)))
    (models / "scene.json").write_text(json.dumps(HUT))
    (models / "package.json").write_text('{"name": "site", "version": "1.0.0"}')
    (models / "notes.txt").write_text("not a model")
    (models / "._hut.vox").write_bytes(b"\0\5\26\7")
    (models / "server.log.gz").write_bytes(gzip.compress(b"started"))
    library(models, [".git/old.vox"])
    cli("render", models / "hut.vox", "-o", models / "preview.png", *SMALL)
    os.mkfifo(models / "pipe.vox")
    assert b"4 other files passed over" in cli("batch", f"{models}/", "-o", out, *SMALL).stderr
    assert list(statuses(out)) == ["hut.vox", "no-extension", "packed.vox.gz", "scene.json",
                                   "a/hut.vox", "a/b/Café 城.VOX"]


def test_other_programs_databases_and_commented_settings_are_passed_over(server, models, out):
    with sqlite3.connect(models / "notes.db") as notes:
        notes.execute("CREATE TABLE notes (text)")
    database = (models / "notes.db").read_bytes()
    (models / "players.sqlite").write_bytes(database)
    (models / "backup.db.gz").write_bytes(gzip.compress(database))
    (models / "tsconfig.json").write_bytes(
        b'\xef\xbb\xbf{\r\n  // "output": "camera"\r\n  "include": ["src/**/*",], /* a */\r\n}')
    assert b"4 other files passed over" in cli("batch", models, "-o", out, *SMALL).stderr
    assert b"3 written" in cli("snapshot", models, "--update", *SMALL).stdout
    assert "no Luanti map" in server.call("POST", "/v1/render", database).problem(422)["detail"]

    (models / "world").mkdir()
    meant = {"map.sqlite": database, "cut.db": database[:2000], "world/map.sqlite": database,
             "world/world.mt": b"", "view.json": b'{"camera": {} // from the door\n}'}
    for name, content in meant.items():
        (models / name).write_bytes(content)
    cli("batch", models, models / "notes.db", "-o", out / "again", *SMALL, status=1)
    failed = {name for name, status in statuses(out / "again").items() if status == "error"}
    assert failed == {"map.sqlite", "cut.db", "world", "view.json", "notes.db"}


def test_links_are_followed_but_not_in_circles(models, out, tmp_path):
    library(tmp_path, ["elsewhere/barn.vox", "outside.vox"])
    for name, target in {"a/b/up": "../..", "a/self": ".", "above": "..", "more": "../elsewhere",
                         "twin.vox": "hut.vox", "gone.vox": "nowhere", "ring": "ring"}.items():
        (models / name).symlink_to(target)
    (tmp_path / "elsewhere/back").symlink_to(models)
    cli("batch", models, "-o", out, *SMALL, status=1)
    good = ["hut.vox", "twin.vox", "a/hut.vox", "a/b/Café 城.VOX", "more/barn.vox"]
    assert statuses(out) == {**dict.fromkeys(good, "ok"), "gone.vox": "error"}


def test_a_name_that_is_not_utf8_is_kept_on_disk_and_mended_in_the_results(tmp_path, out):
    models = library(tmp_path / "in", [os.fsdecode(b"caf\xe9\n.vox")])
    cli("batch", models, "-o", out, *SMALL)
    assert (out / os.fsdecode(b"caf\xe9\n.vox.png")).exists()
    assert statuses(out) == {"caf\ufffd\n.vox": "ok"}


def test_a_bad_item_fails_alone_and_is_tried_again(models, out):
    (models / "broken.vox").write_bytes(model(1)[:40])
    (models / "typo.json").write_text('{"camera": {"fvo": 50}}')
    for _ in range(2):
        complaints = cli("batch", models, "-o", out, *SMALL, status=1).stderr.decode()
        errors = {entry["name"]: entry["error"] for entry in results(out) if "error" in entry}
        assert set(errors) == {"broken.vox", "typo.json"} and "fov" in errors["typo.json"]
        assert all(f"{name}: {error}" in complaints for name, error in errors.items())
    assert len(contents(out)) == 3


def test_an_archive_that_promises_a_model_fails_without_one(models, out):
    for name in ("empty.vox.gz", "named.gz"):
        (models / name).write_bytes(gzip.compress(b"nothing"))
    cli("batch", models, models / "named.gz", "-o", out, *SMALL, status=1)
    assert [entry["name"] for entry in results(out) if "error" in entry] == [
        "empty.vox.gz", "named.gz"]


@pytest.mark.parametrize("command", ["batch", "tiles"])
def test_a_page_of_the_users_own_is_replaced_only_by_force(models, out, command):
    out.mkdir()
    (out / "index.html").write_text("<h1>My site</h1>")
    assert b"--force" in cli(command, models / "hut.vox", "-o", out, status=2).stderr
    assert contents(out, "*") == {"index.html": b"<h1>My site</h1>"}
    cli(command, models / "hut.vox", "-o", out, "--force")
    cli(command, models / "hut.vox", "-o", out)


def test_a_page_that_cannot_be_read_is_taken_for_the_users(models, out):
    (out / "index.html" / "inner").mkdir(parents=True)  # unreadable to root as well
    assert b"--force" in cli("batch", models / "hut.vox", "-o", out, status=2).stderr


@pytest.mark.parametrize("text, words", [
    (json.dumps({"name": "a"}, indent=1), "one whole request on each line"),
    ("./models/hut.vox\n./models/barn.vox\n", "give files as arguments"),
    ('[{"name": "a"}, {"name": "b"}]', "jq -c '.[]'"),
    ('{"name": "a"},\n{"name": "b"}', "no commas between"),
    ('\n\n{"name": "a" "camera": {}}', "line 3: the JSON cannot be read at column 14"),
    ('{"name": "a"}\r{"name": "b"}\r', "save it with LF or CRLF"),
    ('{"name": 7}', "in quotes")])
def test_other_shapes_of_json_are_told_from_lines(out, text, words):
    complaints = cli("batch", "-", "-o", out, *SMALL, input=text.encode(), status=1).stderr
    assert words in complaints.decode()


def test_two_items_of_one_name_are_an_error(models, out):
    cli("batch", models / "hut.vox", models / "a/hut.vox", "-o", out, *SMALL, status=1)
    first, second = results(out)
    assert first == {"name": "hut.vox", "status": "ok"} and "a/hut.vox" in second["error"]


def test_lines_are_named_requests_with_paths_beside_their_list(models, out):
    both = request({"world": {"file": "a/hut.vox"}}, {}, "color.png", "depth.png")
    lines = write_lines(models / "list.txt", {**HUT, "name": "town/one"}, "", "{oops", HUT,
                        {**HUT, "name": "../up"}, {**both, "name": "two"},
                        {**both, "name": "clash"}, {**HUT, "name": "clash.depth"})
    cli("batch", lines, "-o", out, status=1)
    assert statuses(out) == {"town/one": "ok", "line 3": "error", "line 4": "error",
                             "../up": "error", "two": "ok", "clash": "error", "clash.depth": "ok"}
    assert {"town/one.png", "two.png", "two.depth.png"} <= set(contents(out))
    assert "JSON" in results(out)[1]["error"] and '"name"' in results(out)[2]["error"]
    assert not list(out.parent.glob("up*"))
    alone = cli("render", "-", "-o", "-", input=json.dumps(HUT).encode()).stdout
    assert (out / "town/one.png").read_bytes() == alone


def test_lines_come_from_standard_input_as_windows_saves_them(out):
    text = "\r\n".join(json.dumps({**HUT, "name": name}) for name in "ab")
    cli("batch", "-", "-o", out, input=text.encode("utf-8-sig"))
    assert statuses(out) == {"a": "ok", "b": "ok"}
    assert b"UTF-16" in cli("batch", "-", "-o", out, input=text.encode("utf-16"), status=2).stderr


def test_flags_go_over_an_item_and_an_item_over_the_template(models, out, tmp_path):
    template = tmp_path / "template.json"
    template.write_text(json.dumps({"output": {"width": 20, "height": 30}}))
    (models / "scene.json").write_text(json.dumps(HUT))
    cli("batch", models, "-o", out, "--template", template, "--height", 40)
    assert picture(out / "hut.vox.png").shape == (40, 20, 4)
    assert picture(out / "scene.json.png").shape == (40, 160, 4)


def test_lines_that_share_a_world_keep_their_own_edits(tmp_path, out, rng):
    np.save(tmp_path / "map.npy", rubble(rng, (80, 60, 80)))
    documents = [request({"world": {"file": "map.npy"}, "edits": edits}, {"yaw": yaw})
                 for edits in ([], [box((0, 0, 0), (70, 70, 70), "air")]) for yaw in (0, 90)]
    lines = [{**document, "name": str(i)} for i, document in enumerate(documents)]
    cli("batch", write_lines(tmp_path / "views.jsonl", *lines), "-o", out)
    for i, document in enumerate(documents):
        alone = cli("render", "-", "-o", "-", input=json.dumps(document).encode(), cwd=tmp_path)
        assert (out / f"{i}.png").read_bytes() == alone.stdout


def test_only_content_and_options_decide_what_is_redone(models, out):
    cli("batch", models, "-o", out, *SMALL)
    before, page = inodes(out), (out / "index.html").read_bytes()
    os.utime(models / "a/hut.vox")
    cli("batch", models, "-o", out, *SMALL, "--workers", 1)
    assert not redone(out) and inodes(out) == before and (out / "index.html").read_bytes() == page

    stamp = (models / "hut.vox").stat()
    (models / "hut.vox").write_bytes(model(200))
    os.utime(models / "hut.vox", ns=(stamp.st_atime_ns, stamp.st_mtime_ns))
    (out / "a/hut.vox.png").write_bytes(b"")  # as after a loss of power
    cli("batch", models, "-o", out, *SMALL)
    assert redone(out) == {"hut.vox", "a/hut.vox"}
    for flags in (["--yaw", 10], [], ["--force"]):
        cli("batch", models, "-o", out, *SMALL, *flags)
        assert len(redone(out)) == 3
    assert len((out / ".voxshot/batch").read_text().splitlines()) == 3


def test_a_file_that_a_request_or_the_template_names_counts_as_content(models, out, tmp_path):
    library(tmp_path, ["props/barrel.vox", "props/lamp.vox"])
    (models / "scene.json").write_text(
        json.dumps({"scene": {"world": {"file": "../props/barrel.vox"}}}))
    template = tmp_path / "props/template.json"
    template.write_text(json.dumps({"scene": {"actors": [{"world": {"file": "lamp.vox"}}]}}))
    command = ("batch", models, "-o", out, *SMALL, "--template", template)
    cli(*command)
    (tmp_path / "props/barrel.vox").write_bytes(model(99))
    cli(*command)
    assert redone(out) == {"scene.json"}
    (tmp_path / "props/lamp.vox").write_bytes(model(99))
    cli(*command)
    assert len(redone(out)) == 4


def test_a_run_forgets_and_removes_nothing_of_other_inputs(models, out):
    library(out, ["mine.png"])
    for name in ("hut.vox", "a/b", "hut.vox"):
        cli("batch", models / name, "-o", out, *SMALL)
    assert statuses(out) == {"hut.vox": "unchanged"} and len(contents(out)) == 3


@pytest.mark.parametrize("inside", ["thumbnails", "."])
def test_output_inside_the_input_is_not_read(models, inside):
    for expected in ("ok", "unchanged"):
        cli("batch", models, "-o", models / inside, *SMALL, "--files", "color.npy,frame.json")
        assert list(statuses(models / inside).values()) == [expected] * 3


def test_a_killed_run_resumes(tmp_path, out):
    models = library(tmp_path / "in", numbered(150))
    kill_midway("batch", models, output=out)
    finished = len(contents(out))
    (out / "shelf1").mkdir(exist_ok=True)
    (out / "shelf1/.voxshot-partial-0123456789abcdef").write_bytes(b"\x89PN")
    with open(out / ".voxshot/batch", "a") as ledger:
        ledger.write("0123456789abcdef 01234")
    cli("batch", models, "-o", out)
    assert 150 - finished <= len(redone(out)) <= 151 - finished
    assert not list(out.rglob(".voxshot-partial-*"))
    cli("batch", models, "-o", out)
    assert not redone(out)


def test_large_items_take_turns_rather_than_fail(models, out):
    cli("batch", models, "-o", out, "--workers", 3, "--width", 3000, "--height", 3000,
        "--quality", "draft", "--max-memory", "64MiB")
    cli("batch", models, "-o", out, "--width", 5000, "--height", 5000, "--max-memory", "64MiB",
        status=1)
    assert all("--max-memory" in entry["error"] for entry in results(out))


def test_a_full_disk_ends_the_run_with_one_error(models, out):
    out.mkdir()
    (out / "hut.vox.png").symlink_to("/dev/full")
    lines = cli("batch", models, "-o", out, *SMALL, status=2).stderr.splitlines()
    assert len(lines) == 1 and b"No space left" in lines[0]


@pytest.mark.parametrize("arguments, words", [
    (["in", "-o", "in/hut.vox/out"], "Not a directory"),
    (["in", "-o", "out.png"], "must be a folder"),
    (["in", "-o", "-"], "must be a folder"),
    (["absent", "-o", "out"], "No such file"),
    (["empty", "-o", "out"], "no voxel file"),
    (["in", "-o", "out", "--quality", "best"], "draft"),
    (["in", "-o", "out", "--template", "in/hut.vox"], "JSON request"),
    (["in", "-o", "out", "--shard", "3/3"], "from 0"),
])
def test_wrong_usage_is_told_once_and_writes_nothing(models, tmp_path, arguments, words):
    (tmp_path / "empty").mkdir()
    lines = cli("batch", *arguments, cwd=tmp_path, status=2).stderr.decode().splitlines()
    assert len(lines) == 1 and words in lines[0] and not (tmp_path / "out").exists()


def test_a_terminal_gets_a_bar_and_a_pipe_does_not(models, out):
    ours, theirs = pty.openpty()
    subprocess.run([BINARY, "batch", models, "-o", out], stderr=theirs, check=True)
    shown = os.read(ours, 1 << 16)
    os.close(ours)
    os.close(theirs)
    assert b"\r[" in shown and b"/3 items" in shown
    assert b"\r" not in cli("batch", models, "-o", out, "--force").stderr
