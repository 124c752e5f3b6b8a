/* A decoded column of a paged world, and what is worked out from one column alone. For this folder
 * alone. */
#ifndef VX_WORLD_COLUMN_H
#define VX_WORLD_COLUMN_H

#include "render/world/chunk_list.h"

/* What ends a ray: an opaque cube, or in a frame without shapes any voxel that is drawn. */
typedef enum vx_cover_kind { VX_COVER_OPAQUE, VX_COVER_ANY, VX_COVER_KINDS } vx_cover_kind;

/* This is reference-counted, and immutable once it is cached. */
typedef struct vx_column {
    vx_chunk_list chunks; /* from the top down, after vx_column_sort */
    int32_t lowest;       /* chunks below this may be missing; INT32_MIN if it is whole */
    /* A ray from above ends in the chunk at this height, or higher. INT32_MIN if that is unsure. */
    int32_t floors[VX_COVER_KINDS];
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

/* Returns whether any of the chunk at this position lies outside a box. */
bool vx_chunk_is_outside(const int32_t at[3], vx_box box);

/* Returns the tight box around the voxels of a chunk at this position. */
vx_box vx_chunk_filled_box(const vx_chunk *chunk, const int32_t at[3]);

/* Returns the cells that end a ray, as a mask like the chunk's `filled`. It may be in `room`. */
const uint16_t *vx_covering_cells(const vx_chunk *chunk, vx_cover_kind kind,
                                  const vx_material *materials, uint16_t room[VX_CHUNK_ROWS]);

/* Finds how far down a view from above reaches. Set `kind`, and zero the rest. */
typedef struct vx_cover_search {
    vx_cover_kind kind;
    size_t chunks_seen;
    uint16_t covered[VX_CHUNK_SIDE]; /* bit x of word z is set once an opaque cube is met there */
} vx_cover_search;

/* Looks at the chunks that are new in a list which runs from the top down. Returns the height of
 * the one in which the last gap closes, or INT32_MIN while there is a gap. */
int32_t vx_cover_search_on(vx_cover_search *search, const vx_chunk_list *chunks,
                           const vx_material *materials);

/* Returns a hash of the column's blocks and their places, whatever numbers their materials have.
 * `digests` holds the vx_material_hash of each number. */
uint64_t vx_column_digest(const vx_column *column, const uint64_t *digests);

/* Returns about how much memory the column takes as a part of a world. */
size_t vx_column_bytes(const vx_column *column);

#endif
