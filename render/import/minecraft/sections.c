#include "render/import/minecraft/sections.h"

#include <assert.h>
#include <stdlib.h>

#include "render/base/memory.h"
#include "render/import/blocks/biome.h"
#include "render/import/games/biome_blend.h"
#include "render/import/minecraft/chunk_status.h"
#include "render/import/minecraft/palette.h"
#include "render/model/states/legacy.h"
#include "render/world/row.h"

enum {
    LEAST_BLOCK_BITS = 4,
    MOST_BITS = 16,
    HIGHEST_SECTION = 4096,  /* The game itself stops at 127. */
    BIOME_CUBES = 64,        /* A section has a biome for each cube of 4 x 4 x 4 blocks. */
    TALL_BIOME_COUNT = 1536, /* A chunk of 1.17 that starts at y = -64 has so many biomes. */
    TALL_SECTIONS_BELOW = 4,
    NUMBER_SLOTS = 2 * VX_CHUNK_CELLS,
};

typedef struct section_reader {
    vx_context *context;
    vx_block_cache *cache;
    const vx_nbt *level, *tag;
    const vx_nbt *tag_below; /* The section before this one in the list, or NULL. */
    int32_t y;
    uint64_t biomes_hash; /* of those that the chunk keeps for all its sections, until 1.17 */
    vx_palette palette;
    /* These index the palette. They are unset if it has one entry. */
    uint16_t cells[VX_CHUNK_CELLS];
    vx_biome biomes[VX_CHUNK_ROWS]; /* There is one for each column, or one for each cube. */
    bool biomes_by_column;
    vx_biome_layer layer; /* the latest, which the next section often shares */
} section_reader;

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

/* Unpacks indices of `bits` bits, or returns false if the array has the wrong length for that.
 * Indices span longs before 1.16 and are padded afterwards. The length tells which it is, and is
 * more reliable than DataVersion. */
