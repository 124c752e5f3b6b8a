/* Writes a tile's normals and hits, which say for each pixel how its nearest surface faces and
 * which voxel or actor it belongs to. */
#ifndef VX_PIPELINE_SHADE_GEOMETRY_H
#define VX_PIPELINE_SHADE_GEOMETRY_H

#include "render/pipeline/raster/planes.h"
#include "render/pipeline/shade/shader.h"

/* The planes start at the rectangle's top left pixel. `front` is the first translucent layer, or
 * NULL. */
void vx_write_geometry(const vx_shader *shader, const vx_layer *front, vx_rect pixels,
                       const vx_planes *planes);

#endif
