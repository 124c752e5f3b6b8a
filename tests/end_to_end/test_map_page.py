"""The map's page, opened from disk in a browser."""
import io
import json
import re
import urllib.parse

import numpy as np
import pytest
from PIL import Image
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.select import Select

from game_files import luanti_world, map_block
from harness import box, cli, rubble
from saves import Save, column, meadow
from test_maps import TOWER, site_data

LOADED = "element.complete && element.naturalWidth"


def open_map(browser, folder, **address):
    browser.visit(f"{(folder / 'index.html').as_uri()}#{urllib.parse.urlencode(address)}")
    browser.until(lambda: 256 in browser.each(".leaflet-tile", LOADED))


def told(browser):
    return [int(value) for value in re.findall(r"[xyz] (-?\d+)", browser.one("#position").text)]


def address(browser):
    return dict(urllib.parse.parse_qsl(browser.execute_script("return location.hash")[1:]))


def go_to(browser, text):
    browser.one("#search").clear()
    browser.one("#search").send_keys(text, Keys.ENTER)


@pytest.mark.parametrize("direction", [None, "southeast", "southwest", "northwest", "northeast"])
def test_the_page_knows_the_voxel_of_every_pixel(browser, tmp_path, rng, direction):
    np.save(tmp_path / "rubble.npy", rubble(rng, (90, 40, 90), 0.01))
    world = {"world": {"file": "rubble.npy", "offset": [-5000, -20, 700]}}
    (tmp_path / "map.json").write_text(json.dumps({"scene": world}))
    flags = ("--view", "isometric", "--direction", direction) if direction else ()
    cli("tiles", tmp_path / "map.json", "-o", tmp_path / "map", *flags)
    layer = site_data(tmp_path / "map")["layers"][0]
    side = 256 << layer["maxzoom"]
    request = {"scene": world, "camera": layer["camera"], "output": {"width": side, "height": side}}
    (tmp_path / "whole.json").write_text(json.dumps(request))
    cli("render", tmp_path / "whole.json", "-o", tmp_path / "hit.npy", "--files", "hit.npy")
    hits = np.load(tmp_path / "hit.npy")

    pixels = rng.integers(0, side, (1500, 2)).tolist()
    open_map(browser, tmp_path / "map")
    found = browser.execute_async_script(
        "const [data, pixels, done] = arguments, layer = openLayer(data), n = 2 ** data.maxzoom;"
        "const find = ([x, y]) => layer.voxelAt({lng: (x + .5) / n, lat: -(y + .5) / n});"
        "Promise.all(pixels.map(find))"
        ".then(all => done(all.map(voxel => voxel && [voxel.x, voxel.y, voxel.z])))", layer, pixels)
    assert found == [hits[y, x, :3].tolist() if hits[y, x, 4] else None for x, y in pixels]
    assert None in found and sum(map(bool, found)) > 100


@pytest.mark.parametrize("view", ["top", "isometric"])
def test_the_pointer_follows_the_mouse_and_the_keys(browser, tmp_path, view):
    edits = [box((-300, 0, 500), (-101, 0, 699), "sand"), box((-190, 1, 560), (-171, 30, 579), 6)]
    (tmp_path / "<town>.json").write_text(json.dumps({"scene": {"edits": edits}}))
    cli("tiles", tmp_path / "<town>.json", "-o", tmp_path / "map", "--view", view)
    open_map(browser, tmp_path / "map", x=-180.5, y=31, z=570.5, scale=16)
    assert browser.one("h1").text == "<town>.json"
    ActionChains(browser).move_to_element(browser.one("#map")).perform()
    browser.until(lambda: told(browser) == [-181, 30, 570])
    ActionChains(browser).click().send_keys(Keys.ARROW_RIGHT).perform()
    browser.until(lambda: told(browser) == {"top": [-176, 30, 570],
                                            "isometric": [-176, 30, 565]}[view])
    go_to(browser, "x: -95, z: 600")
    browser.until(lambda: address(browser)["x"] == "-94.5" and told(browser) == [])
    assert re.fullmatch(r"\d+ blocks", browser.one("#scale").text)
    assert [error for error in browser.errors() if "ERR_FILE_NOT_FOUND" not in error] == []


@pytest.fixture
def site(tmp_path):
    save = Save(tmp_path / "world", LevelName="Ours", SpawnX=5, SpawnY=64, SpawnZ=9)
    save.write({**meadow(range(8), range(8)), (6, 2): TOWER})
    save.write({(x, 2): column({1: "soul_sand"}) for x in range(8)}, "DIM-1")
    markers = [{"name": "<img src=x onerror=alert(1)>", "position": [3, 64, 3]},
               {"name": "Café", "position": [20, 40], "dimension": "minecraft:the_nether",
                "color": "#00ff00"}]
    (tmp_path / "markers.json").write_text(json.dumps(markers))

    def update(*flags):
        cli("map", save.folder, "-o", tmp_path / "site", "--markers", tmp_path / "markers.json",
            *flags)
    update()
    return tmp_path / "site", save, update


