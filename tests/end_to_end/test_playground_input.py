"""What people type into the playground and drop on it."""
import json
import shutil

import numpy as np
import pytest
from PIL import Image
from selenium.webdriver import Keys

import luanti_files
from game_files import block, structure
from harness import Server, box, vox
from minecraft_packs import BLUE, RED, one_block, pack, plain
from playground import Playground
from saves import Save, column
from sprites import growing_pillar
from test_framing import with_camera

SIZE = {"width": 96, "height": 72}
MODEL = vox((3, 3, 3), [(0, 0, 0, 1), (1, 1, 1, 2), (2, 2, 2, 1)], [(200, 30, 30), (30, 30, 200)])


@pytest.fixture
def page(browser, server):
    return Playground(browser, server, {"output": SIZE}).settle()


# A text, what is marked in it, on which line, and a part of the message.
MISTAKES = [
    ('{"camera": {\n"fovv": 50}}', '"fovv"', 2, 'did you mean "fov"'),
    ('{"scene": {"edits": [\n{"op": "set", "at": [0, 0, 0], "material": 1},\n'
     '{"op": "set", "at": [0,\n 0.5, 0], "material": 1}]}}', "0.5", 4, "whole"),
    ('{"scene": {"materials": {\n"a/b~": {\n"color": "<b>red</b>"}}}}', '"color"', 3, "<b>red</b>"),
    ('{"scene": {"edits": [[], {},\n{"op": "set"}]}}', "[", 1, "object"),
    ('{"output": {"files": ["color.png",\n"depth.exr"]}}', '"depth.exr"', 2, "depth.exr"),
    ('{\n"output": 5}', '"output"', 2, "object"),
    ('{"camera": {"fov": 50,\n"fov": 60}}', '"fov"', 2, "twice"),
    ('{"camera": {\n"yaw": 1e999}}', '"yaw"', 2, "yaw"),
    ('{"name": "é𝄞",\n"description": "é𝄞" "camera": {}}', '"camera"', 2, "line 2")]


def test_an_error_is_shown_at_its_key(page):
    selected = "element.value.slice(element.selectionStart, element.selectionEnd)"
    for text, marked, line, cause in MISTAKES:
        assert page.paste(text).browser.each("#colored mark")[0] == marked
        fault = page.words("#fault")
        assert fault.startswith(f"Line {line}") and cause in fault
        assert page.click("#fault b").browser.each("#editor", selected) == [marked]
    assert page.paste(json.dumps({"output": SIZE})).browser.each("#colored mark, #fault") == []


def test_all_mistakes_are_shown_from_the_top_down(page):
    page.paste('{"output": {"width": 0},\n"camera": {"fovv": 50},\n"scene": {"edits": 7}}')
    assert page.browser.each("#colored mark") == ['"width"', '"fovv"', '"edits"']
    assert page.browser.each("#fault b") == [
        "Line 1 · /output/width", "Line 2 · /camera/fovv", "Line 3 · /scene/edits"]
    page.click("#fault button:nth-child(2)")
    assert page.browser.each("#editor", "element.selectionStart") == [page.text().index('"fovv"')]


def test_text_that_cannot_be_read_is_never_overwritten(page):
    for text in '{"camera": {"fov": ', "castle.vox", "[]":
        assert page.paste(text).words("#problem")
        assert not page.browser.one("#hour").is_enabled()
        page.pointer().click_and_hold().move_by_offset(50, 0).release().perform()
        assert page.click("#fit").text() == text


@pytest.mark.parametrize("name", ["hut.vox", "Cafe\u0301 <b>l'île; \"2\", $HOME.VOX"])
def test_a_dropped_world_is_shown_as_curl_renders_it(page, tmp_path, name):
    (tmp_path / name).write_bytes(MODEL)
    page.open(tmp_path / name)
    page.browser.one("#picture").send_keys("+")
    assert np.array_equal(page.picture(), page.curl(tmp_path))
    assert not page.words("#warnings") and not page.browser.one("#dropzone").is_displayed()


def show(page, file, world=None, **request):
    page.paste(json.dumps({"scene": {"world": {"file": file.name, **(world or {})}},
                           "output": SIZE, **request}))
    page.drop(file)
    page.browser.until(lambda: "drop" not in page.settle().words("#problem"))
    return page


