/* A part is an ordinary world made of some columns of a paged world (paged.h), with all steps
 * applied. It is right wherever those columns are, and in the air that no column is near. It
 * numbers materials in its own way, and shares chunks and their meshes with other parts. */
#ifndef VX_WORLD_PART_H
#define VX_WORLD_PART_H

#include "render/world/world.h"

/* Says which boxes of a world matter to someone. */
typedef struct vx_interest {
    /* Must pass every box around a box that it passes. */
    bool (*matters)(const void *argument, vx_box box);
    const void *argument;
    /* Set if all rays come straight down from `eye`, the y at which they start. */
    bool from_above;
    double eye;
    bool cubes_only; /* Every voxel is an opaque cube, whose look no neighbour changes. */
    bool has_shadows;
    /* A shadow falls at least `shadow_slope` for each step sideways, and is looked up at most
     * `shadow_margin` voxels from where it falls. */
    double shadow_slope, shadow_margin;
} vx_interest;

/* What is known of the columns that matter. */
typedef struct vx_column_facts {
    vx_box seen; /* around those of their voxels, and of the edits', that a ray may meet */
    uint64_t digest;
    bool any, torn;
} vx_column_facts;

typedef enum vx_inspection {
    VX_INSPECT_KNOWN, /* It reads nothing. `seen` may be too large, and the rest means nothing. */
    VX_INSPECT_EXACT, /* It reads what it must for the facts to be the same in every process. */
    /* It goes by whole pages, and reads nothing. The digest is of their stamps, and a page without
     * one counts as torn. */
    VX_INSPECT_STAMPS,
} vx_inspection;

vx_status vx_world_inspect(vx_context *context, const vx_world *world, const vx_interest *interest,
                           vx_inspection how, vx_column_facts *facts);

/* Returns the most bytes of columns that may be in memory at once. */
size_t vx_part_limit(const vx_context *context);

/* Gives the caller a reference to a part with at least the columns that matter. It is NULL
 * if they take more than `most` bytes. A part's visible bounds are not those of its
 * voxels, but a constant, because a picture's depths are measured from them. */
vx_status vx_world_part(vx_context *context, const vx_world *world, const vx_interest *interest,
                        size_t most, const vx_world **part);

typedef vx_status vx_part_visitor(void *argument, const vx_world *part);

/* Visits ordinary worlds that hold each voxel of a paged world exactly once, and adds the size of
 * all columns to `bytes`. */
vx_status vx_world_visit_parts(vx_context *context, const vx_world *world, vx_part_visitor *visit,
                               void *argument, size_t *bytes);

/* Returns the number that a world has for a material of another, or VX_AIR if it has none. */
vx_material_id vx_world_number_of(const vx_world *world, const vx_material *material);

#endif
