#include "tests/support/dense.h"

/* These sizes lie on both sides of every index width, and of the limit of the vector code. */
static const int palette_sizes[] = {1, 2, 3, 4, 5, 16, 17, 256, 257, 4096};

START_TEST(packing_keeps_every_cell)
{
    int size = palette_sizes[_i / 4], first = _i % 2, step = _i / 2 % 2 ? 15 : 1;
    uint16_t cells[VX_CHUNK_CELLS], unpacked[VX_CHUNK_CELLS], counts[VX_CHUNK_CELLS];
    size_t firsts = 0;
    for (int cell = 0; cell < VX_CHUNK_CELLS; cell++) {
        int from_end = VX_CHUNK_CELLS - 1 - cell;
        int entry = from_end < size ? from_end : random_int(0, size / 2);
        cells[cell] = (uint16_t)(first + entry * step);
        firsts += entry == 0;
    }
    const vx_chunk *chunk;
    assert_ok(vx_chunk_pack(context, cells, 2, NULL, 0, &chunk));
    if (size == 1 && first == VX_AIR) {
        ck_assert_ptr_null(chunk);
        return;
    }
    ck_assert_int_eq(chunk->palette_size, size);
    vx_chunk_unpack(chunk, unpacked);
    ck_assert_mem_eq(unpacked, cells, sizeof cells);
    vx_chunk_count(chunk, counts);
    ck_assert_uint_eq(counts[0], firsts);
    bool filled = true;
    for (unsigned cell = 0; cell < VX_CHUNK_CELLS; cell++)
        filled = filled && (chunk->filled[cell / 16] >> cell % 16 & 1) == (cells[cell] != VX_AIR);
    ck_assert(filled);

    bool chosen[VX_CHUNK_CELLS], selected = true;
    uint16_t rows[VX_CHUNK_ROWS];
    for (int entry = 0; entry < size; entry++)
        chosen[entry] = random_int(0, 1);
    vx_chunk_select(chunk, chosen, 13, 3, rows);
    for (unsigned cell = vx_cell_index(0, 13, 0); cell < VX_CHUNK_CELLS; cell++)
        selected &= (rows[cell / 16] >> cell % 16 & 1) == chosen[(cells[cell] - first) / step];
    ck_assert(selected);
    vx_drop(chunk);
}

START_TEST(values_that_mean_one_material_become_one_entry)
{
    const vx_material_id palette[] = {VX_STONE, VX_AIR, VX_STONE, VX_AIR, VX_LAVA};
    uint8_t cells[VX_CHUNK_CELLS] = {1, 2, 3};
    const vx_chunk *chunk;
    assert_ok(vx_chunk_pack(context, cells, 1, palette, VX_COUNT(palette), &chunk));
    ck_assert_int_eq(chunk->palette_size, 2);
    ck_assert_int_eq(chunk->filled[0], 0xfffa);
    vx_drop(chunk);

    cells[4095] = 5;
    assert_fails(vx_chunk_pack(context, cells, 1, palette, VX_COUNT(palette), &chunk), VX_INVALID,
                 "value 5");
}

void tests(TCase *all)
{
    tcase_add_loop_test(all, packing_keeps_every_cell, 0, 4 * VX_COUNT(palette_sizes));
    tcase_add_test(all, values_that_mean_one_material_become_one_entry);
}
