/* Packs cells into a chunk, for vx_chunk_pack. The palette is sorted, which puts air first and
 * makes equal voxels give equal chunks. */
#include <stdlib.h>

#include "render/world/chunk.h"
#include "render/world/row.h"

enum {
    BYTE_VALUES = 256,
    FEW_VALUES = 16, /* up to here, comparing whole rows is faster than looking up cells */
    ROWS_AT_ONCE = 8,
    WIDE_SLOTS = 2 * VX_CHUNK_CELLS,
};

/* These functions are specialised for each index width, so that their rows stay in registers. */
#define ALWAYS_INLINE inline __attribute__((always_inline))

typedef struct lookup {
    const vx_material_id *palette; /* NULL: a value is the material */
    size_t size;
} lookup;

vx_status vx_refuse_value(vx_context *context, unsigned value, size_t palette_size)
{
    return vx_fail(context, VX_INVALID, "a voxel has the value %u, but its palette has %zu entries",
                   value, palette_size);
}

static vx_status look_up(vx_context *context, lookup table, unsigned value, vx_material_id *id)
{
    if (table.palette && value >= table.size)
        return vx_refuse_value(context, value, table.size);
    *id = table.palette ? table.palette[value] : (vx_material_id)value;
    return VX_OK;
}

static void release_chunk(void *object)
{
    vx_chunk *chunk = object;
    for (size_t slot = 0; slot < VX_MESH_SLOTS; slot++)
        vx_slot_set(&chunk->meshes[slot], NULL);
}

/* Allocates a chunk with its palette. The caller fills in `filled` and the indices. */
static vx_chunk *new_chunk(vx_context *context, const vx_material_id *palette, size_t size)
{
    unsigned bits = vx_index_bits(size);
    bool indices_are_filled = size == 2 && palette[0] == VX_AIR;
    size_t palette_bytes = size * sizeof *palette;
    size_t index_bytes = indices_are_filled ? 0 : vx_index_bytes(bits);
    vx_chunk *chunk = vx_new(context, sizeof *chunk + index_bytes + palette_bytes, release_chunk);
    if (!chunk)
        return NULL;
    uint8_t *tail = (uint8_t *)(chunk + 1);
    chunk->palette_size = (uint16_t)size;
    chunk->bits = (uint8_t)bits;
    chunk->indices = indices_are_filled ? (uint8_t *)chunk->filled : tail;
    chunk->palette = memcpy(tail + index_bytes, palette, palette_bytes);
    if (palette[0] != VX_AIR)
        memset(chunk->filled, 0xff, sizeof chunk->filled);
    return chunk;
}

const vx_chunk *vx_chunk_copy(vx_context *context, const vx_chunk *chunk)
{
    vx_chunk *copy = new_chunk(context, chunk->palette, chunk->palette_size);
    if (copy) {
        memcpy(copy->filled, chunk->filled, sizeof copy->filled);
        memcpy((uint8_t *)copy->indices, chunk->indices, vx_index_bytes(chunk->bits));
    }
    return copy;
}

static int compare_ids(const void *a, const void *b)
{
    return *(const vx_material_id *)a - *(const vx_material_id *)b;
}

/* Does what `rank` does, for a few values. With qsort and bsearch it would take as long as packing
 * the cells. */
static size_t rank_few(const vx_material_id *ids, size_t count, vx_material_id *palette,
                       uint16_t *places)
{
    size_t size = 0;
    for (int previous = -1;; previous = palette[size++]) {
        int next = VX_MAX_MATERIALS;
        for (size_t i = 0; i < count; i++) {
            bool is_later = ids[i] > previous;
            places[i] = is_later ? (uint16_t)size : places[i];
            next = is_later && ids[i] < next ? ids[i] : next;
        }
        if (next == VX_MAX_MATERIALS)
            return size;
        palette[size] = (vx_material_id)next;
    }
}

/* Sorts the distinct materials into `palette`, and finds the index of each there. */
static size_t rank(const vx_material_id *ids, size_t count, vx_material_id *palette,
                   uint16_t *places)
{
    if (count <= FEW_VALUES)
        return rank_few(ids, count, palette, places);
    memcpy(palette, ids, count * sizeof *ids);
    qsort(palette, count, sizeof *palette, compare_ids);
    size_t size = 1;
    for (size_t i = 1; i < count; i++)
        if (palette[i] != palette[size - 1])
            palette[size++] = palette[i];
    for (size_t i = 0; i < count; i++) {
        const vx_material_id *entry = bsearch(&ids[i], palette, size, sizeof *ids, compare_ids);
        places[i] = (uint16_t)(entry - palette);
    }
    return size;
}

