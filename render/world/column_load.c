/* Columns are loaded in batches from one page. The calling thread fetches their records, and any
 * thread decodes them with the materials that are known. The calling thread then finishes those
 * that hold a new block, and reads those again that seemed damaged. */
#include "render/world/column_load.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "render/base/hash_long.h"
#include "render/base/memory.h"
#include "render/world/builder_private.h"

enum { BATCH_COLUMNS = 32, RETRY_MICROSECONDS = 10000, USUAL_CHUNK_BYTES = 3000 };

typedef struct slot {
    vx_column_job job; /* This comes first, so that `wants` can find the rest. */
    const struct batch *batch;
    vx_column_place place;
    vx_column_summary summary;
    vx_buffer record;
    const vx_column *column;  /* the result */
    const vx_column *earlier; /* a cached column that does not reach deep enough */
    bool is_due;
    vx_status status;
    int32_t lowest;
    int32_t reached; /* No chunk has been skipped down to this height. */
    bool is_partial; /* The record lacks some heights. */
    bool skipped;
    vx_cover_search searches[VX_COVER_KINDS];
    int32_t floors[VX_COVER_KINDS];
    /* The chunks that the source has hashed: their heights, and the hash of them all. */
    int32_t buried_top, buried_bottom;
    uint64_t buried_hash;
    bool lacks_surface; /* A chunk was skipped that the digest needs. */
} slot;

typedef struct batch {
    vx_column_store *store;
    const vx_column_loading *loading;
    void *reader; /* for the page of the columns, or NULL */
    bool has_paused;
    int32_t usual_floor;
    size_t count;
    slot slots[BATCH_COLUMNS];
} batch;

static vx_bytes key_of(const vx_column_place *place)
{
    return (vx_bytes){(const uint8_t *)place, sizeof *place};
}

/* Call it with the store's lock. */
static vx_column_summary *summary_of(vx_column_store *store, vx_column_place place)
{
    return &store->summaries[place.page][vx_column_index(place.x, place.z)];
}

static int32_t known_floor(const slot *self)
{
    return self->earlier ? self->earlier->floors[self->batch->loading->cover] : INT32_MIN;
}

/* Returns the floor among the chunks that are decoded so far, or INT32_MIN. */
static int32_t floor_so_far(slot *self, vx_cover_kind kind)
{
    if (self->floors[kind] == INT32_MIN)
        self->floors[kind] = vx_cover_search_on(&self->searches[kind], self->job.chunks,
                                                self->batch->store->materials->table->materials);
    return self->floors[kind];
}

static bool is_needed(slot *self, int32_t y)
{
    const vx_column_loading *loading = self->batch->loading;
    const vx_page_source_type *type = self->batch->store->source->type;
    if (loading->need != VX_NEED_SURFACE)
        return loading->need != VX_NEED_TOP || self->job.chunks->count == 0;
    /* Where coming back costs much, it pays to decode what the neighbours are likely to need. */
    if (!type->separate_chunks && (y > self->buried_top || y + 1 >= self->batch->usual_floor))
        return true;
    return y >= floor_so_far(self, loading->cover) || y >= self->lowest ||
           (loading->box &&
            vx_chunk_is_outside((int32_t[]){self->place.x, y, self->place.z}, *loading->box));
}

static bool is_clipped(const vx_column_store *store, int32_t y)
{
    return y < store->clip.from[1] >> VX_CHUNK_SHIFT || y > store->clip.to[1] >> VX_CHUNK_SHIFT;
}

static bool wants(const vx_column_job *job, int32_t y)
{
    slot *self = (slot *)job;
    const vx_column_store *store = self->batch->store;
    if (store->removes_roof) /* The roof is found before the column is clipped. */
        return true;
    if (is_clipped(store, y) || (self->earlier && y >= self->earlier->lowest))
        return false;
    bool needed = is_needed(self, y);
    self->skipped |= !needed;
    self->lacks_surface |= !needed && y > self->buried_top;
    if (needed && !self->skipped)
        self->reached = y;
    return needed;
}

