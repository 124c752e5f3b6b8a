/* Decodes the parcels of a world (Anvil chunks, Luanti blocks) on several threads, with the
 * very result of decoding them in order on one.
 *
 * Each lane takes a run of parcels, with a block cache that can only be read. It stops at the first
 * parcel that fails, as one does that holds a new block. The calling thread then finishes the lanes
 * in order, so it alone numbers materials and reports damage. */
#ifndef VX_IMPORT_GAMES_PARCELS_H
#define VX_IMPORT_GAMES_PARCELS_H

#include "render/import/games/block_cache.h"
#include "render/world/chunk_list.h"

enum { VX_LANES = 16 };

/* One parcel to decode. No two threads work in one lane at a time, so it can index scratch space.
 */
typedef struct vx_parcel {
    vx_context *context;
    vx_block_cache *cache;
    size_t number, lane;
    vx_chunk_list *chunks; /* to add to */
} vx_parcel;

typedef struct vx_parcels {
    void *source;
    size_t count;
    vx_status (*decode)(void *source, const vx_parcel *parcel);
    /* Runs on the calling thread for a parcel that gave VX_INVALID. VX_OK goes on without it. */
    vx_status (*damaged)(void *source, const vx_parcel *parcel);
} vx_parcels;

vx_status vx_parcels_decode(vx_context *context, const vx_parcels *parcels, vx_block_cache *cache,
                            vx_chunk_list *chunks);

/* Whether a reader with the option `only` needs anything of a box. */
static inline bool vx_is_wanted(const vx_box *only, vx_box box)
{
    return !only || !vx_box_is_empty(vx_box_intersection(*only, box));
}

#endif
