/* Macros that keep each row of the tables in terms_*.c short. For the files of tables alone. */
#ifndef VX_IMPORT_BLOCKS_ROWS_H
#define VX_IMPORT_BLOCKS_ROWS_H

#include "render/base/status.h"
#include "render/import/blocks/terms.h"

/* Sets one side's paint: a pattern, a colour, and optionally an accent colour and a tint. */
#define PAINT(side, name, ...) .paints[side] = {.pattern = VX_PATTERN_##name, __VA_ARGS__}
#define TOP(...) PAINT(VX_SIDE_TOP, __VA_ARGS__)
#define SIDE(...) PAINT(VX_SIDE_SIDE, __VA_ARGS__)
#define BASE(...) PAINT(VX_SIDE_BOTTOM, __VA_ARGS__)
#define BY(source) .tint = VX_TINT_##source

#define SHAPE(kind) .shape = VX_SHAPE_##kind
#define SIZED(kind, level) SHAPE(kind), .variant = (level)
#define MEANS(others) .means = (others)
#define DYE(cloth, clay) TOP(PLAIN, cloth), SIDE(PLAIN, clay)

/* Paints soil with something growing or lying on it. */
#define COVERED(soil, pattern, cover) TOP(pattern, cover), SIDE(TURF, soil, cover), BASE(SOIL, soil)
#define TREE(planks, bark, ...) TOP(PLANKS, planks), SIDE(BARK, bark), BASE(LEAVES, __VA_ARGS__)
#define FLOWER(petals, heart) \
    TOP(SMOOTH, petals), SIDE(SMOOTH, 0x4c8a34), BASE(SMOOTH, heart), SHAPE(FLOWER)

#define TABLE(role, terms)                     \
    {                                          \
        VX_ROLE_##role, terms, VX_COUNT(terms) \
    }
#define NO_MORE_TABLES \
    {                  \
        .count = 0     \
    }

#endif