/* The chunk under the floor is not buried, since a view from above needs it for its lamps. */
static bool is_buried(const vx_column_job *job, int32_t y)
{
    slot *self = (slot *)job;
    const vx_column_store *store = self->batch->store;
    return !self->lacks_surface && !store->removes_roof && store->clip.to[1] == INT32_MAX &&
           !is_clipped(store, y) && y + 1 < floor_so_far(self, VX_COVER_OPAQUE);
}

static void note_buried(const vx_column_job *job, int32_t y, uint64_t hash)
{
    slot *self = (slot *)job;
    self->buried_top = y > self->buried_top ? y : self->buried_top;
    self->buried_bottom = y;
    self->buried_hash = vx_hash_point(self->buried_hash ^ hash, job->x, y, job->z);
}

static vx_status digest_new_materials(vx_context *context, vx_column_store *store)
{
    const vx_table *table = store->materials->table;
    VX_TRY(vx_reserve(context, &store->digests, &store->digest_capacity, table->count,
                      sizeof *store->digests));
    for (; store->digest_count < table->count; store->digest_count++)
        store->digests[store->digest_count] =
            vx_material_hash(&table->materials[store->digest_count], 0);
    return VX_OK;
}

static uint16_t kibibytes_of(size_t bytes)
{
    return (uint16_t)(bytes >> 10 < UINT16_MAX ? (bytes >> 10) + 1 : UINT16_MAX);
}

/* The summary must be the same however many buried chunks were decoded. */
static void summarise(slot *self, const vx_column *column, int32_t floor)
{
    const vx_column_store *store = self->batch->store;
    const bool digests = store->wants_digests, has_buried = self->buried_top != INT32_MIN;
    vx_column surface = *column;
    const vx_placed_chunk *chunks = column->chunks.items;
    size_t *count = &surface.chunks.count;
    while (*count > 0 && chunks[*count - 1].at[1] <= self->buried_top)
        --*count;
    size_t bytes = vx_column_bytes(&surface);
    if (has_buried)
        bytes += (size_t)(self->buried_top - self->buried_bottom + 1) * USUAL_CHUNK_BYTES;
    self->summary = (vx_column_summary){
        .version = digests ? vx_hash_long(0, self->record.data, self->record.size) : 0,
        .digest = digests ? vx_column_digest(&surface, store->digests) ^ self->buried_hash : 0,
        .bottom = has_buried ? self->buried_bottom
                  : *count   ? chunks[*count - 1].at[1]
                             : 1,
        .top = *count       ? chunks[0].at[1]
               : has_buried ? self->buried_top
                            : 0,
        .floor = floor,
        .kibibytes = kibibytes_of(bytes),
        .state = digests ? VX_COLUMN_DIGESTED : VX_COLUMN_MEASURED};
}

/* All but the top stays a guess. */
static void summarise_top(slot *self)
{
    const int32_t bottom = self->batch->store->pages.items[self->place.page].bottom;
    const size_t bytes =
        (size_t)(self->reached > bottom ? self->reached - bottom : 0) * USUAL_CHUNK_BYTES;
    self->summary = (vx_column_summary){.bottom = bottom < self->reached ? bottom : self->reached,
                                        .top = self->reached,
                                        .floor = INT32_MIN,
                                        .kibibytes = kibibytes_of(bytes),
                                        .state = VX_COLUMN_MEASURED};
}

/* Returns the floor of the finished column. The one found while decoding may have been cut. */
static int32_t final_floor(const slot *self, const vx_column *column)
{
    const vx_column_store *store = self->batch->store;
    const int32_t floor = self->floors[VX_COVER_OPAQUE];
    if (floor != INT32_MIN && store->clip.to[1] == INT32_MAX &&
        !vx_chunk_is_outside((int32_t[]){self->place.x, floor, self->place.z}, store->clip))
        return floor;
    return vx_cover_search_on(&(vx_cover_search){.kind = VX_COVER_OPAQUE}, &column->chunks,
                              store->materials->table->materials);
}

