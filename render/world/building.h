/* The inside of a builder, for the files of this folder that add to what it can do. */
#ifndef VX_WORLD_BUILDING_H
#define VX_WORLD_BUILDING_H

#include "render/world/builder.h"
#include "render/world/table.h"
#include "render/world/tree.h"

struct vx_builder {
    vx_context *context;
    vx_tree tree;
    const struct vx_pages *pages; /* while there are any, only materials may change */
    vx_table *table;              /* shared with the base until vx_builder_own_table */
    char format[VX_FORMAT_SIZE];
};

vx_status vx_builder_own_table(vx_builder *builder);

/* Inclusive corners as a box. VX_INVALID if they do not fit 32 bits. */
vx_status vx_checked_box(vx_context *context, const int64_t from[3], const int64_t to[3],
                         vx_box *box);

/* VX_INVALID unless the table has these materials. */
vx_status vx_builder_check_ids(vx_builder *builder, const vx_material_id *ids, size_t count);

/* Paints, unless a solid that measures `extent` voxels along its own axes has too much surface. */
vx_status vx_builder_paint(vx_builder *builder, const vx_stroke *stroke, const double extent[3]);
/* The same for a solid that is its bounds. */
vx_status vx_builder_paint_box(vx_builder *builder, const vx_stroke *stroke);

/* Hands the caller a reference to a world that keeps the settled root and the table. */
vx_status vx_world_new(vx_context *context, const vx_node *root, const vx_table *table,
                       vx_world **made);

#endif