def test_a_dropped_file_keeps_its_cameras_and_its_frames(page, tmp_path):
    (tmp_path / "view.vox").write_bytes(with_camera(_focus="0 0 0", _angle="-30 9 0", _radius="9"))
    show(page, tmp_path / "view.vox", camera={"saved": 0})
    assert np.array_equal(page.picture(), page.curl(tmp_path))
    (tmp_path / "pillar.vox").write_bytes(growing_pillar())
    show(page, tmp_path / "pillar.vox", animation={"play": True})
    assert page.picture().any() and not page.words("#warnings")


@pytest.fixture
def game_world(tmp_path):
    save = Save(tmp_path / "world")
    save.write({(x, 0): column(dict.fromkeys(range(5), "stone")) for x in range(2)})
    save.write({(0, 0): column({0: "netherrack", 7: "bedrock"})}, "DIM-1")
    shutil.make_archive(save.folder, "zip", save.folder)
    return tmp_path / "world.zip"


@pytest.mark.parametrize("keys", [{}, {"dimension": "nether"}])
def test_a_dropped_game_world_is_shown_as_curl_renders_it(page, game_world, keys):
    show(page, game_world, keys)
    assert np.array_equal(page.picture(), page.curl(game_world.parent))
    page.browser.until(lambda: page.browser.each("#cutaway:enabled", "element.min") == ["0"])
    page.browser.one("#picture").send_keys(Keys.LEFT)
    assert np.array_equal(page.picture(), page.curl(game_world.parent))


def test_the_nethers_roof_stays_off_when_the_camera_moves(page, game_world):
    show(page, game_world, {"dimension": "nether"}, camera={"preset": "top"})
    for keys in "", "+":
        page.browser.one("#picture").send_keys(keys)
        page.settle().press(Keys.ENTER)
        assert "netherrack" in page.browser.until(lambda: page.words("#picked"))


def test_a_luanti_dump_is_dropped_as_a_pack(page, tmp_path):
    (tmp_path / "node.mts").write_bytes(luanti_files.mts([("a:b", 0)]))
    (tmp_path / "nodes.json").write_text(json.dumps({"nodes": {"a:b": {"drawtype": "airlike"}}}))
    assert page.open(tmp_path / "node.mts").open(tmp_path / "nodes.json").request()["scene"] == {
        "world": {"file": "node.mts"}, "packs": [{"file": "nodes.json"}]}
    assert not page.words("#problem")


def test_dropped_packs_stay_for_the_next_world_with_the_jar_lowest(page, tmp_path):
    (tmp_path / "blue.zip").write_bytes(pack(one_block("stone", plain(BLUE))))
    (tmp_path / "client.jar").write_bytes(pack(one_block("stone", plain(RED))))
    (tmp_path / "stone.nbt").write_bytes(structure({(0, 0, 0): block("stone")}))
    for name in "blue.zip", "client.jar", "stone.nbt":
        page.open(tmp_path / name)
    assert page.request()["scene"]["packs"] == [{"file": "client.jar"}, {"file": "blue.zip"}]
    shown = page.picture()
    assert np.array_equal(shown, page.curl(tmp_path)) and shown[36, 48, :3].argmax() == 2


def test_a_world_goes_up_once_is_not_kept_and_goes_up_again_after_a_restart(browser, tmp_path):
    (tmp_path / "hut.vox").write_bytes(MODEL)
    with Server(tmp_path / "data") as server:
        page = Playground(browser, server, {"output": SIZE}).settle().open(tmp_path / "hut.vox")
        shown = page.picture()
        page.click("#view [value='normal.png']")
        assert browser.execute_script("return performance.getEntries()"
                                      ".filter(({name}) => name.includes('/worlds')).length") == 1
        assert server.call("GET", "/v1/worlds").json()["worlds"] == []
    with Server(tmp_path / "data", port=server.port):
        assert np.array_equal(page.click("#view [value='color.png']").picture(), shown)
    assert not [path for path in tmp_path.glob("data/**/*") if path.is_file()]


