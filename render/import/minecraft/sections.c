#include "render/import/minecraft/sections.h"

#include <stdlib.h>

#include "render/base/memory.h"
#include "render/import/minecraft/chunk_status.h"
#include "render/import/minecraft/packed_indices.h"
#include "render/import/minecraft/section_biomes.h"
#include "render/model/states/legacy.h"

enum {
    HIGHEST_SECTION = 4096, /* The game itself stops at 127. */
    NUMBER_SLOTS = 2 * VX_CHUNK_CELLS,
};

static vx_status read_paletted(vx_section *section, const vx_nbt *entries, const vx_nbt *longs)
{
    VX_TRY(vx_palette_read(section->context, section->cache, entries, &section->palette));
    size_t count = section->palette.count;
    if (count == 1)
        return VX_OK;
    if (longs && count <= 1u << VX_MOST_INDEX_BITS) {
        if (vx_unpack_indices(longs, vx_palette_bits(count, VX_LEAST_BLOCK_BITS), VX_CHUNK_CELLS,
                              section->cells))
            return VX_OK;
        /* Some servers and editors use another width than the game does. */
        for (unsigned bits = vx_palette_bits(count, 1); bits <= VX_MOST_INDEX_BITS; bits++)
            if (vx_unpack_indices(longs, bits, VX_CHUNK_CELLS, section->cells))
                return VX_OK;
    }
    return vx_fail(section->context, VX_INVALID, "%u longs cannot hold indices into %zu blocks",
                   longs ? longs->count : 0, count);
}

static unsigned nibble(vx_bytes bytes, unsigned cell)
{
    return cell / 2 < bytes.size ? (unsigned)bytes.data[cell / 2] >> cell % 2 * 4 & 15 : 0;
}

/* The arrays that hold a section's blocks before 1.13. The last three are written by mods. */
typedef struct numeric_arrays {
    vx_bytes blocks, data, high_bits;
    vx_bytes wide_blocks, wide_data; /* NotEnoughIDs stores 16 bits for each. */
    const vx_nbt *palette;           /* JustEnoughIDs makes the other arrays index this one. */
} numeric_arrays;

/* Returns false unless the section has a whole array of ids. */
static bool find_numeric_arrays(const vx_nbt *tag, numeric_arrays *arrays)
{
    *arrays = (numeric_arrays){
        .blocks = vx_nbt_bytes(vx_nbt_find(tag, "Blocks")),
        .data = vx_nbt_bytes(vx_nbt_find(tag, "Data")),
        .high_bits = vx_nbt_bytes(vx_nbt_find(tag, "Add")),
        .wide_blocks = vx_nbt_bytes(vx_nbt_find(tag, "Blocks16")),
        .wide_data = vx_nbt_bytes(vx_nbt_find(tag, "Data16")),
        .palette = vx_nbt_get(tag, "Palette", VX_NBT_INTS),
    };
    return arrays->wide_blocks.size > 0 ? arrays->wide_blocks.size == 2 * VX_CHUNK_CELLS
                                        : arrays->blocks.size == VX_CHUNK_CELLS;
}

static const uint32_t no_number = UINT32_MAX;

/* Returns a cell's id * 16 + data value, or no_number if it lies outside the section's palette. */
static inline uint32_t number_at(const numeric_arrays *arrays, unsigned cell)
{
    uint32_t id = arrays->wide_blocks.size > 0
                      ? (uint32_t)vx_load_number(arrays->wide_blocks.data + 2 * cell, 2, true)
                      : nibble(arrays->high_bits, cell) << 8 | arrays->blocks.data[cell];
    uint32_t data = arrays->wide_data.size == 2 * VX_CHUNK_CELLS
                        ? arrays->wide_data.data[2 * cell + 1] % VX_LEGACY_VARIANTS
                        : nibble(arrays->data, cell);
    uint32_t number = id * VX_LEGACY_VARIANTS + data;
    if (!arrays->palette)
        return number;
    return number < arrays->palette->count ? (uint32_t)vx_nbt_number_at(arrays->palette, number)
                                           : no_number;
}

