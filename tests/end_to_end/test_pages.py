"""The gallery, opened from disk in a browser."""
import os

import numpy as np
import pytest
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.select import Select

from folders import SMALL, library, model, numbered
from harness import cli, npy

AWKWARD = ["<img src=x onerror=alert(1)> & \"co\".vox", "50% #1?.vox", "javascript:alert(1).vox",
           "{{cards}}.vox", "<script>/back\\slash.vox", "Café 城.VOX", os.fsdecode(b"\xff.vox")]
LOADED = "element.complete && element.naturalWidth"


@pytest.fixture(scope="module")
def gallery(tmp_path_factory):
    folder = tmp_path_factory.mktemp("gallery")
    names = AWKWARD + numbered(400)
    library(folder / "<b>in", names)
    (folder / "<b>in/z <broken>.vox").write_bytes(model(1)[:40])
    cli("batch", folder / "<b>in", "-o", folder / "out", *SMALL, status=1)
    return folder / "out/index.html"


def test_the_gallery_shows_failures_first_and_loads_pictures_lazily(browser, gallery):
    browser.visit(gallery)
    assert browser.title == browser.one("h1").text == "<b>in"
    assert browser.each("li .name")[0] == "z <broken>.vox"
    browser.until(lambda: browser.each(".card img", LOADED)[0] == 48)
    assert not browser.each(".card img", LOADED)[-1]
    assert browser.errors() == []


@pytest.mark.parametrize("typed, name", [
    ("onerror", AWKWARD[0]), ("50%", AWKWARD[1]), ("javascript", AWKWARD[2]), ("{{", AWKWARD[3]),
    ("SLASH script", AWKWARD[4]), ("cafe", AWKWARD[5]), ("\ufffd", "\ufffd.vox")])
def test_a_name_stays_text_can_be_found_and_leads_to_its_picture(browser, gallery, typed, name):
    browser.visit(gallery)
    browser.one("#search").send_keys(typed)
    assert browser.each("li .name") == [name] and browser.one("#count").text == "1 of 408"
    browser.until(lambda: browser.each(".card img", LOADED) == [48])
    assert browser.each(".card a", "element.href") == browser.each(".card img", "element.src")
    assert browser.errors() == []


def test_the_viewer_steps_through_what_was_found(browser, gallery):
    browser.visit(gallery)
    browser.one("#search").send_keys("shelf0/m3")
    browser.one(".card:not([hidden]) a").click()
    ActionChains(browser).send_keys(Keys.ARROW_RIGHT).perform()
    assert browser.one("#viewer a").text == "shelf0/m30.vox"
    browser.until(lambda: browser.each("#viewer img", LOADED) == [48])


def test_a_search_starts_at_its_first_match(browser, gallery):
    browser.visit(gallery)
    browser.execute_script("scrollTo(0, document.body.scrollHeight)")
    browser.one("#search").send_keys("shelf1")
    assert browser.execute_script("return scrollY") == 0


@pytest.fixture(scope="module")
def mixed_gallery(tmp_path_factory):
    folder = tmp_path_factory.mktemp("mixed")
    library(folder / "in", ["a.vox", "a very long name " * 9 + ".vox"])
    (folder / "in/b.npy").write_bytes(npy(np.ones((2, 2, 2), np.uint8)))
    (folder / "in/broken.vox").write_bytes(model(1)[:40])
    (folder / "in/wide.json").write_text('{"output": {"width": 900, "height": 30}}')
    cli("batch", folder / "in", "-o", folder / "out", status=1)
    return folder / "out/index.html"


def test_the_filters_keep_failures_and_survive_going_back(browser, mixed_gallery):
    browser.visit(mixed_gallery)
    Select(browser.one("#format")).select_by_visible_text("npy")
    browser.one("#search").send_keys("b")
    assert browser.each("li .name") == ["broken.vox", "b.npy"]
    browser.get((mixed_gallery.parent / "b.npy.png").as_uri())
    browser.back()
    browser.until(lambda: browser.each("li .name") == ["broken.vox", "b.npy"])
    assert browser.each("#format, #search", "element.value") == ["npy", "b"]


def test_the_viewers_buttons_stay_in_place(browser, mixed_gallery):
    browser.visit(mixed_gallery)
    browser.one(".card a").click()
    place = browser.one("#next").rect
    for _ in range(3):
        browser.one("#next").click()
        browser.until(lambda: browser.each("#viewer img", LOADED)[0])
        assert browser.one("#next").rect == place