def test_a_reload_keeps_the_edits_and_asks_for_the_file(page, tmp_path):
    (tmp_path / "hut.vox").write_bytes(MODEL)
    edited = page.open(tmp_path / "hut.vox").click("#quality [value=draft]").request()
    page.browser.refresh()
    assert page.request() == edited and "drop hut.vox" in page.words("#problem")
    assert page.open(tmp_path / "hut.vox").picture().any() and page.request() == edited


def test_undo_brings_back_what_an_example_or_a_wrong_drop_replaced(browser, server, tmp_path):
    (tmp_path / "notes.txt").write_text("no voxels here")
    page = Playground(browser, server).settle()
    assert not browser.one("#undo").is_enabled()
    edited = page.paste(json.dumps({"description": "mine", "output": SIZE})).text()
    example = page.click("#examples [value='cottage.json']").request()
    assert page.open(tmp_path / "notes.txt").click("#undo").request() == example
    assert page.click("#undo").text() == edited


@pytest.mark.parametrize("second, keeps_camera", [
    (vox((3, 3, 3), [(0, 0, 0, 5), (2, 2, 2, 6)]), True),
    (vox((90, 90, 90), [(60, 60, 60, 1), (80, 80, 80, 1)]), False)], ids=["saved again", "another"])
def test_a_file_of_the_same_name_keeps_the_camera_only_if_it_fits(page, tmp_path, second,
                                                                  keeps_camera):
    (tmp_path / "hut.vox").write_bytes(MODEL)
    page.open(tmp_path / "hut.vox").browser.one("#picture").send_keys(Keys.LEFT)
    before, source = page.request(), page.browser.each("#image", "element.src")
    (tmp_path / "other").mkdir()
    (tmp_path / "other/hut.vox").write_bytes(second)
    page.drop(tmp_path / "other/hut.vox")
    page.browser.until(lambda: page.browser.each("#image", "element.src") != source)
    assert page.request().get("camera") == (before["camera"] if keeps_camera else None)


def test_a_world_is_shown_by_a_service_that_cannot_store_it(browser, tmp_path):
    (tmp_path / "hut.vox").write_bytes(MODEL)
    with Server(tmp_path / "hut.vox/data") as server:
        page = Playground(browser, server, {"output": SIZE}).settle().open(tmp_path / "hut.vox")
        assert np.array_equal(page.picture(), page.curl(tmp_path))


def test_a_request_finds_its_files_whenever_they_are_dropped(page, tmp_path):
    request = {"scene": {"world": {"file": "models/hut.vox"},
                         "materials": {"tile": {"texture": {"file": "tile.png"}}},
                         "edits": [box((0, -1, -3), (2, -1, -1), "tile")]}, "output": SIZE}
    (tmp_path / "Hut.JSON").write_text(json.dumps(request, indent=1), "utf-8-sig", newline="\r\n")
    (tmp_path / "hut.vox").write_bytes(MODEL)
    Image.new("RGB", (4, 4), "yellow").save(tmp_path / "tile.png")
    page.open(tmp_path / "Hut.JSON", tmp_path / "hut.vox")
    assert "drop tile.png" in page.words("#fault") and page.browser.each("mark") == ['"file"']
    assert page.open(tmp_path / "tile.png").request() == request
    assert np.array_equal(page.picture(), page.curl(tmp_path))


@pytest.mark.chromium_only
def test_what_cannot_be_opened_is_named(page, tmp_path):
    (tmp_path / "notes.txt").write_text("no voxels here")
    assert "format" in page.open(tmp_path / "notes.txt").words("#problem")
    page.drop(tmp_path)
    assert "zip it" in page.browser.until(lambda: page.words("#toast"))


@pytest.mark.parametrize("remark", ["it's \"$(so)\" `so` \\ %s", "long " * 30_000],
                         ids=["odd", "long"])
def test_the_curl_line_carries_any_text(browser, server, tmp_path, remark):
    page = Playground(browser, server, {
        "description": remark, "scene": {"overlay": [{"type": "text", "text": remark[:30]}]},
        "output": {**SIZE, "files": ["depth.npy"]}})
    assert np.array_equal(page.picture(), page.curl(tmp_path))
    assert (tmp_path / "depth.npy").exists()
