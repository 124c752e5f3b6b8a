#include "render/world/column.h"

#include "render/base/hash_long.h"
#include "render/world/node.h"
#include "render/world/row.h"

enum {
    /* The memory that a chunk takes besides itself: its node, its entry in a list, and the headers
     * of their blocks. */
    CHUNK_OVERHEAD = sizeof(vx_node) + sizeof(vx_placed_chunk) + 128,
    COLUMN_OVERHEAD = 320,
    BYTE_VALUES = 256,
};

static void release_column(void *object)
{
    vx_chunk_list_free(&((vx_column *)object)->chunks);
}

vx_column *vx_column_new(vx_context *context)
{
    vx_column *column = vx_new(context, sizeof *column, release_column);
    if (column)
        column->lowest = column->floors[VX_COVER_OPAQUE] = column->floors[VX_COVER_ANY] = INT32_MIN;
    return column;
}

static void remove_air(vx_chunk_list *list)
{
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++)
        if (list->items[i].chunk)
            list->items[kept++] = list->items[i];
    list->count = kept;
}

/* The list is short and nearly always in order already. */
void vx_column_sort(vx_column *column)
{
    vx_placed_chunk *items = column->chunks.items;
    for (size_t i = 1; i < column->chunks.count; i++) {
        vx_placed_chunk next = items[i];
        size_t place = i;
        for (; place > 0 && items[place - 1].at[1] < next.at[1]; place--)
            items[place] = items[place - 1];
        items[place] = next;
        if (place > 0 && items[place - 1].at[1] == next.at[1]) {
            vx_drop(items[place - 1].chunk);
            items[place - 1].chunk = NULL;
        }
    }
    remove_air(&column->chunks);
}

static vx_status repack(vx_context *context, const vx_material_id *cells, vx_placed_chunk *placed)
{
    const vx_chunk *packed;
    VX_TRY(vx_chunk_pack(context, cells, sizeof *cells, NULL, 0, &packed));
    vx_drop(placed->chunk);
    placed->chunk = packed;
    return VX_OK;
}

/* Finds for each stack of blocks the highest y under the roof that is to stay. */
static void find_underside(const vx_chunk_list *list, int32_t ceiling, int32_t kept[VX_CHUNK_ROWS])
{
    for (unsigned stack = 0; stack < VX_CHUNK_ROWS; stack++)
        kept[stack] = ceiling;
    for (size_t i = 0; i < list->count; i++) {
        const vx_placed_chunk *placed = &list->items[i];
        for (unsigned stack = 0; stack < VX_CHUNK_ROWS; stack++) {
            const uint16_t *rows = placed->chunk->filled + stack / VX_CHUNK_SIDE;
            while (kept[stack] >> VX_CHUNK_SHIFT == placed->at[1] &&
                   rows[(size_t)(kept[stack] & (VX_CHUNK_SIDE - 1)) * VX_CHUNK_SIDE] >>
                           stack % VX_CHUNK_SIDE &
                       1)
                kept[stack]--;
        }
    }
    int32_t bottom = list->items[list->count - 1].at[1] * VX_CHUNK_SIDE;
    for (unsigned stack = 0; stack < VX_CHUNK_ROWS && bottom <= 0; stack++)
        if (kept[stack] < bottom)
            kept[stack] = bottom + (ceiling - bottom) / 4;
}

vx_status vx_column_remove_roof(vx_context *context, vx_column *column, int32_t ceiling)
{
    vx_chunk_list *list = &column->chunks;
    if (list->count == 0)
        return VX_OK;
    int32_t kept[VX_CHUNK_ROWS], deepest = ceiling;
    find_underside(list, ceiling, kept);
    for (unsigned stack = 0; stack < VX_CHUNK_ROWS; stack++)
        deepest = kept[stack] < deepest ? kept[stack] : deepest;

    vx_status status = VX_OK;
    for (size_t i = 0; i < list->count && status == VX_OK; i++) {
        vx_box box = vx_chunk_box(list->items[i].at);
        if (box.from[1] > ceiling || box.to[1] <= deepest)
            continue;
        vx_material_id cells[VX_CHUNK_CELLS];
        vx_chunk_unpack(list->items[i].chunk, cells);
        for (int32_t cell = 0; cell < VX_CHUNK_CELLS; cell++) {
            int32_t y = box.from[1] + cell / VX_CHUNK_ROWS;
            if (y <= ceiling && y > kept[cell % VX_CHUNK_ROWS])
                cells[cell] = VX_AIR;
        }
        status = repack(context, cells, &list->items[i]);
    }
    remove_air(list);
    return status;
}

