#include "render/import/games/parcels.h"

typedef struct lane_state {
    size_t next, end;
    vx_chunk_list chunks;
} lane_state;

typedef struct shared_decoding {
    const vx_parcels *parcels;
    vx_block_cache read_only;
    lane_state lanes[VX_LANES];
} shared_decoding;

/* Stops at a parcel that fails, and leaves nothing of it. */
static vx_status run_lane(const vx_parcels *parcels, lane_state *lane, vx_parcel *parcel)
{
    parcel->chunks = &lane->chunks;
    for (; lane->next < lane->end; lane->next++) {
        size_t before = lane->chunks.count;
        parcel->number = lane->next;
        vx_status status = parcels->decode(parcels->source, parcel);
        if (status != VX_OK) {
            vx_chunk_list_truncate(&lane->chunks, before);
            return status;
        }
    }
    return VX_OK;
}

static vx_status start_lane(vx_context *context, void *argument, size_t index)
{
    shared_decoding *decoding = argument;
    vx_parcel parcel = {.context = context, .cache = &decoding->read_only, .lane = index};
    run_lane(decoding->parcels, &decoding->lanes[index], &parcel); /* finish_lane tries again */
    return VX_OK;
}

static vx_status finish_lane(const vx_parcels *parcels, lane_state *lane, vx_parcel *parcel)
{
    vx_status status;
    while ((status = run_lane(parcels, lane, parcel)) == VX_INVALID) {
        VX_TRY(parcels->damaged(parcels->source, parcel));
        lane->next++;
    }
    return status;
}

vx_status vx_parcels_decode(vx_context *context, const vx_parcels *parcels, vx_block_cache *cache,
                            vx_chunk_list *chunks)
{
    shared_decoding decoding = {.parcels = parcels, .read_only = *cache};
    decoding.read_only.builder = NULL;
    for (size_t i = 0; i < VX_LANES; i++)
        decoding.lanes[i] = (lane_state){.next = parcels->count * i / VX_LANES,
                                         .end = parcels->count * (i + 1) / VX_LANES};

    vx_status status = vx_parallel(context, VX_LANES, start_lane, &decoding);
    for (size_t i = 0; i < VX_LANES; i++) {
        lane_state *lane = &decoding.lanes[i];
        if (status == VX_OK)
            status = finish_lane(parcels, lane,
                                 &(vx_parcel){.context = context, .cache = cache, .lane = i});
        if (status == VX_OK)
            status = vx_chunk_list_move(context, chunks, &lane->chunks);
        vx_chunk_list_free(&lane->chunks);
    }
    return status;
}
