#include "render/import/bedrock/column.h"

#include <stdio.h>

#include "render/base/memory.h"
#include "render/import/bedrock/biomes.h"
#include "render/import/games/biome_blend.h"
#include "render/import/minecraft/palette.h"

enum {
    SUBCHUNKS = 256, /* A key's y is one signed byte. */
    HEIGHTS_SIZE = 512,
    LOWEST_OVERWORLD_SUBCHUNK = -4,
    OLD_CELLS = VX_BEDROCK_OLD_TERRAIN_SUBCHUNKS * VX_CHUNK_CELLS,
    /* After the ids come three arrays of nibbles, the heights, and each column's biome and tint. */
    OLD_BIOMES_AT = OLD_CELLS + 3 * OLD_CELLS / 2 + VX_CHUNK_ROWS,
    MOST_BLOCKS = 2 * VX_CHUNK_CELLS, /* each entry of a palette, dry and under water */
};

/* The versions of a subchunk that have palettes. The others below 8 have numbers. */
enum { ONE_LAYER = 1, SEVERAL_LAYERS = 8, LAYERS_WITH_HEIGHT = 9 };

typedef struct column_reader {
    vx_context *context;
    const vx_bedrock_caches *caches;
    vx_bytes subchunks[SUBCHUNKS], old_terrain;
    vx_bedrock_biomes biomes;
    vx_nbt_document entry;
    /* The subchunk that is being decoded. `cells` index `blocks`. */
    vx_bedrock_block blocks[MOST_BLOCKS];
    size_t block_count;
    uint16_t cells[VX_CHUNK_CELLS];
} column_reader;

static bool has_palettes(unsigned version)
{
    return version == ONE_LAYER || version >= SEVERAL_LAYERS;
}

/* Reads what lies between a subchunk's version and its first layer, and returns their number. */
static unsigned read_layer_count(vx_cursor *cursor, unsigned version)
{
    if (version > LAYERS_WITH_HEIGHT)
        vx_cursor_fail(cursor, "its version, %u, is newer than voxshot knows", version);
    unsigned count = version == ONE_LAYER ? 1 : vx_cursor_u8(cursor);
    if (version == LAYERS_WITH_HEIGHT)
        vx_cursor_u8(cursor);
    return count;
}

bool vx_bedrock_is_only_air(vx_bytes subchunk)
{
    static const char air[] = "name\15\0minecraft:air";
    vx_cursor cursor = {.bytes = subchunk};
    unsigned version = vx_cursor_u8(&cursor);
    if (!has_palettes(version))
        return false;
    unsigned layers = read_layer_count(&cursor, version);
    if (layers == 0)
        return cursor.status == VX_OK;
    return layers == 1 && vx_bedrock_layer_read(&cursor).count == 1 && cursor.status == VX_OK &&
           memmem(subchunk.data + cursor.at, vx_cursor_left(&cursor), air, sizeof air - 1);
}

/* A palette is a plain sequence of NBT documents. */
static vx_status read_entry(column_reader *column, vx_cursor *cursor)
{
    vx_bytes rest = {cursor->bytes.data + cursor->at, vx_cursor_left(cursor)};
    VX_TRY(vx_nbt_parse(column->context, rest, VX_NBT_BEDROCK, &column->entry));
    cursor->at += column->entry.size;
    return VX_OK;
}

static vx_status find_block(column_reader *column, vx_bedrock_block *block)
{
    const vx_nbt *entry = column->entry.tags;
    int64_t value;
    if (!vx_nbt_find(entry, "states") && vx_nbt_number(vx_nbt_find(entry, "val"), &value))
        return vx_bedrock_block_of_value(column->context, column->caches,
                                         vx_nbt_bytes(vx_nbt_find(entry, "name")), (unsigned)value,
                                         block);
    block->cache = column->caches->bedrock;
    return vx_block_of_entry(column->context, block->cache, entry, &block->kind);
}

static vx_status unpack_layer(vx_cursor *cursor, uint16_t cells[VX_CHUNK_CELLS], size_t *count)
{
    vx_bedrock_layer layer = vx_bedrock_layer_read(cursor);
    VX_TRY(cursor->status);
    *count = layer.count;
    if (!vx_bedrock_layer_unpack(&layer, cells))
        return vx_cursor_fail(cursor, "a block has an index that its palette lacks");
    return VX_OK;
}

