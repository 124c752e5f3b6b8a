#include "render/import/bedrock/layer.h"

enum { MOST_BITS = 16 };

vx_bedrock_layer vx_bedrock_layer_read(vx_cursor *cursor)
{
    vx_bedrock_layer layer = {.bits = vx_cursor_u8(cursor) / 2u, .count = 1};
    if (layer.bits > MOST_BITS)
        vx_cursor_fail(cursor, "an index cannot have %u bits", layer.bits);
    if (layer.bits == 0 || cursor->status != VX_OK)
        return layer;
    unsigned each = 32 / layer.bits; /* No index spans two words. */
    layer.words = vx_cursor_take(cursor, (VX_CHUNK_CELLS + each - 1) / each, 4);
    layer.count = vx_cursor_u32(cursor);
    if (layer.count == 0 || layer.count > VX_CHUNK_CELLS)
        vx_cursor_fail(cursor, "a palette cannot have %u entries", layer.count);
    return layer;
}

bool vx_bedrock_layer_unpack(const vx_bedrock_layer *layer, uint16_t cells[VX_CHUNK_CELLS])
{
    if (layer->bits == 0) {
        memset(cells, 0, VX_CHUNK_CELLS * sizeof *cells);
        return true;
    }
    const unsigned bits = layer->bits, each = 32 / bits, mask = (1u << bits) - 1;
    const uint8_t *words = layer->words.data;
    unsigned highest = 0;
    for (unsigned place = 0; place < VX_CHUNK_CELLS; words += 4) {
        uint32_t word = (uint32_t)vx_load_number(words, 4, false);
        unsigned end = place + each < VX_CHUNK_CELLS ? place + each : VX_CHUNK_CELLS;
        for (; place < end; place++, word >>= bits) {
            unsigned index = word & mask;
            highest = index > highest ? index : highest;
            cells[vx_bedrock_cell(place)] = (uint16_t)index;
        }
    }
    return highest < layer->count;
}
