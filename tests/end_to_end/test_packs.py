"""Minecraft's packs give blocks their looks, wherever a frame is drawn."""
import io
import json
import zipfile

import numpy as np
import pytest

from game_files import block, minecraft_world, nbt, region, solid_chunk, structure
from harness import Server, cli, decode, inline, picture, request
from minecraft_packs import BLUE, GREEN, RED, WHITE, element, one_block, pack, plain, sent

ORIGIN = 0, 0, 0
STONE = structure({ORIGIN: block("stone")})
RED_STONE, BLUE_STONE = one_block("stone", plain(RED)), one_block("stone", plain(BLUE))
MODEL, TEXTURE = "models/block/stone.json", "textures/block/stone.png"
ABOVE = {"position": [0.5, 3, 0.5], "pitch": 90, "projection": "orthographic", "extent": 1}
FRONT = {**ABOVE, "position": [0.5, 0.5, 3], "pitch": 0}


def ask(file, *packs, output="color.png", camera=ABOVE, side=16, **scene):
    return request({**inline(file), "packs": sent(*packs), **scene}, camera, output, width=side,
                   height=side, lighting=False, antialias=False, background="transparent")


def draw(server, file, *packs, output="color.png", **keys):
    reply = server.call("POST", "/v1/render", ask(file, *packs, output=output, **keys))
    return decode(output, reply.expect(200).body)


def colors(image):
    return set(map(tuple, image.reshape(-1, 4).tolist()))


def noise(rng, side=16):
    return rng.integers(0, 256, (side, side, 4), np.uint8) | np.uint8([0, 0, 0, 255])


@pytest.mark.parametrize("side", [16, 64])
@pytest.mark.parametrize("variant, turns",
                         [({}, 0), ({"y": 90}, -1), ({"y": 90, "uvlock": True}, 0)])
def test_a_texture_shows_texel_for_texel(server, rng, side, variant, turns):
    texture = noise(rng, side)
    image = draw(server, STONE, one_block("stone", texture, **variant), side=side)
    assert np.array_equal(image, np.rot90(texture, turns))


def test_a_later_pack_wins_file_by_file(server):
    assert colors(draw(server, STONE, RED_STONE, BLUE_STONE)) == {BLUE}
    assert colors(draw(server, STONE, BLUE_STONE, {TEXTURE: plain(GREEN)})) == {GREEN}


def test_an_overlay_counts_only_for_its_versions(server):
    entries = [{"formats": [40, 50], "directory": "now"}, {"formats": 99, "directory": "later"}]
    files = {**RED_STONE, f"/now/assets/minecraft/{TEXTURE}": plain(GREEN),
             f"/later/assets/minecraft/{TEXTURE}": plain(BLUE),
             "/pack.mcmeta": {"pack": {"pack_format": 46}, "overlays": {"entries": entries}}}
    assert colors(draw(server, STONE, files)) == {GREEN}


def test_a_pack_without_models_paints_the_built_in_ones(server):
    stairs = structure({ORIGIN: block("oak_stairs", facing="east")})
    files = {"textures/block/oak_planks.png": plain(GREEN)}
    assert colors(draw(server, stairs, files)) == {GREEN}
    assert np.allclose(draw(server, stairs, files, output="depth.npy"),
                       draw(server, stairs, output="depth.npy"))


def test_parts_follow_the_state_and_missing_properties_have_their_defaults(server):
    files = {**one_block("a", plain(RED), element(high=(8, 16, 16))),
             **one_block("b", plain(BLUE), element(low=(8, 0, 0))),
             "blockstates/furnace.json": {"multipart": [
                 {"when": {"facing": "north|east"}, "apply": {"model": "block/a"}},
                 {"when": {"OR": [{"lit": "true"}, {"facing": "east"}]},
                  "apply": {"model": "block/b"}}]}}
    for state, seen in ({}, {RED}), ({"facing": "east"}, {RED, BLUE}):
        image = draw(server, structure({ORIGIN: block("furnace", **state)}), files)
        assert colors(image[image[..., 3] > 0]) == seen


