/* A scan merges the logs' writes and the runs of tables, which are all sorted by key. */
#include "render/import/leveldb/leveldb.h"

#include <inttypes.h>

#include "render/base/bisect.h"
#include "render/base/memory.h"
#include "render/import/leveldb/snapshot.h"

enum { ENTRIES_A_POLL = 1024 };

struct vx_leveldb {
    vx_files files;
    const char *folder;
    vx_slot latest; /* a vx_leveldb_snapshot */
};

typedef struct run_reader {
    const vx_table_run *run;
    size_t at;
    vx_table_reader table;
} run_reader;

struct vx_leveldb_reader {
    vx_context *context;
    const vx_leveldb *database;
    vx_damage *damage;
    const vx_leveldb_snapshot *snapshot;
    const vx_leveldb_snapshot *newer; /* set when a table has given way to this one's */
    bool lacks_tables;                /* One is gone although the manifest still lists it. */
    run_reader *runs;
    size_t next_write;
    vx_bytes prefix;
    vx_buffer key, value; /* the key that was merged last, and its latest value */
    bool has_key;
};

static void release(void *object)
{
    vx_leveldb *database = object;
    vx_slot_set(&database->latest, NULL);
    vx_files_release(&database->files);
}

static vx_status read_latest(vx_context *context, const vx_leveldb *database,
                             const vx_leveldb_snapshot **snapshot)
{
    VX_TRY(vx_leveldb_snapshot_read(context, &database->files, database->folder, snapshot));
    vx_slot_set(&database->latest, (void *)*snapshot);
    return VX_OK;
}

vx_status vx_leveldb_open(vx_context *context, const vx_files *files, const char *folder,
                          const vx_leveldb **database)
{
    vx_leveldb *opened = vx_new(context, sizeof *opened, release);
    if (!opened)
        return VX_NO_MEMORY;
    opened->folder = folder;
    const vx_leveldb_snapshot *snapshot = NULL;
    vx_status status = vx_files_retain(context, files, &opened->files);
    if (status == VX_OK)
        status = read_latest(context, opened, &snapshot);
    vx_drop(snapshot);
    if (status == VX_OK)
        *database = opened;
    else
        vx_drop(opened);
    return status;
}

static void leave_snapshot(vx_leveldb_reader *reader)
{
    for (size_t i = 0; reader->runs && i < reader->snapshot->run_count; i++)
        vx_table_reader_free(&reader->runs[i].table);
    vx_free(reader->runs);
    vx_drop(reader->snapshot);
}

/* Takes over the caller's reference. */
static vx_status enter_snapshot(vx_leveldb_reader *reader, const vx_leveldb_snapshot *snapshot)
{
    const vx_leveldb *database = reader->database;
    leave_snapshot(reader);
    reader->snapshot = snapshot;
    reader->newer = NULL;
    reader->runs = vx_alloc(reader->context, snapshot->run_count, sizeof *reader->runs);
    if (!reader->runs)
        return VX_NO_MEMORY;
    for (size_t i = 0; i < snapshot->run_count; i++)
        reader->runs[i] =
            (run_reader){&snapshot->runs[i],
                         .table = {reader->context, &database->files, .folder = database->folder}};
    return VX_OK;
}

vx_leveldb_reader *vx_leveldb_reader_new(vx_context *context, const vx_leveldb *database,
                                         vx_damage *damage)
{
    vx_leveldb_reader *reader = vx_alloc(context, 1, sizeof *reader);
    if (!reader)
        return NULL;
    *reader = (vx_leveldb_reader){context, database, .damage = damage};
    if (enter_snapshot(reader, vx_slot_get(&database->latest)) == VX_OK)
        return reader;
    vx_leveldb_reader_free(reader);
    return NULL;
}

void vx_leveldb_reader_free(vx_leveldb_reader *reader)
{
    if (!reader)
        return;
    leave_snapshot(reader);
    vx_buffer_free(&reader->key);
    vx_buffer_free(&reader->value);
    vx_free(reader);
}

/* Returns VX_OK if reading can go on past a table's failure. For a table that the game has
 * replaced, it sets `newer` and returns VX_NOT_FOUND. */
static vx_status recover(vx_leveldb_reader *reader, const run_reader *run, vx_status status)
{
    if (status == VX_NOT_FOUND && !reader->lacks_tables) {
        const vx_leveldb_snapshot *latest;
        VX_TRY(read_latest(reader->context, reader->database, &latest));
        if (latest->stamp != reader->snapshot->stamp) {
            reader->newer = latest;
            return VX_NOT_FOUND;
        }
        vx_drop(latest);
        reader->lacks_tables = true;
    }
    if (status != VX_NOT_FOUND && status != VX_INVALID)
        return status;
    vx_damage_add(reader->damage, "%s/%06" PRIu64 ".ldb: %.280s", reader->database->folder,
                  run->table.table->number,
                  status == VX_NOT_FOUND ? "it is missing" : reader->context->error.detail);
    return VX_OK;
}

