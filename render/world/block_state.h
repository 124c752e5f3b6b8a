/* What a material remembers of the game's block that it was made for, so that any pack can find its
 * model later. The block's name is the material's. Like a material, it borrows its strings. */
#ifndef VX_WORLD_BLOCK_STATE_H
#define VX_WORLD_BLOCK_STATE_H

#include <stdbool.h>
#include <stdint.h>

#include "render/base/color.h"

/* Stored worlds hold the numbers of this file: add to the ends only. */
typedef enum vx_game { VX_GAME_JAVA, VX_GAME_BEDROCK, VX_GAME_LUANTI, VX_GAMES } vx_game;

typedef enum vx_biome_color {
    VX_BIOME_GRASS,
    VX_BIOME_FOLIAGE,
    VX_BIOME_WATER,
    VX_BIOME_COLORS
} vx_biome_color;

/* The parts of a block's look that a request has replaced, and that packs leave alone. */
enum {
    VX_OVERRIDES_PAINT = 1,
    VX_OVERRIDES_SHAPE = 2,
    VX_OVERRIDES_OPACITY = 4,
    VX_ALL_OVERRIDES = 7
};

/* It is zeroed in a material that is no block. */
typedef struct vx_block_state {
    const char *state; /* as in the file: "key=value,key=value", or "" */
    /* A name such as "minecraft:swamp", or "" for plains and where it tints nothing. It is "*" for
     * a biome that the world defines. Near a border it is several names with spaces between them,
     * whose tints are averaged. */
    const char *biome;
    vx_color biome_colors[VX_BIOME_COLORS]; /* its tints where no pack says otherwise */
    uint8_t game;                           /* vx_game */
    uint8_t param2;                         /* Luanti's rotation, level or colour */
    uint8_t turns;     /* quarter turns clockwise that edits have added to the state's own */
    uint8_t overrides; /* VX_OVERRIDES_ flags */
    bool old_names;    /* the name and state are those of Java Edition 1.12 */
    bool waterlogged;  /* the rest of the cell is water */
} vx_block_state;

/* The tints of plains, which a block without a biome has. */
enum { VX_PLAINS_GRASS = 0x91bd59, VX_PLAINS_FOLIAGE = 0x77ab2f, VX_PLAINS_WATER = 0x3f76e4 };

/* The built-in look of Minecraft's water in plains: its colour, and its transparency in percent. */
enum { VX_GAME_WATER = 0x3268be, VX_GAME_WATER_CLEARNESS = 20 };

/* Changes a colour that a block has in plains to the one that it has in its own biome. */
vx_color vx_biome_recolor(vx_color color, const vx_block_state *block, vx_biome_color which);

bool vx_same_block_state(const vx_block_state *a, const vx_block_state *b);

#endif
