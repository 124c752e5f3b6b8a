#include "render/import/luanti/sqlite_view.h"

#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "render/base/hash.h"
#include "render/base/memory.h"

enum { DATABASE, JOURNAL, LOG, PARTS };
enum { HEADER_SIZE = 32, SMALLEST_PAGE = 512, READS_A_POLL = 64 };

static const char *const suffixes[PARTS] = {"", "-journal", "-wal"};

/* The name under which SQLite knows the database. No real file has to have it. */
#define VIEW_NAME "view"

/* One of the three files. It is absent or empty if its size is 0. */
typedef struct part {
    vx_bytes bytes;
    int file; /* An open descriptor, or -1 if the bytes are in memory. */
    uint64_t size;
} part;

/* The facts that change when a file is written. The header has a commit counter or a random
 * salt. */
typedef struct file_stamp {
    int64_t inode, size, seconds, nanoseconds;
    uint8_t header[HEADER_SIZE];
} file_stamp;

struct vx_sqlite_view {
    sqlite3_vfs vfs;
    char vfs_name[32];
    vx_context *context;
    const vx_sqlite_source *source;
    part parts[PARTS];
    file_stamp stamps[PARTS];
    uint8_t **restored_pages; /* By page number, the pages that a rollback has written, or NULL. */
    size_t page_capacity, page_size;
    size_t reads;
    bool was_at_rest; /* It had no log or journal, and any write would change its time. */
    vx_status failure;
};

typedef struct view_file {
    sqlite3_file base;
    vx_sqlite_view *view;
    int part;
} view_file;

static int refuse(vx_sqlite_view *view, vx_status status)
{
    view->failure = status;
    return SQLITE_IOERR;
}

static int read_file(sqlite3_file *handle, void *out, int amount, sqlite3_int64 position)
{
    const view_file *file = (const view_file *)handle;
    vx_sqlite_view *view = file->view;
    const part *from = &view->parts[file->part];
    size_t size = (size_t)amount, offset = (size_t)position;
    if (++view->reads % READS_A_POLL == 0 && view->failure == VX_OK)
        view->failure = vx_poll(view->context);
    if (view->failure != VX_OK)
        return SQLITE_IOERR;

    if (file->part == DATABASE && view->page_size > 0) {
        size_t page = offset / view->page_size, within = offset % view->page_size;
        if (page < view->page_capacity && view->restored_pages[page] &&
            within + size <= view->page_size) {
            memcpy(out, view->restored_pages[page] + within, size);
            return SQLITE_OK;
        }
    }
    size_t got = 0;
    if (from->file >= 0) {
        ssize_t result = pread(from->file, out, size, position);
        if (result < 0)
            return SQLITE_IOERR_READ;
        got = (size_t)result;
    } else if (offset < from->bytes.size) {
        got = from->bytes.size - offset < size ? from->bytes.size - offset : size;
        memcpy(out, from->bytes.data + offset, got);
    }
    if (got < size && file->part == DATABASE && offset >= SMALLEST_PAGE)
        return SQLITE_CORRUPT; /* Filled up with zeros, a page that is cut off could pass as empty.
                                */
    memset((uint8_t *)out + got, 0, size - got);
    return got == size ? SQLITE_OK : SQLITE_IOERR_SHORT_READ;
}

/* Only a rollback writes to the database, and always whole pages. Other writes are dropped. */
static int write_file(sqlite3_file *handle, const void *data, int amount, sqlite3_int64 position)
{
    const view_file *file = (const view_file *)handle;
    vx_sqlite_view *view = file->view;
    if (file->part != DATABASE)
        return SQLITE_OK;
    size_t size = (size_t)amount, page = (size_t)position / size, known = view->page_capacity;
    if (view->page_size == 0)
        view->page_size = size;
    if (size != view->page_size || page >= vx_sqlite_view_size(view) / size + 1)
        return SQLITE_CORRUPT;
    if (vx_reserve(view->context, &view->restored_pages, &view->page_capacity, page + 1,
                   sizeof(uint8_t *)) != VX_OK)
        return refuse(view, VX_NO_MEMORY);
    memset(view->restored_pages + known, 0, (view->page_capacity - known) * sizeof(uint8_t *));
    uint8_t **copy = &view->restored_pages[page];
    if (!*copy && !(*copy = vx_alloc(view->context, size, 1)))
        return refuse(view, VX_NO_MEMORY);
    memcpy(*copy, data, size);
    if (view->parts[DATABASE].size < (page + 1) * size)
        view->parts[DATABASE].size = (page + 1) * size;
    return SQLITE_OK;
}

