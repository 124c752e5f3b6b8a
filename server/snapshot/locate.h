/* Finds the voxel that a pixel of a baseline showed, from the pixel's rounded depth. */
#ifndef VX_SNAPSHOT_LOCATE_H
#define VX_SNAPSHOT_LOCATE_H

#include <stddef.h>

#include "render/scene/view.h"

/* The depths are borrowed, and have the size of the view. */
typedef struct vx_depth_map {
    vx_view view;
    const float *depths;
    double scale; /* The depths were rounded to multiples of 1 / scale. */
} vx_depth_map;

/* How sure the answer is, from the most certain to the least. */
typedef enum vx_certainty {
    VX_ON_A_FACE,  /* On a plane of the grid, like its neighbours, and clear of any edge. */
    VX_IN_A_CELL,  /* On no plane, so it is an actor or a block that is not a cube. */
    VX_ON_A_PLANE, /* On one plane, but no neighbours confirm it. */
    VX_AT_AN_EDGE,
    VX_CERTAINTIES
} vx_certainty;

typedef struct vx_location {
    vx_certainty certainty;
    int32_t voxel[3];
    int32_t low[3], high[3]; /* The box of all the voxels that it could be. */
} vx_location;

/* `pixel` is y * width + x, and must have a depth. */
vx_location vx_locate(const vx_depth_map *map, size_t pixel);

/* Returns the point of the world that a pixel shows at the given depth. */
vx_vec3 vx_pixel_point(const vx_view *view, size_t pixel, double depth);

#endif