/* Returns the number of the block under a cell, which may lie in the section below. */
static uint32_t number_below(const numeric_arrays *own, const numeric_arrays *lower, unsigned cell)
{
    if (cell >= VX_CHUNK_ROWS)
        return number_at(own, cell - VX_CHUNK_ROWS);
    return lower ? number_at(lower, cell + VX_CHUNK_CELLS - VX_CHUNK_ROWS) : 0;
}

/* Before 1.13 a section has no palette of names, so this makes one from the numbers in use. */
static vx_status read_numbers(vx_section *section, const numeric_arrays *own,
                              const numeric_arrays *lower)
{
    vx_palette *palette = &section->palette;
    VX_TRY(vx_palette_reset(section->context, palette, VX_CHUNK_CELLS));
    palette->count = 0;

    uint32_t numbers[VX_CHUNK_CELLS];
    uint16_t slots[NUMBER_SLOTS] = {0}; /* This hash table holds palette indices plus one. */
    for (unsigned cell = 0; cell < VX_CHUNK_CELLS; cell++) {
        uint32_t number = number_at(own, cell);
        if (number == no_number)
            return vx_fail(section->context, VX_INVALID, "a block lies outside its `Palette`");
        unsigned id = number / VX_LEGACY_VARIANTS, data = number % VX_LEGACY_VARIANTS;
        if (data > 0) {
            uint32_t below = number_below(own, lower, cell);
            data = vx_legacy_data_above(id, data, below / VX_LEGACY_VARIANTS,
                                        below % VX_LEGACY_VARIANTS);
            number = id * VX_LEGACY_VARIANTS + data;
        }
        unsigned slot = number % NUMBER_SLOTS;
        while (slots[slot] && numbers[slots[slot] - 1] != number)
            slot = (slot + 1) % NUMBER_SLOTS;
        if (!slots[slot]) {
            vx_cached_block **kind = &palette->kinds[palette->count];
            VX_TRY(vx_block_of_number(section->context, section->cache, id, data, kind));
            palette->tinted |= (*kind)->variant_mask != 0;
            numbers[palette->count] = number;
            slots[slot] = (uint16_t)++palette->count;
        }
        section->cells[cell] = (uint16_t)(slots[slot] - 1);
    }
    return VX_OK;
}

static vx_status read_numbered(vx_section *section)
{
    numeric_arrays own, lower;
    if (!find_numeric_arrays(section->tag, &own))
        return vx_fail(section->context, VX_INVALID, "`Blocks` does not hold %d ids",
                       VX_CHUNK_CELLS);
    return read_numbers(section, &own,
                        find_numeric_arrays(section->tag_below, &lower) ? &lower : NULL);
}

static vx_status pack(vx_section *section, const vx_chunk **chunk)
{
    vx_context *context = section->context;
    const vx_palette *palette = &section->palette;
    if (palette->count == 1 && palette->kinds[0]->air)
        return VX_OK;
    bool has_many_biomes;
    VX_TRY(vx_section_read_biomes(section, &has_many_biomes));
    vx_section_materials materials;
    vx_material_id *ids = materials.ids;
    if (palette->count == 1 && !has_many_biomes) {
        static const uint8_t zeros[VX_CHUNK_CELLS];
        VX_TRY(
            vx_block_material(context, section->cache, palette->kinds[0], section->biomes[0], ids));
        return vx_chunk_pack(context, zeros, sizeof *zeros, ids, 1, chunk);
    }
    if (palette->count == 1)
        memset(section->cells, 0, sizeof section->cells);

    /* A palette may keep entries that no cell uses, and so be longer than a section. */
    if (palette->count > VX_CHUNK_CELLS) {
        for (unsigned cell = 0; cell < VX_CHUNK_CELLS; cell++)
            VX_TRY(vx_palette_material(context, section->cache, palette, section->cells[cell],
                                       vx_section_biome_at(section, cell), &ids[cell]));
        return vx_chunk_pack(context, ids, sizeof *ids, NULL, 0, chunk);
    }
    materials.count = palette->count;
    for (size_t i = 0; i < palette->count; i++)
        VX_TRY(vx_block_material(context, section->cache, palette->kinds[i], section->biomes[0],
                                 &ids[i]));
    if (has_many_biomes)
        VX_TRY(vx_section_split_by_biome(section, &materials));
    return vx_chunk_pack(context, section->cells, sizeof *section->cells, ids, materials.count,
                         chunk);
}

