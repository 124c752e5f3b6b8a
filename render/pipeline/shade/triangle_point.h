/* What shading needs to know of one point on an actor's triangle. */
#ifndef VX_PIPELINE_SHADE_TRIANGLE_POINT_H
#define VX_PIPELINE_SHADE_TRIANGLE_POINT_H

#include "render/pipeline/model.h"

typedef struct vx_triangle_point {
    vx_vec3 flat_normal, normal; /* unit, in the world; the second follows the vertices' own */
    double u, v;
    double texture_size; /* world units that the texture spans */
    vx_side side;
} vx_triangle_point;

/* `point` is in the world. Its weights are taken there, so they are right in perspective. */
vx_triangle_point vx_triangle_point_at(const vx_model *model, uint32_t triangle, vx_vec3 point);

#endif
