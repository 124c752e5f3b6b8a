/* The built-in models of what works with redstone, and of other cubes that have a front. */
#include "render/model/block_table.h"

enum { SOOT = 0x242220, HONEY = 0xf0a820, CANDLELIGHT = 0xffdc64 };

#define LIGHT(when, x, z, height)                                                  \
    IF(when, "K", x, 2, z, (x) + 2, (height)-2, (z) + 2),                          \
        IF(when ",powered=true", "R", x, (height)-2, z, (x) + 2, height, (z) + 2), \
        IF(when ",powered=false", "r", x, (height)-2, z, (x) + 2, height, (z) + 2)
#define ALWAYS ""

/* clang-format off */
const vx_block_row vx_machine_rows[] = {
    {"piston sticky_piston", VX_POINTS_UP, PARTS(
        IF("extended=false", "tsb", 0, 0, 0, 16, 16, 16),
        IF("extended=true", "Pbb", 0, 0, 0, 16, 12, 16))},
    {"piston_head", VX_POINTS_UP, PARTS(
        IF("type=normal", "W", 0, 12, 0, 16, 16, 16), IF("type=sticky", "MWW", 0, 12, 0, 16, 16, 16),
        IF("short=true", "W", 6, 0, 6, 10, 12, 10), IF("short=false", "W", 6, -4, 6, 10, 12, 10))},
    {"observer", VX_POINTS_UP, PARTS(CUBE("fAo")), FRONT(FACE, SOOT)},
    {"dispenser", VX_FACES_NORTH, PARTS(CUBE("cctbcf")), FRONT(MOUTH, SOOT)},
    {"dropper", VX_FACES_NORTH, PARTS(CUBE("cctbcf")), FRONT(ARROW, SOOT)},
    {"crafter", VX_FACES_NORTH, PARTS(CUBE("sstbsf")), FRONT(MOUTH, SOOT)},
    {"*furnace smoker", VX_FACES_NORTH, PARTS(CUBE("cctbcs"))},
    {"*command_block jigsaw", VX_POINTS_UP, PARTS(CUBE("tfb")), FRONT(ARROW, SOOT)},
    {"barrel", VX_POINTS_UP, PARTS(CUBE("fsb")), "open=true", FRONT(MOUTH, SOOT)},
    {"barrel", VX_POINTS_UP, PARTS(CUBE("tsb"))},
    {"*shulker_box", VX_POINTS_UP, PARTS(CUBE("tfd")), FRONT(BAND, 0)},
    {"carved_pumpkin", VX_FACES_NORTH, PARTS(CUBE("jjtbjf")), FRONT(FACE, 0x48240c)},
    {"jack_o_lantern", VX_FACES_NORTH, PARTS(CUBE("jjtbjf")), FRONT(FACE, CANDLELIGHT)},
    {"bee_nest beehive", VX_FACES_NORTH, PARTS(CUBE("sstbsf")), "honey_level=5", FRONT(MOUTH, HONEY)},
    {"bee_nest beehive", VX_FACES_NORTH, PARTS(CUBE("sstbsf")), FRONT(MOUTH, SOOT)},
    {"loom", VX_FACES_NORTH, PARTS(CUBE("sstbsf")), FRONT(BAND, 0xe8e4dc)},
    {"chiseled_bookshelf", VX_FACES_NORTH, PARTS(CUBE("ttttts"))},
    {"vault", VX_FACES_NORTH, PARTS(CUBE("sstbsf")), FRONT(FACE, 0xe07820)},
    {"*glazed_terracotta", VX_FACES_NORTH, PARTS(CUBE("f")), FRONT(QUADRANT, 0xe4e0d0)},
    {"respawn_anchor", VX_UNTURNED, PARTS(CUBE("Vsb")), "charges=1|2|3|4"},
    {"daylight_detector", VX_UNTURNED, PARTS(BOX("fss", 0, 0, 0, 16, 6, 16)), "inverted=true",
     FRONT(WINDOW, 0x788cb4)},

    {"hopper", VX_UNTURNED, PARTS(
        BOX("tss", 0, 10, 0, 16, 11, 16), AROUND("s", 0, 11, 0, 14, 16, 2), BOX("s", 4, 4, 4, 12, 10, 12),
        IF("facing=down", "s", 6, 0, 6, 10, 4, 10),
        TURNED(0, "facing=north", "s", 6, 4, 0, 10, 8, 4), TURNED(1, "facing=east", "s", 6, 4, 0, 10, 8, 4),
        TURNED(2, "facing=south", "s", 6, 4, 0, 10, 8, 4), TURNED(3, "facing=west", "s", 6, 4, 0, 10, 8, 4))},
    /* These two face their input. */
    {"repeater", VX_FACES_NORTH, PARTS(
        BOX("P", 0, 0, 0, 16, 2, 16), LIGHT(ALWAYS, 7, 12, 7),
        LIGHT("locked=false,delay=1", 7, 8, 7), LIGHT("locked=false,delay=2", 7, 6, 7),
        LIGHT("locked=false,delay=3", 7, 4, 7), LIGHT("locked=false,delay=4", 7, 2, 7),
        IF("locked=true", "I", 2, 2, 6, 14, 4, 8))},
    {"comparator", VX_FACES_NORTH, PARTS(
        BOX("P", 0, 0, 0, 16, 2, 16), LIGHT(ALWAYS, 4, 3, 7), LIGHT(ALWAYS, 10, 3, 7),
        IF("mode=compare", "r", 7, 2, 12, 9, 4, 14), IF("mode=subtract", "R", 7, 2, 12, 9, 5, 14))},
    {"lever", VX_ON_FLOOR, PARTS(
        BOX("C", 5, 0, 4, 11, 3, 12), TILTED(45, 1, 8, "powered=false", "K", 7, 1, 7, 9, 11, 9),
        TILTED(-45, 1, 8, "powered=true", "K", 7, 1, 7, 9, 11, 9))},
    {"*_button", VX_ON_FLOOR, PARTS(BOX("tsb", 5, 0, 6, 11, 1, 10)), "powered=true"},
    {"tripwire_hook", VX_FACES_NORTH, PARTS(
        BOX("W", 6, 1, 14, 10, 9, 16), TILTED(45, 6, 14, "attached=false", "K", 7, 5, 10, 9, 7, 14),
        IF("attached=false", "L", 6, 7, 9, 10, 8, 12), IF("attached=true", "K", 7, 5, 10, 9, 7, 14),
        IF("attached=true", "L", 6, 4, 7, 10, 5, 11))},
    {"*lightning_rod", VX_POINTS_UP, PARTS(BOX("tsb", 7, 0, 7, 9, 12, 9), BOX("tsb", 6, 12, 6, 10, 16, 10))},
    {"end_rod", VX_POINTS_UP, PARTS(BOX("P", 6, 0, 6, 10, 1, 10), BOX("tsb", 7, 1, 7, 9, 16, 9))},
    {"calibrated_sculk_sensor", VX_FACES_NORTH, PARTS(
        BOX("sstbVs", 0, 0, 0, 16, 8, 16), BOX("V", 6, 8, 6, 10, 15, 10))},
    {"sculk_shrieker", VX_UNTURNED, PARTS(BOX("s", 0, 0, 0, 16, 8, 16), BOX("t", 1, 8, 1, 15, 15, 15))},
    {"nether_portal", VX_UNTURNED, PARTS(
        IF("axis=x", "s", 0, 0, 6, 16, 16, 10), IF("axis=z", "s", 6, 0, 0, 10, 16, 16))},
    {"end_portal_frame", VX_FACES_NORTH, PARTS(
        BOX("tsb", 0, 0, 0, 16, 13, 16), IF("eye=true", "M", 4, 13, 4, 12, 16, 12))},
    {0},
};
/* clang-format on */
