/* The first step of meshing a chunk: it culls the faces of cubes that a neighbour covers. It works
 * on bit masks, 128 cells at a time. */
#ifndef VX_PIPELINE_MESH_FACE_CULLING_H
#define VX_PIPELINE_MESH_FACE_CULLING_H

#include "render/pipeline/mesh/neighbourhood.h"

/* Finds, for each direction, the cells of these classes whose neighbour is not of one of them.
 * Returns a hash of how the neighbouring chunks affected the result. */
uint64_t vx_find_exposed(const vx_neighbourhood *neighbourhood, unsigned classes,
                         vx_cell_set exposed[VX_FACES]);

#endif