static const vx_nbt *palette_of(const vx_nbt *tag)
{
    const vx_nbt *states = vx_nbt_find(tag, "block_states");
    const vx_nbt *entries = states ? vx_nbt_find(states, "palette") : vx_nbt_find(tag, "Palette");
    return vx_nbt_first(entries) ? entries : NULL;
}

/* Returns false for a section that plainly holds only air or only light. */
static bool may_hold_blocks(const vx_nbt *tag)
{
    const vx_nbt *entries = palette_of(tag);
    if (!entries)
        return vx_nbt_find(tag, "Blocks") || vx_nbt_find(tag, "Blocks16");
    return entries->count > 1 ||
           !vx_bytes_are(vx_nbt_bytes(vx_nbt_find(vx_nbt_first(entries), "Name")), "minecraft:air");
}

/* Leaves `chunk` unchanged if all is air. */
static vx_status decode_section(vx_section *section, const vx_chunk **chunk)
{
    const vx_nbt *tag = section->tag, *states = vx_nbt_find(tag, "block_states");
    const vx_nbt *entries = palette_of(tag);
    const vx_nbt *longs = states ? vx_nbt_get(states, "data", VX_NBT_LONGS)
                                 : vx_nbt_get(tag, "BlockStates", VX_NBT_LONGS);
    VX_TRY(entries ? read_paletted(section, entries, longs) : read_numbered(section));
    return pack(section, chunk);
}

static bool read_height(const vx_nbt *tag, int32_t *height)
{
    int64_t y;
    if (!vx_nbt_number(vx_nbt_find(tag, "Y"), &y) || y < -HIGHEST_SECTION || y > HIGHEST_SECTION)
        return false;
    *height = (int32_t)y;
    return true;
}

/* Hashes what decode_section reads. */
static uint64_t hash_section(const vx_section *section)
{
    static const char *const keys[] = {"block_states", "biomes",   "Palette",
                                       "BlockStates",  "Blocks",   "Data",
                                       "Add",          "Blocks16", "Data16"};
    uint64_t hash = 0;
    VX_NBT_EACH(member, section->tag)
        for (size_t i = 0; i < VX_COUNT(keys); i++)
            if (vx_bytes_are(vx_nbt_name(member), keys[i])) {
                hash += vx_nbt_hash(member);
                break;
            }
    return hash + section->biomes_hash;
}

/* A section of a chunk's list, with the one before it. */
typedef struct listed_section {
    const vx_nbt *tag, *before;
    int32_t y;
} listed_section;

static int compare_sections(const void *first, const void *second)
{
    const listed_section *a = first, *b = second;
    return a->y != b->y ? b->y - a->y : (a->tag > b->tag) - (a->tag < b->tag);
}

/* Sorts the sections from the top down. `sorted` has room for all. */
static vx_status sort_sections(vx_context *context, const vx_nbt *list, listed_section *sorted)
{
    listed_section *next = sorted + list->count;
    const vx_nbt *before = NULL;
    bool is_sorted = true;
    VX_NBT_EACH(tag, list) {
        *--next = (listed_section){tag, before, 0};
        if (!read_height(tag, &next->y))
            return vx_fail(context, VX_INVALID, "a section's `Y` is missing or impossible");
        is_sorted &= !before || next->y > next[1].y;
        before = tag;
    }
    if (!is_sorted)
        qsort(sorted, list->count, sizeof *sorted, compare_sections);
    return VX_OK;
}

