/* A facet is one triangle of an actor, set up for interpolating texture coordinates and normals at
 * a point. All of it is in world space, so the interpolation is correct in perspective. It borrows
 * its model. */
#ifndef VX_PIPELINE_PREPARE_FACET_H
#define VX_PIPELINE_PREPARE_FACET_H

#include "render/pipeline/prepare/model.h"

typedef struct vx_facet {
    const vx_model *model;
    const uint32_t *indices;
    vx_vec3 corner, normal; /* the first vertex, and the unit normal */
    /* dotted with a point's offset, they give the other two vertices' weights */
    vx_vec3 to_weights[2];
    double uv[2];     /* at the corner */
    vx_vec3 to_uv[2]; /* the gradients of u and v */
    double least_uv[2], most_uv[2];
    double texture_size; /* the world units that the texture spans */
    vx_side side;
} vx_facet;

vx_facet vx_facet_of(const vx_model *model, uint32_t triangle);

/* Returns whether the facet's texture has a hole at that point. */
bool vx_facet_has_hole_at(const vx_facet *facet, vx_vec3 point, uint32_t drift);

/* Returns the normal at a point, interpolated from the vertices' normals if the mesh has any. */
vx_vec3 vx_facet_normal_at(const vx_facet *facet, vx_vec3 point);

#endif
