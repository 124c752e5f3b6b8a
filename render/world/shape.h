/* The shapes of voxels that are not cubes, such as slabs, stairs and fences. Each is a few boxes on
 * a grid of sixteenths, so it is drawn, shadowed and picked exactly as cubes are. Some shapes adapt
 * to their neighbours. */
#ifndef VX_WORLD_SHAPE_H
#define VX_WORLD_SHAPE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "render/world/shape_kind.h"

typedef enum vx_face {
    VX_FACE_EAST,  /* +x */
    VX_FACE_WEST,  /* -x */
    VX_FACE_UP,    /* +y */
    VX_FACE_DOWN,  /* -y */
    VX_FACE_SOUTH, /* +z */
    VX_FACE_NORTH, /* -z */
    VX_FACES
} vx_face;

/* Returns north, east, south or west for 0 to 3 turns, and so on. */
vx_face vx_face_after_turns(unsigned turns);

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

/* These return a kind's name in a request, and whether it has a level and can be open. Every kind
 * can be turned, hung and tipped. */
const char *vx_shape_name(vx_shape_kind kind);
bool vx_shape_has_level(vx_shape_kind kind);
bool vx_shape_opens(vx_shape_kind kind);

/* Checks a shape that comes from a file. The functions below accept only valid shapes. */
bool vx_shape_is_valid(vx_shape shape);

/* Turns a shape clockwise as seen from above, so that one turn takes north to east. `turns` may be
 * any number. */
vx_shape vx_shape_turned(vx_shape shape, int turns);

/* What lies beside a voxel. Each set has the bit 1 << vx_face for a side. */
typedef struct vx_shape_neighbours {
    uint8_t solid;             /* a cube that is drawn, translucent or not */
    uint8_t same_kind;         /* a shape of the same kind */
    vx_shape beside[VX_FACES]; /* zeroed for cubes and air */
} vx_shape_neighbours;

/* A shape that adapts to its neighbours has up to 16 cases, and any other has one. These return how
 * many it has, which applies among those neighbours, and the shape as it is in that case. */
unsigned vx_shape_cases(vx_shape shape);
unsigned vx_shape_case(vx_shape shape, const vx_shape_neighbours *neighbours);
vx_shape vx_shape_in_case(vx_shape shape, unsigned which);

/* The cases of stairs, and the bits of a door's above its two of `turns`. Any other shape's case
 * has a bit for each side that it joins: north, east, south and west, from the lowest. */
enum { VX_STRAIGHT, VX_OUTER_LEFT, VX_OUTER_RIGHT, VX_INNER_LEFT, VX_INNER_RIGHT, VX_STAIRS_CASES };
enum { VX_DOOR_OPEN = 4, VX_DOOR_HINGED_RIGHT = 8 };

/* Fills `parts` with the boxes of a shape as it stands alone, and returns how many there are. They
 * may touch, but they do not overlap. */
size_t vx_shape_parts(vx_shape shape, vx_shape_part parts[VX_MAX_SHAPE_PARTS]);

/* Two liquids of the same opacity have no face between them, whatever their levels, names and
 * tints. */
bool vx_shape_is_liquid(vx_shape shape);

#endif