static vx_status add_section(vx_section *section, const vx_column_job *job, listed_section listed)
{
    section->tag = listed.tag;
    section->tag_below = listed.before;
    section->y = listed.y;
    VX_TRY(vx_poll(section->context));
    if (!may_hold_blocks(section->tag))
        return VX_OK;
    if (job->is_buried(job, section->y))
        job->note_buried(job, section->y, hash_section(section));
    if (!job->wants(job, section->y))
        return VX_OK;
    vx_placed_chunk placed = {.at = {job->x, section->y, job->z}};
    VX_TRY(decode_section(section, &placed.chunk));
    return vx_chunk_list_add(section->context, job->chunks, placed);
}

static vx_status add_sections(vx_section *section, const vx_column_job *job, const vx_nbt *list)
{
    listed_section *sorted = vx_alloc(job->context, list->count, sizeof *sorted);
    vx_status status = sorted ? sort_sections(job->context, list, sorted) : VX_NO_MEMORY;
    section->biomes_hash = vx_nbt_hash(vx_nbt_find(section->level, "Biomes"));
    for (size_t i = 0; i < list->count && status == VX_OK; i++)
        status = add_section(section, job, sorted[i]);
    vx_free(sorted);
    return status;
}

/* Before 1.2 a chunk has no sections, but one array of stacks, which are 128 blocks high. */
static vx_status add_stacks(vx_section *section, const vx_column_job *job)
{
    enum { HEIGHT = 128 };
    vx_bytes ids = vx_nbt_bytes(vx_nbt_find(section->level, "Blocks"));
    vx_bytes data = vx_nbt_bytes(vx_nbt_find(section->level, "Data"));
    if (ids.size != HEIGHT * VX_CHUNK_ROWS)
        return vx_fail(job->context, VX_INVALID, "`Blocks` does not hold %d ids",
                       HEIGHT * VX_CHUNK_ROWS);
    for (section->y = HEIGHT / VX_CHUNK_SIDE - 1; section->y >= 0; section->y--) {
        if (!job->wants(job, section->y))
            continue;
        uint8_t own_ids[VX_CHUNK_CELLS], own_data[VX_CHUNK_CELLS / 2] = {0};
        for (unsigned cell = 0; cell < VX_CHUNK_CELLS; cell++) {
            unsigned x = cell % 16, z = cell / 16 % 16, y = (unsigned)section->y * 16 + cell / 256;
            unsigned at = (x * 16 + z) * HEIGHT + y;
            own_ids[cell] = ids.data[at];
            own_data[cell / 2] |= (uint8_t)(nibble(data, at) << cell % 2 * 4);
        }
        const numeric_arrays own = {.blocks = {own_ids, sizeof own_ids},
                                    .data = {own_data, sizeof own_data}};
        vx_placed_chunk placed = {.at = {job->x, section->y, job->z}};
        VX_TRY(read_numbers(section, &own, NULL));
        VX_TRY(pack(section, &placed.chunk));
        VX_TRY(vx_chunk_list_add(job->context, job->chunks, placed));
    }
    return VX_OK;
}

static const vx_nbt *sections_of(const vx_nbt *level)
{
    const vx_nbt *list = vx_nbt_get(level, "sections", VX_NBT_LIST);
    return list ? list : vx_nbt_get(level, "Sections", VX_NBT_LIST);
}

void vx_sections_widen_heights(const vx_nbt *root, int32_t *bottom, int32_t *top)
{
    const vx_nbt *list = sections_of(vx_chunk_level(root));
    VX_NBT_EACH(tag, list) {
        int32_t y;
        if (read_height(tag, &y) &&
            (vx_nbt_find(tag, "block_states") || vx_nbt_find(tag, "Palette"))) {
            *bottom = y < *bottom ? y : *bottom;
            *top = y > *top ? y : *top;
        }
    }
}

vx_status vx_sections_decode(const vx_column_job *job, vx_block_cache *cache, const vx_nbt *root)
{
    vx_section section = {.context = job->context, cache, vx_chunk_level(root)};
    const vx_nbt *list = sections_of(section.level);
    vx_status status = VX_OK;
    if (vx_nbt_first(list))
        status = add_sections(&section, job, list);
    else if (!list && vx_nbt_find(section.level, "Blocks"))
        status = add_stacks(&section, job);
    vx_free(section.palette.kinds);
    return status;
}
