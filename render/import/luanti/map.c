/* Luanti's map.sqlite, alone or in its world's folder. */
#include <unistd.h>

#include "render/base/cursor.h"
#include "render/base/memory.h"
#include "render/import/format.h"
#include "render/import/games/parcels.h"
#include "render/import/luanti/database.h"
#include "render/import/luanti/map_block.h"

enum { BATCH_ROWS = 64 * VX_LANES, BATCH_BYTES = 4 << 20, LONGEST_SETTINGS = 1 << 20 };

static const char map_file[] = "map.sqlite", settings_file[] = "world.mt";

typedef struct map_row {
    int32_t position[3]; /* Luanti's, in blocks */
    size_t start, size;  /* of its blob */
} map_row;

typedef struct map_reading {
    const vx_reading *reading;
    vx_map_database database;
    uint64_t file_size, bytes_read;
    vx_block_cache cache;
    vx_map_decoder *decoders[VX_LANES];
    atomic_bool decoder_is_busy[VX_LANES];
    /* The batch in hand. */
    map_row rows[BATCH_ROWS];
    size_t row_count;
    vx_buffer blobs;
    vx_chunk_list chunks;
} map_reading;

static vx_placed_chunk place_of(const map_row *row)
{
    return (vx_placed_chunk){.at = {row->position[0], row->position[1], -1 - row->position[2]}};
}

static vx_status decode_with(const map_reading *map, vx_map_decoder **decoder,
                             const vx_parcel *parcel)
{
    if (!*decoder && !(*decoder = vx_map_decoder_new(parcel->context)))
        return VX_NO_MEMORY;
    const map_row *row = &map->rows[parcel->number];
    vx_bytes blob = {row->size ? map->blobs.data + row->start : NULL, row->size};
    vx_placed_chunk placed = place_of(row);
    VX_TRY(vx_map_block_decode(parcel->context, *decoder, parcel->cache, blob, &placed.chunk));
    return vx_chunk_list_add(parcel->context, parcel->chunks, placed);
}

/* The first decoder that is free, so that few threads keep few of them warm. */
static vx_status decode_row(void *source, const vx_parcel *parcel)
{
    map_reading *map = source;
    size_t taken = 0;
    while (atomic_exchange(&map->decoder_is_busy[taken], true))
        taken = (taken + 1) % VX_LANES;
    vx_status status = decode_with(map, &map->decoders[taken], parcel);
    atomic_store_explicit(&map->decoder_is_busy[taken], false, memory_order_release);
    return status;
}

static vx_status refuse_row(void *source, const vx_parcel *parcel)
{
    const int32_t *at = ((const map_reading *)source)->rows[parcel->number].position;
    vx_explain(parcel->context, "block (%d, %d, %d)", at[0], at[1], at[2]);
    return VX_INVALID;
}

