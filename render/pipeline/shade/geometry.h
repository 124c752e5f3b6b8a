/* The normals and the hits of a tile's nearest surfaces. */
#ifndef VX_PIPELINE_SHADE_GEOMETRY_H
#define VX_PIPELINE_SHADE_GEOMETRY_H

#include "render/pipeline/raster/planes.h"
#include "render/pipeline/shade/shader.h"

/* The buffers start at the rectangle's top left, with rows `stride` pixels apart. `front` is the
 * first translucent layer, or NULL. */
void vx_write_geometry(const vx_shader *shader, const vx_layer *front, vx_rect pixels,
                       const vx_planes *planes);

#endif
