/* A layer is how Bedrock Edition packs the blocks or the biomes of a subchunk: a header, then 4,096
 * indices in 32-bit words, then the palette that they index. */
#ifndef VX_IMPORT_BEDROCK_LAYER_H
#define VX_IMPORT_BEDROCK_LAYER_H

#include "render/base/cursor.h"
#include "render/world/chunk.h"

typedef struct vx_bedrock_layer {
    unsigned bits; /* of each index; with 0 there are no words, and one entry */
    vx_bytes words;
    uint32_t count; /* of the palette's entries: from 1 to 4,096 */
} vx_bedrock_layer;

/* Reads a layer up to its palette. A failure is the cursor's. */
vx_bedrock_layer vx_bedrock_layer_read(vx_cursor *cursor);

/* Unpacks the indices in the order of vx_cell_index. Returns false if the palette lacks one. */
bool vx_bedrock_layer_unpack(const vx_bedrock_layer *layer, uint16_t cells[VX_CHUNK_CELLS]);

/* Converts the game's order of cells, in which y runs fastest and x slowest, to voxshot's. */
static inline unsigned vx_bedrock_cell(unsigned place)
{
    return (place & 15) << 8 | (place & 0xf0) | place >> 8;
}

#endif
