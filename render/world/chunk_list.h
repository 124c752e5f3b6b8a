/* A list of chunks with their positions. Importers decode into such lists on several threads, and
 * then hand them to the builder, which only one thread may use. */
#ifndef VX_WORLD_CHUNK_LIST_H
#define VX_WORLD_CHUNK_LIST_H

#include "render/world/builder.h"

typedef struct vx_placed_chunk {
    int32_t at[3]; /* in chunks */
    const vx_chunk *chunk;
} vx_placed_chunk;

/* A zeroed list is empty. It holds a reference to each chunk. */
typedef struct vx_chunk_list {
    vx_placed_chunk *items;
    size_t count, capacity;
} vx_chunk_list;

/* Appends a chunk and takes over the caller's reference, even on failure. A NULL chunk is air, and
 * is skipped. */
vx_status vx_chunk_list_add(vx_context *context, vx_chunk_list *list, vx_placed_chunk placed);
/* Drops all but the first `count` chunks. The capacity does not shrink. */
void vx_chunk_list_truncate(vx_chunk_list *list, size_t count);
void vx_chunk_list_free(vx_chunk_list *list);

vx_status vx_chunk_list_build(const vx_chunk_list *list, vx_builder *builder);

/* Returns the box of voxels that the chunk at this position covers. */
vx_box vx_chunk_box(const int32_t at[3]);

#endif
