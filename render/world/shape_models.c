#include "render/world/shape_models.h"

#include <stddef.h>

/* A box from corner to corner. A BOX shows each surface where a cube would; the others show one
 * all round, which gives a flower its petals, a torch its flame and a bed its pillow. */
#define PART(side, x0, y0, z0, x1, y1, z1) \
    {                                      \
        {x0, y0, z0}, {x1, y1, z1}, side   \
    }
#define BOX(...) PART(VX_SIDES, __VA_ARGS__)
#define TOP(...) PART(VX_SIDE_TOP, __VA_ARGS__)
#define SIDE(...) PART(VX_SIDE_SIDE, __VA_ARGS__)
#define BOTTOM(...) PART(VX_SIDE_BOTTOM, __VA_ARGS__)
#define PARTS(...)                         \
    (const vx_shape_part[])                \
    {                                      \
        __VA_ARGS__, BOX(0, 0, 0, 0, 0, 0) \
    }

#define WHOLE BOX(0, 0, 0, 16, 16, 16)
#define LOWER_HALF BOX(0, 0, 0, 16, 8, 16)
#define GATE_POSTS BOX(0, 5, 7, 2, 16, 9), BOX(14, 5, 7, 16, 16, 9)
#define GATE_LEAF(x) BOX(x, 6, 1, (x) + 2, 9, 7), BOX(x, 12, 1, (x) + 2, 15, 7)
#define RUNG(y) BOX(4, y, 14, 12, (y) + 2, 15)
#define SLEEPER(y, z) SIDE(1, y, z, 15, (y) + 1, (z) + 2)
#define RAILS(y0, y1, z0, z1) TOP(3, y0, z0, 5, y1, z1), TOP(11, y0, z0, 13, y1, z1)
#define RAIL_STEP(y) SLEEPER((y) + 1, 13 - (y)), RAILS((y) + 2, (y) + 4, 12 - (y), 16 - (y))
#define LEG(x, z, height) SIDE(x, 0, z, (x) + 2, height, (z) + 2)

