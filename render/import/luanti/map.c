/* Reads Luanti's map.sqlite, either alone or from its world's folder. */
#include "render/base/cursor.h"
#include "render/base/memory.h"
#include "render/import/games/damage.h"
#include "render/import/games/records.h"
#include "render/import/luanti/database.h"
#include "render/import/luanti/map_block.h"
#include "render/import/reader/format.h"

enum { LONGEST_SETTINGS = 1 << 20 };

static const char map_file[] = "map.sqlite", settings_file[] = "world.mt";
/* With `readonly_backend` set, the game takes from this map the blocks that its own map lacks. */
static const char base_map_file[] = "readonly/map.sqlite";

typedef struct map_reader {
    const vx_import_job *job;
    vx_block_cache cache;
    vx_map_decoder *decoders[VX_RECORD_RUNS];
    atomic_bool decoder_is_busy[VX_RECORD_RUNS];
    vx_map_batch batch;
    vx_chunk_list chunks;
    size_t rows_read;
    vx_damage damage;
} map_reader;

static vx_placed_chunk place_of(const vx_map_row *row)
{
    return (vx_placed_chunk){.at = {row->position[0], row->position[1], -1 - row->position[2]}};
}

static vx_status decode_with(const map_reader *map, vx_map_decoder **decoder,
                             const vx_record *record)
{
    if (!*decoder && !(*decoder = vx_map_decoder_new(record->context)))
        return VX_NO_MEMORY;
    const vx_map_row *row = &map->batch.rows[record->number];
    vx_bytes blob = {row->size ? map->batch.blobs.data + row->start : NULL, row->size};
    vx_placed_chunk placed = place_of(row);
    VX_TRY(vx_map_block_decode(record->context, *decoder, record->cache, blob, &placed.chunk));
    return vx_chunk_list_add(record->context, record->chunks, placed);
}

/* Takes the first free decoder, so that a few threads reuse a few decoders and their caches. */
static vx_status decode_row(void *source, const vx_record *record)
{
    map_reader *map = source;
    size_t taken = 0;
    while (atomic_exchange(&map->decoder_is_busy[taken], true))
        taken = (taken + 1) % VX_RECORD_RUNS;
    vx_status status = decode_with(map, &map->decoders[taken], record);
    atomic_store_explicit(&map->decoder_is_busy[taken], false, memory_order_release);
    return status;
}

static vx_status note_damage(void *source, const vx_record *record)
{
    map_reader *map = source;
    const int32_t *at = map->batch.rows[record->number].position;
    vx_damage_add(&map->damage, "block (%d, %d, %d): %s", at[0], at[1], at[2],
                  record->context->error.detail);
    return VX_OK;
}

static vx_box blocks_within(vx_box voxels)
{
    vx_box blocks;
    for (int axis = 0; axis < 3; axis++) {
        blocks.from[axis] = (axis == 2 ? -1 - voxels.to[2] : voxels.from[axis]) >> VX_CHUNK_SHIFT;
        blocks.to[axis] = (axis == 2 ? -1 - voxels.from[2] : voxels.to[axis]) >> VX_CHUNK_SHIFT;
    }
    return blocks;
}

/* With `replaces`, a block first clears what the base map had there, since it may be all air. */
static vx_status place_batch(map_reader *map, bool replaces)
{
    vx_builder *builder = map->job->builder;
    vx_records records = {map, map->batch.count, decode_row, note_damage};
    map->rows_read += map->batch.count;
    vx_chunk_list_truncate(&map->chunks, 0);
    VX_TRY(vx_records_decode(map->job->context, &records, &map->cache, &map->chunks));
    for (size_t i = 0; replaces && i < map->batch.count; i++) {
        vx_placed_chunk placed = place_of(&map->batch.rows[i]);
        VX_TRY(vx_builder_chunk(builder, placed.at[0], placed.at[1], placed.at[2], NULL));
    }
    return vx_chunk_list_build(&map->chunks, builder);
}

static vx_status read_database(map_reader *map, vx_sqlite_source source, bool replaces)
{
    vx_context *context = map->job->context;
    const vx_box *only = map->job->options->only;
    vx_box blocks = blocks_within(only ? *only : VX_ALL_SPACE);
    vx_map_database database = {
        .context = context, .source = source, .within = only ? &blocks : NULL};
    uint64_t done = 0;
    vx_status status;
    while ((status = vx_map_read_batch(&database, &map->batch)) == VX_OK &&
           (status = place_batch(map, replaces)) == VX_OK) {
        uint64_t total = vx_sqlite_view_size(database.view);
        done += map->batch.blobs.size;
        vx_progress(context, "reading the map", map->batch.is_last || done > total ? total : done,
                    total);
        if (map->batch.is_last)
            break;
    }
    vx_map_close(&database);
    return status;
}