static vx_status fetch_batch(map_reading *map, bool *more)
{
    map->row_count = 0;
    vx_buffer_truncate(&map->blobs, 0);
    while (map->row_count < BATCH_ROWS && map->blobs.size < BATCH_BYTES) {
        map_row *row = &map->rows[map->row_count];
        VX_TRY(vx_map_next(&map->database, row->position, more));
        if (!*more)
            break;
        vx_placed_chunk placed = place_of(row);
        if (!vx_is_wanted(map->reading->options->only, vx_chunk_box(placed.at)))
            continue;
        vx_bytes blob;
        VX_TRY(vx_map_blob(&map->database, &blob));
        row->start = map->blobs.size;
        row->size = blob.size;
        VX_TRY(vx_buffer_append(map->reading->context, &map->blobs, blob.data, blob.size));
        map->row_count++;
    }
    /* A damaged tree can lead to the same pages again and again. */
    map->bytes_read += map->blobs.size;
    if (map->bytes_read > map->file_size)
        return vx_fail(map->reading->context, VX_INVALID,
                       "its rows hold more bytes than the file does, so the database is damaged");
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

static vx_status read_rows(map_reading *map)
{
    vx_context *context = map->reading->context;
    const vx_box *only = map->reading->options->only;
    vx_box blocks = blocks_within(only ? *only : VX_ALL_SPACE);
    VX_TRY(vx_map_select(&map->database, only ? &blocks : NULL));
    for (bool more = true; more;) {
        VX_TRY(fetch_batch(map, &more));
        vx_parcels parcels = {map, map->row_count, decode_row, refuse_row};
        VX_TRY(vx_parcels_decode(context, &parcels, &map->cache, &map->chunks));
        VX_TRY(vx_chunk_list_build(&map->chunks, map->reading->builder));
        vx_chunk_list_truncate(&map->chunks, 0);
        vx_progress(context, "reading the map", more ? map->bytes_read : map->file_size,
                    map->file_size);
    }
    vx_block_cache_warn(context, &map->cache);
    return VX_OK;
}

/* From `file` if it is open, else from the bytes. */
static vx_status read_map(const vx_reading *reading, vx_bytes bytes, int file, uint64_t size)
{
    map_reading *map = vx_alloc_zeroed(reading->context, 1, sizeof *map);
    if (!map)
        return VX_NO_MEMORY;
    map->reading = reading;
    map->file_size = size;
    map->cache = (vx_block_cache){.game = VX_GAME_LUANTI, .builder = reading->builder};
    vx_status status = file >= 0 ? vx_map_open_file(reading->context, file, &map->database)
                                 : vx_map_open_bytes(reading->context, bytes, &map->database);
    if (status == VX_OK)
        status = read_rows(map);
    vx_map_close(&map->database);
    for (size_t lane = 0; lane < VX_LANES; lane++)
        vx_map_decoder_free(map->decoders[lane]);
    vx_chunk_list_free(&map->chunks);
    vx_buffer_free(&map->blobs);
    vx_block_cache_free(&map->cache);
    vx_free(map);
    return status;
}

static bool recognizes(vx_bytes head)
{
    return vx_bytes_start_with(head, "SQLite format 3");
}

static vx_status read_file(const vx_reading *reading)
{
    return read_map(reading, reading->bytes, -1, reading->bytes.size);
}

static bool recognizes_folder(const vx_files *files)
{
    return vx_files_has(files, settings_file, NULL);
}

/* The word after "backend =" at the start of a line; empty if there is none. */
static vx_bytes backend_of(const char *settings)
{
    static const char key[] = "backend";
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

static vx_status check_backend(vx_context *context, const vx_files *files)
{
    if (!vx_files_has(files, settings_file, NULL))
        return VX_OK;
    vx_buffer settings = {0};
    vx_status status = vx_files_read(context, files, settings_file, 0, LONGEST_SETTINGS, &settings);
    vx_bytes backend = backend_of((const char *)settings.data);
    if (status == VX_OK && backend.size > 0 && !vx_bytes_are(backend, "sqlite3"))
        status = vx_fail(context, VX_INVALID,
                         "its map is kept in the backend \"%.*s\", and only sqlite3 can be read; "
                         "convert a copy with `luantiserver --world FOLDER --migrate sqlite3`",
                         (int)backend.size, (const char *)backend.data);
    vx_buffer_free(&settings);
    return status;
}

static vx_status read_folder(const vx_reading *reading)
{
    vx_context *context = reading->context;
    uint64_t size, journal_size;
    VX_TRY(check_backend(context, reading->files));
    if (!vx_files_has(reading->files, map_file, &size))
        return vx_fail(context, VX_INVALID,
                       "the folder has no map.sqlite, or only a symbolic link to one");
    if (vx_files_has(reading->files, "map.sqlite-wal", &journal_size) && journal_size > 0)
        vx_warn(context, "the latest changes, which are still in map.sqlite-wal, are left out; "
                         "stop the server first to have them");

    vx_bytes bytes;
    int file;
    VX_TRY(vx_files_open(context, reading->files, map_file, &bytes, &file));
    vx_status status = read_map(reading, bytes, file, size);
    if (file >= 0)
        close(file);
    if (status == VX_OTHER_DATABASE) /* in a world, that is damage */
        status = context->error.status = VX_INVALID;
    return status;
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
};