/* Returns the first cell of some rows whose value is none of the `known` ones, or NULL. */
static const uint8_t *first_unknown(const uint8_t *cells, const vx_row *known, size_t count)
{
    vx_row found[ROWS_AT_ONCE] = {{0}}, all = vx_row_of(0xff);
    for (size_t value = 0; value < count; value++) {
#pragma GCC unroll 8
        for (size_t row = 0; row < ROWS_AT_ONCE; row++)
            found[row] |= (vx_row)(vx_row_load(cells, row) == known[value]);
    }
#pragma GCC unroll 8
    for (size_t row = 0; row < ROWS_AT_ONCE; row++)
        all &= found[row];
    if (!vx_row_any(~all))
        return NULL;
    uint8_t lanes[sizeof found];
#pragma GCC unroll 8
    for (size_t row = 0; row < ROWS_AT_ONCE; row++)
        vx_row_store(lanes, row, found[row]);
    return cells + ((uint8_t *)memchr(lanes, 0, sizeof lanes) - lanes);
}

static size_t distinct_many(const uint8_t *cells, uint8_t values[BYTE_VALUES])
{
    bool seen[BYTE_VALUES] = {false};
#pragma GCC unroll 8
    for (size_t cell = 0; cell < VX_CHUNK_CELLS; cell++)
        seen[cells[cell]] = true;
    size_t count = 0;
    for (unsigned value = 0; value < BYTE_VALUES; value++)
        if (seen[value])
            values[count++] = (uint8_t)value;
    return count;
}

/* Lists the distinct values and returns their number, or 0 if any value is 16 or more. */
static VX_LOOKS_UP size_t distinct_small(const uint8_t *cells, uint8_t values[BYTE_VALUES])
{
    const vx_row bit_of[2] = {{1, 2, 4, 8, 16, 32, 64, 128},
                              {0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 4, 8, 16, 32, 64, 128}};
    vx_row all = {0}, seen[2] = {{0}};
#pragma GCC unroll 4
    for (size_t row = 0; row < VX_CHUNK_ROWS; row++) {
        vx_row own = vx_row_load(cells, row);
        all |= own;
        seen[0] |= vx_row_look_up(bit_of[0], own);
        seen[1] |= vx_row_look_up(bit_of[1], own);
    }
    size_t count = 0;
    for (unsigned value = 0; value < FEW_VALUES; value++) {
        values[count] = (uint8_t)value;
        count += vx_row_any(seen[value / 8] & vx_row_of(1u << value % 8));
    }
    return vx_row_any(all & vx_row_of(0xf0)) ? 0 : count;
}

static size_t distinct_bytes(const uint8_t *cells, uint8_t values[BYTE_VALUES])
{
    vx_row known[FEW_VALUES];
    size_t count = 1;
    values[0] = cells[0];
    known[0] = vx_row_of(cells[0]);
    for (size_t row = 0; row < VX_CHUNK_ROWS;) {
        const uint8_t *cell = first_unknown(cells + row * sizeof(vx_row), known, count);
        if (!cell) {
            row += ROWS_AT_ONCE;
        } else if (count < FEW_VALUES) {
            values[count] = *cell;
            known[count++] = vx_row_of(*cell);
        } else {
            return distinct_many(cells, values);
        }
    }
    return count;
}

static VX_LOOKS_UP void translate_small(const uint8_t *cells, const uint8_t *values,
                                        const uint16_t *places, size_t count, uint8_t *out)
{
    uint8_t place_of[FEW_VALUES] = {0};
    for (size_t i = 0; i < count; i++)
        place_of[values[i]] = (uint8_t)places[i];
    vx_row table = vx_row_load(place_of, 0);
#pragma GCC unroll 8
    for (size_t row = 0; row < VX_CHUNK_ROWS; row++)
        vx_row_store(out, row, vx_row_look_up(table, vx_row_load(cells, row)));
}

static void translate_few(const uint8_t *cells, const uint8_t *values, const uint16_t *places,
                          size_t count, uint8_t *out)
{
    vx_row from[FEW_VALUES], to[FEW_VALUES];
    size_t changes = 0;
    for (size_t i = 0; i < count; i++) {
        from[changes] = vx_row_of(values[i]);
        to[changes] = vx_row_of(places[i]);
        changes += places[i] != 0;
    }
    for (size_t first = 0; first < VX_CHUNK_ROWS; first += ROWS_AT_ONCE) {
        vx_row rows[ROWS_AT_ONCE] = {{0}};
        for (size_t i = 0; i < changes; i++) {
#pragma GCC unroll 8
            for (size_t row = 0; row < ROWS_AT_ONCE; row++)
                rows[row] |= (vx_row)(vx_row_load(cells, first + row) == from[i]) & to[i];
        }
#pragma GCC unroll 8
        for (size_t row = 0; row < ROWS_AT_ONCE; row++)
            vx_row_store(out, first + row, rows[row]);
    }
}

