"""Tints are blended across the borders between biomes."""
import numpy as np
import pytest

from game_files import region, solid_chunk
from harness import decode, inline, request
from minecraft_packs import WHITE, element, one_block, plain, sent

ABOVE = {"position": [8, 30, 8], "pitch": 90, "projection": "orthographic", "extent": 16}


def halves(block):
    """Returns a chunk whose west is desert, and whose east is swamp."""
    chunk = solid_chunk(block)
    chunk["Biomes"] = np.array(([2] * 8 + [6] * 8) * 16, "i4")
    return region(chunk)


@pytest.mark.parametrize("with_pack", [False, True])
@pytest.mark.parametrize("block", ["grass_block", "oak_leaves", "water"])
def test_a_border_is_a_ramp_of_five_steps(server, block, with_pack):
    files = {**one_block(block, plain(WHITE), element(tintindex=0)),
             "textures/block/water_still.png": plain(WHITE),
             "textures/colormap/grass.png": plain((255, 0, 0, 255), 256),
             "textures/colormap/foliage.png": plain((255, 0, 0, 255), 256)}
    scene = {**inline(halves(block)), **({"packs": sent(files)} if with_pack else {})}
    asked = request(scene, ABOVE, "color.png", width=16, height=16, lighting=False,
                    antialias=False, textures=with_pack)
    image = decode("color.png", server.call("POST", "/v1/render", asked).expect(200).body)
    reds = image[8, :, 0].astype(int)
    steps = np.diff(reds) * np.sign(reds[15] - reds[0])
    assert (steps[5:10] > 0).all() and not steps[:5].any() and not steps[10:].any()
    if with_pack and block != "water":
        assert reds[0] == 255


def test_mixes_count_as_their_block(server):
    assert server.store(halves("grass_block"))["materials"] == {"minecraft:grass_block": 4096}
