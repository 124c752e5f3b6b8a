/* Chunks and their places, as a thread decodes them before a builder takes them. */
#ifndef VX_WORLD_CHUNK_LIST_H
#define VX_WORLD_CHUNK_LIST_H

#include "render/world/builder.h"

typedef struct vx_placed_chunk {
    int32_t at[3]; /* in chunks */
    const vx_chunk *chunk;
} vx_placed_chunk;

/* Zeroed, it is empty. It holds a reference to each chunk. */
typedef struct vx_chunk_list {
    vx_placed_chunk *items;
    size_t count, capacity;
} vx_chunk_list;

/* Takes the caller's reference, whatever the result. A NULL chunk is air, and is left out. */
vx_status vx_chunk_list_add(vx_context *context, vx_chunk_list *list, vx_placed_chunk placed);
/* Appends all of `from`, which is left empty. */
vx_status vx_chunk_list_move(vx_context *context, vx_chunk_list *list, vx_chunk_list *from);
/* Keeps the first `count` chunks, and the capacity. */
void vx_chunk_list_truncate(vx_chunk_list *list, size_t count);
void vx_chunk_list_free(vx_chunk_list *list);

vx_status vx_chunk_list_build(const vx_chunk_list *list, vx_builder *builder);

/* The voxels of the chunk at a place. */
vx_box vx_chunk_box(const int32_t at[3]);

#endif
