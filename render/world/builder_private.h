/* The builder's fields and internal functions, which edits, transforms and the other modules that
 * extend it share. For render/world/ alone. */
#ifndef VX_WORLD_BUILDER_PRIVATE_H
#define VX_WORLD_BUILDER_PRIVATE_H

#include "render/world/table.h"
#include "render/world/tree.h"
#include "render/world/world.h"

typedef struct vx_builder vx_builder;

struct vx_builder {
    vx_context *context;
    vx_tree tree;
    const struct vx_pages *pages; /* if the world is paged, it changes through page_steps.h */
    const vx_page_operations *page_operations;
    vx_table *table; /* shared with the base until vx_builder_own_table */
    char format[VX_FORMAT_SIZE];
    const vx_world_facts *facts;
    const vx_credits *credits;
    const vx_saved_cameras *cameras;
};

vx_status vx_builder_own_table(vx_builder *builder);

/* Makes a box from inclusive corners. Returns VX_INVALID if they do not fit 32 bits. */
vx_status vx_checked_box(vx_context *context, const int64_t from[3], const int64_t to[3],
                         vx_box *box);

/* Returns VX_INVALID unless all of these materials are in the table. */
vx_status vx_builder_check_ids(vx_builder *builder, const vx_material_id *ids, size_t count);

/* Paints a solid that measures `extent` voxels along its own axes. Returns VX_TOO_LARGE if its
 * surface would take too much memory. */
vx_status vx_builder_paint(vx_builder *builder, const vx_stroke *stroke, const double extent[3]);
/* Does the same for a solid that fills its bounds. */
vx_status vx_builder_paint_box(vx_builder *builder, const vx_stroke *stroke);

#endif
