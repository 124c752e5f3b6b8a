#include "render/import/leveldb/manifest.h"

#include <stdlib.h>

#include "render/base/memory.h"
#include "render/import/leveldb/log.h"

enum {
    COMPARATOR = 1,
    LOG_NUMBER,
    NEXT_FILE_NUMBER,
    LAST_SEQUENCE,
    COMPACTION_POINTER,
    REMOVED_TABLE,
    ADDED_TABLE,
    EARLIER_LOG_NUMBER = 9,
};

typedef struct table_event {
    uint64_t number, size;
    vx_bytes first_key, last_key;
    size_t order;
    bool added;
} table_event;

typedef struct replay {
    vx_context *context;
    vx_manifest *manifest;
    table_event *events;
    size_t count, capacity;
    bool names_log;
} replay;

static vx_bytes read_key(vx_cursor *edit)
{
    vx_bytes key = vx_leveldb_string(edit);
    if (key.size >= VX_LEVELDB_TAG_SIZE)
        return (vx_bytes){key.data, key.size - VX_LEVELDB_TAG_SIZE};
    vx_cursor_fail(edit, "a key has no tag");
    return key;
}

static vx_status read_table_event(replay *job, vx_cursor *edit, bool added)
{
    vx_leveldb_number(edit); /* The level does not matter, because the tags decide. */
    table_event event = {vx_leveldb_number(edit), .order = job->count, .added = added};
    if (added) {
        event.size = vx_leveldb_number(edit);
        event.first_key = read_key(edit);
        event.last_key = read_key(edit);
    }
    VX_TRY(vx_reserve(job->context, &job->events, &job->capacity, job->count + 1, sizeof event));
    job->events[job->count++] = event;
    return VX_OK;
}

static vx_status read_field(replay *job, vx_cursor *edit)
{
    uint64_t field = vx_leveldb_number(edit);
    switch (field) {
    case COMPARATOR:
        if (!vx_bytes_are(vx_leveldb_string(edit), "leveldb.BytewiseComparator"))
            vx_cursor_fail(edit, "the keys are sorted in another way than the game's");
        break;
    case LOG_NUMBER:
        job->manifest->first_log = vx_leveldb_number(edit);
        job->names_log = true;
        break;
    case EARLIER_LOG_NUMBER:
        job->manifest->earlier_log = vx_leveldb_number(edit);
        break;
    case NEXT_FILE_NUMBER:
    case LAST_SEQUENCE:
        vx_leveldb_number(edit);
        break;
    case COMPACTION_POINTER:
        vx_leveldb_number(edit);
        vx_leveldb_string(edit);
        break;
    case REMOVED_TABLE:
    case ADDED_TABLE:
        VX_TRY(read_table_event(job, edit, field == ADDED_TABLE));
        break;
    default:
        vx_cursor_fail(edit, "a field is of no known kind");
    }
    return edit->status;
}

static vx_status read_edit(void *argument, vx_bytes record)
{
    replay *job = argument;
    vx_cursor edit = {job->context, record, .part = "a record of the manifest"};
    while (vx_cursor_left(&edit) > 0)
        VX_TRY(read_field(job, &edit));
    return VX_OK;
}

static int compare_events(const void *first, const void *second)
{
    const table_event *a = first, *b = second;
    if (a->number != b->number)
        return a->number < b->number ? -1 : 1;
    return (a->order > b->order) - (a->order < b->order);
}

static int compare_tables(const void *first, const void *second)
{
    const vx_leveldb_table *a = first, *b = second;
    int order = vx_leveldb_compare(a->first_key, b->first_key);
    return order ? order : (a->number > b->number) - (a->number < b->number);
}

/* A table's last event decides. One that moves to another level is removed and then added. */
static vx_status keep_live_tables(replay *job)
{
    vx_manifest *manifest = job->manifest;
    if (job->count == 0)
        return VX_OK;
    manifest->tables = vx_alloc_zeroed(job->context, job->count, sizeof *manifest->tables);
    if (!manifest->tables)
        return VX_NO_MEMORY;
    qsort(job->events, job->count, sizeof *job->events, compare_events);
    for (size_t i = 0; i < job->count; i++) {
        const table_event *event = &job->events[i];
        if (event->added && (i + 1 == job->count || event[1].number != event->number))
            manifest->tables[manifest->table_count++] = (vx_leveldb_table){
                event->number, event->size, event->first_key, .last_key = event->last_key};
    }
    qsort(manifest->tables, manifest->table_count, sizeof *manifest->tables, compare_tables);
    return VX_OK;
}

vx_status vx_manifest_replay(vx_context *context, vx_manifest *manifest)
{
    replay job = {context, .manifest = manifest};
    bool has_gap = false;
    vx_status status = vx_log_read(context, &manifest->file, read_edit, &job, &has_gap);
    if (status == VX_OK && (has_gap || !job.names_log))
        status = vx_fail(context, VX_INVALID, "the manifest is damaged");
    if (status == VX_OK)
        status = keep_live_tables(&job);
    vx_free(job.events);
    return status;
}

void vx_manifest_free(vx_manifest *manifest)
{
    for (size_t i = 0; i < manifest->table_count; i++)
        vx_slot_set(&manifest->tables[i].index, NULL);
    vx_free(manifest->tables);
    vx_buffer_free(&manifest->file);
}
