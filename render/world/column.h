/* A decoded column of a paged world, and what is worked out from one column alone. For this folder
 * alone. */
#ifndef VX_WORLD_COLUMN_H
#define VX_WORLD_COLUMN_H

#include "render/world/chunk_list.h"

/* This is reference-counted, and immutable once it is cached. */
typedef struct vx_column {
    vx_chunk_list chunks; /* from the top down, after vx_column_sort */
    int32_t lowest;       /* chunks below this were not decoded; INT32_MIN if it is whole */
    int32_t floor;        /* a ray from above ends in this chunk or higher; INT32_MIN if unsure */
} vx_column;

/* Returns an empty, whole column, or NULL without memory. */
vx_column *vx_column_new(vx_context *context);

/* Orders the chunks from the top down. Of two at one height, the later one stays. */
void vx_column_sort(vx_column *column);

/* Clears each stack of blocks from `ceiling` down to its first air. A stack without air keeps its
 * lowest quarter, so that it leaves no hole into the void. */
vx_status vx_column_remove_roof(vx_context *context, vx_column *column, int32_t ceiling);

/* Clears all that lies outside a box. */
vx_status vx_column_clip(vx_context *context, vx_column *column, vx_box box);

/* Finds how far down a view from above reaches. Start with a zeroed value. */
typedef struct vx_cover_search {
    size_t chunks_seen;
    uint16_t covered[VX_CHUNK_SIDE]; /* bit x of word z is set once an opaque cube is met there */
} vx_cover_search;

/* Looks at the chunks that are new in a list which runs from the top down. Returns the height of
 * the one in which the last gap closes, or INT32_MIN while there is a gap. */
int32_t vx_cover_search_on(vx_cover_search *search, const vx_chunk_list *chunks,
                           const vx_material *materials);

/* Returns a hash of a material that is the same in every process. */
uint64_t vx_material_digest(const vx_material *material);

/* Returns a hash of the column's blocks and their places, whatever numbers their materials have.
 * `digests` holds the vx_material_digest of each number. */
uint64_t vx_column_digest(const vx_column *column, const uint64_t *digests);

/* Returns about how much memory the column takes as a part of a world. */
size_t vx_column_bytes(const vx_column *column);

#endif
