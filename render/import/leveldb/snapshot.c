#include "render/import/leveldb/snapshot.h"

#include <stdio.h>
#include <stdlib.h>

#include "render/base/hash.h"
#include "render/base/memory.h"
#include "render/import/leveldb/log.h"

enum { LONGEST_NAME = 40, MOST_ATTEMPTS = 16, MOST_RUNS = 1024 };

static const char digits[] = "0123456789";

static void release(void *object)
{
    vx_leveldb_snapshot *snapshot = object;
    vx_manifest_free(&snapshot->manifest);
    for (size_t i = 0; i < snapshot->run_count; i++)
        vx_free(snapshot->runs[i].tables);
    vx_free(snapshot->runs);
    for (size_t i = 0; i < snapshot->log_count; i++)
        vx_buffer_free(&snapshot->logs[i]);
    vx_free(snapshot->logs);
    vx_free(snapshot->writes);
}

typedef struct loader {
    vx_context *context;
    const vx_files *files;
    const char *folder;
    vx_leveldb_snapshot *snapshot;
} loader;

static vx_status read_file(const loader *job, const char *name, size_t most, vx_buffer *into)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", job->folder, name);
    return vx_files_read(job->context, job->files, path, 0, most, into);
}

/* Reads the manifest that the file CURRENT names. `stamp` is set whatever the result. */
static vx_status read_manifest(const loader *job, vx_buffer *file, uint64_t *stamp)
{
    static const char prefix[] = "MANIFEST-";
    vx_buffer current = {0};
    vx_status status = read_file(job, "CURRENT", LONGEST_NAME, &current);
    if (status == VX_OK && !vx_bytes_start_with(vx_buffer_bytes(&current), prefix))
        status = vx_fail(job->context, VX_INVALID, "%s/CURRENT names no manifest", job->folder);
    if (status == VX_OK) {
        char *name = (char *)current.data;
        name[strlen(prefix) + strspn(name + strlen(prefix), digits)] = '\0';
        status = read_file(job, name, SIZE_MAX, file);
    }
    *stamp = vx_hash_bytes(vx_hash_bytes(0, current.data, current.size), file->data, file->size);
    vx_buffer_free(&current);
    return status;
}

/* A record of a log is a batch of writes, with consecutive sequence numbers. */
static vx_status read_batch(void *argument, vx_bytes record)
{
    const loader *job = argument;
    vx_leveldb_snapshot *snapshot = job->snapshot;
    vx_cursor batch = {job->context, record, .part = "a batch of the log"};
    uint64_t sequence = vx_cursor_number(&batch, 8);
    for (uint32_t left = vx_cursor_u32(&batch); left > 0; left--) {
        bool has_value = vx_cursor_u8(&batch) != 0;
        vx_leveldb_entry write = {vx_leveldb_string(&batch), .tag = sequence++ << 8 | has_value};
        if (has_value)
            write.value = vx_leveldb_string(&batch);
        VX_TRY(batch.status);
        VX_TRY(vx_reserve(job->context, &snapshot->writes, &snapshot->write_capacity,
                          snapshot->write_count + 1, sizeof write));
        snapshot->writes[snapshot->write_count++] = write;
    }
    return batch.status;
}

static bool is_live_log(const vx_manifest *manifest, const char *name)
{
    size_t length = strspn(name, digits);
    uint64_t number = strtoull(name, NULL, 10);
    return length > 0 && strcmp(name + length, ".log") == 0 &&
           (number >= manifest->first_log || number == manifest->earlier_log);
}

static vx_status read_log(loader *job, const char *name)
{
    vx_leveldb_snapshot *snapshot = job->snapshot;
    vx_buffer *log = &snapshot->logs[snapshot->log_count++];
    bool has_gap;
    VX_TRY(read_file(job, name, SIZE_MAX, log));
    VX_TRY(vx_log_read(job->context, log, read_batch, job, &has_gap));
    snapshot->log_has_gap |= has_gap;
    return VX_OK;
}