static vx_status complete(vx_context *context, slot *self, vx_column *column)
{
    const vx_column_store *store = self->batch->store;
    vx_column_sort(column);
    if (store->removes_roof)
        VX_TRY(vx_column_remove_roof(context, column, store->ceiling));
    VX_TRY(vx_column_clip(context, column, store->clip));
    if (self->skipped && self->batch->loading->need == VX_NEED_TOP) {
        column->lowest = self->reached;
        summarise_top(self);
        return VX_OK;
    }
    if (self->skipped) {
        const int32_t floor = self->floors[self->batch->loading->cover];
        column->lowest = floor < self->lowest ? floor : self->lowest;
        if (!store->source->type->separate_chunks && self->reached < column->lowest)
            column->lowest = self->reached;
    }
    memcpy(column->floors, self->floors, sizeof column->floors);
    if (!self->lacks_surface && !self->is_partial) {
        const int32_t floor = final_floor(self, column);
        if (column->floors[VX_COVER_OPAQUE] == INT32_MIN)
            column->floors[VX_COVER_OPAQUE] = floor;
        if (!self->earlier)
            summarise(self, column, floor);
    }
    if (column->floors[VX_COVER_ANY] == INT32_MIN)
        column->floors[VX_COVER_ANY] = column->floors[VX_COVER_OPAQUE];
    return VX_OK;
}

/* Call it with the lock on the materials. A damaged column is kept as far as it was decoded. */
static vx_status decode_locked(vx_context *context, slot *self, vx_builder *builder)
{
    vx_column_store *store = self->batch->store;
    vx_column *column = vx_column_new(context);
    if (!column)
        return VX_NO_MEMORY;
    vx_drop(self->column);
    self->column = column;
    self->job =
        (vx_column_job){context,    self->place.x,   self->place.z, vx_buffer_bytes(&self->record),
                        builder,    &column->chunks, wants,         is_buried,
                        note_buried};
    for (size_t i = 0; self->earlier && i < self->earlier->chunks.count; i++) {
        vx_placed_chunk placed = self->earlier->chunks.items[i];
        if (placed.at[1] >= self->earlier->lowest) {
            vx_keep(placed.chunk);
            VX_TRY(vx_chunk_list_add(context, &column->chunks, placed));
        }
    }
    for (vx_cover_kind kind = 0; kind < VX_COVER_KINDS; kind++) {
        self->searches[kind] = (vx_cover_search){.kind = kind};
        self->floors[kind] = self->earlier ? self->earlier->floors[kind] : INT32_MIN;
    }
    self->skipped = self->is_partial;
    self->lacks_surface = false;
    self->reached = INT32_MAX;
    self->buried_top = INT32_MIN;
    self->buried_hash = 0;
    vx_status status =
        self->record.size ? store->source->type->decode(store->source, &self->job) : VX_OK;
    if (status != VX_OK && !(status == VX_INVALID && builder))
        return status;
    if (builder)
        VX_TRY(digest_new_materials(context, store));
    else if (store->digest_count < store->materials->table->count)
        return VX_NOT_FOUND; /* The thread that added them ran out of memory or time. */
    VX_TRY(complete(context, self, column));
    return status;
}

static vx_status decode_known(vx_context *context, void *argument, size_t index)
{
    slot *self = ((slot **)argument)[index];
    vx_column_store *store = self->batch->store;
    pthread_rwlock_rdlock(&store->materials_lock);
    self->status = decode_locked(context, self, NULL);
    pthread_rwlock_unlock(&store->materials_lock);
    return self->status == VX_NOT_FOUND || self->status == VX_INVALID ? VX_OK : self->status;
}

static vx_status decode_any(vx_context *context, slot *self)
{
    vx_column_store *store = self->batch->store;
    VX_TRY(vx_poll(context));
    pthread_rwlock_wrlock(&store->materials_lock);
    store->materials->context = context;
    vx_status status = decode_locked(context, self, store->materials);
    pthread_rwlock_unlock(&store->materials_lock);
    return status;
}

static void close_reader(batch *work)
{
    if (work->reader)
        work->store->source->type->close(work->reader);
    work->reader = NULL;
}

