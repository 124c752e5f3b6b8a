/* A column's record holds its blocks from the top down, each as a block_header and its blob. */
#include "render/import/luanti/map_source.h"

#include <stdio.h>
#include <stdlib.h>

#include "render/base/hash.h"
#include "render/base/memory.h"
#include "render/import/games/paged_import.h"
#include "render/import/luanti/database.h"
#include "render/import/luanti/map_block.h"

enum { DECODERS = 16, RECENT_RUNS = 4096 };

/* Stored blocks that lie on top of one another, on voxshot's axes. Most databases are not ordered
 * by column, so these say which blocks to ask for. */
typedef struct run {
    int16_t x, z, bottom, top;
} run;

typedef struct block_header {
    int32_t y;
    uint32_t size;
} block_header;

typedef struct map_source {
    vx_page_source base;
    vx_files files;
    vx_buffer copy;
    vx_sqlite_source maps[VX_MOST_MAPS];
    size_t map_count;
    vx_box only; /* in blocks */
    run *runs;   /* ordered by compare_runs */
    size_t run_count, run_capacity;
    vx_block_cache cache;
    _Atomic(vx_map_decoder *) idle_decoders[DECODERS];
} map_source;

static void release_source(void *object)
{
    map_source *self = object;
    for (size_t i = 0; i < DECODERS; i++)
        vx_map_decoder_free(self->idle_decoders[i]);
    for (size_t i = 0; i < self->map_count; i++)
        vx_free((char *)self->maps[i].path);
    vx_files_release(&self->files);
    vx_buffer_free(&self->copy);
    vx_free(self->runs);
    vx_block_cache_free(&self->cache);
}

/* Orders runs by page, then by column, and then from the top down. */
static int compare_runs(const void *first, const void *second)
{
    const run *a = first, *b = second;
    const int steps[] = {(a->x >> VX_PAGE_SHIFT) - (b->x >> VX_PAGE_SHIFT),
                         (a->z >> VX_PAGE_SHIFT) - (b->z >> VX_PAGE_SHIFT), a->x - b->x,
                         a->z - b->z};
    for (size_t i = 0; i < VX_COUNT(steps); i++)
        if (steps[i])
            return steps[i];
    return b->top - a->top;
}

typedef struct listing {
    vx_context *context;
    map_source *source;
    size_t recent[RECENT_RUNS]; /* by x: the run that was begun last, plus one */
} listing;

static vx_status add_block(void *argument, const int32_t position[3])
{
    listing *self = argument;
    map_source *source = self->source;
    const int32_t at[3] = {position[0], position[1], -1 - position[2]};
    for (int axis = 0; axis < 3; axis++)
        if (at[axis] < source->only.from[axis] || at[axis] > source->only.to[axis])
            return VX_OK;
    size_t *recent = &self->recent[(uint32_t)at[0] % RECENT_RUNS];
    run *last = *recent ? &source->runs[*recent - 1] : NULL;
    if (last && last->x == at[0] && last->z == at[2] && last->top == at[1] - 1) {
        last->top++;
        return VX_OK;
    }
    VX_TRY(vx_reserve(self->context, &source->runs, &source->run_capacity, source->run_count + 1,
                      sizeof(run)));
    source->runs[source->run_count++] =
        (run){(int16_t)at[0], (int16_t)at[2], (int16_t)at[1], (int16_t)at[1]};
    *recent = source->run_count;
    return VX_OK;
}

static vx_status make_pages(vx_context *context, const map_source *self, uint64_t stamp,
                            vx_page_list *pages)
{
    for (size_t i = 0; i < self->run_count; i++) {
        const run *one = &self->runs[i];
        int32_t x = one->x >> VX_PAGE_SHIFT, z = one->z >> VX_PAGE_SHIFT;
        vx_page *page = pages->count ? &pages->items[pages->count - 1] : NULL;
        if (!page || page->x != x || page->z != z) {
            VX_TRY(vx_reserve(context, &pages->items, &pages->capacity, pages->count + 1,
                              sizeof *page));
            page = &pages->items[pages->count++];
            *page = (vx_page){x, z, .bottom = one->bottom, .top = one->top, .stamp = stamp};
        }
        page->columns[one->z & (VX_PAGE_SIDE - 1)] |= 1u << (one->x & (VX_PAGE_SIDE - 1));
        page->bottom = one->bottom < page->bottom ? one->bottom : page->bottom;
        page->top = one->top > page->top ? one->top : page->top;
    }
    return VX_OK;
}

