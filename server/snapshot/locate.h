/* Finds the voxel that a baseline's pixel showed, from its rounded depth alone. */
#ifndef VX_SNAPSHOT_LOCATE_H
#define VX_SNAPSHOT_LOCATE_H

#include <stddef.h>

#include "render/scene/view.h"

/* Borrows its depths, which have the view's size. */
typedef struct vx_depth_map {
    vx_view view;
    const float *depths;
    double scale; /* they were rounded to whole numbers of 1 / scale */
} vx_depth_map;

/* The best first. */
typedef enum vx_certainty {
    VX_ON_A_FACE,  /* on a plane of the grid, as its neighbours are, and clear of any edge */
    VX_IN_A_CELL,  /* on no plane: a block that is no cube, or an actor */
    VX_ON_A_PLANE, /* on one plane, but with no neighbours to confirm it */
    VX_AT_AN_EDGE,
    VX_CERTAINTIES
} vx_certainty;

typedef struct vx_location {
    vx_certainty certainty;
    int32_t voxel[3];
    int32_t low[3], high[3]; /* the box of all the voxels that it may be */
} vx_location;

/* Of a pixel that has a depth; `pixel` is y * width + x. */
vx_location vx_locate(const vx_depth_map *map, size_t pixel);

/* The point of the world that a pixel shows at that depth. */
vx_vec3 vx_pixel_point(const vx_view *view, size_t pixel, double depth);

#endif
