"""Traced light: against values that can be worked out, and the same however it is drawn."""
import concurrent.futures
import json
import math
import struct
import time

import numpy as np
import pytest

from folders import contents
from harness import Server, box, cli, picture, request, vox
from saves import Save, column, meadow

DARK = {"sky": "#000000", "sun": {"intensity": 0}}
WHITE = {"sky": "#ffffff", "sun": {"intensity": 0}}
GREY = 0.2158605  # the light of #808080
FLOOR = box((-200, -1, -200), (200, -1, 200), "#808080")
DOWN = {"position": [0.5, 3, 0.5], "pitch": 90, "fov": 2}


def radiance(server, scene, camera, **output):
    return server.render(scene, camera, "radiance.npy", **{
        "quality": "photo", "width": 16, "height": 16, "denoise": False, **output})


@pytest.mark.parametrize("bounces", [0, 1, 3])
def test_a_glowing_room_adds_up_its_bounces(server, bounces):
    scene = {"materials": {"wall": {"color": "#808080", "emissive": 2}}, "environment": DARK,
             "edits": [box((-20, -9, -9), (20, 9, 9), "wall"), box((-19, -8, -8), (19, 8, 8), 0),
                       box((2, -8, -5), (4, 3, -3), "wall")]}
    found = radiance(server, scene, {"position": [0, 0, 6]}, bounces=bounces, samples=128)
    assert found.mean() == pytest.approx(2 * sum(GREY ** (n + 1) for n in range(bounces + 1)), 0.01)


@pytest.mark.parametrize("finish", [{}, {"metallic": 1, "roughness": 0.15},
                                    {"opacity": 0.5, "ior": 1.5}, {"shape": "stairs"}])
def test_white_things_vanish_under_a_white_sky(server, finish):
    scene = {"materials": {"thing": {"color": "#ffffff", **finish}}, "environment": WHITE,
             "edits": [box((0, 0, 0), (5, 1, 5), "thing"), box((1, 2, 1), (2, 5, 2), "thing")]}
    assert radiance(server, scene, {}, bounces=32, samples=32).mean() == pytest.approx(1, 0.02)


@pytest.mark.parametrize("height", [2, 40])
def test_a_small_lamp_lights_the_floor_by_its_solid_angle(server, height):
    scene = {"materials": {"bulb": {"color": "#ffffff", "emissive": 500}}, "environment": DARK,
             "edits": [FLOOR, box((0, height, 0), (0, height, 0), "bulb")]}
    found = radiance(server, scene, {**DOWN, "position": [0.5, 1, 0.5]}, bounces=1)
    half = 0.5 / math.hypot(height, 0.5)
    assert found.mean() == pytest.approx(GREY * 500 * 4 / math.pi * half * math.atan(half), 0.01)
    assert found.std() < 0.05 * found.mean()


def test_a_thousand_lamps_leave_no_sparks(server):
    lamps = [[x, 6, z] for x in range(-96, 96, 6) for z in range(-96, 96, 6)]
    scene = {"materials": {"bulb": {"color": "#ffffff", "emissive": 30}}, "environment": DARK,
             "edits": [FLOOR, {"op": "voxels", "list": lamps, "material": "bulb"}]}
    found = radiance(server, scene, DOWN, samples=64)
    assert 0 < found.max() < 1.5 * found.mean()


@pytest.mark.parametrize("angle, soft_pixels", [(0, range(3)), (20, range(12, 64))])
def test_the_suns_size_softens_its_shadows(server, angle, soft_pixels):
    sun = {"direction": [0, 1, 0], "color": "#ffffff", "angle": angle}
    scene = {"edits": [FLOOR, box((-99, 10, -99), (-1, 10, 99), "#808080")],
             "environment": {"sky": "#000000", "sun": sun}}
    camera = {"position": [0, 5, 0], "pitch": 90, "projection": "orthographic", "extent": 2}
    row = radiance(server, scene, camera, width=64, bounces=1)[8, :, 0]
    assert row[0] == 0 and ((row > 0.05 * row[-1]) & (row < 0.95 * row[-1])).sum() in soft_pixels


def test_glass_absorbs_by_its_thickness_and_reflects_by_its_index(server):
    def through(thickness):
        scene = {"materials": {"pane": {"color": "#ff0000", "opacity": 0.2, "ior": 1.5},
                               "screen": {"color": "#ffffff", "emissive": 1}}, "environment": DARK,
                 "edits": [box((-9, -40, -9), (9, -40, 9), "screen"),
                           box((-9, -thickness, -9), (9, -1, 9), "pane")]}
        return radiance(server, scene, DOWN, bounces=2, samples=256).mean(axis=(0, 1))
    for thickness in 1, 5:
        left = 0.8 ** thickness
        assert through(thickness) == pytest.approx(0.96 ** 2 * np.array([1, left, left]), 0.02)


