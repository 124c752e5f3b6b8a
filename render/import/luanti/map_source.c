/* A column's record holds its blocks from the top down, each as a block_header and its blob. */
#include "render/import/luanti/map_source.h"

#include <stdio.h>
#include <stdlib.h>

#include "render/base/bisect.h"
#include "render/base/hash.h"
#include "render/base/memory.h"
#include "render/import/games/paged_import.h"
#include "render/import/luanti/database.h"
#include "render/import/luanti/map_block.h"

enum { DECODERS = 16, RECENT_RUNS = 4096, STRIP_COLUMNS = 8, STRIPS = 8 };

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

/* The records of some columns in a row along x. They are read together, because most databases
 * are ordered by x last. */
typedef struct strip {
    int32_t x, z, count; /* The count is 0 until it has been read. */
    vx_buffer records[STRIP_COLUMNS];
    int32_t y;        /* that is being read */
    unsigned missing; /* a bit for each column whose block at `y` is listed and not yet found */
    vx_context *context;
} strip;

typedef struct map_reader {
    strip strips[STRIPS]; /* by z */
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
    for (size_t i = 0; i < (size_t)STRIPS * STRIP_COLUMNS; i++)
        vx_buffer_free(&reader->strips[i / STRIP_COLUMNS].records[i % STRIP_COLUMNS]);
    vx_free(reader);
}

static size_t first_run_of(const map_source *self, int32_t x, int32_t z)
{
    const run key = {(int16_t)x, (int16_t)z, .top = INT16_MAX};
    size_t first;
    VX_BISECT(first, self->run_count, compare_runs(&self->runs[first], &key) < 0);
    return first;
}

static vx_status add_blob(void *argument, int32_t x, vx_bytes blob)
{
    strip *self = argument;
    unsigned column = (unsigned)(x - self->x);
    if (!(self->missing >> column & 1))
        return VX_OK;
    self->missing &= ~(1u << column);
    block_header header = {self->y, (uint32_t)blob.size};
    VX_TRY(vx_buffer_append(self->context, &self->records[column], &header, sizeof header));
    return vx_buffer_append(self->context, &self->records[column], blob.data, blob.size);
}

/* Lowers the strip's `y` to the next height at which a block is listed. `runs` holds the first run
 * of each column that may reach so low. Returns false if there is none. */
static bool descend(const map_source *source, strip *self, size_t *runs)
{
    int32_t next = INT32_MIN;
    self->missing = 0;
    for (int32_t i = 0; i < self->count; i++) {
        for (; runs[i] < source->run_count; runs[i]++) {
            const run *one = &source->runs[runs[i]];
            if (one->x != self->x + i || one->z != self->z)
                break;
            if (one->bottom >= self->y)
                continue;
            int32_t y = one->top < self->y ? one->top : self->y - 1;
            self->missing = (y > next ? 0 : self->missing) | (unsigned)(y >= next) << i;
            next = y > next ? y : next;
            break;
        }
    }
    self->y = next;
    return self->missing != 0;
}

static vx_status try_strip(map_reader *reader, strip *self, vx_box blocks)
{
    const map_source *source = reader->source;
    size_t runs[STRIP_COLUMNS] = {0};
    for (int32_t i = 0; i < self->count; i++) {
        runs[i] = first_run_of(source, self->x + i, self->z);
        vx_buffer_truncate(&self->records[i], 0);
    }
    for (self->y = blocks.to[1] + 1; descend(source, self, runs) && self->y >= blocks.from[1];)
        for (size_t i = 0; i < source->map_count && self->missing; i++) {
            int32_t first = __builtin_ctz(self->missing), end = 32 - __builtin_clz(self->missing);
            VX_TRY(vx_map_read_row(&reader->databases[i],
                                   (int32_t[]){self->x + first, self->y, -1 - self->z}, end - first,
                                   add_blob, self));
        }
    return VX_OK;
}

/* A file that changes during a read can look damaged, so an error may be false too. When saves come
 * in quick succession, the column at `x` alone fits between them. */
static vx_status read_strip(vx_context *context, map_reader *reader, strip *self, vx_box blocks,
                            int32_t x)
{
    self->context = context;
    self->x = blocks.from[0];
    self->z = blocks.from[2];
    self->count = (int32_t)vx_box_side(blocks, 0);
    for (int attempt = 1;; attempt++) {
        vx_status status = try_strip(reader, self, blocks);
        bool is_stale = false;
        for (size_t i = 0; i < reader->source->map_count; i++)
            is_stale |= vx_map_close_if_stale(&reader->databases[i]);
        if (!is_stale)
            return status;
        self->x = x;
        self->count = 1;
        VX_TRY(vx_map_wait_to_retry(context, attempt));
    }
}

static strip *strip_of(map_reader *reader, int32_t z)
{
    return &reader->strips[z & (STRIPS - 1)];
}

static vx_status take_record(vx_context *context, const strip *self, int32_t x, vx_buffer *record)
{
    const vx_buffer *own = &self->records[x - self->x];
    return own->size ? vx_buffer_append(context, record, own->data, own->size) : VX_OK;
}

static vx_status fetch_heights(vx_context *context, void *reader, vx_box blocks, vx_buffer *record)
{
    strip *self = strip_of(reader, blocks.from[2]);
    vx_status status = read_strip(context, reader, self, blocks, blocks.from[0]);
    self->count = 0; /* It must not pass for a whole column. */
    return status == VX_OK ? take_record(context, self, blocks.from[0], record) : status;
}

static vx_status fetch_column(vx_context *context, void *reader, int32_t x, int32_t z,
                              vx_buffer *record)
{
    strip *self = strip_of(reader, z);
    if (self->z == z && x >= self->x && x < self->x + self->count)
        return take_record(context, self, x, record);
    vx_box blocks = {{x, INT16_MIN, z}, {x | (STRIP_COLUMNS - 1), INT16_MAX, z}};
    vx_status status = read_strip(context, reader, self, blocks, x);
    if (status == VX_OK)
        return take_record(context, self, x, record);
    blocks.to[0] = x; /* The damage may lie in another column. */
    return status == VX_INVALID ? fetch_heights(context, reader, blocks, record) : status;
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
