"""The playground's picture, camera and controls, in a browser."""
import json
import signal
import zipfile

import numpy as np
import pytest
from PIL import Image, ImageSequence
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.actions.wheel_input import ScrollOrigin
from selenium.webdriver.support.select import Select

from harness import PROJECT, Server, box, decode
from playground import Playground

# A floor with a tower in its middle, far from the origin.
SCENE = {"edits": [box((1000, -20, -50), (1014, -20, -36), "grass"),
                   box((1006, -19, -44), (1008, -12, -42), "brick")]}
SMALL = {"scene": SCENE, "output": {"width": 160, "height": 120}}


@pytest.fixture
def page(browser, server):
    return Playground(browser, server, SMALL).settle()


def served(page, request, name="color.png"):
    return decode(name, page.server.call("POST", f"/v1/render?files={name}", request).body)


def pixels_of(page, *points):
    answer = page.server.call("POST", "/v1/probe", {**page.request(), "points": points})
    return np.array([point["pixel"] for point in answer.json()["points"]])


def test_it_opens_with_an_example_that_fills_the_stage_and_needs_no_other_host(browser, server):
    browser.visit("about:blank")
    page = Playground(browser, server)
    picture, stage = page.picture(), browser.one("#stage").size
    assert picture.shape[:2] == pytest.approx((stage["height"], stage["width"]), abs=1)
    assert np.array_equal(picture, served(page, page.request()))
    browser.until(lambda: browser.each(".thumbnail", "element.style.backgroundImage")[0])
    # The helper passes through an image, for which the browser looks for an icon.
    assert [error for error in browser.errors() if "favicon.ico" not in error] == []


def test_every_scene_is_an_example(browser, server):
    page = Playground(browser, server).settle()
    scenes = {path.name: json.loads(path.read_text()) for path in PROJECT.glob("scenes/*.json")}
    assert set(page.browser.each("#examples button", "element.value")) == set(scenes)
    for name, scene in scenes.items():
        page.click(f"#examples [value='{name}']")
        assert page.request().get("scene") == scene.get("scene") and not page.words("#problem")
        assert page.browser.each("[aria-current]", "element.value") == [name]


def test_a_drag_orbits_with_drafts_and_ends_in_a_good_frame(page):
    page.browser.execute_script("""
        const send = fetch;
        window.asked = [];
        window.fetch = (route, options) => {
          const {output} = JSON.parse(options.body);
          if (output.width === 160) asked.push(output.quality ?? "standard");
          return send(route, options);
        };""")
    before = pixels_of(page, [1007.5, -15.5, -42.5])
    drag = page.pointer().click_and_hold().move_by_offset(60, 20).move_by_offset(40, 30)
    drag.release().perform()
    camera = page.request()["camera"]
    assert (camera["yaw"], camera["pitch"]) == (-5, 45)
    assert pixels_of(page, [1007.5, -15.5, -42.5]) == pytest.approx(before, abs=8)
    asked = page.browser.execute_script("return asked")
    assert (asked[0], asked[-1]) == ("draft", "standard")
    assert np.array_equal(page.picture(), served(page, page.request()))
    assert page.words("#picked") == ""


CAMERAS = [
    {}, {"preset": "top"}, {"preset": "bottom"}, {"preset": "isometric", "roll": 20}, {"scale": 4},
    {"position": [1020, 0, -30], "target": [1007, -15, -43], "fov": 40},
    {"position": [1007, -15, -20], "rotation": {"euler": [10, -5, 25], "order": "yxz"}},
    {"view": [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -1007, 15, 20, 1], "projection": "stretched"},
    {"projection_matrix": [.06, 0, 0, 0, 0, .08, 0, 0, 0, 0, -.01, 0, 0, 0, -1, 1]}]


def test_any_camera_is_taken_over_without_a_jump(page):
    corners = [1000, -20, -50], [1015, -19, -35], [1006, -11, -41]
    for camera in CAMERAS:
        before = pixels_of(page.paste(json.dumps({**SMALL, "camera": camera})), *corners)
        page.browser.one("#picture").send_keys(Keys.LEFT, Keys.RIGHT)
        assert page.request()["camera"] != camera and not page.words("#problem")
        assert pixels_of(page, *corners) == pytest.approx(before, abs=0.2), camera