/* Of a column that is cached in part, this fetches only the rest, if the source can. */
static vx_status fetch_record(vx_context *context, const batch *work, slot *self)
{
    const vx_page_source_type *type = work->store->source->type;
    const int32_t x = self->place.x, z = self->place.z;
    vx_buffer_truncate(&self->record, 0);
    self->is_partial = type->fetch_heights && self->earlier;
    if (!self->is_partial)
        return type->fetch(context, work->reader, x, z, &self->record);
    const vx_box rest = {{x, known_floor(self) == INT32_MIN ? INT32_MIN : self->lowest, z},
                         {x, self->earlier->lowest - 1, z}};
    return type->fetch_heights(context, work->reader, rest, &self->record);
}

/* Fetches a column's record, and sets its status. */
static vx_status fetch(vx_context *context, batch *work, slot *self)
{
    const vx_column_store *store = work->store;
    self->status = work->reader ? VX_OK
                                : store->source->type->open(context, store->source,
                                                            &store->pages.items[self->place.page],
                                                            &work->reader);
    if (self->status == VX_OK)
        self->status = fetch_record(context, work, self);
    else
        close_reader(work);
    return self->status == VX_INVALID ? VX_OK : self->status;
}

static void note_torn(const vx_context *context, slot *self)
{
    vx_column_store *store = self->batch->store;
    char name[VX_WARNING_SIZE / 4];
    store->source->type->name(store->source, self->place.x, self->place.z, name, sizeof name);
    pthread_mutex_lock(&store->lock);
    vx_column_summary *summary = summary_of(store, self->place);
    if (summary->state != VX_COLUMN_TORN) {
        summary->state = VX_COLUMN_TORN;
        if (store->torn++ == 0 || vx_compare_places(self->place, store->first_torn) < 0) {
            store->first_torn = self->place;
            snprintf(store->first_damage, sizeof store->first_damage, "%s: %.280s", name,
                     context->error.detail);
        }
    }
    pthread_mutex_unlock(&store->lock);
}

/* The game may have been writing the column, so it is read once more after a moment. */
static vx_status try_again(vx_context *context, batch *work, slot *self)
{
    if (!work->has_paused)
        usleep(RETRY_MICROSECONDS);
    work->has_paused = true;
    vx_drop(self->column);
    self->column = NULL;
    close_reader(work);
    VX_TRY(fetch(context, work, self));
    vx_status status = self->status == VX_OK ? decode_any(context, self) : self->status;
    if (status != VX_INVALID)
        return status;
    note_torn(context, self);
    return self->column || (self->column = vx_column_new(context)) ? VX_OK : VX_NO_MEMORY;
}

static void publish_summary(slot *self)
{
    vx_column_store *store = self->batch->store;
    pthread_mutex_lock(&store->lock);
    vx_column_summary *summary = summary_of(store, self->place);
    bool is_news =
        self->summary.state >= VX_COLUMN_MEASURED && self->summary.state >= summary->state;
    if (is_news && summary->state == VX_COLUMN_DIGESTED &&
        summary->digest != self->summary.digest) {
        summary->state = VX_COLUMN_TORN; /* The game has saved it since it was last read. */
    } else if (is_news) {
        *summary = self->summary;
        store->measured++;
        store->measured_bytes += (size_t)summary->kibibytes << 10;
        vx_column_store_count_floor(store, summary->floor);
    }
    pthread_mutex_unlock(&store->lock);
}

static vx_status adopt(vx_context *context, void *column, const void **object)
{
    (void)context;
    *object = vx_keep(column);
    return VX_OK;
}

static vx_status finish(vx_context *context, batch *work, slot *self)
{
    vx_status status = self->status == VX_NOT_FOUND ? decode_any(context, self) : self->status;
    VX_TRY(status == VX_INVALID ? try_again(context, work, self) : status);
    publish_summary(self);
    const void *cached;
    vx_cache_remove(work->store->cache, key_of(&self->place));
    VX_TRY(vx_cache_fetch(context, work->store->cache, key_of(&self->place),
                          vx_column_bytes(self->column), adopt, (void *)self->column, &cached));
    vx_drop(cached);
    return VX_OK;
}

