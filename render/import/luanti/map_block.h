/* One block of 16 x 16 x 16 nodes of a Luanti map, in the formats 25 to 29. */
#ifndef VX_IMPORT_LUANTI_MAP_BLOCK_H
#define VX_IMPORT_LUANTI_MAP_BLOCK_H

#include "render/import/games/block_cache.h"

/* What decoding keeps from one block to the next. One thread at a time. */
typedef struct vx_map_decoder vx_map_decoder;

/* NULL is VX_NO_MEMORY. */
vx_map_decoder *vx_map_decoder_new(vx_context *context);
void vx_map_decoder_free(vx_map_decoder *decoder);

/* Hands the caller a reference, or NULL for air. The chunk's z is the mirror of the block's. */
vx_status vx_map_block_decode(vx_context *context, vx_map_decoder *decoder, vx_block_cache *cache,
                              vx_bytes blob, const vx_chunk **chunk);

#endif