/* clang-format off */
static const vx_shape_model models[VX_SHAPE_KINDS] = {
    [VX_SHAPE_CUBE] = {"cube", .body = PARTS(WHOLE)},
    [VX_SHAPE_SLAB] = {"slab", .body = PARTS(LOWER_HALF)},
    [VX_SHAPE_STAIRS] = {"stairs", .body = PARTS(LOWER_HALF, BOX(0, 8, 0, 16, 16, 8))},
    [VX_SHAPE_INNER_STAIRS] = {"inner_stairs",
        .body = PARTS(LOWER_HALF, BOX(0, 8, 0, 16, 16, 8), BOX(0, 8, 8, 8, 16, 16))},
    [VX_SHAPE_OUTER_STAIRS] = {"outer_stairs", .body = PARTS(LOWER_HALF, BOX(0, 8, 0, 8, 16, 8))},
    [VX_SHAPE_LAYER] = {"layer", .body = PARTS(WHOLE), .rule = VX_RULE_HEIGHT, .usual_level = 2},
    [VX_SHAPE_CARPET] = {"carpet", .body = PARTS(TOP(0, 0, 0, 16, 1, 16))},
    [VX_SHAPE_LIQUID] = {"liquid", .body = PARTS(WHOLE), .rule = VX_RULE_HEIGHT, .usual_level = 14},
    [VX_SHAPE_POST] = {"post", .body = PARTS(WHOLE), .rule = VX_RULE_WIDTH, .usual_level = 4},

    [VX_SHAPE_FENCE] = {"fence", .body = PARTS(BOX(6, 0, 6, 10, 16, 10)),
        .rule = VX_RULE_ARMS, .other = PARTS(BOX(7, 6, 0, 9, 9, 6), BOX(7, 12, 0, 9, 15, 6))},
    [VX_SHAPE_GATE] = {"gate",
        .body = PARTS(GATE_POSTS, BOX(2, 6, 7, 14, 9, 9), BOX(2, 12, 7, 14, 15, 9),
                      BOX(6, 9, 7, 10, 12, 9)),
        .rule = VX_RULE_OPENS, .other = PARTS(GATE_POSTS, GATE_LEAF(0), GATE_LEAF(14))},
    [VX_SHAPE_WALL] = {"wall", .body = PARTS(BOX(4, 0, 4, 12, 16, 12)),
        .rule = VX_RULE_WALL, .other = PARTS(BOX(5, 0, 0, 11, 16, 4))},
    [VX_SHAPE_PANE] = {"pane", .body = PARTS(BOX(7, 0, 7, 9, 16, 9)), .rule = VX_RULE_PANE},
    [VX_SHAPE_BARS] = {"bars", .body = PARTS(BOX(7, 0, 7, 9, 16, 9)),
        .rule = VX_RULE_ARMS, .other = PARTS(BOX(7, 0, 2, 9, 15, 4), BOX(7, 15, 0, 9, 16, 7))},
    [VX_SHAPE_DOOR] = {"door", .body = PARTS(BOX(0, 0, 13, 16, 16, 16)),
        .rule = VX_RULE_OPENS, .other = PARTS(BOX(0, 0, 0, 3, 16, 16))},
    [VX_SHAPE_TRAPDOOR] = {"trapdoor", .body = PARTS(BOX(0, 0, 0, 16, 3, 16)),
        .rule = VX_RULE_OPENS, .other = PARTS(BOX(0, 0, 13, 16, 16, 16))},
    [VX_SHAPE_LADDER] = {"ladder",
        .body = PARTS(BOX(2, 0, 14, 4, 16, 16), BOX(12, 0, 14, 14, 16, 16),
                      RUNG(1), RUNG(5), RUNG(9), RUNG(13))},
    [VX_SHAPE_VINE] = {"vine", .body = (const vx_shape_part[]){BOX(0, 0, 0, 0, 0, 0)},
        .rule = VX_RULE_CLINGS,
        .other = PARTS(BOX(1, 3, 0, 4, 16, 1), BOX(6, 0, 0, 9, 16, 1), BOX(11, 0, 0, 14, 12, 1))},

    [VX_SHAPE_RAIL] = {"rail",
        .body = PARTS(RAILS(1, 2, 0, 16), SLEEPER(0, 1), SLEEPER(0, 5), SLEEPER(0, 9),
                      SLEEPER(0, 13)),
        .rule = VX_RULE_TRACK},
    [VX_SHAPE_RAIL_CURVE] = {"rail_curve", /* from north to east */
        .body = PARTS(TOP(3, 1, 0, 5, 2, 7), TOP(5, 1, 7, 7, 2, 9), TOP(7, 1, 9, 9, 2, 11),
                      TOP(9, 1, 11, 16, 2, 13), TOP(11, 1, 0, 13, 2, 3), TOP(13, 1, 3, 16, 2, 5),
                      SIDE(1, 0, 1, 13, 1, 3), SIDE(13, 0, 3, 15, 1, 15),
                      SIDE(5, 0, 6, 10, 1, 11))},
    [VX_SHAPE_RAIL_SLOPE] = {"rail_slope",
        .body = PARTS(RAIL_STEP(0), RAIL_STEP(4), RAIL_STEP(8), RAIL_STEP(12))},
    [VX_SHAPE_WIRE] = {"wire", .body = PARTS(BOX(6, 0, 6, 10, 1, 10)),
        .rule = VX_RULE_ARMS, .other = PARTS(BOX(7, 0, 0, 9, 1, 6))},

    /* Meadows hold thousands of these, so each has as few boxes as will still read. */
    [VX_SHAPE_TUFT] = {"tuft",
        .body = PARTS(BOX(3, 0, 4, 5, 12, 5), BOX(11, 0, 3, 12, 9, 5), BOX(7, 0, 8, 9, 16, 9),
                      BOX(4, 0, 11, 5, 8, 13), BOX(11, 0, 12, 13, 12, 13)),
        .rule = VX_RULE_HEIGHT, .usual_level = 9},
    [VX_SHAPE_FLOWER] = {"flower",
        .body = PARTS(SIDE(7, 0, 7, 8, 7, 8), SIDE(8, 2, 7, 11, 3, 9), TOP(5, 7, 5, 10, 9, 10),
                      BOTTOM(6, 9, 6, 9, 10, 9))},
    [VX_SHAPE_SAPLING] = {"sapling",
        .body = PARTS(BOTTOM(7, 0, 7, 9, 5, 9), SIDE(4, 5, 4, 12, 9, 12),
                      TOP(6, 9, 6, 10, 13, 10))},
    [VX_SHAPE_BUSH] = {"bush",
        .body = PARTS(BOX(4, 0, 4, 12, 16, 12), BOX(1, 0, 6, 4, 9, 12), BOX(12, 0, 3, 15, 11, 10),
                      BOX(5, 0, 1, 10, 7, 4), BOX(7, 0, 12, 12, 10, 15)),
        .rule = VX_RULE_HEIGHT, .usual_level = 11},
    [VX_SHAPE_CROP] = {"crop",
        .body = PARTS(BOX(2, 0, 1, 5, 16, 7), BOX(2, 0, 9, 5, 13, 15), BOX(7, 0, 3, 9, 14, 13),
                      BOX(11, 0, 1, 14, 13, 7), BOX(11, 0, 9, 14, 15, 15)),
        .rule = VX_RULE_HEIGHT, .usual_level = 14},
    [VX_SHAPE_REEDS] = {"reeds",
        .body = PARTS(BOX(3, 0, 4, 5, 16, 6), BOX(11, 0, 3, 13, 16, 5), BOX(5, 0, 11, 7, 16, 13),
                      BOX(10, 0, 9, 12, 16, 11)),
        .rule = VX_RULE_HEIGHT, .usual_level = 16},
    [VX_SHAPE_MUSHROOM] = {"mushroom",
        .body = PARTS(BOTTOM(7, 0, 7, 9, 3, 9), TOP(5, 3, 5, 11, 5, 11), TOP(6, 5, 6, 10, 6, 10))},
    [VX_SHAPE_SPIKE] = {"spike",
        .body = PARTS(BOX(5, 0, 5, 11, 5, 11), BOX(6, 5, 6, 10, 10, 10), BOX(7, 10, 7, 9, 14, 9))},
    [VX_SHAPE_FIRE] = {"fire",
        .body = PARTS(SIDE(2, 0, 2, 14, 3, 14), SIDE(3, 3, 3, 6, 10, 6), SIDE(10, 3, 3, 13, 7, 7),
                      TOP(6, 3, 6, 10, 14, 10), SIDE(3, 3, 10, 7, 6, 13),
                      SIDE(10, 3, 10, 13, 11, 13))},
    [VX_SHAPE_WEB] = {"web",
        .body = PARTS(BOX(5, 5, 5, 11, 11, 11), BOX(7, 0, 7, 8, 5, 8), BOX(8, 11, 8, 9, 16, 9),
                      BOX(0, 7, 8, 5, 8, 9), BOX(11, 8, 7, 16, 9, 8), BOX(8, 7, 0, 9, 8, 5),
                      BOX(7, 8, 11, 8, 9, 16))},

    [VX_SHAPE_TORCH] = {"torch", .body = PARTS(SIDE(7, 0, 7, 9, 8, 9), TOP(7, 8, 7, 9, 11, 9))},
    [VX_SHAPE_WALL_TORCH] = {"wall_torch",
        .body = PARTS(SIDE(7, 3, 14, 9, 7, 16), SIDE(7, 6, 12, 9, 11, 14),
                      TOP(7, 11, 12, 9, 14, 14))},
    [VX_SHAPE_LANTERN] = {"lantern",
        .body = PARTS(BOTTOM(6, 0, 6, 10, 2, 10), SIDE(5, 2, 5, 11, 9, 11),
                      BOTTOM(6, 9, 6, 10, 11, 10))},
    [VX_SHAPE_CANDLE] = {"candle", .body = PARTS(BOX(7, 0, 7, 9, 6, 9), BOTTOM(7, 6, 7, 8, 8, 8))},
    [VX_SHAPE_CAMPFIRE] = {"campfire",
        .body = PARTS(SIDE(1, 0, 0, 5, 4, 16), SIDE(11, 0, 0, 15, 4, 16), SIDE(0, 4, 1, 16, 7, 5),
                      SIDE(0, 4, 11, 16, 7, 15), BOTTOM(5, 0, 5, 11, 9, 11),
                      BOTTOM(7, 9, 6, 10, 13, 9))},

    [VX_SHAPE_BUTTON] = {"button", .body = PARTS(BOX(5, 0, 6, 11, 2, 10))},
    [VX_SHAPE_PLATE] = {"plate",
        .body = PARTS(BOX(1, 0, 1, 15, 16, 15)), .rule = VX_RULE_HEIGHT, .usual_level = 1},
    [VX_SHAPE_KNOB] = {"knob",
        .body = PARTS(BOX(4, 0, 4, 12, 16, 12)), .rule = VX_RULE_HEIGHT, .usual_level = 8},
    [VX_SHAPE_POT] = {"pot",
        .body = PARTS(TOP(5, 0, 5, 11, 6, 11), SIDE(7, 6, 7, 9, 10, 9),
                      BOTTOM(5, 10, 5, 11, 13, 11))},
    [VX_SHAPE_SIGN] = {"sign", .body = PARTS(BOX(7, 0, 7, 9, 8, 9), BOX(0, 8, 7, 16, 16, 9))},
    [VX_SHAPE_WALL_SIGN] = {"wall_sign", .body = PARTS(BOX(0, 4, 14, 16, 12, 16))},
    [VX_SHAPE_HANGING_SIGN] = {"hanging_sign",
        .body = PARTS(BOX(1, 0, 7, 15, 10, 9), BOX(3, 10, 7, 4, 16, 9), BOX(12, 10, 7, 13, 16, 9))},
    [VX_SHAPE_BANNER] = {"banner",
        .body = PARTS(BOTTOM(7, 0, 8, 9, 15, 9), BOTTOM(2, 15, 7, 14, 16, 9),
                      BOX(3, 2, 7, 13, 15, 8))},
    [VX_SHAPE_WALL_BANNER] = {"wall_banner",
        .body = PARTS(BOTTOM(1, 15, 14, 15, 16, 16), BOX(2, 0, 14, 14, 15, 15))},
    [VX_SHAPE_BED] = {"bed", /* the half with the pillow */
        .body = PARTS(LEG(0, 0, 3), LEG(14, 0, 3), SIDE(0, 3, 0, 16, 5, 16),
                      BOTTOM(0, 5, 0, 16, 9, 7),
                      TOP(0, 5, 7, 16, 9, 16))},
    [VX_SHAPE_CHEST] = {"chest",
        .body = PARTS(BOX(1, 0, 1, 15, 14, 15), BOTTOM(7, 7, 0, 9, 11, 1))},
    [VX_SHAPE_BASIN] = {"basin",
        .body = PARTS(BOX(0, 0, 0, 16, 16, 2), BOX(0, 0, 14, 16, 16, 16), BOX(0, 0, 2, 2, 16, 14),
                      BOX(14, 0, 2, 16, 16, 14), BOTTOM(2, 0, 2, 14, 11, 14))},
    [VX_SHAPE_HOPPER] = {"hopper",
        .body = PARTS(BOX(6, 0, 6, 10, 4, 10), BOX(4, 4, 4, 12, 10, 12),
                      BOX(0, 10, 0, 16, 16, 16))},
    [VX_SHAPE_ANVIL] = {"anvil",
        .body = PARTS(BOX(2, 0, 2, 14, 4, 14), BOX(6, 4, 4, 10, 10, 12),
                      BOX(3, 10, 0, 13, 16, 16))},
    [VX_SHAPE_STAND] = {"stand",
        .body = PARTS(BOX(2, 0, 2, 14, 2, 14), BOX(6, 2, 6, 10, 11, 10),
                      BOX(1, 11, 2, 15, 14, 14))},
    [VX_SHAPE_SCAFFOLD] = {"scaffold",
        .body = PARTS(LEG(0, 0, 14), LEG(14, 0, 14), LEG(0, 14, 14), LEG(14, 14, 14),
                      BOX(0, 14, 0, 16, 16, 16))},
};
/* clang-format on */

const vx_shape_model *vx_shape_model_of(vx_shape_kind kind)
{
    return &models[kind];
}