/* Sets a slot up, and returns true if its column must be read. */
static bool begin(batch *work, slot *self, const vx_selected_column *column)
{
    const vx_column_loading *loading = work->loading;
    *self = (slot){.batch = work, .place = column->place, .record = self->record};
    if (loading->need == VX_NEED_DIGEST) {
        pthread_mutex_lock(&work->store->lock);
        self->summary = *summary_of(work->store, self->place);
        pthread_mutex_unlock(&work->store->lock);
        return self->summary.state < VX_COLUMN_DIGESTED;
    }
    self->lowest = loading->need != VX_NEED_SURFACE ? INT32_MIN
                   : loading->lowest ? loading->lowest(loading->argument, self->place)
                                     : INT32_MAX;
    const vx_column *cached = vx_cache_find(work->store->cache, key_of(&self->place));
    if (cached &&
        (cached->lowest == INT32_MIN || (!loading->box && cached->lowest <= self->lowest &&
                                         cached->floors[loading->cover] != INT32_MIN)))
        self->column = cached;
    else if (!loading->box && !work->store->wants_digests && loading->need != VX_NEED_TOP)
        self->earlier = cached;
    else
        vx_drop(cached);
    return !self->column;
}

static bool is_unchanged(const slot *self)
{
    return self->summary.state == VX_COLUMN_RECALLED && self->status == VX_OK &&
           self->summary.version == vx_hash_long(0, self->record.data, self->record.size);
}

/* Databases sort their keys by x first. */
static int compare_slots(const void *first, const void *second)
{
    const vx_column_place *a = &(*(slot *const *)first)->place,
                          *b = &(*(slot *const *)second)->place;
    return a->x != b->x ? a->x - b->x : a->z - b->z;
}

static vx_status load_batch(vx_context *context, batch *work, const vx_selected_column *columns)
{
    slot *due[BATCH_COLUMNS];
    size_t count = 0, fetched = 0;
    VX_TRY(vx_column_store_prepare(context, work->store, columns[0].place.page));
    work->usual_floor = vx_column_store_usual_floor(work->store);
    for (size_t i = 0; i < work->count; i++)
        if ((work->slots[i].is_due = begin(work, &work->slots[i], &columns[i])))
            due[count++] = &work->slots[i];
    qsort((void *)due, count, sizeof(void *), compare_slots);
    for (size_t i = 0; i < count; i++) {
        VX_TRY(fetch(context, work, due[i]));
        if (is_unchanged(due[i])) {
            due[i]->summary.state = VX_COLUMN_DIGESTED;
            due[i]->is_due = false;
            publish_summary(due[i]);
        } else if (due[i]->status == VX_OK) {
            due[fetched++] = due[i];
        }
    }
    VX_TRY(fetched ? vx_parallel(context, fetched, decode_known, (void *)due) : vx_poll(context));
    for (slot *self = work->slots; self < work->slots + work->count; self++) {
        if (self->is_due)
            VX_TRY(finish(context, work, self));
        if (work->loading->take)
            VX_TRY(work->loading->take(work->loading->argument, self->place, self->column));
    }
    return VX_OK;
}

vx_status vx_columns_load(vx_context *context, vx_column_store *store,
                          const vx_selected_column *columns, size_t count,
                          const vx_column_loading *loading)
{
    batch work = {.store = store, .loading = loading};
    vx_status status = VX_OK;
    for (size_t done = 0; done < count && status == VX_OK; done += work.count) {
        work.count = 1;
        while (work.count < BATCH_COLUMNS && done + work.count < count &&
               columns[done + work.count].place.page == columns[done].place.page)
            work.count++;
        if (done > 0 && columns[done].place.page != columns[done - 1].place.page)
            close_reader(&work);
        status = load_batch(context, &work, columns + done);
        for (slot *self = work.slots; self < work.slots + work.count; self++) {
            vx_drop(self->column);
            vx_drop(self->earlier);
            self->column = self->earlier = NULL;
        }
    }
    close_reader(&work);
    for (size_t i = 0; i < BATCH_COLUMNS; i++)
        vx_buffer_free(&work.slots[i].record);
    return status;
}

const vx_table *vx_column_materials(vx_column_store *store)
{
    pthread_rwlock_rdlock(&store->materials_lock);
    const vx_table *table = vx_keep(store->materials->table);
    pthread_rwlock_unlock(&store->materials_lock);
    return table;
}