/* Translates values below 64. The palettes of most chunks are no longer. */
static VX_LOOKS_UP void translate_by_rows(const uint8_t *cells, const uint8_t *place_of,
                                          uint8_t *out)
{
    const vx_row low[2] = {vx_row_load(place_of, 0), vx_row_load(place_of, 1)};
    const vx_row high[2] = {vx_row_load(place_of, 2), vx_row_load(place_of, 3)};
    for (size_t row = 0; row < VX_CHUNK_ROWS; row++) {
        const vx_row own = vx_row_load(cells, row), within = own & (VX_LONGEST_LOOK_UP - 1);
        const vx_row is_low = (vx_row)(own == within);
        vx_row_store(out, row,
                     (vx_row_look_up_long(low, within) & is_low) |
                         (vx_row_look_up_long(high, within) & ~is_low));
    }
}

/* The values are in ascending order. */
static void translate_many(const uint8_t *cells, const uint8_t *values, const uint16_t *places,
                           size_t count, uint8_t *out)
{
    uint8_t place_of[BYTE_VALUES] = {0};
    for (size_t i = 0; i < count; i++)
        place_of[values[i]] = (uint8_t)places[i];
    if (values[count - 1] < 2 * VX_LONGEST_LOOK_UP && VX_CAN_LOOK_UP) {
        translate_by_rows(cells, place_of, out);
        return;
    }
    for (size_t cell = 0; cell < VX_CHUNK_CELLS; cell++)
        out[cell] = place_of[cells[cell]];
}

/* Merges two rows that have `bits` bits in each byte into one, with two neighbours in each byte. */
static inline vx_row fold(vx_row a, vx_row b, unsigned bits)
{
    return vx_row_narrow(a | (vx_row)((vx_row_pairs)a >> (8 - bits)),
                         b | (vx_row)((vx_row_pairs)b >> (8 - bits)));
}

/* Packs eight rows with a byte for each cell into `bits` rows, by folding them repeatedly. */
static ALWAYS_INLINE void store_folded(vx_row rows[8], unsigned bits, void *out)
{
    if (bits <= 4) {
#pragma GCC unroll 4
        for (size_t row = 0; row < 4; row++)
            rows[row] = fold(rows[2 * row], rows[2 * row + 1], bits);
    }
    if (bits <= 2) {
        rows[0] = fold(rows[0], rows[1], 2 * bits);
        rows[1] = fold(rows[2], rows[3], 2 * bits);
    }
    if (bits == 1)
        rows[0] = fold(rows[0], rows[1], 4);
#pragma GCC unroll 8
    for (size_t row = 0; row < bits; row++)
        vx_row_store(out, row, rows[row]);
}

static ALWAYS_INLINE void store_width(vx_chunk *chunk, const uint8_t *places, unsigned bits)
{
    uint8_t *indices = (uint8_t *)chunk->indices;
    bool has_own_mask = chunk->palette[0] == VX_AIR && bits > 1;
    for (size_t first = 0; first < VX_CHUNK_ROWS; first += 8) {
        vx_row rows[8];
#pragma GCC unroll 8
        for (size_t row = 0; row < 8; row++)
            rows[row] = vx_row_load(places, first + row);
        if (has_own_mask) {
#pragma GCC unroll 8
            for (size_t row = 0; row < 8; row++)
                chunk->filled[first + row] = (uint16_t)~vx_row_bits((vx_row)(rows[row] == 0));
        }
        store_folded(rows, bits, indices + first * VX_CHUNK_SIDE * bits / 8);
    }
}

static void store_places(vx_chunk *chunk, const uint8_t *places)
{
    if (chunk->bits == 1)
        store_width(chunk, places, 1);
    else if (chunk->bits == 2)
        store_width(chunk, places, 2);
    else if (chunk->bits == 4)
        store_width(chunk, places, 4);
    else
        store_width(chunk, places, 8);
}

