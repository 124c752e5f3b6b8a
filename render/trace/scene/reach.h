/* Finds how far a ray may skip from each cell of a node or a brick (render/trace/scene/grid.h). */
#ifndef VX_TRACE_SCENE_REACH_H
#define VX_TRACE_SCENE_REACH_H

#include "render/trace/scene/grid.h"

/* Takes bytes that hold only a class, and adds the reaches to those of air and of water. */
void vx_add_reaches(uint8_t bytes[VX_CHUNK_CELLS]);

#endif
