/* The forms of voxels that are not cubes. Every one is a few boxes on a grid of sixteenths, so
 * that it is drawn, shadowed and picked exactly as cubes are. Plain values. */
#ifndef VX_WORLD_SHAPE_H
#define VX_WORLD_SHAPE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum vx_face {
    VX_FACE_EAST,  /* +x */
    VX_FACE_WEST,  /* -x */
    VX_FACE_UP,    /* +y */
    VX_FACE_DOWN,  /* -y */
    VX_FACE_SOUTH, /* +z */
    VX_FACE_NORTH, /* -z */
    VX_FACES
} vx_face;

/* North, east, south, west, and round again. */
vx_face vx_face_after_turns(unsigned turns);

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

/* The parts of a variant. */
enum {
    VX_SHAPE_LEVEL = 0x1f,   /* 1 to 16 sixteenths, mostly of height; 0 is the kind's usual size */
    VX_SHAPE_OPEN = 0x20,    /* a door, a gate or a trapdoor */
    VX_SHAPE_HANGING = 0x40, /* upside down: the upper slab, a lantern under a ceiling */
    VX_SHAPE_TIPPED = 0x80,  /* its base is on the wall behind it; never with HANGING */
};

/* In `joins`: the set is complete, even if empty, so the neighbours do not matter. Without it,
 * stairs also find their corners, and a door that joins downward stands as the one below does. */
enum { VX_JOINS_STATED = 1 << VX_FACES };

/* In the `joins` of a door that joins downward: the hinge of both halves is on the right. Old Java
 * files and Bedrock files record the hinge only in the upper half, and the rest in the lower. */
enum { VX_JOINS_RIGHT_HINGE = 1 << VX_FACE_UP };

/* Zeroed, it is a cube. Stairs rise toward where they face; a door, a ladder and whatever else
 * is flat or hangs on a wall has its back to the other side. */
typedef struct vx_shape {
    uint8_t kind;    /* vx_shape_kind */
    uint8_t turns;   /* it faces 0 north, 1 east, 2 south, 3 west: a camera's yaw / 90 */
    uint8_t variant; /* a level and VX_SHAPE_ flags */
    uint8_t joins;   /* 1 << vx_face, where the file says what the shape joins */
} vx_shape;

/* What users call a kind, and what it heeds. Every kind can be turned, hung and tipped. */
const char *vx_shape_name(vx_shape_kind kind);
bool vx_shape_has_level(vx_shape_kind kind);
bool vx_shape_opens(vx_shape_kind kind);

/* For numbers that come from a file. The functions below take valid shapes only. */
bool vx_shape_is_valid(vx_shape shape);

/* Clockwise from above, as yaw turns: one turn takes north to east. Any number of turns. */
vx_shape vx_shape_turned(vx_shape shape, int turns);

/* Which of a material's three surfaces a part shows. */
typedef enum vx_side { VX_SIDE_TOP, VX_SIDE_SIDE, VX_SIDE_BOTTOM, VX_SIDES } vx_side;

typedef struct vx_shape_part {
    uint8_t low[3], high[3]; /* sixteenths, 0 <= low < high <= 16 */
    uint8_t side;            /* a vx_side for all its faces, or VX_SIDES: each face its own */
} vx_shape_part;

enum { VX_MAX_SHAPE_PARTS = 12 };

/* What lies beside a voxel. The sets hold 1 << vx_face. */
typedef struct vx_shape_neighbours {
    uint8_t solid;             /* a cube that is drawn, translucent or not */
    uint8_t akin;              /* a shape of the same kind */
    vx_shape beside[VX_FACES]; /* zeroed for cubes and air */
} vx_shape_neighbours;

/* Fills `parts` and returns how many. They may touch, but they do not overlap. */
size_t vx_shape_parts(vx_shape shape, vx_shape_neighbours neighbours,
                      vx_shape_part parts[VX_MAX_SHAPE_PARTS]);

/* A liquid has no face toward another as opaque as itself, whatever their levels, names and
 * tints: kelp is sea water by another name. */
bool vx_shape_is_liquid(vx_shape shape);

#endif