bool vx_chunk_is_outside(const int32_t at[3], vx_box box)
{
    vx_box whole = vx_chunk_box(at), inside = vx_box_intersection(whole, box);
    return memcmp(&inside, &whole, sizeof whole) != 0;
}

vx_box vx_chunk_filled_box(const vx_chunk *chunk, const int32_t at[3])
{
    uint16_t plan[VX_CHUNK_SIDE] = {0};
    unsigned bits[3] = {0};
    for (unsigned y = 0; y < VX_CHUNK_SIDE; y++) {
        uint16_t layer = 0;
        for (unsigned z = 0; z < VX_CHUNK_SIDE; z++) {
            plan[z] |= chunk->filled[y * VX_CHUNK_SIDE + z];
            layer |= chunk->filled[y * VX_CHUNK_SIDE + z];
        }
        bits[0] |= layer;
        bits[1] |= (unsigned)(layer != 0) << y;
    }
    for (unsigned z = 0; z < VX_CHUNK_SIDE; z++)
        bits[2] |= (unsigned)(plan[z] != 0) << z;
    vx_box box = vx_chunk_box(at);
    for (int axis = 0; axis < 3; axis++) {
        box.to[axis] = box.from[axis] + (31 - __builtin_clz(bits[axis]));
        box.from[axis] += __builtin_ctz(bits[axis]);
    }
    return box;
}

static vx_status clip_chunk(vx_context *context, vx_placed_chunk *placed, vx_box box)
{
    if (!vx_chunk_is_outside(placed->at, box))
        return VX_OK;
    vx_box kept = vx_box_intersection(vx_chunk_box(placed->at), box);
    vx_material_id cells[VX_CHUNK_CELLS], inside[VX_CHUNK_CELLS] = {0};
    vx_chunk_unpack(placed->chunk, cells);
    for (int64_t y = kept.from[1]; y <= kept.to[1] && !vx_box_is_empty(kept); y++)
        for (int64_t z = kept.from[2]; z <= kept.to[2]; z++) {
            unsigned first = vx_voxel_cell(kept.from[0], y, z);
            memcpy(inside + first, cells + first, (size_t)vx_box_side(kept, 0) * sizeof *cells);
        }
    return repack(context, inside, placed);
}

vx_status vx_column_clip(vx_context *context, vx_column *column, vx_box box)
{
    vx_status status = VX_OK;
    for (size_t i = 0; i < column->chunks.count && status == VX_OK; i++)
        status = clip_chunk(context, &column->chunks.items[i], box);
    remove_air(&column->chunks);
    return status;
}

/* A block that is a cube here may have holes or another shape in its model. Soil and stone do
 * not. */
static bool is_ground(const vx_material *block)
{
    const uint64_t patterns = 1u << VX_PATTERN_SMOOTH | 1u << VX_PATTERN_GRAIN |
                              1u << VX_PATTERN_GRASS | 1u << VX_PATTERN_SOIL |
                              1u << VX_PATTERN_ROCK | 1u << VX_PATTERN_ORE |
                              1u << VX_PATTERN_COBBLE | 1u << VX_PATTERN_GRAVEL;
    return patterns >> block->surfaces[VX_SIDE_TOP].pattern & 1 &&
           (block->block.game == VX_GAME_LUANTI || strncmp(block->name, "minecraft:", 10) == 0);
}

static bool is_opaque_cube(const vx_material *material)
{
    return !material->hidden && material->opacity >= 1 && material->shape.kind == VX_SHAPE_CUBE &&
           !vx_has_holes(material) && (!material->block.state || is_ground(material));
}

