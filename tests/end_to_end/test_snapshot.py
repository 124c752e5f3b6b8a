"""voxshot snapshot: what passes, what fails, and what it writes and removes."""
import os
import subprocess

import pytest
from PIL import Image

from folders import contents, inodes, model
from harness import BINARY, cli, picture
from suites import BRICK, Suite, rewrite_png, yard

HUT, SHED, MODEL = "a/hut.json", "a/hut.json copy/it's $(shed).json", "castle.vox"
LFS_POINTER = b"version https://git-lfs.github.com/spec/v1\noid sha256:%b\nsize 9\n" % (b"0" * 64)


@pytest.fixture
def suite(tmp_path):
    return Suite(tmp_path / "my scenes").accept({HUT: yard(), SHED: yard(wall="#c33")})


def test_baselines_are_the_colour_and_depth_that_render_gives(suite, tmp_path):
    cli("render", suite.folder / HUT, "-o", tmp_path / "out", "--files", "color.png,depth.png")
    for layer in ("color", "depth"):
        assert (picture(suite.baseline(HUT, layer)) == picture(tmp_path / f"out/{layer}.png")).all()


def test_requests_and_voxel_files_are_cases_and_other_files_are_not(suite):
    suite.write("package.json", {"name": "game", "version": "1.0.0", "scripts": {}})
    suite.write("notes.txt", b"Remember the roof.")
    suite.write("shot.png", suite.baseline(HUT).read_bytes())
    assert suite.accept({MODEL: model(1)}).statuses() == dict.fromkeys([HUT, SHED, MODEL], "passed")


def test_a_new_case_with_a_mistyped_key_is_not_passed_over(suite):
    suite.write("new.json", {"scen": {}})
    assert suite.statuses(status=1)["new.json"] == "error"


def test_a_case_that_is_no_longer_a_request_does_not_drop_out(suite):
    suite.write(HUT, {"version": "1.0.0"})
    assert suite.statuses(status=1) == {HUT: "error", SHED: "passed"}
    suite.run("--update", "--prune", status=1)
    assert suite.baseline(HUT).exists()


@pytest.mark.parametrize("layers", [["color"], ["depth"], ["color", "depth"]])
def test_a_missing_baseline_fails_and_is_not_written(suite, layers):
    for layer in layers:
        suite.baseline(HUT, layer).unlink()
    before = contents(suite.folder)
    assert suite.statuses(status=1) == {HUT: "missing", SHED: "passed"}
    assert contents(suite.folder) == before


@pytest.mark.parametrize("place, flags, words", [
    ("empty", [], "has no case"), ("nowhere", [], "No such file"),
    ("my scenes/a/hut.json", [], "--filter"), ("my scenes", ["--filter", "hat"], "leaves no case"),
    ("my scenes", ["--filter", "ha\u0302t"], "(NFD)"),
    ("my scenes", ["--max-color-delta", "256"], "255")])
def test_a_run_that_would_check_nothing_is_wrong_usage(suite, tmp_path, place, flags, words):
    (tmp_path / "empty").mkdir()
    assert words in cli("snapshot", tmp_path / place, *flags, status=2).stderr.decode()


@pytest.mark.parametrize("pattern, names", [
    (HUT, {HUT}), ("hut", {HUT, SHED}), ("*shed*.json", {SHED})])
def test_a_filter_is_a_name_a_part_or_a_pattern(suite, pattern, names):
    assert set(suite.cases("--filter", pattern)) == names


@pytest.mark.parametrize("flags", [[], ["-strip", "all"], ["-i1", "-force"]])
@pytest.mark.parametrize("case", [
    yard(), yard(background="transparent", quality="high"),
    yard(lighting=False, textures=False, background="#fff", camera={"preset": "top"})])
def test_an_optimised_baseline_passes_and_still_explains_a_change(suite, case, flags):
    files = [suite.accept({HUT: case}).baseline(HUT, layer) for layer in ("color", "depth")]
    before = contents(suite.folder)
    subprocess.run(["optipng", "-quiet", *flags, *files], check=True)
    optimised = contents(suite.folder)
    assert optimised != before
    suite.run("--update")
    assert contents(suite.folder) == optimised
    edits = [*case["scene"]["edits"], BRICK]
    suite.write(HUT, {**case, "scene": {"edits": edits}})
    assert b"1 voxel added at (11, 1, 9)" in suite.run(status=1).stdout


@pytest.mark.parametrize("layer, channel", [("color", 0), ("color", 3), ("depth", None)])
def test_one_step_in_one_value_fails(suite, layer, channel):
    def nudge(image):
        image = image if channel is None else image.convert("RGBA")
        value = image.getpixel((100, 75))
        image.putpixel((100, 75), value ^ 1 if channel is None else
                       tuple(each ^ (place == channel) for place, each in enumerate(value)))
        return image

    rewrite_png(suite.baseline(HUT, layer), nudge)
    case = suite.cases(status=1)[HUT]
    assert (case["status"], case["pixels"]) == ("changed", 1)
    assert (case["color_delta"], case["depth_delta"] > 0) == (layer == "color", layer == "depth")
    suite.run("--max-color-delta", 1, status=int(layer == "depth"))
    suite.run("--max-pixels-changed", 1)


