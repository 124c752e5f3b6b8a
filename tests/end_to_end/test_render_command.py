"""voxshot render and voxshot info, as people run them."""
import json
import os
import resource
import signal
import subprocess
import tarfile
import zipfile

import numpy as np
import pytest

from folders import library
from harness import BINARY, PROJECT, box, cli, decode, picture, request, untar, vox
from wire import wait_until

MODEL = vox((3, 3, 3), [(0, 0, 0, 1), (1, 1, 1, 9), (2, 2, 2, 77)])
HUT = request({"edits": [box((0, 0, 0), (2, 1, 3), "brick")]}, {"yaw": 20.5})


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / "model.vox").write_bytes(MODEL)
    (tmp_path / "hut.json").write_text(json.dumps(HUT, indent=2))
    monkeypatch.chdir(tmp_path)
    return tmp_path


def test_a_command_and_a_route_give_the_same_bytes(server):
    expected = server.call("POST", "/v1/render?width=90&camera.yaw=-3", MODEL).expect(200).body
    flags = ["-o", "-", "--width", 90, "--set", "camera.yaw=-3"]
    assert cli("render", "model.vox", *flags).stdout == expected
    assert cli("render", "-", *flags, input=MODEL).stdout == expected


def test_a_command_and_a_route_give_the_same_error(server):
    body = json.dumps({"camera": {"postion": [0, 0, 0]}}).encode()
    problem = server.call("POST", "/v1/render", body).problem(422)
    told = cli("render", "-", "-o", "out.png", input=body, status=2).stderr.decode()
    assert told == f"voxshot: {problem['pointer']}: {problem['detail']}\n"


def test_info_tells_what_storing_does(server):
    stored = server.store(MODEL)
    del stored["id"]
    assert json.loads(cli("info", "model.vox", "--json").stdout) == stored
    assert b"3 x 3 x 3" in cli("info", "model.vox").stdout


@pytest.mark.parametrize("form", [tarfile.GNU_FORMAT, tarfile.USTAR_FORMAT])
@pytest.mark.parametrize("name", ["[1.20] Castle/model.vox", "'twas.vox", "{old}.vox"])
def test_a_tar_is_no_request_whatever_name_it_starts_with(form, name):
    with tarfile.open("model.tar", "w", format=form) as archive:
        archive.add("model.vox", name)
    assert cli("info", "model.tar").stdout == cli("info", "model.vox").stdout


def test_a_request_is_no_tar_wherever_it_says_ustar():
    body = b'{"description": "'.ljust(256) + b'mustard and cress"}'
    assert b"empty" in cli("info", "-", input=body).stdout


def test_paths_start_from_the_request(folder):
    (folder / "a b").mkdir()
    (folder / "a b/vue é.JSON").write_text('{"scene": {"world": {"file": "../model.vox"}}}')
    cli("render", "a b/vue é.JSON", "-o", "new/folder/OUT.PNG")
    assert (folder / "new/folder/OUT.PNG").read_bytes() == cli(
        "render", "model.vox", "-o", "-").stdout


@pytest.mark.parametrize("save", [
    lambda text: "\ufeff" + text, lambda text: text.replace("\n", "\r\n") + "\r\n",
    lambda text: text.replace("160", "1.6e2"), lambda text: text.replace("  ", "\t")])
def test_a_request_as_people_save_it(folder, save):
    (folder / "saved.json").write_bytes(save((folder / "hut.json").read_text()).encode())
    assert cli("render", "saved.json", "-o", "-").stdout == cli(
        "render", "hut.json", "-o", "-").stdout


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be"])
def test_utf16_is_named(encoding):
    body = json.dumps(HUT).encode(encoding)
    assert b"UTF-16" in cli("render", "-", "-o", "out.png", input=body, status=2).stderr


def test_several_files_go_to_a_folder_or_an_archive(folder):
    render = ["render", "hut.json", "--files", "color.png,depth.npy,frame.json", "-o"]
    files = untar(cli(*render, "-").stdout)
    assert list(files) == ["color.png", "depth.npy", "frame.json"]
    for name in ("out", "out.tar", "out.zip"):
        cli(*render, name)
    assert {path.name: path.read_bytes() for path in (folder / "out").iterdir()} == files
    assert untar((folder / "out.tar").read_bytes()) == files
    with zipfile.ZipFile(folder / "out.zip") as archive:
        assert {name: archive.read(name) for name in archive.namelist()} == files


