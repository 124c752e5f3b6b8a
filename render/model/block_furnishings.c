/* The built-in models of furniture, of what builders decorate with, and of some plants. */
#include "render/model/block_table.h"

#define GATE_POSTS(when, y) \
    IF(when, "tsb", 0, y, 7, 2, (y) + 11, 9), IF(when, "tsb", 14, y, 7, 16, (y) + 11, 9)
#define GATE_LEAF(when, y, x)                                 \
    IF(when, "tsb", x, (y) + 1, 3, (x) + 2, (y) + 4, 7),      \
        IF(when, "tsb", x, (y) + 7, 3, (x) + 2, (y) + 10, 7), \
        IF(when, "tsb", x, (y) + 1, 1, (x) + 2, (y) + 10, 3)
#define GATE(y)                                                                     \
    GATE_POSTS("", y), GATE_LEAF("open=true", y, 0), GATE_LEAF("open=true", y, 14), \
        IF("open=false", "tsb", 2, (y) + 1, 7, 14, (y) + 4, 9),                     \
        IF("open=false", "tsb", 2, (y) + 7, 7, 14, (y) + 10, 9),                    \
        IF("open=false", "tsb", 6, (y) + 4, 7, 10, (y) + 7, 9)
#define CANDLE(when, x, z, height)                                                          \
    IF(when, "t", x, 0, z, (x) + 2, height, (z) + 2),                                       \
        IF(when ",lit=true", "F", (x) + 0.5f, height, (z) + 0.5f, (x) + 1.5f, (height) + 2, \
           (z) + 1.5f)
#define CAKE(bites) IF("bites=" #bites, "tsb", 1 + 2 * (bites), 0, 1, 15, 8, 15)
#define CONTENT(level, height) IF("level=" level, "b--", 2, 0, 2, 14, height, 14)
#define PATCH(amounts, quarters) TURNED(quarters, "flower_amount=" amounts, "t", 1, 0, 1, 7, 2, 7)
#define LITTER(amounts, quarters) TURNED(quarters, "segment_amount=" amounts, "t", 0, 0, 0, 8, 1, 8)
#define HEAD(y, z) BOX("sstbsf", 4, y, z, 12, (y) + 8, (z) + 8)

