/* Greedy meshing, which merges adjacent faces of cubes with the same material into larger quads. */
#ifndef VX_PIPELINE_MESH_GREEDY_H
#define VX_PIPELINE_MESH_GREEDY_H

#include "render/pipeline/mesh/neighbourhood.h"
#include "render/pipeline/mesh/quad.h"

/* Appends the quads to `list`. `exposed` holds the cells that show each face, and is destroyed. */
vx_status vx_mesh_cubes(vx_context *context, const vx_neighbourhood *neighbourhood,
                        bool translucent, vx_cell_set exposed[VX_FACES], vx_quad_list *list);

#endif