def test_a_failure_gives_its_numbers_and_the_limits_are_exact(suite):
    before = picture(suite.baseline(HUT)).astype(int)
    suite.write(HUT, yard(wall="#5291d0"))
    cli("render", suite.folder / HUT, "-o", suite.report / "new.png")
    delta = abs(picture(suite.report / "new.png") - before).max(axis=2)
    said = suite.run("--max-pixels-changed", 3, status=1).stdout.decode()
    assert f"{(delta > 0).sum()} of 30000 pixels changed" in said
    assert f"largest difference is {delta.max()} of 255" in said
    assert "limits: --max-pixels-changed 3 --max-color-delta 0" in said
    limits = {"--max-pixels-changed": (delta > 0).sum(), "--max-color-delta": delta.max()}
    for flag, most in limits.items():
        suite.run(flag, most)
        suite.run(flag, most - 1, status=1)


@pytest.mark.parametrize("name, other", [(HUT, SHED), (SHED, HUT)])
def test_the_command_in_a_failure_accepts_that_case_alone(suite, name, other):
    command = suite.cases("--hour", 9, status=1)[name]["accept"]
    assert f"to accept: {command}\n" in suite.run("--hour", 9, status=1).stdout.decode()
    subprocess.run(["/bin/sh", "-c", command], check=True, capture_output=True,
                   env={**os.environ, "PATH": os.path.dirname(BINARY)})
    assert suite.statuses("--hour", 9, status=1) == {name: "passed", other: "changed"}


def test_an_update_rewrites_only_the_files_that_differ(suite):
    before = inodes(suite.folder)
    suite.accept({HUT: yard(wall="#f00")}).run()
    after = inodes(suite.folder)
    assert [name for name in after if after[name] != before[name]] == [
        f"__snapshots__/{HUT}.color.png"]


def test_a_depth_that_crosses_a_power_of_two_can_be_accepted(suite):
    far = {"op": "set", "at": [8, -20, -60], "material": "lamp"}
    suite.accept({HUT: yard(far)}).run()
    suite.accept({HUT: yard()}).run()


@pytest.mark.parametrize("layer", ["color", "depth"])
@pytest.mark.parametrize("spoil, cause", [
    (lambda png: b"", "is empty"), (lambda png: png[:len(png) // 2], "baseline"),
    (lambda png: png[:-40] + bytes([png[-40] ^ 1]) + png[-39:], "baseline"),
    (lambda png: png.replace(b"\r\n", b"\n"), "line endings"),
    (lambda png: b"<html>", "not a PNG"), (lambda png: LFS_POINTER, "Git LFS pointer")])
def test_a_damaged_baseline_is_that_cases_error(suite, layer, spoil, cause):
    path = suite.baseline(HUT, layer)
    path.write_bytes(spoil(path.read_bytes()))
    cases = suite.cases(status=1)
    assert (cases[HUT]["status"], cases[SHED]["status"]) == ("error", "passed")
    assert cause in cases[HUT]["error"] and str(path) in cases[HUT]["error"]
    is_elsewhere = path.read_bytes() == LFS_POINTER
    suite.run("--update", status=int(is_elsewhere))
    suite.run(status=int(is_elsewhere))


def test_an_obsolete_baseline_fails_nothing_until_it_is_pruned(suite):
    (suite.folder / SHED).unlink()
    suite.run("--update")
    assert suite.statuses() == {HUT: "passed", SHED: "obsolete"}
    suite.run("--prune")
    assert suite.statuses() == {HUT: "passed"} and not suite.baseline(SHED).parent.exists()


def test_prune_keeps_what_others_wrote_and_what_the_filter_left_out(suite, tmp_path):
    suite.accept({"gone.json": yard(), "also gone.json": yard()})
    for name in ("gone.json", "also gone.json"):
        (suite.folder / name).unlink()
    Image.new("RGB", (2, 2)).save(suite.baseline("drawn.json"))
    suite.write("__snapshots__/README.md", b"Do not edit.")
    elsewhere = Suite(tmp_path / "elsewhere").accept({"x.json": yard()})
    (suite.folder / "__snapshots__/link").symlink_to(elsewhere.folder / "__snapshots__")

    before = set(contents(tmp_path, "*"))
    suite.run("--prune", "--filter", HUT)
    assert set(contents(tmp_path, "*")) == before
    suite.run("--prune", "--filter", "also")
    assert len(before - set(contents(tmp_path, "*"))) == 2
    suite.run("--prune")
    assert before - set(contents(tmp_path, "*")) == {
        f"my scenes/__snapshots__/{name}.json.{layer}.png"
        for name in ("gone", "also gone") for layer in ("color", "depth")}


def test_the_order_of_cases_is_that_of_the_folder_for_any_number_of_workers(suite):
    suite.accept({f"{number}.json": yard(width=300 - 20 * number) for number in range(12)})
    alone, together = (suite.cases("--hour", 7, "--workers", count, status=1) for count in (1, 5))
    assert list(alone.items()) == list(together.items()) and len(alone) == 14


def test_a_report_inside_the_folder_is_no_case(suite):
    for _ in range(2):
        assert b"2 passed, in" in suite.run("--report", suite.folder / "report").stdout
    assert b"2 passed, in" in suite.run().stdout


def test_a_report_does_not_replace_a_page_of_the_users(suite):
    suite.write("index.html", b"<h1>Our game</h1>")
    assert b"another folder" in suite.run("--report", suite.folder, status=2).stderr
    assert (suite.folder / "index.html").read_bytes() == b"<h1>Our game</h1>"