def test_variants_follow_their_weights(server):
    files = {**RED_STONE, **one_block("b", plain(BLUE)), "blockstates/stone.json": {
        "variants": {"": [{"model": "block/stone", "weight": 3}, {"model": "block/b"}]}}}
    camera = {**ABOVE, "position": [8, 20, 8], "extent": 16}
    image = draw(server, region(solid_chunk("stone")), files, camera=camera, side=128)
    assert colors(image) == {RED, BLUE} and 0.65 < (image[..., 0] > 0).mean() < 0.85


def test_an_animation_follows_the_ticks(server):
    files = {**one_block("stone", np.vstack([plain(RED), plain(BLUE)])), f"{TEXTURE}.mcmeta": {
        "animation": {"frametime": 2, "frames": [1, {"index": 0, "time": 3}]}}}
    seen = [colors(draw(server, STONE, files, environment={"ticks": t})) for t in (0, 1, 2, 4, 5)]
    assert seen == [{BLUE}, {BLUE}, {RED}, {RED}, {BLUE}]


def test_grass_is_tinted_by_the_colormap(server):
    files = {**one_block("grass_block", plain(WHITE), element(tintindex=0)),
             "textures/colormap/grass.png": plain(BLUE, 256)}
    assert colors(draw(server, structure({ORIGIN: block("grass_block")}), files)) == {BLUE}