static int truncate_file(sqlite3_file *handle, sqlite3_int64 size)
{
    const view_file *file = (const view_file *)handle;
    if (file->part == DATABASE)
        file->view->parts[DATABASE].size = (uint64_t)size;
    return SQLITE_OK;
}

static int get_size(sqlite3_file *handle, sqlite3_int64 *size)
{
    const view_file *file = (const view_file *)handle;
    *size = (sqlite3_int64)file->view->parts[file->part].size;
    return SQLITE_OK;
}

/* This serves for closing, and selects the default sector size and device properties. */
static int return_zero(sqlite3_file *handle)
{
    (void)handle;
    return 0;
}

static int skip_lock_or_sync(sqlite3_file *handle, int level)
{
    (void)handle, (void)level;
    return SQLITE_OK;
}

/* Saying that nobody is writing makes SQLite roll back any journal, which hides an open save. */
static int report_no_writer(sqlite3_file *handle, int *is_reserved)
{
    (void)handle;
    *is_reserved = 0;
    return SQLITE_OK;
}

static int refuse_control(sqlite3_file *handle, int operation, void *argument)
{
    (void)handle, (void)operation, (void)argument;
    return SQLITE_NOTFOUND;
}

static const sqlite3_io_methods file_methods = {
    .iVersion = 1,
    .xClose = return_zero,
    .xRead = read_file,
    .xWrite = write_file,
    .xTruncate = truncate_file,
    .xSync = skip_lock_or_sync,
    .xFileSize = get_size,
    .xLock = skip_lock_or_sync,
    .xUnlock = skip_lock_or_sync,
    .xCheckReservedLock = report_no_writer,
    .xFileControl = refuse_control,
    .xSectorSize = return_zero,
    .xDeviceCharacteristics = return_zero,
};

/* Returns PARTS for any other name, such as one that a journal asks for. */
static int part_named(const char *name)
{
    if (!name || strncmp(name, VIEW_NAME, strlen(VIEW_NAME)) != 0)
        return PARTS;
    int found = 0;
    while (found < PARTS && strcmp(name + strlen(VIEW_NAME), suffixes[found]) != 0)
        found++;
    return found;
}

static int open_file(sqlite3_vfs *vfs, const char *name, sqlite3_file *handle, int flags,
                     int *granted)
{
    int found = part_named(name);
    *(view_file *)handle =
        (view_file){{found < PARTS ? &file_methods : NULL}, vfs->pAppData, found};
    if (granted)
        *granted = flags;
    return found < PARTS ? SQLITE_OK : SQLITE_CANTOPEN;
}

static int skip_delete(sqlite3_vfs *vfs, const char *name, int sync)
{
    (void)vfs, (void)name, (void)sync;
    return SQLITE_OK;
}

static int check_presence(sqlite3_vfs *vfs, const char *name, int flags, int *present)
{
    (void)flags;
    const vx_sqlite_view *view = vfs->pAppData;
    *present = part_named(name) < PARTS && view->parts[part_named(name)].size > 0;
    return SQLITE_OK;
}

static int copy_name(sqlite3_vfs *vfs, const char *name, int size, char *out)
{
    (void)vfs;
    snprintf(out, (size_t)size, "%s", name);
    return SQLITE_OK;
}

/* If the database is a symbolic link, SQLite keeps the other two files beside its target. */
static void path_of_part(const vx_files *files, const char *database, int which,
                         char path[PATH_MAX])
{
    if (which == DATABASE || !vx_files_link_target(files, database, path))
        snprintf(path, PATH_MAX, "%s", database);
    size_t length = strlen(path);
    snprintf(path + length, PATH_MAX - length, "%s", suffixes[which]);
}

vx_status vx_sqlite_list_files(vx_context *context, const vx_files *files, const char *path,
                               vx_names *paths)
{
    for (int i = 0; i < PARTS; i++) {
        char whole[PATH_MAX];
        path_of_part(files, path, i, whole);
        VX_TRY(vx_names_add(context, paths, "", whole));
    }
    return VX_OK;
}

uint64_t vx_sqlite_stamp(const vx_sqlite_source *source)
{
    uint64_t stamp = source->files && source->bytes.size == 0;
    for (int i = 0; i < PARTS && stamp; i++) {
        char path[PATH_MAX];
        path_of_part(source->files, source->path, i, path);
        uint64_t own = vx_files_stamp(source->files, path);
        stamp = own ? vx_hash_mix(stamp, own) | 1 : 0;
    }
    return stamp;
}

