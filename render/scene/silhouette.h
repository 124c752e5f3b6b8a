/* Finds how far what is visible of a scene reaches in a direction. A fitted camera is placed from a
 * few such points. The search skips every node of an octree that cannot beat the best point so far,
 * so it reads only a thin layer of a world. */
#ifndef VX_SCENE_SILHOUETTE_H
#define VX_SCENE_SILHOUETTE_H

#include "render/model/look.h"
#include "render/scene/actor.h"

/* What is visible of a scene. It borrows all that it points to. */
typedef struct vx_silhouette {
    const vx_world *world;
    const vx_actor *actors;
    size_t actor_count;
    const vx_packs *packs; /* may be NULL */
    bool shapes;           /* without it, every voxel is a cube */
} vx_silhouette;

/* A direction in which to search. If `spinning`, the scene may be turned by any angle about the
 * vertical through `center`. */
typedef struct vx_bearing {
    vx_vec3 center, direction;
    bool spinning;
} vx_bearing;

/* Finds the point that lies farthest in the direction, relative to the bearing's centre. That is
 * the centre itself if nothing is visible. */
vx_status vx_farthest_point(vx_context *context, const vx_silhouette *scene,
                            const vx_bearing *bearing, vx_vec3 *point);

#endif