@pytest.mark.parametrize("arguments, words", [
    (["hut.json", "-o", "out.jpg"], "end the name in .png"),
    (["hut.json", "-o", "out.png", "--files", "depth.npy"], "end the name in .npy"),
    (["hut.json", "-o", "out.png", "--files", "color.png,depth.npy"], "give -o a folder"),
    (["hut.json", "-o", "out", "--files", "color.png,depth.png", "--set", "output.depth_scale=1e6"],
     "/output/depth_scale"),
    (["hut.json", "-o", "hut.json", "--files", "frame.json"], "is the input"),
    (["hut.json", "-o", "model.vox/out.png"], "Not a directory"),
    (["hut.json", "-o", "out.png", "--max-pixels", "100"], "--max-pixels"),
    (["model.vox", "-o", "out.png", "--set", "scene.world.id=a"], "the input is the world"),
    (["absent.vox", "-o", "out.png"], "cannot open absent.vox"),
    ([".", "-o", "out.png"], "folder"),
])
def test_a_failure_is_told_and_leaves_nothing(folder, arguments, words):
    before = {path: path.read_bytes() for path in folder.iterdir()}
    assert words in cli("render", *arguments, status=2).stderr.decode()
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


def test_a_write_that_fails_keeps_the_old_file(folder):
    (folder / "out.png").write_bytes(b"old")
    cli("render", "hut.json", "-o", "out.png", status=2,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)))
    assert (folder / "out.png").read_bytes() == b"old" and len(list(folder.iterdir())) == 3


def test_a_link_is_written_through(folder):
    (folder / "real.png").write_bytes(b"old")
    (folder / "link.png").symlink_to("real.png")
    cli("render", "hut.json", "-o", "link.png")
    assert (folder / "link.png").is_symlink() and picture("real.png").shape == (120, 160, 4)


def test_the_resolved_camera_gives_the_same_frame():
    render = ["render", "hut.json", "--files", "color.png,depth.npy,frame.json", "-o", "-"]
    first = untar(cli(*render).stdout)
    camera = json.dumps(json.loads(first["frame.json"])["camera"])
    assert untar(cli(*render, "--set", f"camera={camera}").stdout) == first


def test_a_sheet_holds_the_numbered_frames():
    files = untar(cli("render", "hut.json", "-o", "-", "--files", "sheet.png,color.png", "--set",
                      'animation={"frames": 4, "turntable": true}').stdout)
    a, b, c, d = (decode(".png", files[f"color-{i:04}.png"]) for i in range(4))
    assert (decode(".png", files["sheet.png"]) == np.block([[[a], [b]], [[c], [d]]])).all()
    assert (a != b).any()


@pytest.mark.parametrize("scene", sorted(PROJECT.glob("scenes/**/*.json")),
                         ids=lambda path: path.name)
def test_an_example_scene_renders_without_a_warning(scene):
    assert cli("render", scene, "-o", "out/", "--width", 80, "--height", 60).stderr == b""


def test_help_version_and_mistyped_words():
    overview = cli("--help").stdout.decode()
    commands = [line.split()[0] for line in overview.splitlines() if line.startswith("  ")]
    assert {"render", "info", "serve"} <= set(commands)
    for command in commands:
        assert b"Example:" in cli(command, "--help").stdout
    assert b"did you mean render?" in cli("rendre", status=2).stderr
    assert b"voxshot render model.vox" in cli("model.vox", status=2).stderr
    assert b"baseline)" in cli("--version", env={**os.environ, "VOXSHOT_ISA": "baseline"}).stdout
    assert b"avx2" in cli("--version", env={**os.environ, "VOXSHOT_ISA": "sse"}, status=2).stderr


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_archive_leaves_nothing_behind(folder, ending):
    with subprocess.Popen(
            [BINARY, "render", "hut.json", "-o", "out/turn.tar", "--set", "animation.frames=10000"],
            preexec_fn=lambda: signal.signal(ending, signal.SIG_DFL)) as process:
        try:
            wait_until(lambda: any(path.stat().st_size for path in folder.glob("out/.*")))
        finally:
            process.send_signal(ending)
    assert process.returncode == -ending
    assert not os.listdir(folder / "out")


@pytest.mark.parametrize("written, cause", [
    ("models\\h\u00fct.vox", b"not a backslash"), ("models/hu\u0308t.vox", b"(NFD)")])
def test_a_path_as_another_system_writes_it_is_explained(tmp_path, written, cause):
    library(tmp_path, ["models/h\u00fct.vox"])
    (tmp_path / "view.json").write_text(json.dumps({"scene": {"world": {"file": written}}}))
    assert cause in cli("render", tmp_path / "view.json", "-o", "-", status=2).stderr
