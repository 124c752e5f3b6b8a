/* Finds how far a ray may skip from each cell of a node or a brick (render/trace/scene/grid.h). */
#ifndef VX_TRACE_SCENE_REACH_H
#define VX_TRACE_SCENE_REACH_H

#include "render/trace/scene/surfaces.h"
#include "render/world/chunk.h"

/* A byte has the box's reach for rays that go down, then for rays that go up, then the class. A
 * reach of n is n more cells in the ray's directions, and the last is all of the node. */
enum { VX_REACH_BITS = 3, VX_WHOLE_REACH = 7, VX_CLASS_SHIFT = 6 };

/* Takes bytes that hold only a class, and adds the reaches to those of air and of water. */
void vx_add_reaches(uint8_t bytes[VX_CHUNK_CELLS]);

#endif