def test_a_lens_blurs_by_its_aperture_and_focuses_on_the_target(server):
    scene = {"materials": {"glow": {"color": "#ffffff", "emissive": 1}}, "environment": DARK,
             "edits": [box((-50, -50, -1), (-1, 50, -1), "glow")]}

    def blurred_pixels(**keys):
        camera = {"position": [0, 0, 16], "target": [0, 0, 0], "fov": 90, "aperture": 2, **keys}
        row = radiance(server, scene, camera, width=64, height=64, samples=128, bounces=0)[32, :, 0]
        return ((row > 0) & (row < 1)).sum()
    assert blurred_pixels() <= 1 and blurred_pixels(focus=4) in (11, 12, 13)


def test_shapes_and_actors_lie_where_the_depth_has_them(server):
    shapes = ["stairs", "fence", "slab", "crop", "torch", "door"]
    glow = {"color": "#ffffff", "emissive": 1}
    model = {"edits": [box((0, 0, 0), (2, 0, 0), "glow"), box((0, 1, 0), (0, 2, 0), "glow")],
             "materials": {"glow": glow}}
    scene = {"materials": {shape: {**glow, "shape": shape} for shape in shapes},
             "edits": [box((2 * i, 0, 0), (2 * i, 0, 1), shape) for i, shape in enumerate(shapes)],
             "actors": [{"mesh": "box", "position": [2, 2, 0], "scale": [2, 1, -1], "yaw": 30,
                         "material": "slab"},
                        {"world": {"id": server.store({"scene": model})["id"]},
                         "position": [6, 2, 0], "scale": 0.6, "yaw": 50}], "environment": DARK}
    light, depth = server.render(scene, {}, "radiance.npy", "depth.npy", quality="photo", bounces=0,
                                 samples=16, denoise=False)
    covered = light[..., 0]
    assert (covered == 1).sum() > 500
    assert (depth[covered == 1] > 0).mean() > 0.995 and (depth[covered == 0] == 0).mean() > 0.999


def test_the_denoiser_smooths_light_and_keeps_textures(server):
    scene = {"edits": [box((-9, -1, -9), (9, -1, 9), "brick"), box((0, 0, 0), (0, 5, 3), "stone"),
                       box((-9, 6, -9), (3, 6, 3), "planks")]}
    camera, size = {"position": [-3, 2, 4], "target": [0, 0, 0]}, {"width": 48, "height": 36}
    truth = radiance(server, scene, camera, samples=512, **size)
    raw, smooth = (np.abs(radiance(server, scene, camera, samples=16, denoise=on, **size) - truth)
                   for on in (False, True))
    assert smooth.mean() < 0.7 * raw.mean()


def test_exposure_rolls_off_and_the_background_stays(server):
    scene = {"materials": {"glow": {"color": "#808080", "emissive": 1}}, "environment": DARK,
             "edits": [box((0, 0, 0), (0, 0, 0), "glow")]}
    levels = []
    for stops in 0, 1, 3, 5:
        color = server.render(scene, {}, "color.png", quality="photo", samples=4, exposure=stops,
                              background="#10203080")
        assert color[0, 0].tolist() == [16, 32, 48, 128]
        levels.append(color[60, 80, 0])
    assert levels[:2] == [128, 176] and levels[1] < levels[2] < levels[3] < 255


def test_the_ground_shows_only_its_shadow_as_alpha(server):
    scene = {"edits": [box((0, 0, 0), (3, 3, 3), "#f00")],
             "environment": {"ground": "shadow", "sun": {"direction": [-1, 1, 0]}}}
    camera = {"position": [2, 30, 2], "pitch": 90, "projection": "orthographic", "extent": 120}
    color = server.render(scene, camera, "color.png", quality="photo", background="transparent",
                          samples=16)
    assert color[60, 80, 3] == 255 and color[0, 0, 3] == 0 and color[60, 76, 3] < 70
    assert 120 < color[60, 83, 3] < 250 and not color[60, 83, :3].any()