static bool unpack(const vx_nbt *longs, unsigned bits, size_t count, uint16_t *cells)
{
    assert(bits >= 1 && bits <= MOST_BITS);
    if (longs->count == padded_longs(count, bits)) {
        if (bits == LEAST_BLOCK_BITS)
            unpack_nibbles(longs->payload, count, cells);
        else if (bits == LEAST_BLOCK_BITS + 1)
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

static vx_status read_paletted(section_reader *section, const vx_nbt *entries, const vx_nbt *longs)
{
    VX_TRY(vx_palette_read(section->context, section->cache, entries, &section->palette));
    size_t count = section->palette.count;
    if (count == 1)
        return VX_OK;
    if (longs && count <= 1u << MOST_BITS) {
        if (unpack(longs, vx_palette_bits(count, LEAST_BLOCK_BITS), VX_CHUNK_CELLS, section->cells))
            return VX_OK;
        /* Some servers and editors use another width than the game does. */
        for (unsigned bits = vx_palette_bits(count, 1); bits <= MOST_BITS; bits++)
            if (unpack(longs, bits, VX_CHUNK_CELLS, section->cells))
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
static vx_status read_numbers(section_reader *section, const numeric_arrays *own,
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

static vx_status read_numbered(section_reader *section)
{
    numeric_arrays own, lower;
    if (!find_numeric_arrays(section->tag, &own))
        return vx_fail(section->context, VX_INVALID, "`Blocks` does not hold %d ids",
                       VX_CHUNK_CELLS);
    return read_numbers(section, &own,
                        find_numeric_arrays(section->tag_below, &lower) ? &lower : NULL);
}

static vx_status read_named_biomes(section_reader *section, const vx_nbt *biomes)
{
    const vx_nbt *names = vx_nbt_get(biomes, "palette", VX_NBT_LIST);
    const vx_nbt *longs = vx_nbt_get(biomes, "data", VX_NBT_LONGS);
    vx_biome palette[BIOME_CUBES] = {0};
    size_t count = 0;
    VX_NBT_EACH(name, names)
        if (count < BIOME_CUBES)
            VX_TRY(vx_block_cache_biome(section->context, section->cache, vx_nbt_bytes(name),
                                        &palette[count++]));

    uint16_t indices[BIOME_CUBES] = {0};
    if (longs && count > 1)
        unpack(longs, vx_palette_bits(count, 1), BIOME_CUBES, indices);
    for (size_t i = 0; i < BIOME_CUBES; i++)
        section->biomes[i] = palette[indices[i] % BIOME_CUBES];
    return VX_OK;
}

/* Until 1.14 a chunk has a biome number for each column, and then one for each cube. */
static void read_numbered_biomes(section_reader *section, const vx_nbt *numbers)
{
    int64_t count = (int64_t)vx_nbt_numbers(numbers), first = 0, used = VX_CHUNK_ROWS;
    section->biomes_by_column = count == VX_CHUNK_ROWS;
    if (!section->biomes_by_column) {
        if (count < BIOME_CUBES)
            return;
        used = BIOME_CUBES;
        first = (section->y + (count == TALL_BIOME_COUNT ? TALL_SECTIONS_BELOW : 0)) * used;
        first = first < 0 ? 0 : first > count - used ? count - used : first;
    }
    for (int64_t i = 0; i < used; i++) {
        int id = (int)vx_nbt_number_at(numbers, (size_t)(first + i));
        section->biomes[i] = vx_biome_from_legacy(numbers->width == 1 ? id & UINT8_MAX : id);
    }
}

/* Reads the section's biomes, and finds whether they differ. A missing biome is the default
 * one. */
static vx_status read_biomes(section_reader *section, bool *differ)
{
    *differ = false;
    memset(section->biomes, 0, sizeof section->biomes);
    section->biomes_by_column = false;
    if (!section->palette.tinted)
        return VX_OK;
    const vx_nbt *named = vx_nbt_get(section->tag, "biomes", VX_NBT_COMPOUND);
    if (named)
        VX_TRY(read_named_biomes(section, named));
    else
        read_numbered_biomes(section, vx_nbt_find(section->level, "Biomes"));
    size_t count = section->biomes_by_column ? VX_CHUNK_ROWS : BIOME_CUBES;
    *differ = memcmp(section->biomes, section->biomes + 1, count - 1) != 0;
    return VX_OK;
}

static vx_biome biome_at(const section_reader *section, unsigned cell)
{
    unsigned x = cell % 16, z = cell / 16 % 16, y = cell / 256;
    return section->biomes[section->biomes_by_column ? z * 16 + x : y / 4 * 16 + z / 4 * 4 + x / 4];
}

/* Spreads the biomes at one height over the section's layer. Returns whether that changed. */
static bool move_layer_to(section_reader *section, unsigned y)
{
    if (section->biomes_by_column)
        return vx_biome_layer_set(&section->layer, section->biomes);
    vx_biome biomes[VX_CHUNK_ROWS];
    for (size_t z = 0; z < VX_CHUNK_SIDE; z++) {
        const vx_row cubes = vx_row_load(section->biomes + y / 4 * 16 + z / 4 * 4, 0);
        const vx_row pairs = vx_row_zip_low(cubes, cubes);
        vx_row_store(biomes, z, vx_row_zip_low(pairs, pairs));
    }
    return vx_biome_layer_set(&section->layer, biomes);
}

static vx_status check_indices(const section_reader *section)
{
    const vx_palette *palette = &section->palette;
    vx_row_pairs beyond = {0};
    for (size_t row = 0; row < VX_CHUNK_CELLS / 8; row++)
        beyond |= (vx_row_pairs)((vx_row_pairs)vx_row_load(section->cells, row) >=
                                 (uint16_t)palette->count);
    for (unsigned cell = 0; cell < VX_CHUNK_CELLS && vx_row_any((vx_row)beyond); cell++)
        if (section->cells[cell] >= palette->count)
            return vx_palette_refuse_index(section->context, palette, section->cells[cell]);
    return VX_OK;
}

/* The materials of a section: one for each entry of its palette, and then those of other tints. */
typedef struct section_materials {
    vx_material_id ids[2 * VX_CHUNK_CELLS];
    size_t count;
} section_materials;

/* Finds the entry of a tinted block at one place of the layer, and adds it if it is new. */
static vx_status tint_cell(section_reader *section, unsigned place, section_materials *materials,
                           uint16_t *entry)
{
    vx_material_id id;
    VX_TRY(vx_blended_material(section->context, section->cache, section->palette.kinds[*entry],
                               &section->layer, place, &id));
    if (id == materials->ids[*entry])
        return VX_OK;
    size_t index = section->palette.count;
    while (index < materials->count && materials->ids[index] != id)
        index++;
    materials->ids[index] = id;
    materials->count += index == materials->count;
    *entry = (uint16_t)index;
    return VX_OK;
}

/* Tints a layer's cells. A cell that holds the same block as the one under it takes that one's
 * entry. `under` has those blocks, and gets this layer's. */
static vx_status tint_layer(section_reader *section, uint16_t *cells, uint16_t *under,
                            section_materials *materials)
{
    enum { STEP = sizeof(vx_row) / sizeof *cells };
    for (unsigned first = 0; first < VX_CHUNK_ROWS; first += STEP) {
        const vx_row own = vx_row_load(cells + first, 0);
        const vx_row same =
            (vx_row)((vx_row_pairs)own == (vx_row_pairs)vx_row_load(under + first, 0));
        vx_row_store(under + first, 0, own);
        if (vx_row_any(same))
            vx_row_store(cells + first, 0,
                         (vx_row_load(cells + first - VX_CHUNK_ROWS, 0) & same) | (own & ~same));
        for (unsigned left = ~(unsigned)vx_row_bits(same) & 0x5555; left; left &= left - 1) {
            const unsigned place = first + (unsigned)__builtin_ctz(left) / 2;
            if (section->palette.kinds[cells[place]]->variant_mask)
                VX_TRY(tint_cell(section, place, materials, &cells[place]));
        }
    }
    return VX_OK;
}

/* Gives each block whose tint is not that of the first cube's biome an entry of its own. */
static vx_status split_by_biome(section_reader *section, section_materials *materials)
{
    VX_TRY(check_indices(section));
    uint16_t under[VX_CHUNK_ROWS];
    for (unsigned y = 0; y < VX_CHUNK_SIDE; y++) {
        if (y % 4 == 0 && (move_layer_to(section, y) || y == 0))
            memset(under, UINT8_MAX, sizeof under);
        if (section->layer.has_border || section->layer.biomes[0] != section->biomes[0])
            VX_TRY(tint_layer(section, section->cells + y * VX_CHUNK_ROWS, under, materials));
    }
    return VX_OK;
}

static vx_status pack(section_reader *section, const vx_chunk **chunk)
{
    vx_context *context = section->context;
    const vx_palette *palette = &section->palette;
    if (palette->count == 1 && palette->kinds[0]->air)
        return VX_OK;
    bool has_many_biomes;
    VX_TRY(read_biomes(section, &has_many_biomes));
    section_materials materials;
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
                                       biome_at(section, cell), &ids[cell]));
        return vx_chunk_pack(context, ids, sizeof *ids, NULL, 0, chunk);
    }
    materials.count = palette->count;
    for (size_t i = 0; i < palette->count; i++)
        VX_TRY(vx_block_material(context, section->cache, palette->kinds[i], section->biomes[0],
                                 &ids[i]));
    if (has_many_biomes)
        VX_TRY(split_by_biome(section, &materials));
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
static vx_status decode_section(section_reader *section, const vx_chunk **chunk)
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
static uint64_t hash_section(const section_reader *section)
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

static vx_status add_section(section_reader *section, const vx_column_job *job,
                             listed_section listed)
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

static vx_status add_sections(section_reader *section, const vx_column_job *job, const vx_nbt *list)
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
static vx_status add_stacks(section_reader *section, const vx_column_job *job)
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
    section_reader section = {.context = job->context, cache, vx_chunk_level(root)};
    const vx_nbt *list = sections_of(section.level);
    vx_status status = VX_OK;
    if (vx_nbt_first(list))
        status = add_sections(&section, job, list);
    else if (!list && vx_nbt_find(section.level, "Blocks"))
        status = add_stacks(&section, job);
    vx_free(section.palette.kinds);
    return status;
}
