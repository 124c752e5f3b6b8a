#include "render/world/chunk.h"

#include "render/world/row.h"

/* With up to this many palette entries, comparing whole rows with each is faster than looking up
 * every cell. */
enum { FEW_ENTRIES = 16 };

/* Splits every byte into two values of `bits` bits. It runs backwards, so that it can work in
 * place. */
static void unfold(uint8_t *bytes, size_t rows, unsigned bits)
{
    vx_row mask = vx_row_of((1u << bits) - 1);
    while (rows-- > 0) {
        vx_row row = vx_row_load(bytes, rows);
        vx_row low = row & mask, high = (vx_row)((vx_row_pairs)row >> bits) & mask;
        vx_row_store(bytes, 2 * rows, vx_row_zip_low(low, high));
        vx_row_store(bytes, 2 * rows + 1, vx_row_zip_high(low, high));
    }
}

static void spread_rows(const vx_chunk *chunk, size_t first, size_t count, uint8_t *places)
{
    if (chunk->bits == 0) {
        memset(places, 0, count * VX_CHUNK_SIDE);
        return;
    }
    size_t row_size = vx_index_bytes(chunk->bits) / VX_CHUNK_ROWS, size = count * row_size;
    memcpy(places, chunk->indices + first * row_size, size);
    for (unsigned bits = 4; bits >= chunk->bits; bits /= 2, size *= 2)
        unfold(places, size / sizeof(vx_row), bits);
}

void vx_chunk_spread(const vx_chunk *chunk, uint8_t places[VX_CHUNK_CELLS])
{
    spread_rows(chunk, 0, VX_CHUNK_ROWS, places);
}

static unsigned wide_place(const vx_chunk *chunk, size_t cell)
{
    return chunk->indices[2 * cell] | (unsigned)chunk->indices[2 * cell + 1] << 8;
}

void vx_chunk_unpack(const vx_chunk *chunk, vx_material_id cells[VX_CHUNK_CELLS])
{
    const vx_material_id *palette = chunk->palette;
    if (chunk->bits == 16) {
        for (size_t cell = 0; cell < VX_CHUNK_CELLS; cell++)
            cells[cell] = palette[wide_place(chunk, cell)];
        return;
    }
    uint8_t places[VX_CHUNK_CELLS];
    vx_chunk_spread(chunk, places);
#pragma GCC unroll 8
    for (size_t cell = 0; cell < VX_CHUNK_CELLS; cell++)
        cells[cell] = palette[places[cell]];
}

/* Clears the bits of the cells whose byte differs from the one `step` cells on. */
static void keep_equal(const uint8_t *bytes, size_t step, uint16_t *alike)
{
#pragma GCC unroll 4
    for (size_t row = 0; row < VX_CHUNK_ROWS; row++)
        alike[row] &=
            vx_row_bits((vx_row)(vx_row_load(bytes, row) == vx_row_load(bytes + step, row)));
}

void vx_chunk_same_as_next(const vx_chunk *chunk, uint16_t along_x[VX_CHUNK_ROWS],
                           uint16_t along_y[VX_CHUNK_ROWS], uint16_t along_z[VX_CHUNK_ROWS])
{
    enum { LAST = VX_CHUNK_SIDE - 1, LAYER = VX_CHUNK_SIDE * VX_CHUNK_SIDE };
    memset(along_y, 0xff, VX_CHUNK_ROWS * sizeof *along_y);
    memset(along_z, 0xff, VX_CHUNK_ROWS * sizeof *along_z);
    for (size_t i = 0; i < VX_CHUNK_SIDE; i++) {
        vx_row_store(along_x, 2 * i, (vx_row)((vx_row_pairs){0} + 0x7fff));
        vx_row_store(along_x, 2 * i + 1, (vx_row)((vx_row_pairs){0} + 0x7fff));
        along_y[LAST * VX_CHUNK_SIDE + i] = along_z[i * VX_CHUNK_SIDE + LAST] = 0;
    }
    if (chunk->palette_size - (chunk->palette[0] == VX_AIR) == 1)
        return;

    uint8_t bytes[VX_CHUNK_CELLS + LAYER];
    memset(bytes + VX_CHUNK_CELLS, 0, LAYER);
    for (size_t byte = 0; byte * 8 < chunk->bits; byte++) {
        if (chunk->bits < 16)
            vx_chunk_spread(chunk, bytes);
        else
            for (size_t cell = 0; cell < VX_CHUNK_CELLS; cell++)
                bytes[cell] = chunk->indices[2 * cell + byte];
        keep_equal(bytes, 1, along_x);
        keep_equal(bytes, LAYER, along_y);
        keep_equal(bytes, VX_CHUNK_SIDE, along_z);
    }
}