def test_a_vox_files_materials_are_used_and_stored(server):
    def material(index, **keys):
        texts = [text.encode() for pair in keys.items() for text in pair]
        body = struct.pack("<2I", index, len(keys)) + b"".join(
            struct.pack("<I", len(text)) + text for text in texts)
        return struct.pack("<4s2I", b"MATL", len(body), 0) + body

    def stored(chunk):
        model = vox((1, 1, 1), [(0, 0, 0, 1)])
        model = model[:16] + struct.pack("<I", len(model) - 20 + len(chunk)) + model[20:] + chunk
        return {"id": server.store(model)["id"]}
    camera = {"position": [0.5, 3, -0.5], "pitch": 90, "fov": 2}
    lamp = stored(material(1, _type="_emit", _emit="0.5", _flux="2"))
    assert (radiance(server, {"world": lamp, "environment": DARK}, camera) == 8).all()
    mirror = stored(material(1, _type="_metal", _metal="1", _rough="0"))
    sun = {"sky": "#000000", "sun": {"direction": [1, 1, 0]}}
    assert radiance(server, {"world": mirror, "environment": sun}, camera).max() < 0.01
    assert radiance(server, {"world": stored(b""), "environment": sun}, camera).min() > 0.3


def test_a_game_world_gives_the_same_values_in_any_memory_and_on_any_workers(tmp_path):
    save = Save(tmp_path / "world").write({
        **meadow(range(-20, 20), range(-3, 3)), (1, 0): column({4: "glowstone"}),
        (0, 1): column({2: "sand", 3: "water"}), (-12, 0): column({4: "stone", 9: "stone"})})
    files = []
    for memory, workers, isa in ("24MiB", 1, "baseline"), ("2GiB", 3, "avx512"):
        files.append(cli("render", save.folder, "-o", "-", "--files", "radiance.npy", "--quality",
                         "photo", "--samples", 3, "--width", 200, "--height", 60, "--hour", 17,
                         "--max-memory", memory, "--workers", workers,
                         env={"VOXSHOT_ISA": isa}).stdout)
    assert files[0] == files[1] and len(set(files[0])) > 200


def test_tiles_have_no_seams_and_an_update_equals_a_clean_run(server, tmp_path):
    scene = {"edits": [box((0, 0, 0), (31, 0, 3), "sand"), box((14, 1, 1), (16, 3, 1), "brick")]}
    (tmp_path / "map.json").write_text(json.dumps({"scene": scene}))
    flags = "--quality", "photo", "--samples", 2
    cli("tiles", tmp_path / "map.json", "-o", tmp_path / "map", "--scale", 16, *flags)
    world = server.store({"scene": scene})["id"]
    camera = server.call("GET", f"/v1/worlds/{world}/tiles/top").json()["camera"]
    whole = server.render(scene, camera, "color.png", quality="photo", samples=2, width=512,
                          height=512, background="transparent")
    row = np.hstack([picture(tmp_path / f"map/1/{x}/0.png") for x in (0, 1)])
    assert (row == whole[:256]).all()

    save = Save(tmp_path / "world").write(meadow(range(20), range(2)))
    cli("tiles", save.folder, "-o", tmp_path / "kept", "--scale", 1, *flags)
    save.write({(15, 0): column({3: "glowstone", 4: "glowstone"})})
    for name in "kept", "clean":
        cli("tiles", save.folder, "-o", tmp_path / name, "--scale", 1, *flags)
    assert contents(tmp_path / "kept") == contents(tmp_path / "clean")


@pytest.mark.parametrize("output, words", [
    ({"quality": "photo", "samples": 10 ** 6}, "16384"),
    ({"quality": "photo", "bounces": 99}, "32"), ({"files": ["radiance.npy"]}, "photo")])
def test_what_cannot_be_traced_is_refused(server, output, words):
    assert words in server.call("POST", "/v1/render", {"output": output}).problem(422)["detail"]


def test_a_quick_frame_passes_photos_which_stop_at_their_deadline(tmp_path):
    endless = request({"edits": [FLOOR]}, DOWN, quality="photo", samples=16384, width=2000)
    with Server(tmp_path, "--workers", "1", "--timeout", "4") as server, \
            concurrent.futures.ThreadPoolExecutor() as clients:
        photos = [clients.submit(server.call, "POST", "/v1/render", endless) for _ in range(2)]
        while b"voxshot_workers_busy 0" in server.call("GET", "/metrics").body:
            time.sleep(0.01)
        server.render({}, {}, "color.png")
        assert not any(photo.done() for photo in photos)
        assert [photo.result().status for photo in photos] == [503, 503]
