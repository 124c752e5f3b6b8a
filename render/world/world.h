/* A world is a table of materials and a sparse octree of chunks, which spans all 32-bit
 * coordinates. It is reference-counted and immutable, so any thread may read it. A vx_builder makes
 * one, and a world made from another shares every node that did not change. */
#ifndef VX_WORLD_WORLD_H
#define VX_WORLD_WORLD_H

#include "render/world/credits.h"
#include "render/world/facts.h"
#include "render/world/node.h"
#include "render/world/saved_camera.h"

enum { VX_FORMAT_SIZE = 32 };

struct vx_pages;
struct vx_world;

/* What a world needs to ask of its pages. paged.c builds on this module, and supplies these. */
typedef struct vx_page_operations {
    vx_box (*bounds)(const struct vx_pages *pages);
    vx_box (*visible_bounds)(const struct vx_pages *pages);
    /* Evicts all cached pages, and allocates nothing. */
    void (*forget)(const struct vx_pages *pages);
} vx_page_operations;

typedef struct vx_world {
    const vx_node *root;
    const struct vx_pages *pages; /* set instead of a root if the world is paged: see paged.h */
    const vx_page_operations *page_operations;
    const vx_material *materials; /* by number; the built-ins come first */
    size_t material_count;
    const struct vx_table *table; /* owns the materials */
    vx_box visible;
    char format[VX_FORMAT_SIZE];     /* what it was read from: "vox", "npy", ... */
    const vx_world_facts *facts;     /* NULL unless it was read from a game's save */
    const vx_saved_cameras *cameras; /* NULL unless its file had some */
    const vx_credits *credits;       /* NULL unless it was read from a schematic */
    vx_slot drawing; /* caches meshes, textures and shadows, or a paged world's last part */
} vx_world;

/* Makes a world that holds references to a closed tree's root and to the table. Only a builder
 * calls this. */
vx_status vx_world_new(vx_context *context, const vx_node *root, const struct vx_table *table,
                       vx_world **made);

/* The nodes from the root down to a voxel, by level. From these, nearby chunks are found in a step
 * or two. */
typedef struct vx_octree_path {
    const vx_node *nodes[VX_ROOT_LEVEL + 1];
    int32_t at[3];
} vx_octree_path;

void vx_world_path(const vx_world *world, const int32_t at[3], vx_octree_path *path);
/* Returns the chunk that lies `step` chunks from the path's end, or NULL if there is only air. */
const vx_chunk *vx_path_chunk(const vx_octree_path *path, const int step[3]);

vx_material_id vx_world_voxel(const vx_world *world, const int32_t at[3]);

/* These return the tight box around all voxels, and around all that are not hidden. Those of a
 * paged world may be larger, until it is surveyed. */
vx_box vx_world_bounds(const vx_world *world);
vx_box vx_world_visible_bounds(const vx_world *world);

/* A leaf of the octree, which is a node that has a chunk, with its position. */
typedef struct vx_leaf {
    const vx_chunk *chunk;
    int level;
    int32_t corner[3];
    vx_box box; /* the part of its tight box that was asked for; never empty */
    bool whole; /* `box` is the whole tight box */
} vx_leaf;

typedef vx_status vx_leaf_visitor(void *argument, const vx_leaf *leaf);

/* Visits the leaves that intersect a box, in octree order, until a visit fails. */
vx_status vx_world_walk(const vx_world *world, vx_box within, vx_leaf_visitor *visit,
                        void *argument);

/* Returns the slot in which the pipeline caches what it makes of the materials alone. The parts of
 * a paged world, and edits that add no material, share it. */
const vx_slot *vx_world_material_cache(const vx_world *world);
/* Gives up what that slot held before the latest materials were appended, or returns NULL. */
void *vx_world_take_earlier_cache(const vx_world *world);

/* Frees the meshes, shadows and pages that are cached for the world. It allocates nothing, and may
 * be called while the world is being drawn. */
void vx_world_forget_drawing(const vx_world *world);

#endif
