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

/* Stored worlds hold these numbers: add to the end only. */
typedef enum vx_shape_kind { VX_SHAPE_CUBE } vx_shape_kind;

/* Zeroed, it is a cube. */
typedef struct vx_shape {
    uint8_t kind;    /* vx_shape_kind */
    uint8_t turns;   /* quarter turns about y */
    uint8_t variant; /* the kind says what it means: half, level, open */
    uint8_t joins;   /* 1 << vx_face, where the file says what the shape joins */
} vx_shape;

/* Which of a material's three surfaces a part shows. */
typedef enum vx_side { VX_SIDE_TOP, VX_SIDE_SIDE, VX_SIDE_BOTTOM, VX_SIDES } vx_side;

typedef struct vx_shape_part {
    uint8_t low[3], high[3]; /* sixteenths, 0 <= low < high <= 16 */
    uint8_t side;            /* a vx_side for all its faces, or VX_SIDES: each face its own */
} vx_shape_part;

enum { VX_MAX_SHAPE_PARTS = 12 };

/* What lies beside a voxel. Each member is a set of 1 << vx_face. */
typedef struct vx_shape_neighbours {
    uint8_t solid; /* a cube that is drawn, translucent or not */
    uint8_t akin;  /* a shape of the same kind */
} vx_shape_neighbours;

/* Fills `parts` and returns how many. They may touch, but they do not overlap. */
size_t vx_shape_parts(vx_shape shape, vx_shape_neighbours neighbours,
                      vx_shape_part parts[VX_MAX_SHAPE_PARTS]);

/* A liquid has no face toward more of itself, whatever the two levels are. */
bool vx_shape_is_liquid(vx_shape shape);

#endif