static vx_status list_pages(vx_context *context, vx_page_source *source, vx_page_list *pages)
{
    map_source *self = (map_source *)source;
    listing list = {context, self, {0}};
    vx_box within = self->only;
    within.from[2] = -1 - self->only.to[2];
    within.to[2] = -1 - self->only.from[2];
    uint64_t stamp = 1;
    for (size_t i = 0; i < self->map_count; i++) {
        uint64_t own = vx_sqlite_stamp(&self->maps[i]);
        stamp = stamp && own ? vx_hash_mix(stamp, own) | 1 : 0;
        vx_map_database database = {.context = context, .source = self->maps[i]};
        vx_status status = vx_map_list_blocks(&database, within, add_block, &list);
        vx_map_close(&database);
        VX_TRY(status);
    }
    if (self->run_count)
        qsort(self->runs, self->run_count, sizeof *self->runs, compare_runs);
    return make_pages(context, self, stamp, pages);
}

typedef struct map_reader {
    const map_source *source;
    vx_map_database databases[VX_MOST_MAPS];
} map_reader;

static vx_status open_page(vx_context *context, const vx_page_source *source, const vx_page *page,
                           void **opened)
{
    (void)page;
    map_reader *reader = *opened = vx_alloc_zeroed(context, 1, sizeof *reader);
    if (!reader)
        return VX_NO_MEMORY;
    reader->source = (const map_source *)source;
    for (size_t i = 0; i < reader->source->map_count; i++)
        reader->databases[i] =
            (vx_map_database){.context = context, .source = reader->source->maps[i]};
    return VX_OK;
}

static void close_page(void *opened)
{
    map_reader *reader = opened;
    for (size_t i = 0; i < reader->source->map_count; i++)
        vx_map_close(&reader->databases[i]);
    vx_free(reader);
}

static size_t first_run_of(const map_source *self, int32_t x, int32_t z)
{
    const run key = {(int16_t)x, (int16_t)z, .top = INT16_MAX};
    size_t first = 0;
    for (size_t end = self->run_count; first < end;) {
        size_t middle = (first + end) / 2;
        if (compare_runs(&self->runs[middle], &key) < 0)
            first = middle + 1;
        else
            end = middle;
    }
    return first;
}

static vx_status fetch_block(vx_context *context, map_reader *reader, const int32_t position[3],
                             vx_buffer *record)
{
    for (size_t i = 0; i < reader->source->map_count; i++) {
        vx_bytes blob;
        bool found;
        VX_TRY(vx_map_read_block(&reader->databases[i], position, &found, &blob));
        if (!found)
            continue;
        block_header header = {position[1], (uint32_t)blob.size};
        VX_TRY(vx_buffer_append(context, record, &header, sizeof header));
        return vx_buffer_append(context, record, blob.data, blob.size);
    }
    return VX_OK;
}

/* The runs of two databases may overlap, so `top` falls below each block that has been fetched. */
static vx_status try_heights(vx_context *context, map_reader *reader, vx_box blocks,
                             vx_buffer *record)
{
    const map_source *source = reader->source;
    int32_t x = blocks.from[0], z = blocks.from[2], top = blocks.to[1];
    for (size_t i = first_run_of(source, x, z);
         i < source->run_count && source->runs[i].x == x && source->runs[i].z == z; i++) {
        const run *one = &source->runs[i];
        for (top = one->top < top ? one->top : top; top >= one->bottom && top >= blocks.from[1];
             top--)
            VX_TRY(fetch_block(context, reader, (int32_t[]){x, top, -1 - z}, record));
    }
    return VX_OK;
}

/* A file that changes during a read can look damaged, so an error may be false too. */
static vx_status fetch_heights(vx_context *context, void *opened, vx_box blocks, vx_buffer *record)
{
    map_reader *reader = opened;
    size_t start = record->size;
    for (int attempt = 1;; attempt++) {
        vx_status status = try_heights(context, reader, blocks, record);
        bool is_stale = false;
        for (size_t i = 0; i < reader->source->map_count; i++)
            is_stale |= vx_map_close_if_stale(&reader->databases[i]);
        if (!is_stale)
            return status;
        vx_buffer_truncate(record, start);
        VX_TRY(vx_map_wait_to_retry(context, attempt));
    }
}