static vx_status open_part(vx_context *context, const vx_sqlite_source *source, int which,
                           part *opened)
{
    *opened = (part){.file = -1};
    if (which == DATABASE && source->bytes.size > 0) {
        opened->bytes = source->bytes;
    } else if (source->files) {
        char path[PATH_MAX];
        path_of_part(source->files, source->path, which, path);
        vx_status status =
            vx_files_open(context, source->files, path, &opened->bytes, &opened->file);
        if (status != VX_NOT_FOUND || which == DATABASE)
            VX_TRY(status);
    }
    struct stat status;
    bool on_disk = opened->file >= 0 && fstat(opened->file, &status) == 0;
    opened->size = on_disk ? (uint64_t)status.st_size : opened->bytes.size;
    return VX_OK;
}

static void take_stamps(const vx_sqlite_view *view, file_stamp stamps[PARTS])
{
    memset(stamps, 0, PARTS * sizeof *stamps);
    vx_context quiet = {.budget = view->context->budget};
    for (int i = 0; i < PARTS; i++) {
        part now;
        struct stat status;
        if (open_part(&quiet, view->source, i, &now) != VX_OK || now.file < 0)
            continue;
        /* Adding to the log leaves its earlier commits intact. Restarting it changes its header. */
        if (i != LOG && fstat(now.file, &status) == 0)
            stamps[i] = (file_stamp){.inode = (int64_t)status.st_ino,
                                     .size = status.st_size,
                                     .seconds = status.st_mtim.tv_sec,
                                     .nanoseconds = status.st_mtim.tv_nsec};
        if (pread(now.file, stamps[i].header, HEADER_SIZE, 0) < 0)
            stamps[i].size = -1;
        close(now.file);
    }
}

vx_status vx_sqlite_view_open(vx_context *context, const vx_sqlite_source *source,
                              vx_sqlite_view **opened)
{
    vx_sqlite_view *view = *opened = vx_alloc_zeroed(context, 1, sizeof *view);
    if (!view)
        return VX_NO_MEMORY;
    view->context = context;
    view->source = source;
    for (int i = 0; i < PARTS; i++)
        view->parts[i].file = -1;
    take_stamps(view, view->stamps);
    for (int i = 0; i < PARTS; i++)
        VX_TRY(open_part(context, source, i, &view->parts[i]));
    view->was_at_rest = view->parts[JOURNAL].size == 0 && view->parts[LOG].size == 0 &&
                        view->parts[DATABASE].file >= 0 &&
                        vx_files_stamp(source->files, source->path) != 0;
    return VX_OK;
}

int vx_sqlite_view_connect(vx_sqlite_view *view, sqlite3 **connection)
{
    const sqlite3_vfs *system = sqlite3_vfs_find(NULL);
    if (!system)
        return SQLITE_NOMEM;
    snprintf(view->vfs_name, sizeof view->vfs_name, "view-%p", (void *)view);
    view->vfs = (sqlite3_vfs){.iVersion = 1,
                              .szOsFile = sizeof(view_file),
                              .mxPathname = system->mxPathname,
                              .zName = view->vfs_name,
                              .pAppData = view,
                              .xOpen = open_file,
                              .xDelete = skip_delete,
                              .xAccess = check_presence,
                              .xFullPathname = copy_name,
                              .xRandomness = system->xRandomness,
                              .xSleep = system->xSleep,
                              .xCurrentTime = system->xCurrentTime};
    sqlite3_vfs_register(&view->vfs, false);
    /* SQLite rolls a journal back only if it believes that it may write. */
    return sqlite3_open_v2(VIEW_NAME, connection, SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX,
                           view->vfs_name);
}

void vx_sqlite_view_close(vx_sqlite_view *view)
{
    if (!view)
        return;
    sqlite3_vfs_unregister(&view->vfs);
    for (int i = 0; i < PARTS; i++)
        if (view->parts[i].file >= 0)
            close(view->parts[i].file);
    for (size_t i = 0; i < view->page_capacity; i++)
        vx_free(view->restored_pages[i]);
    vx_free(view->restored_pages);
    vx_free(view);
}

vx_status vx_sqlite_view_failure(const vx_sqlite_view *view)
{
    return view->failure;
}

bool vx_sqlite_view_is_stale(const vx_sqlite_view *view)
{
    const file_stamp *then = &view->stamps[DATABASE];
    struct stat status;
    if (view->was_at_rest && fstat(view->parts[DATABASE].file, &status) == 0)
        return status.st_mtim.tv_sec != then->seconds ||
               status.st_mtim.tv_nsec != then->nanoseconds;
    file_stamp now[PARTS];
    take_stamps(view, now);
    return memcmp(now, view->stamps, sizeof now) != 0;
}

uint64_t vx_sqlite_view_size(const vx_sqlite_view *view)
{
    return view->parts[DATABASE].size + view->parts[JOURNAL].size + view->parts[LOG].size;
}