/* Takes the result of a step within a run's table, and goes on past any damage. */
static vx_status finish_step(vx_leveldb_reader *reader, run_reader *run, vx_status status)
{
    for (; status != VX_OK; status = vx_table_next(&run->table))
        VX_TRY(recover(reader, run, status));
    return VX_OK;
}

/* Moves to the first entry from `key` on, starting with the table at `at`. */
static vx_status enter_tables(vx_leveldb_reader *reader, run_reader *run, vx_bytes key)
{
    run->table.has_entry = false;
    for (; run->at < run->run->count; run->at++) {
        const vx_leveldb_table *table = run->run->tables[run->at];
        if (vx_leveldb_compare(table->first_key, reader->prefix) > 0 &&
            !vx_leveldb_has_prefix(table->first_key, reader->prefix))
            break;
        VX_TRY(finish_step(reader, run, vx_table_seek(&run->table, table, key)));
        if (run->table.has_entry)
            break;
    }
    return VX_OK;
}

static vx_status step_run(vx_leveldb_reader *reader, run_reader *run)
{
    VX_TRY(finish_step(reader, run, vx_table_next(&run->table)));
    if (run->table.has_entry)
        return VX_OK;
    run->at++;
    return enter_tables(reader, run, reader->prefix);
}

static vx_status seek(vx_leveldb_reader *reader, vx_bytes key)
{
    const vx_leveldb_snapshot *snapshot = reader->snapshot;
    size_t at;
    VX_BISECT(at, snapshot->write_count, vx_leveldb_compare(snapshot->writes[at].key, key) < 0);
    reader->next_write = at;
    for (size_t i = 0; i < snapshot->run_count; i++) {
        run_reader *run = &reader->runs[i];
        VX_BISECT(at, run->run->count, vx_leveldb_compare(run->run->tables[at]->last_key, key) < 0);
        run->at = at;
        VX_TRY(enter_tables(reader, run, key));
    }
    return VX_OK;
}

/* Returns the entry with the least key, or NULL at the end. `from` is NULL if it is a log's. */
static const vx_leveldb_entry *least_entry(const vx_leveldb_reader *reader, run_reader **from)
{
    const vx_leveldb_snapshot *snapshot = reader->snapshot;
    const vx_leveldb_entry *least =
        reader->next_write < snapshot->write_count ? &snapshot->writes[reader->next_write] : NULL;
    *from = NULL;
    for (size_t i = 0; i < snapshot->run_count; i++) {
        const vx_table_reader *table = &reader->runs[i].table;
        if (table->has_entry && (!least || vx_leveldb_compare(table->entry.key, least->key) < 0)) {
            least = &table->entry;
            *from = &reader->runs[i];
        }
    }
    return least;
}

static vx_status copy_bytes(vx_context *context, vx_buffer *into, vx_bytes bytes)
{
    vx_buffer_truncate(into, 0);
    return vx_buffer_append(context, into, bytes.data, bytes.size);
}

/* Scans from the key that was merged last, which has not been visited yet, or from the prefix. */
static vx_status merge(vx_leveldb_reader *reader, vx_leveldb_visitor *visit, void *argument)
{
    vx_context *context = reader->context;
    VX_TRY(seek(reader, reader->has_key ? vx_buffer_bytes(&reader->key) : reader->prefix));
    uint64_t tag = 0; /* the highest of that key so far */
    for (size_t count = 1;; count++) {
        run_reader *run;
        const vx_leveldb_entry *entry = least_entry(reader, &run);
        bool ended = !entry || !vx_leveldb_has_prefix(entry->key, reader->prefix);
        bool is_new = ended || !reader->has_key ||
                      vx_leveldb_compare(entry->key, vx_buffer_bytes(&reader->key)) != 0;
        if (is_new && (tag & 0xff) != 0)
            VX_TRY(visit(argument, vx_buffer_bytes(&reader->key), vx_buffer_bytes(&reader->value)));
        if (ended)
            return VX_OK;
        if (is_new)
            VX_TRY(copy_bytes(context, &reader->key, entry->key));
        reader->has_key = true;
        if (is_new || entry->tag > tag) {
            tag = entry->tag;
            VX_TRY(copy_bytes(context, &reader->value, entry->value));
        }
        if (run)
            VX_TRY(step_run(reader, run));
        else
            reader->next_write++;
        if (count % ENTRIES_A_POLL == 0)
            VX_TRY(vx_poll(context));
    }
}

vx_status vx_leveldb_scan(vx_leveldb_reader *reader, vx_bytes prefix, vx_leveldb_visitor *visit,
                          void *argument)
{
    reader->prefix = prefix;
    reader->has_key = false;
    if (prefix.size == 0 && reader->snapshot->log_has_gap)
        vx_damage_add(reader->damage, "a part of the log in %s", reader->database->folder);
    for (;;) {
        vx_status status = merge(reader, visit, argument);
        if (!reader->newer)
            return status;
        VX_TRY(enter_snapshot(reader, reader->newer));
    }
}