def test_the_wheel_zooms_toward_the_pointer_and_fit_comes_back(browser, server):
    page = Playground(browser, server, {**SMALL, "camera": {"preset": "top"}})
    whole, corner = page.picture(), pixels_of(page, [1000, -19, -50])
    picture = browser.one("#picture")
    place = ScrollOrigin.from_element(picture, round(picture.size["width"] / 4), 0)
    ActionChains(browser).scroll_from_origin(place, 0, -485).perform()  # to twice the size
    browser.until(lambda: "extent" in page.text())
    assert pixels_of(page, [1000, -19, -50]) == pytest.approx(2 * corner - (120, 60), abs=1)
    assert np.array_equal(page.click("#fit").picture(), whole)


def test_a_drag_with_shift_pans(browser, server):
    page = Playground(browser, server, {**SMALL, "camera": {"preset": "top"}}).settle()
    before, width = pixels_of(page, [1000, -19, -50]), browser.one("#picture").size["width"]
    drag = page.pointer().key_down(Keys.SHIFT).click_and_hold().move_by_offset(80, -40)
    drag.release().key_up(Keys.SHIFT).perform()
    assert pixels_of(page, [1000, -19, -50]) == pytest.approx(
        before + np.array([80, -40]) * 160 / width, abs=0.5)


@pytest.mark.chromium_only
def test_two_fingers_pan_and_zoom(browser, server):
    page = Playground(browser, server, {**SMALL, "camera": {"preset": "top"}})
    extent = served(page, page.request(), "frame.json")["camera"]["extent"]
    for step, xs in ("touchStart", (300, 400)), ("touchMove", (300, 500)), ("touchEnd", ()):
        browser.execute_cdp_cmd("Input.dispatchTouchEvent", {
            "type": step, "touchPoints": [{"x": x, "y": 300, "id": n} for n, x in enumerate(xs)]})
    camera = page.request()["camera"]
    assert (camera["extent"], camera["pitch"]) == (pytest.approx(extent / 2, abs=0.01), 90)


def test_each_view_and_its_curl_line_give_that_file(page, tmp_path):
    for view in "depth-preview.png", "normal.png", "color.png":
        shown = page.click(f"#view [value='{view}']").picture()
        assert np.array_equal(shown, served(page, SMALL, view)), view
        assert np.array_equal(shown, page.curl(tmp_path, view)), view


@pytest.mark.chromium_only
def test_the_curl_line_is_copied_or_else_selected(page):
    browser = page.browser
    browser.execute_cdp_cmd("Browser.grantPermissions",
                            {"permissions": ["clipboardReadWrite", "clipboardSanitizedWrite"]})
    browser.one("#copy").click()
    assert "copied" in browser.until(lambda: page.words("#toast"))
    assert browser.execute_script("return navigator.clipboard.readText()") == page.words("#curl")
    browser.execute_script("delete Navigator.prototype.clipboard")  # as from another host
    page.click("#copy")
    assert browser.execute_script("return String(getSelection())") == page.words("#curl")


def test_the_controls_write_the_request(page):
    browser = page.browser
    browser.one("#hour").send_keys(Keys.RIGHT * 5)
    page.click("#quality [value=high]")
    Select(browser.one("#preset")).select_by_visible_text("East")
    Select(browser.one("#size")).select_by_value("256x256")
    assert page.request() == {"scene": {**SCENE, "environment": {"hour": 13.25}},
                              "camera": {"preset": "east"},
                              "output": {"width": 256, "height": 256, "quality": "high"}}
    assert page.words("#hour-text") == "13:15"
    assert page.click("#hour-reset").request()["scene"] == SCENE


def test_the_controls_follow_the_request(page):
    page.paste(json.dumps({"scene": {"environment": {"hour": 6.5}}, "camera": {"preset": "top"},
                           "output": {"quality": "draft", "width": 9, "height": 9}}))
    assert page.browser.each("#hour, #controls :checked", "element.value") == [
        "6.5", "draft", "top", ""]
    assert "empty" in page.words("#warnings")


