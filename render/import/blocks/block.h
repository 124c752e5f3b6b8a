/* The description of one game block that a reader passes to look_up.h, and the look that it gets
 * back. The files of this folder share these types. */
#ifndef VX_IMPORT_BLOCKS_BLOCK_H
#define VX_IMPORT_BLOCKS_BLOCK_H

#include "render/import/blocks/biome.h"

/* One block as a file describes it. The strings are borrowed. */
typedef struct vx_block {
    const char *name;  /* The name with its namespace, as in "minecraft:oak_stairs". */
    const char *state; /* The properties as "key=value,key=value", or "". Numbers are in decimal. */
    vx_game game;
    uint8_t param2; /* The byte in which Luanti stores a node's rotation or level. */
    vx_biome biome;
    bool old_names; /* The file uses the names of Java Edition 1.12, where "snow" is a cube. */
    const vx_climate *climate; /* Unless it is NULL, this replaces that of `biome`. */
} vx_block;

typedef struct vx_block_look {
    vx_material material; /* The material borrows the block's name and state. */
    bool air;             /* The voxel stays empty, and the other members mean nothing. */
    bool known;           /* If this is false, the look is a guess from the name. */
    bool tinted;          /* The look depends on the biome. */
    uint8_t param2_mask;  /* A look, built in or from a pack, may depend on these bits of param2. */
} vx_block_look;

#endif
