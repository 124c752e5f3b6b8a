"""JPEG, WebP and GIF, for frames, thumbnails and tiles."""
import io
import json

import numpy as np
import pytest
from PIL import Image, ImageSequence

from harness import box, cli, picture

HUT = {"scene": {"edits": [box((0, 0, 0), (9, 2, 4), "#c04020"), box((1, 3, 1), (3, 6, 2), 6)]}}
TURN = ("--set", "animation.turntable=true", "--set", "animation.frames=4")


def render(*flags):
    return cli("render", "-", "--width", 161, "--height", 121, *flags,
               input=json.dumps(HUT).encode())


def visible(image):
    """Premultiplied, because a transparent pixel may have any colour."""
    pixels = np.array(image, float)
    return np.dstack([pixels[..., :3] * pixels[..., 3:] / 255, pixels[..., 3]])


@pytest.mark.parametrize("name, kind, background, turning", [
    ("a.jpeg", "JPEG", "sky", ()), ("a.webp", "WEBP", "transparent", ()),
    ("a.gif", "GIF", "sky", ()), ("b.gif", "GIF", "transparent", TURN),
    ("b.webp", "WEBP", "transparent", TURN), ("b.apng", "PNG", "sky", TURN)])
def test_the_extension_picks_the_format(tmp_path, name, kind, background, turning):
    render("--background", background, *turning, "-o", tmp_path / name)
    render("--background", background, *turning, "-o", f"{tmp_path}/exact/")
    image, exact = Image.open(tmp_path / name), sorted(tmp_path.glob("exact/*"))
    assert (image.format, getattr(image, "n_frames", 1)) == (kind, len(exact))
    for frame, path in zip(ImageSequence.Iterator(image), exact):
        assert np.abs(visible(frame.convert("RGBA")) - visible(picture(path))).mean() < 2


@pytest.mark.parametrize("name, flags, advice", [
    ("turn.mp4", TURN, b".gif"), ("sheet.png", TURN, b"sheet.png"),
    ("depth.npy", (), b"--files depth.npy")])
def test_a_name_that_does_not_fit_gets_advice(tmp_path, name, flags, advice):
    told = cli("render", "-", "-o", tmp_path / name, *flags, input=b"{}", status=2).stderr
    assert advice in told.rpartition(b": ")[2]


def test_the_warnings_of_the_request_itself_are_told(tmp_path):
    told = render("-o", tmp_path, "--files", "color.jpg,frame.json", "--background", "transparent",
                  "--samples", 4).stderr.decode()
    warnings = json.loads((tmp_path / "frame.json").read_text())["warnings"]
    assert "over white" in told and "output.samples" in told
    assert [line.partition("warning: ")[2] for line in told.splitlines()] == warnings


def test_the_quality_decides_the_size():
    for file in "color.jpg", "color.webp":
        low, high = (render("-o", "-", "--files", file, "--image-quality", quality).stdout
                     for quality in (20, 100))
        assert len(low) < len(high)
    exact = render("-o", "-").stdout
    assert np.array_equal(Image.open(io.BytesIO(high)), Image.open(io.BytesIO(exact)))


def test_a_batch_shows_thumbnails_in_any_format(tmp_path):
    np.save(tmp_path / "a.npy", np.ones((2, 2, 2), bool))
    cli("batch", tmp_path / "a.npy", "-o", tmp_path / "out", "--files", "color.webp")
    assert Image.open(tmp_path / "out/a.npy.webp").format == "WEBP"
    assert 'src="a.npy.webp"' in (tmp_path / "out/index.html").read_text()


def published(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*")
            if path.is_file() and ".voxshot" not in path.parts}


def test_a_rerun_of_tiles_equals_a_clean_run_in_any_format(tmp_path):
    steps = [("png", 40), ("webp", 40), ("webp", 12), ("jpg", 40), ("png", 12)]
    for number, (ending, side) in enumerate(steps):
        edits = [box((0, 0, 0), (side, 1, 20), "grass"), box((40, 0, 40), (40, 3, 40), "brick")]
        (tmp_path / "a.json").write_text(json.dumps({"scene": {"edits": edits}}))
        for folder in "kept", f"clean{number}":
            cli("tiles", tmp_path / "a.json", "-o", tmp_path / folder, "--files", f"color.{ending}")
        files = published(tmp_path / "kept")
        assert files == published(tmp_path / f"clean{number}")
        assert f"0/0/0.{ending}" in files and any(name.startswith("heights/") for name in files)
        again = cli("tiles", tmp_path / "a.json", "-o", tmp_path / "kept", "--json",
                    "--files", f"color.{ending}")
        assert json.loads(again.stdout)["written"] == 0
        assert (tmp_path / "kept/.voxshot/lossless").exists() == (ending != "png")


def test_a_tiles_path_picks_its_format(server):
    world = server.store(HUT)["id"]
    for ending, kind in ("jpg", "JPEG"), ("webp", "WEBP"):
        reply = server.call("GET", f"/v1/worlds/{world}/tiles/top/0/0/0.{ending}").expect(200)
        assert Image.open(io.BytesIO(reply.body)).format == kind
