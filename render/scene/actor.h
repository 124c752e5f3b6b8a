/* Actors are objects that are placed freely among the voxels: either a voxel model or a triangle
 * mesh, under any affine matrix. An actor borrows all that it points to. */
#ifndef VX_SCENE_ACTOR_H
#define VX_SCENE_ACTOR_H

#include "render/math3d/bounds.h"
#include "render/math3d/matrix.h"
#include "render/world/world.h"

typedef struct vx_triangle_mesh {
    size_t vertex_count, triangle_count;
    const double *vertices;    /* three for each vertex */
    const float *normals;      /* three for each vertex; NULL for flat shading */
    const float *uvs;          /* two for each vertex, with (0, 0) at the top left; may be NULL */
    const uint32_t *triangles; /* three valid indices each, counter-clockwise from outside */
} vx_triangle_mesh;

typedef struct vx_actor {
    const vx_world *world; /* a voxel model, or NULL to draw `mesh` in `material` */
    vx_triangle_mesh mesh;
    vx_material material;
    vx_material_id material_id;    /* the material's number in the scene's world, or else 0 */
    vx_mat4 placement;             /* affine and invertible */
    double bob_height, bob_period; /* in world units and ticks; a height of 0 is no bobbing */
} vx_actor;

/* Returns the default mesh: a cube of side 0.8, with the origin in the middle of its base. */
vx_triangle_mesh vx_actor_box(void);

/* Returns the actor's matrix at that time, which includes its bobbing. */
vx_mat4 vx_actor_placement(const vx_actor *actor, int64_t ticks);

/* These return the bounds of what is visible of one actor, and of a world with its actors. Both
 * leave room for bobbing. */
vx_bounds vx_actor_bounds(const vx_actor *actor);
vx_bounds vx_scene_bounds(const vx_world *world, const vx_actor *actors, size_t actor_count);

#endif
