"""The three files of --report; the page in a browser."""
import base64
import json
import os
import shutil
import xml.etree.ElementTree

import pytest
from selenium.webdriver import ActionChains, Keys

from harness import decode, picture
from suites import BRICK, Suite, yard

MARKUP = "z <img src=x onerror=alert(1)> & \"co\" ]]> {{passed}} 城.json"
UNPRINTABLE = os.fsdecode(b"line\nfeed \x01 \xff.json")
ORDER = [MARKUP, "broken.json", "new.json", "gone.json"]


@pytest.fixture(scope="module")
def suite(tmp_path_factory):
    suite = Suite(tmp_path_factory.mktemp("report") / "<b>scenes")
    suite.accept(dict.fromkeys(["a.json", MARKUP, UNPRINTABLE, "broken.json", "gone.json"], yard()))
    suite.write(MARKUP, yard(BRICK))
    suite.write("broken.json", {"camera": {"<script>": 1}})
    suite.write("new.json", yard())
    (suite.folder / "gone.json").unlink()
    suite.cases(status=1)
    return suite


@pytest.fixture
def page(browser, suite, tmp_path):
    """Alone in a folder, as it is when a CI job hands it out."""
    shutil.copy(suite.report / "index.html", tmp_path)
    browser.visit(tmp_path / "index.html")
    yield browser
    assert browser.errors() == []


def test_the_json_counts_and_names_every_case(suite):
    report = json.loads((suite.report / "report.json").read_text())
    assert report["counts"] == {"changed": 1, "error": 1, "missing": 1, "obsolete": 1, "passed": 2}
    assert {case["name"] for case in report["cases"]} == {
        *ORDER, "a.json", "line\nfeed \x01 \ufffd.json"}
    assert all({"status", "pixels", "changes"} <= set(case) for case in report["cases"])


def test_junit_tells_failures_errors_and_skips(suite):
    listed = xml.etree.ElementTree.parse(suite.report / "junit.xml").find("testsuite")
    assert listed.attrib == {"name": "<b>scenes", "tests": "6", "failures": "2", "errors": "1",
                             "skipped": "1"}
    told = {case.get("name"): case[0] for case in listed if len(case)}
    assert [told[name].tag for name in ORDER] == ["failure", "error", "failure", "skipped"]
    assert told[MARKUP].get("message") == "changed: 1 voxel added at (11, 1, 9)"
    assert "--update --filter" in told[MARKUP].text and "<script>" in told["broken.json"].text


def test_failures_come_first_and_names_stay_text(page):
    assert page.title == "Snapshots of <b>scenes"
    assert page.each(".case .name")[:5] == [*ORDER, "a.json"]
    assert page.each("article .badge") == ["changed", "error", "missing", "obsolete"]
    assert "<script>" in page.each(".words")[1]


def test_a_change_shows_baseline_new_and_difference_of_colour_and_depth(page, suite):
    assert page.each("article:first-of-type h3") == ["Colour", "Depth"]
    assert page.each("article:first-of-type figcaption") == [
        "Baseline", "New", "Difference", "Baseline | new"] * 2
    sources = page.each("article:first-of-type .frame:not(.slider) img", "element.src")
    shown = [decode(".png", base64.b64decode(source.split(",")[1])) for source in sources]
    assert (shown[0] == picture(suite.baseline(MARKUP))).all()
    for before, after, difference in shown[:3], shown[3:]:
        marked = difference[..., 0] != difference[..., 1]
        assert marked.any() and (marked >= (before != after).any(axis=2)).all()
        assert marked.mean() < 0.02
    page.until(lambda: set(page.each("img", "element.naturalWidth")) == {200})
    tops = page.each("article:first-of-type figure", "element.offsetTop")
    assert len(set(tops[:4])) == len(set(tops[4:])) == 1


def test_the_slider_follows_the_mouse_and_the_keys(page):
    def split():
        clip = page.each(".slider img + img", "getComputedStyle(element).clipPath")[0]
        return float(clip.split()[-1].rstrip("%px)"))

    handle = page.one(".slider input")
    assert split() == 50
    ActionChains(page).drag_and_drop_by_offset(handle, handle.size["width"] // 4, 0).perform()
    assert 70 < split() < 80
    handle.send_keys(Keys.END)
    assert split() == 100


def test_a_picture_can_be_enlarged_and_a_name_searched(page):
    small = page.one(".row img")
    small.click()
    assert page.one("#viewer .slider").size["width"] > 2 * small.size["width"]
    ActionChains(page).send_keys(Keys.ESCAPE).perform()
    page.one("#search").send_keys("NEW")
    assert page.each(".case .name") == ["new.json"]


def test_the_search_takes_words_in_any_order(page):
    page.one("#search").send_keys("json ÍMG")
    assert page.each(".case .name") == [MARKUP]


def test_a_picture_opens_by_keyboard(page):
    page.one("#search").click()
    ActionChains(page).send_keys(Keys.TAB, Keys.ENTER).perform()
    assert page.one("#viewer .slider").is_displayed()


def test_the_bar_scrolls_away_on_a_narrow_screen(page):
    size = page.get_window_size()
    page.set_window_size(500, 700)
    try:
        page.execute_script("scrollTo(0, 400)")
        page.until(lambda: page.each(".bar", "element.getBoundingClientRect().bottom")[0] < 0)
    finally:
        page.set_window_size(**size)