/* Appends a copy of a block that stands in water. */
static vx_status add_waterlogged(column_reader *column, vx_bedrock_block block)
{
    VX_TRY(vx_block_cache_waterlog(column->context, block.cache, &block.kind));
    column->blocks[column->block_count++] = block;
    return VX_OK;
}

/* The second layer holds the water around blocks that do not fill their cell. */
static vx_status read_water(column_reader *column, vx_cursor *cursor)
{
    uint16_t cells[VX_CHUNK_CELLS], wet_copies[VX_CHUNK_CELLS] = {0};
    bool is_water[VX_CHUNK_CELLS] = {0};
    size_t count;
    VX_TRY(unpack_layer(cursor, cells, &count));
    for (size_t i = 0; i < count; i++) {
        VX_TRY(read_entry(column, cursor));
        vx_bytes name = vx_nbt_bytes(vx_nbt_find(column->entry.tags, "name"));
        is_water[i] =
            vx_bytes_are(name, "minecraft:water") || vx_bytes_are(name, "minecraft:flowing_water");
    }
    for (size_t cell = 0; cell < VX_CHUNK_CELLS; cell++) {
        uint16_t dry = column->cells[cell];
        if (!is_water[cells[cell]])
            continue;
        if (!wet_copies[dry]) {
            wet_copies[dry] = (uint16_t)column->block_count;
            VX_TRY(add_waterlogged(column, column->blocks[dry]));
        }
        column->cells[cell] = wet_copies[dry];
    }
    return VX_OK;
}

static vx_status read_layers(column_reader *column, vx_cursor *cursor, unsigned version)
{
    unsigned layers = read_layer_count(cursor, version);
    if (layers == 0)
        return cursor->status;
    VX_TRY(unpack_layer(cursor, column->cells, &column->block_count));
    for (size_t i = 0; i < column->block_count; i++) {
        VX_TRY(read_entry(column, cursor));
        VX_TRY(find_block(column, &column->blocks[i]));
    }
    return layers > 1 ? read_water(column, cursor) : VX_OK;
}

/* Makes a palette from arrays of ids and of their data's nibbles. The subchunk starts at `bottom`
 * in stacks that are `height` cells high. */
static vx_status read_numbers(column_reader *column, const uint8_t *ids, size_t height,
                              size_t bottom)
{
    const uint8_t *nibbles = ids + VX_CHUNK_ROWS * height;
    uint16_t entries[256][VX_LEGACY_VARIANTS] = {0}; /* indices into the palette, plus one */
    for (unsigned place = 0; place < VX_CHUNK_CELLS; place++) {
        size_t at = place / VX_CHUNK_SIDE * height + bottom + place % VX_CHUNK_SIDE;
        unsigned data = (unsigned)nibbles[at / 2] >> at % 2 * 4 & 15;
        uint16_t *entry = &entries[ids[at]][data];
        if (!*entry) {
            VX_TRY(vx_bedrock_block_of_number(column->context, column->caches, ids[at], data,
                                              &column->blocks[column->block_count]));
            *entry = (uint16_t)++column->block_count;
        }
        column->cells[vx_bedrock_cell(place)] = (uint16_t)(*entry - 1);
    }
    return VX_OK;
}

static vx_status read_subchunk(column_reader *column, vx_bytes bytes)
{
    vx_cursor cursor = {column->context, bytes, .part = "a subchunk"};
    unsigned version = vx_cursor_u8(&cursor);
    if (has_palettes(version))
        return read_layers(column, &cursor, version);
    vx_bytes arrays = vx_cursor_take(&cursor, VX_CHUNK_CELLS * 3 / 2, 1);
    return arrays.data ? read_numbers(column, arrays.data, VX_CHUNK_SIDE, 0) : cursor.status;
}

static vx_status pack_by_cell(column_reader *column, const vx_biome *biomes, const vx_chunk **chunk)
{
    vx_material_id materials[VX_CHUNK_CELLS];
    vx_biome_layer layer = {0};
    for (unsigned cell = 0; cell < VX_CHUNK_CELLS; cell++) {
        if (cell % VX_CHUNK_ROWS == 0)
            vx_biome_layer_set(&layer, biomes + cell);
        const vx_bedrock_block *block = &column->blocks[column->cells[cell]];
        VX_TRY(vx_blended_material(column->context, block->cache, block->kind, &layer,
                                   cell % VX_CHUNK_ROWS, &materials[cell]));
    }
    return vx_chunk_pack(column->context, materials, sizeof *materials, NULL, 0, chunk);
}