def test_the_cutaway_spans_the_uncut_world_even_after_a_reload(page):
    page.browser.one("#cutaway").send_keys(Keys.LEFT * 3)
    hits = served(page, page.request(), "hit.npy")
    assert hits[hits[..., 4] > 0][:, 1].max() == -15
    page.browser.refresh()
    page.browser.until(page.browser.one("#cutaway").is_enabled)
    assert page.browser.each("#cutaway", "[element.min, element.value, element.max]") == [
        ["-20", "-15", "-12"]]
    page.browser.one("#cutaway").send_keys(Keys.END)
    assert page.request() == SMALL


def test_a_click_names_the_voxel_and_outlines_its_face(browser, server):
    page = Playground(browser, server, {**SMALL, "camera": {"preset": "top"}}).settle()
    page.pointer().click().perform()
    assert browser.until(lambda: page.words("#picked")).startswith(
        "brick [1007, -12, -43] · face +y")
    corners = browser.one("#outline polygon").get_dom_attribute("points").replace(",", " ")
    corners = np.array(corners.split(), float).reshape(4, 2)
    assert abs(corners - (80, 60)) == pytest.approx(np.full((4, 2), 3.6))
    page.pointer(0.05, 0.5).click().perform()
    browser.until(lambda: "background" in page.words("#picked"))
    assert page.click("#quality [value=draft]").words("#picked") == ""


def test_downloads_are_the_files_of_the_request(page):
    page.click("#files-tab")
    assert np.array_equal(np.load(page.download("depth.npy")), served(page, SMALL, "depth.npy"))
    offered = page.browser.each("#downloads button", "element.value")
    assert set(zipfile.ZipFile(page.download("frame.zip")).namelist()) == set(
        offered[:offered.index("frame.zip")])
    assert Image.open(page.download("color.jpg")).size == (160, 120)
    for name in "color.apng", "color.gif", "color.webp":
        assert Image.open(page.download(name)).n_frames == 36
    assert json.load(page.download("request.json")) == SMALL


def test_the_turntable_circles_the_scene_after_a_drag(browser, server):
    page = Playground(browser, server, {**SMALL, "output": {
        **SMALL["output"], "background": "transparent"}}).settle()
    page.pointer().click_and_hold().move_by_offset(60, 20).release().perform()
    page.click("#files-tab")
    frames = [np.array(frame.convert("RGBA"))
              for frame in ImageSequence.Iterator(Image.open(page.download("color.apng")))]
    assert min((frame[..., 3] > 0).mean() for frame in frames) > 0.1
    assert (frames[0] != page.picture()).any(axis=2).mean() < 0.02


def test_zooming_stops_at_the_ground(browser, server):
    hill = {"edits": [box((0, 0, 0), (39, 29, 39), "stone")]}
    page = Playground(browser, server, {**SMALL, "scene": hill}).settle()
    browser.one("#picture").send_keys("+" * 60)
    x, y, z = page.request()["camera"]["position"]
    assert 0.05 < max(x - 40, y - 30, z - 40) < 1


def test_an_animation_shows_its_first_frame(browser, server, tmp_path):
    page = Playground(browser, server, {**SMALL, "animation": {"frames": 3, "turntable": True}})
    assert np.array_equal(page.picture(), page.curl(tmp_path, "color-0000.png"))
    assert (tmp_path / "color-0002.png").exists()


def test_a_building_guide_is_shown_finished_and_its_curl_line_gives_one_gif(page, tmp_path):
    whole = page.picture()
    page.paste(json.dumps({**SMALL, "animation": {"layers": True},
                           "output": {**SMALL["output"], "files": ["color.gif"]}}))
    assert np.array_equal(page.picture(), whole)
    page.curl(tmp_path, "color.gif")
    assert Image.open(tmp_path / "color.gif").n_frames == 9


def test_a_poster_keeps_its_size_when_it_is_moved(page):
    page.paste(json.dumps({"scene": SCENE, "camera": {"preset": "top", "scale": 4}}))
    size = page.picture().shape
    page.browser.one("#picture").send_keys("+")
    assert page.picture().shape == size


def test_it_asks_for_the_token_and_keeps_it_out_of_the_curl_line(browser, tmp_path):
    with Server(tmp_path / "data", "--token", "sésame") as server:
        page = Playground(browser, server, SMALL)
        browser.until(browser.one("#token").is_displayed)
        browser.switch_to.active_element.send_keys("wrong", Keys.ENTER)
        browser.until(browser.one("#token-refused").is_displayed)
        assert "token" in page.press(Keys.ESCAPE).words("#problem")
        browser.one("#retry").click()
        browser.until(browser.one("#token").is_displayed)
        assert np.array_equal(page.press("sésame", Keys.ENTER).picture(),
                              page.curl(tmp_path, VOXSHOT_TOKEN="sésame"))
        assert "sésame" not in page.words("#curl")
        browser.refresh()
        assert page.picture().shape == (120, 160, 4)


