/* Decodes one block of a Luanti map into a chunk. A block is 16 x 16 x 16 nodes, and is stored as
 * one blob of the map's database. The block formats 25 to 29 are read. */
#ifndef VX_IMPORT_LUANTI_MAP_BLOCK_H
#define VX_IMPORT_LUANTI_MAP_BLOCK_H

#include "render/import/games/block_cache.h"

/* Holds the buffers and the cache that are reused between blocks. One thread may use it at a
 * time. */
typedef struct vx_map_decoder vx_map_decoder;

/* Returns NULL if there is no memory. */
vx_map_decoder *vx_map_decoder_new(vx_context *context);
void vx_map_decoder_free(vx_map_decoder *decoder);

/* Gives the caller a reference to the chunk, or NULL if the block is all air. Luanti's z axis is
 * mirrored. */
vx_status vx_map_block_decode(vx_context *context, vx_map_decoder *decoder, vx_block_cache *cache,
                              vx_bytes blob, const vx_chunk **chunk);

#endif