def test_a_world_s_data_pack_colours_its_biomes(tmp_path):
    chunk = solid_chunk("grass_block")
    chunk["sections"][0]["biomes"] = {"palette": ["acme:mars"]}
    world = minecraft_world(tmp_path / "world", region(chunk),
                            level={"Data": {"DataPacks": {"Enabled": ["file/mars.zip"]}}})
    (world / "datapacks").mkdir()
    (world / "datapacks/mars.zip").write_bytes(pack({
        "/data/acme/worldgen/biome/mars.json": {"effects": {"grass_color": 0xff2010}}}))
    cli("render", world, "-o", tmp_path / "out.png", "--pitch", "90")
    image = picture(tmp_path / "out.png").astype(int)
    red, green = image[image.shape[0] // 2, image.shape[1] // 2, :2]
    assert red > 2 * green


def test_a_sign_shows_its_text(server):
    def sign(**entity):
        return nbt({"size": [1, 1, 1], "palette": [block("oak_wall_sign", facing="south")],
                    "blocks": [{"pos": [0, 0, 0], "state": 0, "nbt": entity}]})
    blank, old, new = (draw(server, file, camera=FRONT, side=96) for file in (
        sign(), sign(Text1='{"text": "Hello"}'), sign(front_text={"messages": ['"Hello"']})))
    assert np.array_equal(old, new) and not np.array_equal(new, blank)


def test_bedrock_s_second_layer_is_water_in_the_cell(server):
    palette = [{"name": "minecraft:oak_slab", "states": {}}, {"name": "minecraft:water"}]
    bedrock = nbt({"format_version": 1, "size": [1, 1, 1], "structure": {
        "block_indices": [[0], [1]], "palette": {"default": {"block_palette": palette}}}}, "<")
    wet, dry = (draw(server, structure({ORIGIN: block("oak_slab", waterlogged=value)}))
                for value in ("true", "false"))
    assert np.array_equal(draw(server, bedrock), wet) and not np.array_equal(wet, dry)


@pytest.mark.parametrize("fault", [
    {MODEL: b"{"}, {MODEL: b"[" * 100000}, {MODEL: b" " * (5 << 20)},
    {MODEL: {"parent": "block/stone"}}, {MODEL: {"parent": "../../../outside"}},
    {MODEL: {"textures": {"all": "#all"}, "elements": [element()]}},
    {MODEL: {"textures": {"all": "block/stone"}, "elements": [element()] * 3000}},
    {TEXTURE: b"no picture"}, {TEXTURE: np.zeros((4097, 4096), np.uint8)}], ids=range(9))
def test_a_faulty_block_falls_back_and_is_named_once(tmp_path, fault):
    (tmp_path / "pack.zip").write_bytes(pack({**RED_STONE, **fault}))
    (tmp_path / "stone.nbt").write_bytes(STONE)
    done = cli("render", "stone.nbt", "-o", "out.png", "--pack", "pack.zip", cwd=tmp_path)
    assert done.stderr.count(b"warning") == 1 and b"stone" in done.stderr
    assert picture(tmp_path / "out.png").any()


@pytest.mark.parametrize("content", [b"no pack", pack(RED_STONE)[:-30],
                                     pack({"/../outside.json": {}})], ids=range(3))
def test_what_is_no_sound_pack_is_refused(server, content):
    problem = server.call("POST", "/v1/render", ask(STONE, content)).problem(400, 422)
    assert "packs" in json.dumps(problem)


def test_a_stored_world_takes_any_pack_after_a_restart(tmp_path):
    furnace = structure({ORIGIN: block("furnace", facing="east")})
    files = {**RED_STONE, "blockstates/furnace.json": {
        "variants": {"facing=east": {"model": "block/stone"}}}}
    with Server(tmp_path / "data") as server:
        world = {"id": server.store(furnace)["id"]}
    with zipfile.ZipFile(io.BytesIO(pack(files))) as archive:
        archive.extractall(tmp_path / "folder")
    with Server(tmp_path / "data", "--pack", tmp_path / "folder") as server:
        assert colors(draw(server, furnace, world=world)) == {RED}
        assert colors(draw(server, furnace, BLUE_STONE, world=world)) == {BLUE}


def test_packs_are_part_of_the_etag(tmp_path):
    tags = set()
    for files in RED_STONE, BLUE_STONE:
        (tmp_path / "pack.zip").write_bytes(pack(files))
        with Server(tmp_path / "data", "--pack", tmp_path / "pack.zip") as server:
            address = f"/v1/worlds/{server.store(STONE)['id']}"
            tags |= {server.call("GET", address + path).expect(200).headers["ETag"]
                     for path in ("/render", "/tiles/top/0/0/0.png")}
    assert len(tags) == 4


@pytest.mark.parametrize("command, source", [("batch", "in"), ("tiles", "in/r.0.0.mca")])
def test_finished_work_is_done_again_with_another_pack(tmp_path, command, source):
    (tmp_path / "in").mkdir()
    (tmp_path / "in/r.0.0.mca").write_bytes(region(solid_chunk("stone")))
    for files, channel in (RED_STONE, 0), (BLUE_STONE, 2):
        (tmp_path / "pack.zip").write_bytes(pack(files))
        cli(command, source, "-o", "out", "--pack", "pack.zip", cwd=tmp_path)
        pixels = np.vstack([picture(path).reshape(-1, 4) for path in tmp_path.glob("out/**/*.png")])
        pure = pixels[(pixels[:, 3] == 255) & (pixels[:, 1] < 60)]
        assert len(pure) and pure[:, :3].mean(0).argmax() == channel


def test_a_snapshot_notices_another_pack(tmp_path):
    (tmp_path / "suite").mkdir()
    (tmp_path / "suite/stone.json").write_text(json.dumps(ask(STONE)))
    (tmp_path / "red.zip").write_bytes(pack(RED_STONE))
    (tmp_path / "blue.zip").write_bytes(pack(BLUE_STONE))
    cli("snapshot", "suite", "--update", "--pack", "red.zip", cwd=tmp_path)
    cli("snapshot", "suite", "--pack", "red.zip", cwd=tmp_path)
    cli("snapshot", "suite", "--pack", "blue.zip", cwd=tmp_path, status=1)