def test_switching_layers_keeps_the_place(browser, site):
    open_map(browser, site[0], view="isometric")
    go_to(browser, "100 40")
    browser.until(lambda: told(browser) == [100, 143, 40])
    Select(browser.one("#view")).select_by_value("top")
    browser.until(lambda: address(browser)["view"] == "top" and told(browser) == [100, 143, 40])
    Select(browser.one("#dimension")).select_by_value("nether")
    browser.until(lambda: told(browser) == [100, 31, 40])


def test_markers_stay_text_and_are_found_by_name(browser, site):
    open_map(browser, site[0])
    browser.until(lambda: browser.each(".marker") == ["Spawn", "<img src=x onerror=alert(1)>"])
    go_to(browser, "cafe")
    browser.until(lambda: told(browser) == [20, 31, 40] and browser.each(".marker") == ["Café"])
    assert address(browser)["dimension"] == "nether"
    assert browser.each(".marker", "element.style.background") == ["rgb(0, 255, 0)"]


def test_a_place_is_taken_as_the_games_write_it(browser, site):
    open_map(browser, site[0])
    for x, text in enumerate(["/tp {} 64 9", "/tp Steve {} ~ 9", "Block: {} 64 9", "[{}, ~, 9]",
                              "XYZ: {}.300 / 64.00000 / 9.700", "pos: ({}.3, 64.5, 9.1)",
                              "/teleport {},64,9"], 10):
        go_to(browser, text.format(x))
        browser.until(lambda x=x: told(browser)[::2] == [x, 9])
    go_to(browser, "/execute in minecraft:the_nether run tp @s 20.50 32.00 40.31 -12.5 30.0")
    browser.until(lambda: told(browser) == [20, 31, 40])
    go_to(browser, "/execute in minecraft:the_end run tp @s 0 0 0 0 0")
    assert "no map" in browser.one("#notice").text


def test_labels_do_not_cover_each_other(browser, site):
    shown = "getComputedStyle(element).visibility"
    open_map(browser, site[0], x=4, z=6, scale=1)
    browser.until(lambda: browser.each(".marker span", shown) == ["visible", "hidden"])
    open_map(browser, site[0], x=4, z=6, scale=16)
    browser.until(lambda: browser.each(".marker span", shown) == ["visible", "visible"])


def test_an_open_page_and_a_link_outlast_growth_and_another_scale(browser, site):
    folder, save, update = site
    open_map(browser, folder)
    go_to(browser, "70 70")
    browser.until(lambda: told(browser) == [70, 63, 70])
    link, old = address(browser), set(browser.each(".leaflet-tile", "element.src"))
    save.write({(-200, -90): TOWER, (4, 4): TOWER})
    update("--scale", 2)
    browser.execute_script("document.dispatchEvent(new Event('visibilitychange'))")
    browser.until(lambda: told(browser) == [70, 143, 70])
    assert not any(".png" in src for src in old & {*browser.each(".leaflet-tile", "element.src")})
    open_map(browser, folder, **link)
    ActionChains(browser).move_to_element(browser.one("#map")).perform()
    browser.until(lambda: told(browser) == [70, 143, 70])


def test_a_luanti_map_has_the_games_coordinates(browser, tmp_path):
    world = luanti_world(tmp_path / "world", [map_block("default:stone")] * 2)
    cli("map", world, "-o", tmp_path / "site")
    for view in "top", "isometric":
        open_map(browser, tmp_path / "site", view=view)
        go_to(browser, "20, 3")
        browser.until(lambda: told(browser) == [20, 15, 3] and address(browser)["z"] == "3.5")


@pytest.mark.parametrize("ratio", [1.25, 1.5, 2.625])
def test_no_line_shows_between_tiles(browser, tmp_path, ratio):
    if not hasattr(browser, "execute_cdp_cmd"):
        pytest.skip("only Chromium can change its pixel ratio while it runs")
    request = {"scene": {"edits": [box((0, 0, 0), (511, 0, 511), "#402010")]},
               "output": {"lighting": False}}
    (tmp_path / "plain.json").write_text(json.dumps(request))
    cli("tiles", tmp_path / "plain.json", "-o", tmp_path / "map", "--scale", 2)
    screen = {"width": 701, "height": 603, "deviceScaleFactor": ratio, "mobile": False}
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", screen)
    try:
        for scale in 2, 8:
            open_map(browser, tmp_path / "map", x=250.6, y=1, z=259.6, scale=scale)
            browser.until(lambda: set(browser.each(".leaflet-tile", LOADED)) == {256})
            shot = Image.open(io.BytesIO(browser.get_screenshot_as_png())).convert("RGB")
            middle = np.asarray(shot)[int(130 * ratio):-int(130 * ratio)].astype(int)
            assert np.abs(middle - [0x40, 0x20, 0x10]).max() <= 2
    finally:
        browser.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})
