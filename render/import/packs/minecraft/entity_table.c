#include "render/import/packs/minecraft/entity_table.h"

#define BOXES(...) .boxes = ((const vx_entity_box[]){__VA_ARGS__, {0}})
#define IF(condition, left, top, x, y, z, ...)                   \
    {                                                            \
        condition, left, top, {x, y, z}, .size = { __VA_ARGS__ } \
    }
#define BOX(...) IF("", __VA_ARGS__)

/* clang-format off */
#define CHEST_BOXES(x, width, lock, lock_width) \
    BOXES(BOX(0, 19, x, 0, 1, width, 10, 14), BOX(0, 0, x, 9, 1, width, 5, 14), \
          BOX(0, 0, lock, 7, 15, lock_width, 4, 1))
#define CHEST_AS(names, texture) names, {"entity/chest/" texture}, 64, VX_FACES_NORTH, VX_UPRIGHT, 1, {16, 0, 16}
#define CHESTS(names, texture) \
    {CHEST_AS(names, texture "_left"), CHEST_BOXES(0, 15, 0, 1), "type=left"}, \
    {CHEST_AS(names, texture "_right"), CHEST_BOXES(1, 15, 15, 1), "type=right"}, \
    {CHEST_AS(names, texture), CHEST_BOXES(1, 14, 7, 2)}

#define SKULL BOX(0, 0, -4, -8, -4, 8, 8, 8)
#define HAT {"", 32, 0, {-4, -8, -4}, {8, 8, 8}, .grown = 0.25f}
#define HEADS(mob, word, texture, other, width, scale, lift, ...) \
    {mob "_wall_" word, {texture, other}, width, VX_FACES_NORTH, VX_UPSIDE_DOWN, scale, {8, 4 + (lift), 12}, BOXES(__VA_ARGS__)}, \
    {mob "_" word, {texture, other}, width, VX_ROTATED_HEAD, VX_UPSIDE_DOWN, scale, {8, lift, 8}, BOXES(__VA_ARGS__)}

#define THIRDS (2.0f / 3)
#define BANNER_TEXTURES {"entity/banner/banner_base", "entity/banner_base"}, 64
#define BAR BOX(0, 42, -10, -44, -1, 20, 2, 2)
#define FLAG {"", 0, 0, {-10, -44, -2}, {20, 40, 1}, .dyed = true}
#define BOARD BOX(0, 0, -12, -14, -1, 24, 12, 2)
#define HANGING_BOARD BOX(0, 12, -7, 0, -1, 14, 10, 2), BOX(14, 6, -6, -6, 0, 12, 6, 0)
#define SHULKER 64, VX_POINTS_UP, VX_UPSIDE_DOWN, 1, {8, 0, 8}, \
    BOXES(BOX(0, 28, -8, -8, -8, 16, 8, 16), BOX(0, 0, -8, -16, -8, 16, 12, 16))

const vx_entity_row vx_entity_rows[] = {
    CHESTS("chest", "normal"),
    CHESTS("trapped_chest", "trapped"),
    CHESTS("*exposed_copper_chest", "copper_exposed"),
    CHESTS("*weathered_copper_chest", "copper_weathered"),
    CHESTS("*oxidized_copper_chest", "copper_oxidized"),
    CHESTS("*copper_chest", "copper"),
    {CHEST_AS("ender_chest", "ender"), CHEST_BOXES(1, 14, 7, 2)},

    {"*_bed", {"entity/bed/*"}, 64, VX_FACES_NORTH, VX_LYING, 1, {0, 9, 0}, BOXES(
        IF("part=head", 0, 0, 0, 0, 0, 16, 16, 6), IF("part=head", 50, 6, 0, 0, 6, 3, 3, 3),
        IF("part=head", 50, 18, 13, 0, 6, 3, 3, 3), IF("part=foot", 0, 22, 0, 0, 0, 16, 16, 6),
        IF("part=foot", 50, 0, 0, 13, 6, 3, 3, 3), IF("part=foot", 50, 12, 13, 13, 6, 3, 3, 3))},
    {"shulker_box", {"entity/shulker/shulker"}, SHULKER},
    {"*_shulker_box", {"entity/shulker/shulker_*"}, SHULKER},

    {"*_wall_hanging_sign", {"entity/signs/hanging/*"}, 64, VX_FACES_NORTH, VX_UPSIDE_DOWN, 1, {8, 10, 8},
     BOXES(HANGING_BOARD, BOX(0, 0, -8, -6, -2, 16, 2, 4))},
    {"*_hanging_sign", {"entity/signs/hanging/*"}, 64, VX_ROTATED, VX_UPSIDE_DOWN, 1, {8, 10, 8}, BOXES(HANGING_BOARD)},
    {"*_wall_sign", {"entity/signs/*", "entity/sign"}, 64, VX_FACES_NORTH, VX_UPSIDE_DOWN, THIRDS, {8, 3, 15}, BOXES(BOARD)},
    {"*_sign", {"entity/signs/*", "entity/sign"}, 64, VX_ROTATED, VX_UPSIDE_DOWN, THIRDS, {8, 8, 8},
     BOXES(BOARD, BOX(0, 14, -1, -2, -1, 2, 14, 2))},
    {"*_wall_banner", BANNER_TEXTURES, VX_FACES_NORTH, VX_UPSIDE_DOWN, THIRDS, {8, -15.67f, 15}, BOXES(BAR, FLAG)},
    {"*_banner", BANNER_TEXTURES, VX_ROTATED, VX_UPSIDE_DOWN, THIRDS, {8, 0, 8},
     BOXES(BOX(44, 0, -1, -42, -1, 2, 42, 2), BAR, FLAG)},

    HEADS("skeleton", "skull", "entity/skeleton/skeleton", NULL, 64, 1, 0, SKULL),
    HEADS("wither_skeleton", "skull", "entity/skeleton/wither_skeleton", NULL, 64, 1, 0, SKULL),
    HEADS("creeper", "head", "entity/creeper/creeper", NULL, 64, 1, 0, SKULL),
    HEADS("zombie", "head", "entity/zombie/zombie", NULL, 64, 1, 0, SKULL),
    HEADS("player", "head", "entity/player/wide/steve", "entity/steve", 64, 1, 0, SKULL, HAT),
    HEADS("piglin", "head", "entity/piglin/piglin", NULL, 64, 1, 0,
          BOX(0, 0, -5, -8, -4, 10, 8, 8), BOX(31, 1, -2, -4, -5, 4, 4, 1),
          BOX(51, 6, 5, -6, -2, 1, 5, 4), BOX(39, 6, -6, -6, -2, 1, 5, 4)),
    HEADS("dragon", "head", "entity/enderdragon/dragon", NULL, 256, 0.75f, 6,
          BOX(112, 30, -8, -8, -10, 16, 16, 16), BOX(176, 44, -6, -1, -24, 12, 5, 16),
          BOX(176, 65, -6, 4, -24, 12, 4, 16), BOX(0, 0, -5, -12, -4, 2, 4, 6), BOX(0, 0, 3, -12, -4, 2, 4, 6)),

    {"bell", {"entity/bell/bell_body"}, 32, VX_UNTURNED, VX_UPRIGHT, 1, {16, 0, 16},
     BOXES(BOX(0, 0, 5, 6, 5, 6, 7, 6), BOX(0, 13, 4, 4, 4, 8, 2, 8))},
    {"conduit", {"entity/conduit/base"}, 32, VX_UNTURNED, VX_UPRIGHT, 1, {16, 0, 16}, BOXES(BOX(0, 0, 5, 5, 5, 6, 6, 6))},
    {0},
};
/* clang-format on */
