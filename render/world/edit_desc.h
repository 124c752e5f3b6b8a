/* Describes one of the edits that a request can make to a world, such as a box, a sphere or a
 * pasted model. A vx_edit borrows what it points to. edit.h applies it. */
#ifndef VX_WORLD_EDIT_DESC_H
#define VX_WORLD_EDIT_DESC_H

#include "render/math3d/vector.h"
#include "render/world/world.h"

/* Each operation lists the fields of vx_edit that it reads besides `material`. Positions are voxel
 * coordinates. A `hollow` solid is a wall one voxel thick, which leaves its inside as it was. */
typedef enum vx_edit_op {
    VX_EDIT_SET,      /* at */
    VX_EDIT_BOX,      /* from, to (any two opposite corners), hollow */
    VX_EDIT_SPHERE,   /* center (halves give an even width), radius, hollow */
    VX_EDIT_CYLINDER, /* from, to (the middles of its ends), radius, hollow (a tube) */
    VX_EDIT_LINE,     /* from, to; one voxel thick */
    VX_EDIT_REPLACE,  /* find, from, to (a box, which is VX_ALL_SPACE for the whole world) */
    VX_EDIT_VOXELS,   /* voxels, each with a material of its own */
    VX_EDIT_LAYERS,   /* at, layers, legend */
    VX_EDIT_PASTE,    /* world, turns, at (where the low corner of its turned tight box goes) */
} vx_edit_op;

typedef struct vx_voxel {
    int32_t at[3];
    vx_material_id material;
} vx_voxel;

/* One layer of voxels as text, seen from above. Rows go south (+z), and their UTF-8 characters go
 * east (+x). */
typedef struct vx_floor_plan {
    const char *const *rows;
    size_t row_count;
} vx_floor_plan;

/* Maps a character of a layer to a material. A space or a full stop without an entry leaves the
 * voxel as it is. Any other character without one gives VX_INVALID. */
typedef struct vx_legend_entry {
    const char *character; /* one character, in UTF-8 */
    vx_material_id material;
} vx_legend_entry;

typedef struct vx_edit {
    vx_edit_op op;
    vx_material_id material; /* VX_AIR removes */
    vx_material_id find;     /* stands for all materials of its name; may be VX_AIR */
    int32_t at[3], from[3], to[3];
    vx_vec3 center;
    double radius; /* finite and not negative; a voxel at just this distance is inside */
    bool hollow;
    int turns; /* quarter turns as yaw goes, so that 1 takes north to east; any sign */
    const vx_world *world;
    const vx_voxel *voxels;
    size_t voxel_count;
    const vx_floor_plan *layers; /* from the bottom up */
    size_t layer_count;
    const vx_legend_entry *legend;
    size_t legend_size;
} vx_edit;

#endif
