/* Finds the blocks of Bedrock Edition before 1.13, which have a data value in place of states, and
 * before 1.2.13 a number in place of a name. Most of them are Java's numeric blocks. */
#ifndef VX_IMPORT_BEDROCK_OLD_BLOCKS_H
#define VX_IMPORT_BEDROCK_OLD_BLOCKS_H

#include "render/import/games/block_cache.h"

/* The caches for blocks in Bedrock's own terms, and for those that are put into Java's. */
typedef struct vx_bedrock_caches {
    vx_block_cache *bedrock, *java;
} vx_bedrock_caches;

/* A block, with the cache that it is from. */
typedef struct vx_bedrock_block {
    vx_block_cache *cache;
    vx_cached_block *kind;
} vx_bedrock_block;

vx_status vx_bedrock_block_of_number(vx_context *context, const vx_bedrock_caches *caches,
                                     uint8_t id, unsigned data, vx_bedrock_block *block);
vx_status vx_bedrock_block_of_value(vx_context *context, const vx_bedrock_caches *caches,
                                    vx_bytes name, unsigned data, vx_bedrock_block *block);

#endif
