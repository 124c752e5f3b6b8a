/* The kinds of shape that a voxel can have, and the boxes that shapes are made of. shape_models.h
 * lists the boxes of each kind, and shape.h fits them to a voxel. */
#ifndef VX_WORLD_SHAPE_KIND_H
#define VX_WORLD_SHAPE_KIND_H

#include <stdint.h>

/* Stored worlds hold these numbers: add to the end only. */
typedef enum vx_shape_kind {
    VX_SHAPE_CUBE,
    VX_SHAPE_SLAB,
    VX_SHAPE_STAIRS,
    VX_SHAPE_INNER_STAIRS,
    VX_SHAPE_OUTER_STAIRS,
    VX_SHAPE_LAYER,
    VX_SHAPE_CARPET,
    VX_SHAPE_LIQUID,
    VX_SHAPE_POST,
    VX_SHAPE_FENCE,
    VX_SHAPE_GATE,
    VX_SHAPE_WALL,
    VX_SHAPE_PANE,
    VX_SHAPE_BARS,
    VX_SHAPE_DOOR,
    VX_SHAPE_TRAPDOOR,
    VX_SHAPE_LADDER,
    VX_SHAPE_VINE,
    VX_SHAPE_RAIL,
    VX_SHAPE_RAIL_CURVE,
    VX_SHAPE_RAIL_SLOPE,
    VX_SHAPE_WIRE,
    VX_SHAPE_TUFT,
    VX_SHAPE_FLOWER,
    VX_SHAPE_SAPLING,
    VX_SHAPE_BUSH,
    VX_SHAPE_CROP,
    VX_SHAPE_REEDS,
    VX_SHAPE_MUSHROOM,
    VX_SHAPE_SPIKE,
    VX_SHAPE_FIRE,
    VX_SHAPE_WEB,
    VX_SHAPE_TORCH,
    VX_SHAPE_WALL_TORCH,
    VX_SHAPE_LANTERN,
    VX_SHAPE_CANDLE,
    VX_SHAPE_CAMPFIRE,
    VX_SHAPE_BUTTON,
    VX_SHAPE_PLATE,
    VX_SHAPE_KNOB,
    VX_SHAPE_POT,
    VX_SHAPE_SIGN,
    VX_SHAPE_WALL_SIGN,
    VX_SHAPE_HANGING_SIGN,
    VX_SHAPE_BANNER,
    VX_SHAPE_WALL_BANNER,
    VX_SHAPE_BED,
    VX_SHAPE_CHEST,
    VX_SHAPE_BASIN,
    VX_SHAPE_HOPPER,
    VX_SHAPE_ANVIL,
    VX_SHAPE_STAND,
    VX_SHAPE_SCAFFOLD,
    VX_SHAPE_KINDS
} vx_shape_kind;

/* Which of a material's three surfaces a part shows. */
typedef enum vx_side { VX_SIDE_TOP, VX_SIDE_SIDE, VX_SIDE_BOTTOM, VX_SIDES } vx_side;

typedef struct vx_shape_part {
    uint8_t low[3], high[3]; /* sixteenths, 0 <= low < high <= 16 */
    uint8_t side;            /* a vx_side for all its faces, or VX_SIDES: each face its own */
} vx_shape_part;

enum { VX_MAX_SHAPE_PARTS = 12 };

#endif