/* clang-format off */
const vx_block_row vx_furnishing_rows[] = {
    {"*_wall", VX_UNTURNED, PARTS(
        IF("up=true", "tsb", 4, 0, 4, 12, 16, 12),
        TOWARD("low", "tsb", 5, 0, 0, 11, 14, 5), TOWARD("tall", "tsb", 5, 0, 0, 11, 16, 5),
        IF("up=false", "tsb", 5, 0, 5, 11, 14, 11),
        IF("up=false,north=tall,south=tall", "tsb", 5, 14, 5, 11, 16, 11),
        IF("up=false,east=tall,west=tall,north=none|low", "tsb", 5, 14, 5, 11, 16, 11))},
    {"*_fence_gate", VX_FACES_NORTH, PARTS(GATE(2)), "in_wall=true"},
    {"*_shelf", VX_FACES_NORTH, PARTS(
        BOX("tsb", 0, 0, 13, 16, 16, 16), BOX("j", 0, 0, 11, 16, 4, 13), BOX("j", 0, 12, 11, 16, 16, 13))},
    {"*chest", VX_FACES_NORTH, PARTS(
        IF("type=single", "t", 1, 0, 1, 15, 14, 15), IF("type=single", "b", 7, 7, 0, 9, 11, 1),
        IF("type=left", "t", 1, 0, 1, 16, 14, 15), IF("type=left", "b", 15, 7, 0, 16, 11, 1),
        IF("type=right", "t", 0, 0, 1, 15, 14, 15), IF("type=right", "b", 0, 7, 0, 1, 11, 1))},

    /* sign_text.c knows where these boards lie. */
    {"*_wall_hanging_sign", VX_FACES_NORTH, PARTS(
        BOX("t", 1, 0, 7, 15, 10, 9), BOX("I", 3, 10, 7, 4, 14, 9), BOX("I", 12, 10, 7, 13, 14, 9),
        BOX("t", 0, 14, 6, 16, 16, 10))},
    {"*_hanging_sign", VX_ROTATED, PARTS(
        BOX("t", 1, 0, 7, 15, 10, 9), BOX("I", 3, 10, 7, 4, 16, 9), BOX("I", 12, 10, 7, 13, 16, 9))},
    {"*_wall_sign", VX_FACES_NORTH, PARTS(BOX("t", 0, 4, 14.4f, 16, 12, 16))},
    {"*_sign", VX_ROTATED, PARTS(BOX("K", 7.4f, 0, 7.4f, 8.6f, 9.3f, 8.6f), BOX("t", 0, 9.3f, 7.4f, 16, 17.3f, 8.6f))},
    {"*_wall_banner", VX_FACES_NORTH, PARTS(
        BOX("b", 1.3f, 12.3f, 14.3f, 14.7f, 13.7f, 15.7f), BOX("t", 1.3f, -13, 13.6f, 14.7f, 13.7f, 14.3f))},
    {"*_banner", VX_ROTATED, PARTS(
        BOX("b", 7.3f, 0, 7.3f, 8.7f, 28, 8.7f), BOX("b", 1.3f, 28, 7.3f, 14.7f, 29.3f, 8.7f),
        BOX("t", 1.3f, 2.7f, 6.6f, 14.7f, 29.3f, 7.3f))},
    {"*_wall_head *_wall_skull", VX_FACES_NORTH, PARTS(HEAD(4, 8)), FRONT(SMALL_FACE, 0x242220)},
    {"*_head *_skull", VX_ROTATED_HEAD, PARTS(HEAD(0, 4)), FRONT(SMALL_FACE, 0x242220)},
    {"*_statue", VX_FACES_NORTH, PARTS(
        BOX("s", 5, 0, 6, 11, 5, 10), BOX("s", 2, 5, 5, 14, 11, 11), BOX("s", 4, 11, 3, 12, 16, 13),
        BOX("s", 7, 10, 1, 9, 13, 3))},

    {"*candle_cake", VX_UNTURNED, PARTS(
        BOX("tsb", 1, 0, 1, 15, 8, 15), BOX("L", 7, 8, 7, 9, 14, 9), IF("lit=true", "F", 7.5f, 14, 7.5f, 8.5f, 16, 8.5f))},
    {"cake", VX_UNTURNED, PARTS(CAKE(0), CAKE(1), CAKE(2), CAKE(3), CAKE(4), CAKE(5), CAKE(6))},
    {"*candle", VX_UNTURNED, PARTS(
        CANDLE("candles=1", 7, 7, 6), CANDLE("candles=2|3|4", 9, 6, 6), CANDLE("candles=2|3|4", 5, 7, 5),
        CANDLE("candles=3|4", 7, 9, 3), CANDLE("candles=4", 7, 4, 5))},
    {"*campfire", VX_FACES_NORTH, PARTS(
        BOX("s", 1, 0, 0, 5, 4, 16), BOX("s", 11, 0, 0, 15, 4, 16), BOX("s", 0, 4, 1, 16, 7, 5),
        BOX("s", 0, 4, 11, 16, 7, 15), BOX("I", 5, 0, 0, 11, 1, 16),
        IF("lit=true", "b", 5, 1, 5, 11, 9, 11), IF("lit=true", "b", 7, 9, 6, 10, 13, 9))},
    {"*cauldron", VX_UNTURNED, PARTS(
        AROUND("tst", 0, 3, 0, 14, 16, 2), AROUND("t", 0, 0, 0, 4, 3, 2), AROUND("t", 0, 0, 2, 2, 3, 4),
        BOX("t", 2, 3, 2, 14, 4, 14), CONTENT("1", 9), CONTENT("2", 12), CONTENT("3", 15))},
    {"composter", VX_UNTURNED, PARTS(
        AROUND("tst", 0, 0, 0, 14, 16, 2), BOX("t", 2, 0, 2, 14, 2, 14), CONTENT("1", 3), CONTENT("2", 5),
        CONTENT("3", 7), CONTENT("4", 9), CONTENT("5", 11), CONTENT("6", 13), CONTENT("7|8", 15))},
    {"lectern", VX_FACES_NORTH, PARTS(
        BOX("t", 0, 0, 0, 16, 2, 16), BOX("j", 4, 2, 4, 12, 15, 12), TILTED(-22.5f, 8, 8, "", "t", 0, 12, 3, 16, 16, 16),
        TILTED(-22.5f, 8, 8, "has_book=true", "L", 3, 16, 5, 13, 17, 13))},
    {"grindstone", VX_ON_FLOOR, PARTS(
        BOX("t", 4, 4, 2, 12, 16, 14), BOX("K", 2, 0, 6, 4, 7, 10), BOX("K", 12, 0, 6, 14, 7, 10),
        BOX("W", 2, 7, 5, 4, 13, 11), BOX("W", 12, 7, 5, 14, 13, 11))},
    {"stonecutter", VX_FACES_NORTH, PARTS(
        BOX("tsb", 0, 0, 0, 16, 9, 16), BOX("L", 2, 9, 7.8f, 14, 13, 8.2f), BOX("L", 5, 13, 7.8f, 11, 16, 8.2f))},
    {"brewing_stand", VX_UNTURNED, PARTS(
        BOX("s", 7, 0, 7, 9, 14, 9), BOX("t", 9, 0, 5, 15, 2, 11), BOX("t", 1, 0, 1, 7, 2, 7), BOX("t", 1, 0, 9, 7, 2, 15),
        IF("has_bottle_0=true", "V", 11, 2, 7, 14, 8, 9), IF("has_bottle_1=true", "V", 3, 2, 3, 5, 8, 5),
        IF("has_bottle_2=true", "V", 3, 2, 11, 5, 8, 13))},
    {"bell", VX_FACES_NORTH, PARTS(
        BOX("t", 5, 6, 5, 11, 13, 11), BOX("t", 4, 4, 4, 12, 6, 12), IF("attachment=ceiling", "I", 7, 13, 7, 9, 16, 9),
        IF("attachment=floor", "K", 2, 13, 7, 14, 15, 9), IF("attachment=floor", "P", 0, 0, 6, 2, 16, 10),
        IF("attachment=floor", "P", 14, 0, 6, 16, 16, 10), IF("attachment=single_wall", "K", 7, 13, 0, 9, 15, 13),
        IF("attachment=double_wall", "K", 7, 13, 0, 9, 15, 16))},
    {"flower_pot", VX_UNTURNED, PARTS(BOX("tss", 5, 0, 5, 11, 6, 11))},
    {"decorated_pot", VX_UNTURNED, PARTS(BOX("tsb", 1, 0, 1, 15, 16, 15), BOX("j", 5, 16, 5, 11, 17, 11), BOX("j", 4, 17, 4, 12, 20, 12))},
    {"conduit", VX_UNTURNED, PARTS(BOX("tsb", 5, 5, 5, 11, 11, 11))},

    {"dragon_egg", VX_UNTURNED, PARTS(
        BOX("t", 3, 0, 3, 13, 13, 13), BOX("t", 2, 1, 2, 14, 11, 14), BOX("t", 1, 3, 1, 15, 8, 15), BOX("t", 5, 13, 5, 11, 15, 11))},
    {"sniffer_egg", VX_UNTURNED, PARTS(BOX("tsb", 1, 0, 2, 15, 16, 14))},
    {"turtle_egg", VX_UNTURNED, PARTS(
        BOX("t", 5, 0, 4, 9, 7, 8), IF("eggs=2|3|4", "t", 1, 0, 7, 5, 5, 11), IF("eggs=3|4", "t", 11, 0, 7, 14, 4, 10),
        IF("eggs=4", "t", 6, 0, 9, 10, 4, 13))},
    {"dried_ghast", VX_FACES_NORTH, PARTS(
        BOX("sstbsf", 3, 0, 3, 13, 10, 13), BOX("s", 0, 0, 6, 3, 1, 10), BOX("s", 13, 0, 6, 16, 1, 10)),
     FRONT(SMALL_FACE, 0x484040)},
    {"sea_pickle", VX_UNTURNED, PARTS(
        IF("pickles=1", "t", 6, 0, 6, 10, 6, 10), IF("pickles=2|3|4", "t", 2, 0, 2, 6, 6, 6),
        IF("pickles=2|3|4", "t", 9, 0, 9, 13, 4, 13), IF("pickles=3|4", "t", 9, 0, 2, 13, 6, 6),
        IF("pickles=4", "t", 2, 0, 8, 6, 7, 12))},
    {"cocoa", VX_FACES_NORTH, PARTS(
        IF("age=0", "M", 6, 7, 1, 10, 12, 5), IF("age=1", "t", 5, 5, 1, 11, 12, 7), IF("age=2", "t", 4, 3, 1, 12, 12, 9),
        BOX("K", 7.6f, 12, 0, 8.4f, 14, 3))},
    {"chorus_plant", VX_UNTURNED, PARTS(
        BOX("t", 4, 4, 4, 12, 12, 12), TOWARD("true", "t", 4, 4, 0, 12, 12, 4), IF("up=true", "t", 4, 12, 4, 12, 16, 12),
        IF("down=true", "t", 4, 0, 4, 12, 4, 12))},
    {"big_dripleaf", VX_FACES_NORTH, PARTS(
        BOX("t", 7, 0, 11, 9, 14, 13), IF("tilt=none|unstable", "t", 0, 14, 0, 16, 15, 16),
        TILTED(-30, 15, 16, "tilt=partial|full", "t", 0, 14, 0, 16, 15, 16))},
    {"pink_petals wildflowers", VX_FACES_NORTH, PARTS(PATCH("1|2|3|4", 0), PATCH("2|3|4", 3), PATCH("3|4", 2), PATCH("4", 1))},
    {"leaf_litter", VX_FACES_NORTH, PARTS(LITTER("1|2|3|4", 0), LITTER("2|3|4", 3), LITTER("3|4", 2), LITTER("4", 1))},
    {"vine glow_lichen sculk_vein resin_clump", VX_UNTURNED, PARTS(
        TOWARD("true", "----ll", 0, 0, 0.5f, 16, 16, 0.8f), IF("up=true", "l-l", 0, 15.2f, 0, 16, 15.5f, 16),
        IF("down=true", "l-l", 0, 0.5f, 0, 16, 0.8f, 16),
        IF("north=false,east=false,south=false,west=false,up=false,down=false", "----ll", 0, 0, 15.2f, 16, 16, 15.5f))},
    {0},
};
/* clang-format on */