/* `table` has 255 for a chosen entry. */
static VX_LOOKS_UP void select_nibbles(const uint8_t *indices, vx_row table, size_t count,
                                       uint16_t *rows)
{
#pragma GCC unroll 4
    for (size_t row = 0; row < count; row += 2) {
        const vx_row both = vx_row_load(indices, row / 2);
        const vx_row even = vx_row_look_up(table, both & 15);
        const vx_row odd = vx_row_look_up(table, (vx_row)((vx_row_pairs)both >> 4) & 15);
        rows[row] = vx_row_bits(vx_row_zip_low(even, odd));
        rows[row + 1] = vx_row_bits(vx_row_zip_high(even, odd));
    }
}

/* `bits` has a bit for each of 128 entries. */
static VX_LOOKS_UP void select_bytes(const uint8_t *places, vx_row bits, size_t count,
                                     uint16_t *rows)
{
    const vx_row bit_of = {1, 2, 4, 8, 16, 32, 64, 128};
#pragma GCC unroll 4
    for (size_t row = 0; row < count; row++) {
        const vx_row own = vx_row_load(places, row), bit = vx_row_look_up(bit_of, own & 7);
        const vx_row eight = vx_row_look_up(bits, (vx_row)((vx_row_pairs)own >> 3) & 15);
        rows[row] = vx_row_bits((vx_row)((eight & bit) == bit));
    }
}

void vx_chunk_select(const vx_chunk *chunk, const bool *chosen, unsigned first_layer,
                     unsigned layers, uint16_t rows[VX_CHUNK_ROWS])
{
    const size_t first = first_layer * VX_CHUNK_SIDE, count = layers * VX_CHUNK_SIDE;
    uint8_t room[VX_CHUNK_CELLS], table[sizeof(vx_row)] = {0};
    if (chunk->bits == 4 && VX_CAN_LOOK_UP) {
        memcpy(table, chosen, chunk->palette_size);
        select_nibbles(chunk->indices + first * VX_CHUNK_SIDE / 2, -vx_row_load(table, 0), count,
                       rows + first);
        return;
    }
    const uint8_t *places = chunk->bits < 8 ? room : chunk->indices + first * VX_CHUNK_SIDE;
    const bool is_wide = chunk->bits == 16;
    if (chunk->bits < 8)
        spread_rows(chunk, first, count, room);
    if (chunk->palette_size <= 8 * sizeof table && VX_CAN_LOOK_UP) {
        for (size_t i = 0; i < chunk->palette_size; i++)
            table[i / 8] |= (uint8_t)(chosen[i] << i % 8);
        select_bytes(places, vx_row_load(table, 0), count, rows + first);
        return;
    }
    for (size_t row = 0; row < count; row++) {
        unsigned bits = 0;
#pragma GCC unroll 16
        for (size_t x = 0; x < VX_CHUNK_SIDE; x++) {
            size_t cell = row * VX_CHUNK_SIDE + x;
            size_t place = is_wide ? wide_place(chunk, first * VX_CHUNK_SIDE + cell) : places[cell];
            bits |= (unsigned)chosen[place] << x;
        }
        rows[first + row] = (uint16_t)bits;
    }
}

static uint16_t count_of(const uint8_t *places, unsigned place)
{
    /* There are two sums, because one lane could otherwise reach 256. A match counts as -1. */
    vx_row wanted = vx_row_of(place), even = {0}, odd = {0};
#pragma GCC unroll 4
    for (size_t row = 0; row < VX_CHUNK_ROWS; row += 2) {
        even -= (vx_row)(vx_row_load(places, row) == wanted);
        odd -= (vx_row)(vx_row_load(places, row + 1) == wanted);
    }
    unsigned count = 0;
    for (size_t lane = 0; lane < sizeof wanted; lane++)
        count += (unsigned)even[lane] + odd[lane];
    return (uint16_t)count;
}

void vx_chunk_count(const vx_chunk *chunk, uint16_t counts[VX_CHUNK_CELLS])
{
    memset(counts, 0, chunk->palette_size * sizeof *counts);
    if (chunk->bits == 16) {
        for (size_t cell = 0; cell < VX_CHUNK_CELLS; cell++)
            counts[wide_place(chunk, cell)]++;
        return;
    }
    uint8_t places[VX_CHUNK_CELLS];
    vx_chunk_spread(chunk, places);
    if (chunk->palette_size <= FEW_ENTRIES) {
        for (unsigned place = 0; place < chunk->palette_size; place++)
            counts[place] = count_of(places, place);
    } else {
        for (size_t cell = 0; cell < VX_CHUNK_CELLS; cell++)
            counts[places[cell]]++;
    }
}
