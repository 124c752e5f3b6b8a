/* A frame as the tracer sees it: the grid of its world, its lamps, and its actors. It is made once,
 * and then any thread may read it. */
#ifndef VX_TRACE_SCENE_SCENE_H
#define VX_TRACE_SCENE_SCENE_H

#include "render/scene/frame_desc.h"
#include "render/trace/scene/lamps.h"

typedef struct vx_traced_actor {
    const vx_actor *actor;
    vx_mat4 placement, inverse;
    bool mirrored;
    vx_ray_grid *grid; /* NULL for a mesh */
    bool owns_grid;
    vx_traced_surface sides[VX_SIDES]; /* of a mesh */
    vx_vec3 *vertices;                 /* of a mesh, in the world */
    size_t first_item; /* The hierarchy's items from here on are its triangles, or its model. */
} vx_traced_actor;

/* It borrows the frame, and owns the rest. A zeroed one may be freed. */
typedef struct vx_traced_scene {
    const vx_frame *frame;
    vx_ray_grid grid;
    vx_lamp_trees lamps;
    vx_traced_actor *actors;
    vx_bounded_list actor_nodes;
    vx_traced_surface ground;
    /* How far east, west, north and south a path may go from where it is first scattered. Beyond
     * that it meets the sky. It is infinite unless the world is a part of a paged one. */
    double reach;
    vx_bounds bounds; /* of the world and the actors */
    vx_vec3 middle;   /* of those, which lie within `radius` of it */
    double radius;
    vx_vec3 pixel_steps[2]; /* to the right and down, as the `offset` of a vx_view */
    float linear[256];      /* the light of each sRGB level */
} vx_traced_scene;

/* The caller frees the scene, on failure too. */
vx_status vx_traced_scene_make(vx_context *context, const vx_frame *frame, double reach,
                               vx_traced_scene *scene);
void vx_traced_scene_free(vx_traced_scene *scene);

#endif
