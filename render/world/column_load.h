/* Loads columns from a store's cache or its source, decoding them on several threads. For this
 * folder alone. */
#ifndef VX_WORLD_COLUMN_LOAD_H
#define VX_WORLD_COLUMN_LOAD_H

#include "render/world/column.h"
#include "render/world/column_store.h"

typedef enum vx_column_need {
    VX_NEED_WHOLE,
    VX_NEED_DIGEST,  /* only the summary; a column whose version is unchanged is not decoded */
    VX_NEED_TOP,     /* only the highest chunk, of a source that `hashes_chunks` */
    VX_NEED_SURFACE, /* the chunks down to the column's floor and to `lowest`, and out of `box` */
} vx_column_need;

typedef struct vx_column_loading {
    vx_column_need need;
    vx_cover_kind cover;
    int32_t (*lowest)(const void *argument, vx_column_place place); /* may be NULL */
    const vx_box *box; /* may be NULL, or grow meanwhile */
    /* Gets each column in order, on the calling thread, and may keep a reference. A torn column has
     * what could be read of it. May be NULL, and must be for VX_NEED_DIGEST. */
    vx_status (*take)(void *argument, vx_column_place place, const vx_column *column);
    void *argument;
} vx_column_loading;

vx_status vx_columns_load(vx_context *context, vx_column_store *store,
                          const vx_selected_column *columns, size_t count,
                          const vx_column_loading *loading);

/* Returns a reference to the table of all materials that the columns loaded so far use. Later
 * tables give them the same numbers. */
const struct vx_table *vx_column_materials(vx_column_store *store);

#endif