static vx_status pack_bytes(vx_context *context, const uint8_t *cells, lookup table,
                            const vx_chunk **result)
{
    uint8_t values[BYTE_VALUES];
    vx_material_id ids[BYTE_VALUES], palette[BYTE_VALUES];
    uint16_t places[BYTE_VALUES] = {0};
    values[0] = cells[0];
    size_t count = memcmp(cells, cells + 1, VX_CHUNK_CELLS - 1) == 0;
    if (!count && VX_CAN_LOOK_UP)
        count = distinct_small(cells, values);
    bool small = count > 1;
    if (!count)
        count = distinct_bytes(cells, values);
    for (size_t i = 0; i < count; i++)
        VX_TRY(look_up(context, table, values[i], &ids[i]));
    size_t size = rank(ids, count, palette, places);
    if (size == 1 && palette[0] == VX_AIR)
        return VX_OK;

    vx_chunk *chunk = new_chunk(context, palette, size);
    if (!chunk)
        return VX_NO_MEMORY;
    if (size > 1) {
        uint8_t spread[VX_CHUNK_CELLS];
        if (small)
            translate_small(cells, values, places, count, spread);
        else if (count <= FEW_VALUES)
            translate_few(cells, values, places, count, spread);
        else
            translate_many(cells, values, places, count, spread);
        store_places(chunk, spread);
    }
    *result = chunk;
    return VX_OK;
}

/* Narrows cells to bytes. Returns false if a cell does not fit. */
static bool narrow(const void *cells, uint8_t *bytes)
{
    vx_row all = {0};
    for (size_t row = 0; row < VX_CHUNK_ROWS; row++) {
        vx_row a = vx_row_load(cells, 2 * row), b = vx_row_load(cells, 2 * row + 1);
        all |= a | b;
        vx_row_store(bytes, row, vx_row_narrow(a, b));
    }
    return !vx_row_any((vx_row)((vx_row_pairs)all >> 8));
}

/* Lists the values in order of appearance, and replaces each cell with its value's index in that
 * list. */
static size_t number_values(uint16_t *cells, uint16_t *values)
{
    uint16_t slots[WIDE_SLOTS] = {0}; /* an index plus one */
    size_t count = 0;
    for (size_t cell = 0; cell < VX_CHUNK_CELLS; cell++) {
        size_t slot = cells[cell] * 40503u / 8 % WIDE_SLOTS; /* 2^16 over the golden ratio */
        while (slots[slot] && values[slots[slot] - 1] != cells[cell])
            slot = (slot + 1) % WIDE_SLOTS;
        if (!slots[slot]) {
            values[count++] = cells[cell];
            slots[slot] = (uint16_t)count;
        }
        cells[cell] = (uint16_t)(slots[slot] - 1);
    }
    return count;
}

static vx_status pack_wide(vx_context *context, uint16_t *cells, lookup table,
                           const vx_chunk **result)
{
    vx_material_id ids[VX_CHUNK_CELLS], palette[VX_CHUNK_CELLS];
    uint16_t places[VX_CHUNK_CELLS] = {0};
    size_t count = number_values(cells, ids);
    for (size_t i = 0; i < count; i++)
        VX_TRY(look_up(context, table, ids[i], &ids[i]));
    size_t size = rank(ids, count, palette, places);
    for (size_t cell = 0; cell < VX_CHUNK_CELLS; cell++)
        cells[cell] = places[cells[cell]];

    uint8_t bytes[VX_CHUNK_CELLS];
    if (narrow(cells, bytes))
        return pack_bytes(context, bytes, (lookup){palette, size}, result);
    vx_chunk *chunk = new_chunk(context, palette, size);
    if (!chunk)
        return VX_NO_MEMORY;
    memcpy((uint8_t *)chunk->indices, cells, vx_index_bytes(16));
    for (size_t cell = 0; cell < VX_CHUNK_CELLS; cell++)
        chunk->filled[cell / VX_CHUNK_SIDE] |=
            (uint16_t)((cells[cell] != 0) << cell % VX_CHUNK_SIDE);
    *result = chunk;
    return VX_OK;
}

vx_status vx_chunk_pack(vx_context *context, const void *cells, size_t cell_size,
                        const vx_material_id *palette, size_t palette_size, const vx_chunk **chunk)
{
    lookup table = {palette, palette_size};
    uint8_t bytes[VX_CHUNK_CELLS];
    uint16_t wide[VX_CHUNK_CELLS];
    *chunk = NULL;
    if (cell_size == 1)
        return pack_bytes(context, cells, table, chunk);
    if (narrow(cells, bytes))
        return pack_bytes(context, bytes, table, chunk);
    memcpy(wide, cells, sizeof wide);
    return pack_wide(context, wide, table, chunk);
}