/* Reads the databases in order. A block of a later one replaces that of an earlier one. */
static vx_status read_map(const vx_import_job *job, const vx_sqlite_source *sources, size_t count)
{
    vx_context *context = job->context;
    map_reader *map = vx_alloc_zeroed(context, 1, sizeof *map);
    if (!map)
        return VX_NO_MEMORY;
    map->job = job;
    map->cache = (vx_block_cache){.game = VX_GAME_LUANTI, .builder = job->builder};
    vx_status status = VX_OK;
    for (size_t i = 0; i < count && status == VX_OK; i++)
        status = read_database(map, sources[i], i > 0);
    if (status == VX_OK)
        status =
            vx_damage_report(context, &map->damage, "block", map->rows_read > map->damage.count);
    if (status == VX_OK)
        vx_block_cache_warn(context, &map->cache);
    for (size_t i = 0; i < VX_RECORD_RUNS; i++)
        vx_map_decoder_free(map->decoders[i]);
    vx_chunk_list_free(&map->chunks);
    vx_buffer_free(&map->batch.blobs);
    vx_block_cache_free(&map->cache);
    vx_free(map);
    return status;
}

static bool recognizes(vx_bytes head)
{
    return vx_bytes_start_with(head, "SQLite format 3");
}

static vx_status read_file(const vx_import_job *job)
{
    return read_map(job, &(vx_sqlite_source){job->bytes, job->files, job->name}, 1);
}

static bool recognizes_folder(const vx_files *files)
{
    return vx_files_has(files, settings_file, NULL);
}

/* Returns the word after "KEY =" at the start of a line, or nothing if there is no such line. */
static vx_bytes setting(const char *settings, const char *key)
{
    for (const char *line = settings; line; line = strchr(line, '\n')) {
        line += strspn(line, " \t\r\n");
        if (strncmp(line, key, strlen(key)) != 0)
            continue;
        const char *sign = line + strlen(key) + strspn(line + strlen(key), " \t");
        if (*sign == '=') {
            const char *word = sign + 1 + strspn(sign + 1, " \t");
            return (vx_bytes){(const uint8_t *)word, strcspn(word, " \t\r\n")};
        }
    }
    return (vx_bytes){0};
}

static vx_status check_backend(vx_context *context, vx_bytes backend)
{
    if (backend.size == 0 || vx_bytes_are(backend, "sqlite3"))
        return VX_OK;
    return vx_fail(context, VX_INVALID,
                   "its map is kept in the backend \"%.*s\", and only sqlite3 can be read; "
                   "convert a copy with `luantiserver --world FOLDER --migrate sqlite3`",
                   (int)backend.size, (const char *)backend.data);
}

static vx_status read_settings(vx_context *context, const vx_files *files, bool *has_base)
{
    *has_base = false;
    if (!vx_files_has(files, settings_file, NULL))
        return VX_OK;
    vx_buffer settings = {0};
    vx_status status = vx_files_read(context, files, settings_file, 0, LONGEST_SETTINGS, &settings);
    vx_bytes base = setting((const char *)settings.data, "readonly_backend");
    if (status == VX_OK)
        status = check_backend(context, setting((const char *)settings.data, "backend"));
    if (status == VX_OK)
        status = check_backend(context, base);
    *has_base = base.size > 0;
    vx_buffer_free(&settings);
    return status;
}

static vx_status read_folder(const vx_import_job *job)
{
    vx_context *context = job->context;
    const vx_files *files = job->files;
    vx_sqlite_source sources[2];
    size_t count = 0;
    bool has_base;
    VX_TRY(read_settings(context, files, &has_base));
    if (has_base && vx_files_has(files, base_map_file, NULL))
        sources[count++] = (vx_sqlite_source){.files = files, .path = base_map_file};
    else if (has_base)
        vx_warn(context, "world.mt sets `readonly_backend`, but there is no %s", base_map_file);
    if (vx_files_has(files, map_file, NULL))
        sources[count++] = (vx_sqlite_source){.files = files, .path = map_file};
    if (count == 0)
        return vx_fail(context, VX_INVALID, "the folder has no map.sqlite");

    vx_status status = read_map(job, sources, count);
    if (status == VX_OTHER_DATABASE) /* In a world's folder, that is damage. */
        status = context->error.status = VX_INVALID;
    return status;
}

static vx_status list_folder(vx_context *context, const vx_files *files, vx_names *paths)
{
    VX_TRY(vx_names_add(context, paths, "", settings_file));
    VX_TRY(vx_sqlite_list_files(context, files, base_map_file, paths));
    return vx_sqlite_list_files(context, files, map_file, paths);
}

static bool resembles_folder(const vx_files *files)
{
    return vx_files_has(files, map_file, NULL);
}

const vx_format vx_format_luanti = {
    .name = "luanti",
    .title = "Luanti map.sqlite or world",
    .extensions = {".sqlite"},
    .recognizes = recognizes,
    .read = read_file,
    .recognizes_folder = recognizes_folder,
    .resembles_folder = resembles_folder,
    .read_folder = read_folder,
    .list_folder = list_folder,
    .main_file = map_file,
    .marker_file = settings_file,
};
