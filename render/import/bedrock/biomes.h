/* Reads the biomes of a Bedrock Edition chunk. */
#ifndef VX_IMPORT_BEDROCK_BIOMES_H
#define VX_IMPORT_BEDROCK_BIOMES_H

#include "render/import/bedrock/layer.h"
#include "render/import/blocks/block.h"

/* The parts of a chunk that hold biomes. Either may be empty. */
typedef struct vx_bedrock_biomes {
    vx_bytes layers;  /* one for each subchunk, since 1.18 */
    int32_t lowest_y; /* the subchunk of the first layer */
    vx_bytes columns; /* a number for each column, each at the start of `column_size` bytes */
    size_t column_size;
} vx_bedrock_biomes;

/* Writes the biome of each cell of the subchunk at height `y`, and returns true. If all have the
 * same, it may write only the first and return false. What is missing or damaged is temperate. */
bool vx_bedrock_biomes_at(const vx_bedrock_biomes *stored, int32_t y,
                          vx_biome biomes[VX_CHUNK_CELLS]);

#endif
