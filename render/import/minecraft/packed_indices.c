#include "render/import/minecraft/packed_indices.h"

#include <assert.h>

#include "render/import/minecraft/palette.h"
#include "render/world/row.h"

static size_t padded_longs(size_t count, unsigned bits)
{
    size_t each = 64 / bits;
    return (count + each - 1) / each;
}

/* Unpacks indices of four bits, which is the usual width, two longs at a time. */
static void unpack_nibbles(const uint8_t *longs, size_t count, uint16_t *cells)
{
    const vx_row zero = {0};
    for (size_t row = 0; row < count / 8; row += 4, longs += sizeof(vx_row)) {
        vx_row bytes = (vx_row)(vx_row_halves){vx_load_number(longs, 8, true),
                                               vx_load_number(longs + 8, 8, true)};
        vx_row even = bytes & 15, odd = (vx_row)((vx_row_pairs)bytes >> 4) & 15;
        vx_row first = vx_row_zip_low(even, odd), second = vx_row_zip_high(even, odd);
        vx_row_store(cells, row, vx_row_zip_low(first, zero));
        vx_row_store(cells, row + 1, vx_row_zip_high(first, zero));
        vx_row_store(cells, row + 2, vx_row_zip_low(second, zero));
        vx_row_store(cells, row + 3, vx_row_zip_high(second, zero));
    }
}

/* Unpacks indices of five bits, which is the next most usual width, four at a time. */
static void unpack_five_bits(const uint8_t *longs, size_t count, uint16_t *cells)
{
    enum { EACH = 12 };
    for (; count > 0; longs += 8) {
        uint64_t word = vx_load_number(longs, 8, true);
#pragma GCC unroll 3
        for (unsigned i = 0; i < EACH; i += 4, count -= 4, cells += 4, word >>= 20) {
            if (count == 0)
                return;
            uint64_t pairs = (word & 0x3ff) | (word & 0xffc00) << 22;
            uint64_t four = (pairs & 0x0000001f0000001fu) | (pairs << 11 & 0x001f0000001f0000u);
            memcpy(cells, &four, sizeof four);
        }
    }
}

static void unpack_padded(const uint8_t *longs, unsigned bits, size_t count, uint16_t *cells)
{
    const unsigned each = 64 / bits, mask = (1u << bits) - 1;
    for (; count >= each; count -= each, longs += 8) {
        uint64_t word = vx_load_number(longs, 8, true);
        for (unsigned i = 0; i < each; i++, word >>= bits)
            *cells++ = (uint16_t)(word & mask);
    }
    for (unsigned i = 0; i < count; i++)
        cells[i] = (uint16_t)(vx_load_number(longs, 8, true) >> i * bits & mask);
}

bool vx_unpack_indices(const vx_nbt *longs, unsigned bits, size_t count, uint16_t *cells)
{
    assert(bits >= 1 && bits <= VX_MOST_INDEX_BITS);
    if (longs->count == padded_longs(count, bits)) {
        if (bits == VX_LEAST_BLOCK_BITS)
            unpack_nibbles(longs->payload, count, cells);
        else if (bits == VX_LEAST_BLOCK_BITS + 1)
            unpack_five_bits(longs->payload, count, cells);
        else
            unpack_padded(longs->payload, bits, count, cells);
        return true;
    }
    if (longs->count != count * bits / 64)
        return false;
    for (size_t i = 0; i < count; i++)
        cells[i] = (uint16_t)vx_spanning_index(longs, bits, i);
    return true;
}