static vx_status pack(column_reader *column, int32_t y, const vx_chunk **chunk)
{
    vx_context *context = column->context;
    bool tinted = false;
    for (size_t i = 0; i < column->block_count; i++)
        tinted |= column->blocks[i].kind->variant_mask != 0;
    vx_biome biomes[VX_CHUNK_CELLS];
    biomes[0] = 0;
    if (tinted && vx_bedrock_biomes_at(&column->biomes, y, biomes))
        return pack_by_cell(column, biomes, chunk);

    vx_material_id materials[MOST_BLOCKS];
    for (size_t i = 0; i < column->block_count; i++) {
        const vx_bedrock_block *block = &column->blocks[i];
        VX_TRY(vx_block_material(context, block->cache, block->kind, biomes[0], &materials[i]));
    }
    return vx_chunk_pack(context, column->cells, sizeof *column->cells, materials,
                         column->block_count, chunk);
}

static vx_status find_parts(column_reader *column, vx_bytes bytes)
{
    vx_cursor record = {column->context, bytes, .part = "a chunk"};
    bool has_subchunks = false;
    while (vx_cursor_left(&record) > 0) {
        vx_bedrock_key key;
        vx_bytes value = vx_bedrock_record_next(&record, &key);
        VX_TRY(record.status);
        if (key.tag == VX_BEDROCK_SUBCHUNK) {
            column->subchunks[key.y - INT8_MIN] = value;
            has_subchunks = true;
        } else if (key.tag == VX_BEDROCK_BIOMES) {
            column->biomes.layers = vx_bytes_from(value, HEIGHTS_SIZE);
        } else if (key.tag == VX_BEDROCK_FLAT_BIOMES) {
            column->biomes.columns = vx_bytes_from(value, HEIGHTS_SIZE);
            column->biomes.column_size = 1;
        } else if (key.tag == VX_BEDROCK_OLD_TERRAIN && !has_subchunks) {
            if (value.size < OLD_CELLS * 3 / 2)
                return vx_fail(column->context, VX_INVALID, "its terrain is cut off");
            column->old_terrain = value;
            column->biomes.columns = vx_bytes_from(value, OLD_BIOMES_AT);
            column->biomes.column_size = 4;
        }
    }
    return VX_OK;
}

static vx_status decode_parts(column_reader *column, const vx_column_job *job)
{
    for (int32_t y = INT8_MAX; y >= INT8_MIN; y--) {
        vx_bytes subchunk = column->subchunks[y - INT8_MIN];
        bool is_old = column->old_terrain.size && y >= 0 && y < VX_BEDROCK_OLD_TERRAIN_SUBCHUNKS;
        if ((subchunk.size == 0 && !is_old) || !job->wants(job, y))
            continue;
        VX_TRY(vx_poll(job->context));
        column->block_count = 0;
        VX_TRY(is_old ? read_numbers(column, column->old_terrain.data, OLD_CELLS / VX_CHUNK_ROWS,
                                     (size_t)y * VX_CHUNK_SIDE)
                      : read_subchunk(column, subchunk));
        vx_placed_chunk placed = {.at = {job->x, y, job->z}};
        if (column->block_count > 0)
            VX_TRY(pack(column, y, &placed.chunk));
        VX_TRY(vx_chunk_list_add(job->context, job->chunks, placed));
    }
    return VX_OK;
}

vx_status vx_bedrock_column_decode(const vx_column_job *job, const vx_bedrock_caches *caches,
                                   vx_dimension_kind dimension)
{
    column_reader *column = vx_alloc(job->context, 1, sizeof *column);
    if (!column)
        return VX_NO_MEMORY;
    memset(column, 0, offsetof(column_reader, blocks));
    column->context = job->context;
    column->caches = caches;
    column->biomes.lowest_y = dimension == VX_OVERWORLD ? LOWEST_OVERWORLD_SUBCHUNK : 0;
    vx_status status = find_parts(column, job->record);
    if (status == VX_OK)
        status = decode_parts(column, job);
    vx_nbt_document_free(&column->entry);
    vx_free(column);
    return status;
}
