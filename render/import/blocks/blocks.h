/* How the blocks of Minecraft and the nodes of Luanti look: names and states in, materials out.
 * The tables are constant, so any thread may call these. */
#ifndef VX_IMPORT_BLOCKS_BLOCKS_H
#define VX_IMPORT_BLOCKS_BLOCKS_H

#include "render/world/material.h"

typedef enum vx_game { VX_GAME_JAVA, VX_GAME_BEDROCK, VX_GAME_LUANTI } vx_game;

/* Biomes that tint alike share a number. 0 is the temperate default. */
typedef uint8_t vx_biome;

/* The texts are borrowed. */
typedef struct vx_block {
    vx_game game;
    const char *name;  /* as the file has it, with its namespace and without its state */
    const char *state; /* "key=value,key=value", or ""; Bedrock's numbers in decimal */
    uint8_t param2;    /* Luanti's */
    vx_biome biome;
    bool
        old_names; /* The file uses the names of Java Edition 1.12, where "snow" is a full block. */
} vx_block;

typedef struct vx_block_look {
    vx_material material; /* borrows the block's name */
    bool air;             /* any kind of air: leave the voxel empty; the rest means nothing */
    bool known;           /* else it is a guess from the name */
    bool tinted;          /* another biome would change it */
    uint8_t param2_mask;  /* the bits of param2 that could change it */
} vx_block_look;

vx_block_look vx_block_look_up(const vx_block *block);

/* The name and state of a block from before Minecraft 1.13. False if the game had no such id. */
bool vx_block_from_legacy(unsigned id, unsigned data, const char **name, const char **state);

/* Returns the data value to look a numeric block up with. The upper half of a tall plant does not
 * record which plant it is, so it takes that from the block below. */
unsigned vx_legacy_data_above(unsigned id, unsigned data, unsigned id_below, unsigned data_below);

vx_biome vx_biome_from_name(const char *name);
vx_biome vx_biome_from_legacy(int id);

#endif