static vx_status fetch_column(vx_context *context, void *opened, int32_t x, int32_t z,
                              vx_buffer *record)
{
    return fetch_heights(context, opened, (vx_box){{x, INT16_MIN, z}, {x, INT16_MAX, z}}, record);
}

/* A damaged block spoils only itself. The message is that of the lowest. */
static vx_status decode_blocks(const vx_column_job *job, vx_map_decoder *decoder,
                               vx_block_cache *cache)
{
    vx_status outcome = VX_OK;
    for (size_t at = 0; at < job->record.size;) {
        block_header header;
        memcpy(&header, job->record.data + at, sizeof header);
        vx_bytes blob = {job->record.data + at + sizeof header, header.size};
        at += sizeof header + header.size;
        if (!job->wants(job, header.y))
            continue;
        vx_placed_chunk placed = {.at = {job->x, header.y, job->z}};
        vx_status status = vx_map_block_decode(job->context, decoder, cache, blob, &placed.chunk);
        if (status == VX_INVALID) {
            vx_explain(job->context, "block (%d, %d, %d)", job->x, header.y, -1 - job->z);
            outcome = status;
        } else {
            VX_TRY(status);
            VX_TRY(vx_chunk_list_add(job->context, job->chunks, placed));
        }
    }
    return outcome;
}

/* A few threads reuse a few decoders, with their caches. */
static vx_status decode_column(vx_page_source *source, const vx_column_job *job)
{
    map_source *self = (map_source *)source;
    vx_map_decoder *decoder = NULL;
    for (size_t i = 0; i < DECODERS && !decoder; i++)
        decoder = atomic_exchange(&self->idle_decoders[i], NULL);
    if (!decoder && !(decoder = vx_map_decoder_new(job->context)))
        return VX_NO_MEMORY;
    vx_block_cache copy;
    vx_status status = decode_blocks(job, decoder, vx_block_cache_for(job, &self->cache, &copy));
    for (size_t i = 0; i < DECODERS && decoder; i++)
        decoder = atomic_exchange(&self->idle_decoders[i], decoder);
    vx_map_decoder_free(decoder);
    return status;
}

static void name_column(const vx_page_source *source, int32_t x, int32_t z, char *text, size_t size)
{
    (void)source;
    snprintf(text, size, "in column (%d, %d)", x, -1 - z);
}

static void warn_of_blocks(vx_context *context, const vx_page_source *source)
{
    vx_block_cache_warn(context, &((const map_source *)source)->cache);
}

static const vx_page_source_type source_type = {
    .part = "block",
    .separate_chunks = true,
    .list = list_pages,
    .open = open_page,
    .fetch = fetch_column,
    .fetch_heights = fetch_heights,
    .close = close_page,
    .decode = decode_column,
    .name = name_column,
    .warn = warn_of_blocks,
};

static vx_status set_up(const vx_import_job *job, map_source *self, const char *const *paths,
                        size_t count)
{
    self->base.type = &source_type;
    self->cache.game = VX_GAME_LUANTI;
    self->only = job->options->only ? *job->options->only : VX_ALL_SPACE;
    for (int axis = 0; axis < 3; axis++) {
        self->only.from[axis] >>= VX_CHUNK_SHIFT;
        self->only.to[axis] >>= VX_CHUNK_SHIFT;
    }
    if (job->files)
        VX_TRY(vx_files_retain(job->context, job->files, &self->files));
    while (self->map_count < count) {
        const char *path = paths[self->map_count];
        vx_sqlite_source *map = &self->maps[self->map_count++];
        map->files = job->files ? &self->files : NULL;
        if (path && !(map->path = vx_copy_text(job->context, path, strlen(path))))
            return VX_NO_MEMORY;
    }
    return vx_import_hold_bytes(job, &self->copy, &self->maps[0].bytes);
}

vx_status vx_import_maps(const vx_import_job *job, const char *const *paths, size_t count)
{
    map_source *self = vx_new(job->context, sizeof *self, release_source);
    if (!self)
        return VX_NO_MEMORY;
    vx_status status = set_up(job, self, paths, count);
    if (status == VX_OK)
        status = vx_import_pages(job, &self->base);
    vx_drop(self);
    return status;
}
