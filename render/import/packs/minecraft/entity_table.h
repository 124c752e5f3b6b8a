/* The table of the blocks that the game draws by code, with a texture that is laid out as a mob's
 * skin is. For this folder alone. */
#ifndef VX_IMPORT_PACKS_MINECRAFT_ENTITY_TABLE_H
#define VX_IMPORT_PACKS_MINECRAFT_ENTITY_TABLE_H

#include "render/model/states/mounting.h"

/* A box whose six faces lie unfolded in the texture, from (u, v) on. Lengths are in its texels. */
typedef struct vx_entity_box {
    const char *when; /* for vx_state_holds */
    float u, v, low[3], size[3];
    float grown; /* on every side, as a hat is */
    bool dyed;   /* it shows a banner's patterns */
} vx_entity_box;

/* How a box's own coordinates become those of a block that faces north. */
typedef enum vx_entity_pose {
    VX_UPRIGHT,     /* turned to face the other way */
    VX_UPSIDE_DOWN, /* as mobs are modelled: y runs down */
    VX_LYING        /* as a bed is modelled: z runs down, and y to the south */
} vx_entity_pose;

typedef struct vx_entity_row {
    const char *names; /* for vx_name_matches */
    /* The ids to try, in which "*" stands for what the first "*" of `names` matched. */
    const char *textures[2];
    float texture_width; /* in the boxes' texels */
    vx_mounting mounting;
    vx_entity_pose pose;
    float scale, origin[3];     /* in sixteenths */
    const vx_entity_box *boxes; /* they end with one that is zeroed */
    const char *when;           /* may be NULL */
} vx_entity_row;

/* The first row that matches a block counts. The last is zeroed. */
extern const vx_entity_row vx_entity_rows[];

#endif
