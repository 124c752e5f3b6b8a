/* Finds the faces of cubes from bit masks, 128 cells at a time. */
#ifndef VX_PIPELINE_MESH_EXPOSURE_H
#define VX_PIPELINE_MESH_EXPOSURE_H

#include "render/pipeline/mesh/substance.h"

/* By face, the cells of these sorts that have none such beside them. Returns a hash of what the
 * chunk's neighbours did to that. */
uint64_t vx_find_exposed(const vx_site *site, unsigned sorts, vx_cell_set exposed[VX_FACES]);

#endif
