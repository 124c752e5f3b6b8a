/* Things placed freely among the voxels. An actor borrows all that it points to. */
#ifndef VX_SCENE_ACTOR_H
#define VX_SCENE_ACTOR_H

#include "render/math3d/bounds.h"
#include "render/math3d/matrix.h"
#include "render/world/world.h"

typedef struct vx_triangle_mesh {
    size_t vertex_count, triangle_count;
    const double *vertices;    /* three a vertex */
    const float *normals;      /* three a vertex; NULL for flat triangles */
    const float *uvs;          /* two a vertex, (0, 0) at a texture's top left; may be NULL */
    const uint32_t *triangles; /* three checked indices each, counter-clockwise from outside */
} vx_triangle_mesh;

typedef struct vx_actor {
    const vx_world *world; /* a voxel model; with NULL, `mesh` in `material` */
    vx_triangle_mesh mesh;
    vx_material material;
    vx_material_id material_id;    /* its number in the scene's world, if it has one; else 0 */
    vx_mat4 placement;             /* affine and invertible */
    double bob_height, bob_period; /* world units and ticks; a height of 0 stands still */
} vx_actor;

/* 0.8 on each side, with the origin at the middle of its base. */
vx_triangle_mesh vx_actor_box(void);

/* The placement with its bobbing. */
vx_mat4 vx_actor_placement(const vx_actor *actor, int64_t ticks);

/* Of all that is visible of an actor, or of a world and its actors, with room for bobbing. */
vx_bounds vx_actor_bounds(const vx_actor *actor);
vx_bounds vx_scene_bounds(const vx_world *world, const vx_actor *actors, size_t actor_count);

#endif
