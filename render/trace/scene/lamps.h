/* Chooses a lamp to aim a ray at. The lamps' faces are the leaves of a tree, and a choice walks
 * down it at random, in proportion to the light that each branch may send to the point. So the
 * near ones of thousands of lamps get nearly all rays.
 *
 * A paged world has a tree for each block of 32 voxels, and a point chooses among the eight blocks
 * around it. That way a choice does not depend on which other pages are loaded. Farther lamps
 * still light the point, through the rays that are scattered from it. */
#ifndef VX_TRACE_SCENE_LAMPS_H
#define VX_TRACE_SCENE_LAMPS_H

#include "render/trace/scene/grid.h"
#include "render/trace/scene/hierarchy.h"

enum { VX_LAMP_BLOCK_SHIFT = 5 };

/* It owns its arrays. A zeroed one has no lamps. */
typedef struct vx_lamp_trees {
    vx_bounded_list nodes;
    struct vx_lamp_group {
        vx_float3 low, high; /* from the low corner of its tree's root */
        vx_float3 powers[2]; /* what its faces send toward +x, +y and +z, and the other way */
    } * groups;              /* one for each node */
    struct vx_lamp_block {
        uint64_t key;
        uint32_t root; /* plus 1, or 0 in a free slot */
    } * blocks;        /* a hash table, or NULL if there is one tree */
    size_t block_slots;
} vx_lamp_trees;

/* The caller frees the lamps, on failure too. */
vx_status vx_lamp_trees_make(vx_context *context, const vx_ray_grid *grid, bool in_blocks,
                             vx_lamp_trees *lamps);
void vx_lamp_trees_free(vx_lamp_trees *lamps);

typedef struct vx_lamp_sample {
    vx_float3 direction;
    float distance;
    float density; /* of choosing this direction, for each unit of solid angle */
} vx_lamp_sample;

/* Chooses a point on a lamp from three numbers in [0, 1). Returns false if none can light a
 * surface with this normal. */
bool vx_lamp_trees_choose(const vx_lamp_trees *lamps, vx_vec3 point, vx_float3 normal,
                          vx_float3 random, vx_lamp_sample *sample);

/* Whether a ray that crosses a lamp's face at `crossing` has reached that lamp, if it hits the
 * voxel `cell` at `distance`. */
bool vx_reaches_lamp(vx_vec3 point, vx_float3 direction, double crossing, vx_vec3 cell,
                     double distance);

/* Returns the density with which vx_lamp_trees_choose would have chosen a ray that hit a voxel. */
float vx_lamp_trees_density(const vx_lamp_trees *lamps, vx_vec3 point, vx_float3 normal,
                            vx_float3 direction, vx_vec3 cell, double distance);

#endif
