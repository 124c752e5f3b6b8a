/* Reads Luanti's schematics (.mts), versions 1 to 4. */
#include "render/base/cursor.h"
#include "render/base/memory.h"
#include "render/import/games/block_cache.h"
#include "render/import/games/volume.h"
#include "render/import/reader/unpack.h"

enum {
    FIRST_WITH_NEVER = 2, /* In version 1, a chance of 0 meant "always". */
    FIRST_WITH_SLICE_CHANCES = 3,
    FIRST_WITH_FORCE_BIT = 4,
    LAST_VERSION = 4,
    BYTES_A_NODE = 4
};

typedef struct mts {
    vx_context *context;
    unsigned version;
    uint64_t cells;
    vx_block_cache cache;
    vx_cached_block **kinds;
    size_t kind_count;
    vx_buffer nodes; /* This holds all indices, then all chances, then all of param2. */
} mts;

static bool is_never_placed(const mts *file, uint8_t chance)
{
    if (file->version >= FIRST_WITH_FORCE_BIT)
        chance &= 0x7f;
    return chance == 0 && file->version >= FIRST_WITH_NEVER;
}

static vx_status read_cells(void *source, uint64_t first, size_t count, vx_material_id *cells)
{
    mts *file = source;
    const uint8_t *indices = file->nodes.data + 2 * first;
    const uint8_t *chances = file->nodes.data + 2 * file->cells + first;
    const uint8_t *param2 = chances + file->cells;
    for (size_t i = 0; i < count; i++) {
        size_t index = vx_load_number(indices + 2 * i, 2, true);
        if (index >= file->kind_count)
            return vx_fail(file->context, VX_INVALID,
                           "node %zu has the index %zu, but there are %zu names, so the file is "
                           "damaged",
                           (size_t)first + i, index, file->kind_count);
        cells[i] = VX_AIR;
        if (!is_never_placed(file, chances[i]))
            VX_TRY(vx_block_material(file->context, &file->cache, file->kinds[index], param2[i],
                                     &cells[i]));
    }
    return VX_OK;
}

static vx_status read_names(mts *file, vx_cursor *cursor)
{
    cursor->part = "the list of names";
    file->kind_count = vx_cursor_u16(cursor);
    VX_TRY(cursor->status);
    file->kinds = vx_alloc(file->context, file->kind_count, sizeof(vx_cached_block *));
    if (!file->kinds)
        return VX_NO_MEMORY;
    for (size_t i = 0; i < file->kind_count; i++) {
        vx_bytes name = vx_cursor_take(cursor, vx_cursor_u16(cursor), 1);
        VX_TRY(cursor->status);
        VX_TRY(
            vx_block_cache_get(file->context, &file->cache, name, (vx_bytes){0}, &file->kinds[i]));
    }
    return VX_OK;
}

static vx_status read_schematic(const vx_import_job *job, mts *file)
{
    vx_context *context = job->context;
    vx_cursor cursor = {.context = context, job->bytes, "the header", .big_endian = true};
    vx_cursor_take(&cursor, 4, 1);
    file->version = vx_cursor_u16(&cursor);
    if (file->version < 1 || file->version > LAST_VERSION)
        return vx_cursor_fail(&cursor, "its version is %u, and 1 to %d can be read", file->version,
                              LAST_VERSION);
    vx_volume volume = {.order = VX_LUANTI_ZYX};
    for (int axis = 0; axis < 3; axis++)
        volume.size[axis] = vx_cursor_u16(&cursor);
    if (file->version >= FIRST_WITH_SLICE_CHANCES)
        vx_cursor_take(&cursor, (uint64_t)volume.size[1], 1);
    VX_TRY(read_names(file, &cursor));

    VX_TRY(vx_volume_cells(context, &volume, &file->cells));
    uint64_t size = file->cells * BYTES_A_NODE;
    VX_TRY(vx_check_unpacked(context, size));
    vx_bytes packed = vx_cursor_take(&cursor, vx_cursor_left(&cursor), 1);
    VX_TRY(vx_inflate(context, VX_WRAP_ZLIB, packed, size, &file->nodes, NULL));
    VX_TRY(
        vx_volume_expect(context, &volume, "nodes", file->nodes.size / BYTES_A_NODE, file->cells));
    VX_TRY(vx_volume_read(job, &volume, read_cells, file));
    vx_block_cache_warn(context, &file->cache);
    return VX_OK;
}

static bool recognizes(vx_bytes head)
{
    return vx_bytes_start_with(head, "MTSM");
}

static vx_status read_file(const vx_import_job *job)
{
    mts file = {.context = job->context,
                .cache = {.game = VX_GAME_LUANTI, .builder = job->builder}};
    vx_status status = read_schematic(job, &file);
    vx_buffer_free(&file.nodes);
    vx_free(file.kinds);
    vx_block_cache_free(&file.cache);
    return status;
}

const vx_format vx_format_mts = {
    .name = "mts",
    .title = "Luanti .mts file",
    .extensions = {".mts"},
    .recognizes = recognizes,
    .read = read_file,
};