def test_a_stopped_or_hung_service_is_named_and_can_be_tried_again(browser, tmp_path):
    with Server(tmp_path / "data") as server:
        page = Playground(browser, server, SMALL).settle()
    assert page.click("#quality [value=draft]").words("#problem") == (
        "the service does not answer: check that it runs")
    with Server(tmp_path / "data", port=server.port) as server:
        assert page.click("#retry").picture().any() and not browser.one("#retry").is_displayed()
        server.process.send_signal(signal.SIGSTOP)
        browser.one("#quality [value=high]").click()
        browser.until(lambda: "stuck" in page.words("#problem"))
        server.process.send_signal(signal.SIGCONT)
        assert page.picture().any()


def test_no_curl_line_is_offered_for_a_refused_request(page):
    page.paste('{"camera": {"fovv": 50}}')
    assert not page.browser.one("#copy").is_enabled() and "curl" not in page.words("#curl")
    assert page.paste(json.dumps(SMALL)).browser.one("#copy").is_enabled()


def test_the_keyboard_reaches_everything(page):
    page.browser.execute_script("document.querySelector('#examples').style.width = ''")
    page.browser.until(page.browser.one("#cutaway").is_enabled)
    page.browser.execute_script("""
        window.stops = [];
        addEventListener("focusin", ({target}) => stops.push(target.closest("[id]")?.id));""")
    page.press(Keys.TAB * (len(page.browser.each("#examples button")) + 15))
    stops = page.browser.execute_script("return stops")
    assert {"open", "picture", "view", "fit", "examples", "hour", "cutaway", "quality", "preset",
            "size", "request-tab", "copy", "editor"} <= set(stops)
    page.browser.one("#request-tab").send_keys(Keys.LEFT)
    assert page.browser.one("#downloads").is_displayed()
    page.browser.one("#picture").send_keys("+", Keys.DOWN)
    assert page.request()["camera"]["pitch"] == 37.5
    page.press(Keys.ENTER)
    assert page.browser.until(lambda: page.words("#picked")).startswith("brick [1008, -18, ")
    assert page.press("f").request()["camera"] == {"yaw": -35, "pitch": 37.5}


@pytest.mark.chromium_only
def test_a_narrow_screen_needs_no_sideways_scrolling(page):
    browser = page.browser
    Select(browser.one("#size")).select_by_value("window")
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride",
                            {"width": 320, "height": 640, "deviceScaleFactor": 2, "mobile": True})
    try:
        browser.until(lambda: page.request()["output"]["width"] == 640)
        for tab in "#curl-tab", "#files-tab", "#request-tab":
            page.click(tab)
            assert browser.execute_script("return document.documentElement.scrollWidth") == 320
        assert max(browser.each(".masthead button, #copy, .segments label",
                                "element.offsetHeight")) < 40  # None of them wraps.
        assert browser.each("#quality", "element.scrollWidth - element.clientWidth") == [0]
    finally:
        browser.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})


def test_a_photo_is_refined_while_nothing_moves(browser, server):
    page = Playground(browser, server, {"scene": {"edits": [box((0, 0, 0), (2, 2, 2), "brick")]},
                                        "output": {"width": 40, "height": 30}})
    browser.execute_script("""
        window.samples = [];
        window.captions = [];
        new MutationObserver(([{ target }]) => captions.push(target.textContent))
          .observe(document.querySelector("#timing"), { childList: true });
        const send = window.fetch;
        window.fetch = (address, options) => {
          const { output } = JSON.parse(options.body);
          if (output.quality === "photo") samples.push(output.samples ?? "default");
          return send(address, options);
        };""")
    page.click("#quality [value=photo]")
    assert browser.execute_script("return samples") == [1, 4, 16, "default"]
    *_, last_step, finished = browser.execute_script("return captions")
    assert "16 of 64 samples" in last_step and "samples" not in finished
