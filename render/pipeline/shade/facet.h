/* What shading needs to know of one of an actor's triangles. A plain value that borrows its model.
 * All is in the world, so what is interpolated across it is right in perspective. */
#ifndef VX_PIPELINE_SHADE_FACET_H
#define VX_PIPELINE_SHADE_FACET_H

#include "render/pipeline/model.h"

typedef struct vx_facet {
    const vx_model *model;
    const uint32_t *indices;
    vx_vec3 corner, normal; /* the first; a unit vector */
    vx_vec3 to_weights[2];  /* from the corner to the weights of the other two, by dot product */
    double uv[2];           /* at the corner */
    vx_vec3 to_uv[2];       /* and what they grow by */
    double least_uv[2], most_uv[2];
    double texture_size; /* units that the texture spans */
    vx_side side;
} vx_facet;

vx_facet vx_facet_of(const vx_model *model, uint32_t triangle);

/* Returns whether the facet's texture has a hole at that point. */
bool vx_facet_has_hole_at(const vx_facet *facet, vx_vec3 point, uint32_t drift);

/* Follows the vertices' own normals, if there are any. */
vx_vec3 vx_facet_normal_at(const vx_facet *facet, vx_vec3 point);

#endif
