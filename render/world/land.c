#include "render/world/land.h"

#include <stdlib.h>

#include "render/base/hash.h"
#include "render/base/memory.h"
#include "render/world/column_load.h"
#include "render/world/table.h"

enum {
    SAMPLED_COLUMNS = 96,
    STACKS_A_PIT = 200, /* One stack of blocks in this many may lie in a pit that is cut off. */
    THICKNESS = 6       /* of the land under its lowest ground */
};

typedef struct sample {
    vx_column_store *store;
    vx_selected_column columns[SAMPLED_COLUMNS];
    size_t column_count, stacks, solid_stacks;
    int32_t grounds[SAMPLED_COLUMNS * VX_CHUNK_ROWS]; /* of the stacks that have one */
    size_t ground_count;
    int32_t base;
} sample;

static size_t listed_columns(const vx_page *page)
{
    size_t count = 0;
    for (size_t z = 0; z < VX_PAGE_SIDE; z++)
        count += (size_t)__builtin_popcount(page->columns[z]);
    return count;
}

/* Takes one column from each of as many equal stretches of the listing. Its place in the stretch is
 * hashed, or the sample would keep to the same corner of each page. */
static vx_status choose_columns(vx_context *context, sample *self, vx_selection *listed)
{
    const vx_page_list *pages = &self->store->pages;
    size_t total = 0, page = 0, before = 0;
    for (size_t i = 0; i < pages->count; i++)
        total += listed_columns(&pages->items[i]);
    const size_t wanted = total < SAMPLED_COLUMNS ? total : SAMPLED_COLUMNS;
    for (size_t i = 0, listed_page = SIZE_MAX; i < wanted; i++) {
        size_t index = total * i / wanted + vx_hash_mix(1, i) % (total / wanted);
        while (index >= before + listed_columns(&pages->items[page]))
            before += listed_columns(&pages->items[page++]);
        if (page != listed_page)
            VX_TRY(vx_column_store_list(context, self->store, listed_page = page, listed));
        if (index - before < listed->count)
            self->columns[self->column_count++] = listed->items[index - before];
    }
    return VX_OK;
}

static vx_status note_grounds(void *argument, vx_column_place place, const vx_column *column)
{
    (void)place;
    sample *self = argument;
    const vx_table *table = vx_column_materials(self->store);
    uint16_t covered[VX_CHUNK_SIDE] = {0}, room[VX_CHUNK_ROWS];
    for (size_t i = 0; i < column->chunks.count; i++) {
        const vx_placed_chunk *placed = &column->chunks.items[i];
        const uint16_t *rows =
            vx_covering_cells(placed->chunk, VX_COVER_OPAQUE, table->materials, room);
        for (int32_t row = VX_CHUNK_ROWS - 1; row >= 0; row--) {
            uint16_t *seen = &covered[row % VX_CHUNK_SIDE];
            for (unsigned fresh = rows[row] & ~(unsigned)*seen; fresh; fresh &= fresh - 1)
                self->grounds[self->ground_count++] =
                    placed->at[1] * VX_CHUNK_SIDE + row / VX_CHUNK_SIDE;
            *seen |= rows[row];
        }
    }
    vx_drop(table);
    self->stacks += column->chunks.count ? VX_CHUNK_ROWS : 0;
    return VX_OK;
}

static int32_t chunk_of_base(const void *argument, vx_column_place place)
{
    (void)place;
    return ((const sample *)argument)->base >> VX_CHUNK_SHIFT;
}

static vx_status count_solid(void *argument, vx_column_place place, const vx_column *column)
{
    sample *self = argument;
    for (size_t i = 0; i < column->chunks.count; i++) {
        const vx_placed_chunk *placed = &column->chunks.items[i];
        for (int z = 0; z < VX_CHUNK_SIDE && placed->at[1] == chunk_of_base(self, place); z++)
            self->solid_stacks += (size_t)__builtin_popcount(
                placed->chunk->filled[vx_voxel_cell(0, self->base, z) / VX_CHUNK_SIDE]);
    }
    return VX_OK;
}

static int compare_heights(const void *first, const void *second)
{
    int32_t a = *(const int32_t *)first, b = *(const int32_t *)second;
    return (a > b) - (a < b);
}

static vx_status judge(vx_context *context, sample *self, int32_t *base)
{
    vx_column_loading loading = {VX_NEED_SURFACE, VX_COVER_OPAQUE, .take = note_grounds,
                                 .argument = self};
    VX_TRY(vx_columns_load(context, self->store, self->columns, self->column_count, &loading));
    if (self->ground_count == 0 || self->ground_count < self->stacks / 4 * 3)
        return VX_OK;
    qsort(self->grounds, self->ground_count, sizeof *self->grounds, compare_heights);
    if (__builtin_sub_overflow(self->grounds[self->ground_count / STACKS_A_PIT], THICKNESS,
                               &self->base))
        return VX_OK;
    loading.lowest = chunk_of_base;
    loading.take = count_solid;
    VX_TRY(vx_columns_load(context, self->store, self->columns, self->column_count, &loading));
    if (self->solid_stacks >= self->ground_count / 4 * 3)
        *base = self->base;
    return VX_OK;
}

vx_status vx_find_land_base(vx_context *context, vx_column_store *store, int32_t *base)
{
    *base = INT32_MIN;
    sample *self = vx_alloc_zeroed(context, 1, sizeof *self);
    if (!self)
        return VX_NO_MEMORY;
    self->store = store;
    vx_selection listed = {0};
    vx_status status = choose_columns(context, self, &listed);
    if (status == VX_OK)
        status = judge(context, self, base);
    vx_free(listed.items);
    vx_free(self);
    return status;
}