const uint16_t *vx_covering_cells(const vx_chunk *chunk, vx_cover_kind kind,
                                  const vx_material *materials, uint16_t room[VX_CHUNK_ROWS])
{
    bool covers[VX_CHUNK_CELLS], all_cover = true;
    for (size_t i = 0; i < chunk->palette_size; i++) {
        const vx_material *material = &materials[chunk->palette[i]];
        bool is_air = chunk->palette[i] == VX_AIR;
        covers[i] =
            !is_air && (kind == VX_COVER_ANY ? !material->hidden : is_opaque_cube(material));
        all_cover &= covers[i] || is_air;
    }
    if (all_cover)
        return chunk->filled;
    vx_chunk_select(chunk, covers, 0, VX_CHUNK_SIDE, room);
    return room;
}

int32_t vx_cover_search_on(vx_cover_search *search, const vx_chunk_list *chunks,
                           const vx_material *materials)
{
    while (search->chunks_seen < chunks->count) {
        const vx_placed_chunk *placed = &chunks->items[search->chunks_seen++];
        uint16_t room[VX_CHUNK_ROWS], covered[VX_CHUNK_SIDE], all = UINT16_MAX;
        const uint16_t *rows = vx_covering_cells(placed->chunk, search->kind, materials, room);
        memcpy(covered, search->covered, sizeof covered);
        for (size_t y = 0; y < VX_CHUNK_SIDE; y++)
            for (size_t z = 0; z < VX_CHUNK_SIDE; z++)
                covered[z] |= rows[y * VX_CHUNK_SIDE + z];
        memcpy(search->covered, covered, sizeof covered);
        for (size_t z = 0; z < VX_CHUNK_SIDE; z++)
            all &= search->covered[z];
        if (all == UINT16_MAX)
            return placed->at[1];
    }
    return INT32_MIN;
}

static VX_LOOKS_UP void translate_few(uint8_t *cells, const uint8_t *ranks)
{
    const vx_row table[2] = {vx_row_load(ranks, 0), vx_row_load(ranks, 1)};
    for (size_t row = 0; row < VX_CHUNK_ROWS; row++)
        vx_row_store(cells, row, vx_row_look_up_long(table, vx_row_load(cells, row)));
}

/* A chunk's palette is ordered by number, so each cell is hashed as the rank of its material's
 * digest instead. */
static uint64_t chunk_digest(const vx_chunk *chunk, const uint64_t *digests)
{
    uint64_t digest = 0;
    for (size_t i = 0; i < chunk->palette_size; i++)
        digest += digests[chunk->palette[i]];
    if (chunk->bits == 0)
        return digest;
    if (chunk->palette_size > BYTE_VALUES) {
        for (unsigned cell = 0; cell < VX_CHUNK_CELLS; cell++)
            digest = vx_hash_mix(digest, digests[vx_chunk_cell(chunk, cell)]);
        return digest;
    }
    uint8_t cells[VX_CHUNK_CELLS], ranks[BYTE_VALUES] = {0};
    for (size_t i = 0; i < chunk->palette_size; i++)
        for (size_t other = 0; other < chunk->palette_size; other++)
            ranks[i] =
                (uint8_t)(ranks[i] + (digests[chunk->palette[other]] < digests[chunk->palette[i]]));
    vx_chunk_spread(chunk, cells);
    if (chunk->palette_size <= VX_LONGEST_LOOK_UP && VX_CAN_LOOK_UP)
        translate_few(cells, ranks);
    else
        for (size_t cell = 0; cell < VX_CHUNK_CELLS; cell++)
            cells[cell] = ranks[cells[cell]];
    return vx_hash_long(digest, cells, sizeof cells);
}

uint64_t vx_column_digest(const vx_column *column, const uint64_t *digests)
{
    uint64_t digest = 0;
    for (size_t i = 0; i < column->chunks.count; i++) {
        const vx_placed_chunk *placed = &column->chunks.items[i];
        digest = vx_hash_point(digest ^ chunk_digest(placed->chunk, digests), placed->at[0],
                               placed->at[1], placed->at[2]);
    }
    return digest;
}

size_t vx_column_bytes(const vx_column *column)
{
    size_t bytes = COLUMN_OVERHEAD;
    for (size_t i = 0; i < column->chunks.count; i++) {
        const vx_chunk *chunk = column->chunks.items[i].chunk;
        bytes += CHUNK_OVERHEAD + sizeof *chunk + vx_index_bytes(chunk->bits) +
                 chunk->palette_size * sizeof *chunk->palette;
    }
    return bytes;
}
