/* Finds the rectangles that rays are aimed at to reach a world's lamps. They are the open faces of
 * the box around what glows in each cell, merged within a chunk where they adjoin. */
#ifndef VX_TRACE_SCENE_LAMP_FACES_H
#define VX_TRACE_SCENE_LAMP_FACES_H

#include "render/trace/scene/grid.h"
#include "render/trace/scene/hierarchy.h"

/* Appends them in the octree's order. A leaf's item is its material times VX_FACES, plus its face.
 */
vx_status vx_find_lamp_faces(vx_context *context, const vx_ray_grid *grid, vx_bounded_list *faces);

#endif