static int compare_writes(const void *a, const void *b)
{
    return vx_leveldb_compare(((const vx_leveldb_entry *)a)->key,
                              ((const vx_leveldb_entry *)b)->key);
}

static vx_status read_logs(loader *job)
{
    vx_leveldb_snapshot *snapshot = job->snapshot;
    vx_names names = {0};
    vx_status status = vx_files_list(job->context, job->files, job->folder, &names);
    if (status == VX_OK &&
        !(snapshot->logs = vx_alloc_zeroed(job->context, names.count, sizeof(vx_buffer))))
        status = VX_NO_MEMORY;
    for (size_t i = 0; i < names.count && status == VX_OK; i++)
        if (is_live_log(&snapshot->manifest, names.items[i]))
            status = read_log(job, names.items[i]);
    vx_names_free(&names);
    if (status == VX_OK && snapshot->write_count > 1)
        qsort(snapshot->writes, snapshot->write_count, sizeof *snapshot->writes, compare_writes);
    return status;
}

/* Appends a table to the first run that ends before it. That makes about one run a level. */
static vx_status add_to_run(const loader *job, const vx_leveldb_table *table)
{
    vx_leveldb_snapshot *snapshot = job->snapshot;
    size_t at = 0;
    for (; at < snapshot->run_count; at++) {
        const vx_table_run *run = &snapshot->runs[at];
        if (vx_leveldb_compare(run->tables[run->count - 1]->last_key, table->first_key) < 0)
            break;
    }
    if (at == MOST_RUNS)
        return vx_fail(job->context, VX_TOO_LARGE,
                       "more than %d of its tables overlap; open it in the game, which merges them",
                       MOST_RUNS);
    if (at == snapshot->run_count) {
        VX_TRY(vx_reserve(job->context, &snapshot->runs, &snapshot->run_capacity, at + 1,
                          sizeof *snapshot->runs));
        snapshot->runs[snapshot->run_count++] = (vx_table_run){0};
    }
    vx_table_run *run = &snapshot->runs[at];
    VX_TRY(vx_reserve(job->context, &run->tables, &run->capacity, run->count + 1,
                      sizeof(vx_leveldb_table *)));
    run->tables[run->count++] = table;
    return vx_poll(job->context);
}

static vx_status load(loader *job)
{
    vx_leveldb_snapshot *snapshot = job->snapshot;
    VX_TRY(read_manifest(job, &snapshot->manifest.file, &snapshot->stamp));
    VX_TRY(vx_manifest_replay(job->context, &snapshot->manifest));
    for (size_t i = 0; i < snapshot->manifest.table_count; i++)
        VX_TRY(add_to_run(job, &snapshot->manifest.tables[i]));
    return read_logs(job);
}

/* The game removes a log only after the manifest names the table that replaces it. So if the
 * manifest is the same afterwards, no write was missed. */
static vx_status load_and_check(loader *job, bool *changed)
{
    vx_status status = load(job);
    if (status != VX_OK && status != VX_NOT_FOUND)
        return status;
    vx_buffer manifest = {0};
    uint64_t stamp;
    vx_status again = read_manifest(job, &manifest, &stamp);
    vx_buffer_free(&manifest);
    *changed = (again == VX_OK || again == VX_NOT_FOUND) && stamp != job->snapshot->stamp;
    return again == VX_OK ? status : again;
}

vx_status vx_leveldb_snapshot_read(vx_context *context, const vx_files *files, const char *folder,
                                   const vx_leveldb_snapshot **snapshot)
{
    for (int attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
        loader job = {context, files, folder, vx_new(context, sizeof **snapshot, release)};
        bool changed = false;
        vx_status status = job.snapshot ? load_and_check(&job, &changed) : VX_NO_MEMORY;
        if (status == VX_OK && !changed) {
            *snapshot = job.snapshot;
            return VX_OK;
        }
        vx_drop(job.snapshot);
        if (!changed) /* A database that lacks one of its files is damaged. */
            return status == VX_NOT_FOUND ? context->error.status = VX_INVALID : status;
    }
    return vx_fail(context, VX_INVALID, "its database changes faster than it can be read");
}
