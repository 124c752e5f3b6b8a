#include "server/store/folder.h"

#include <assert.h>
#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "server/base/file.h"

#define SUFFIX ".world"

enum {
    ID_LENGTH = sizeof(vx_digest) - 1,
    ABANDONED_SECONDS = 3600, /* no replica can still be writing a partial file this old */
    /* on average, so that a write does not get slower with more files */
    FILES_COUNTED_A_WRITE = 500,
};

void vx_store_folder_init(vx_store_folder *folder, const vx_settings *settings)
{
    *folder = (vx_store_folder){.quota = settings->max_data, .lock = PTHREAD_MUTEX_INITIALIZER};
    const char *base = settings->data, *below = "";
    if (!base) {
        base = getenv("XDG_DATA_HOME");
        below = "/voxshot";
        if (!base || base[0] != '/') {
            base = getenv("HOME");
            below = "/.local/share/voxshot";
        }
    }
    if (!base || !base[0] ||
        snprintf(folder->path, sizeof folder->path, "%s%s/worlds", base, below) >=
            (int)sizeof folder->path)
        folder->path[0] = '\0';
}

static bool read_id_before(const char *text, const char *suffix, vx_digest *id)
{
    if (strspn(text, "0123456789abcdef") != ID_LENGTH || strcmp(text + ID_LENGTH, suffix) != 0)
        return false;
    *id = (vx_digest){0};
    memcpy(id->hex, text, ID_LENGTH);
    return true;
}

bool vx_store_id_read(const char *text, vx_digest *id)
{
    return read_id_before(text, "", id);
}

void vx_store_folder_path(const vx_store_folder *folder, const vx_digest *id, char path[PATH_MAX])
{
    snprintf(path, PATH_MAX, "%s/%s" SUFFIX, folder->path, id->hex);
}

typedef void file_visitor(void *state, int folder, const char *name);

/* A folder that does not exist yet counts as empty. */
static vx_status visit_files(vx_context *context, const vx_store_folder *folder,
                             file_visitor *visit, void *state)
{
    DIR *listing = opendir(folder->path);
    if (!listing)
        return errno == ENOENT || errno == ENOTDIR ? VX_OK
                                                   : vx_fail_system(context, "list", folder->path);
    vx_status status = VX_OK;
    for (const struct dirent *file; status == VX_OK && (file = readdir(listing));) {
        visit(state, dirfd(listing), file->d_name);
        status = vx_poll(context);
    }
    closedir(listing);
    return status;
}

typedef struct usage {
    size_t files, bytes;
} usage;

static void count_or_remove_partial(void *state, int folder, const char *name)
{
    usage *total = state;
    struct stat info;
    vx_digest id;
    if (fstatat(folder, name, &info, 0) != 0)
        return;
    if (read_id_before(name, SUFFIX, &id)) {
        total->files++;
        total->bytes += (size_t)info.st_size;
    } else if (strncmp(name, VX_PARTIAL_PREFIX, strlen(VX_PARTIAL_PREFIX)) == 0 &&
               time(NULL) - info.st_mtime > ABANDONED_SECONDS) {
        unlinkat(folder, name, 0);
    }
}

/* Reserves part of the quota. Call it with the lock held. Other replicas write and delete too, so
 * the folder is measured again now and then, and always before a refusal. */
static vx_status reserve(vx_context *context, vx_store_folder *folder, size_t bytes)
{
    if (folder->writes_until_count-- == 0 || folder->used + bytes > folder->quota) {
        usage total = {0};
        vx_status status = visit_files(context, folder, count_or_remove_partial, &total);
        folder->writes_until_count = status == VX_OK ? total.files / FILES_COUNTED_A_WRITE : 0;
        VX_TRY(status);
        folder->used = total.bytes + folder->writing;
    }
    if (bytes && folder->used + bytes > folder->quota)
        return vx_fail(context, VX_NO_SPACE,
                       "the stored worlds take %zu bytes, and %zu more would pass --max-data (%zu "
                       "bytes): delete some, or raise it",
                       folder->used, bytes, folder->quota);
    folder->used += bytes;
    folder->writing += bytes;
    return VX_OK;
}

vx_status vx_store_folder_write(vx_context *context, vx_store_folder *folder, const vx_digest *id,
                                vx_bytes bytes)
{
    if (!folder->path[0])
        return vx_fail(context, VX_IO, "there is no folder to store worlds in: give --data");
    char path[PATH_MAX];
    vx_store_folder_path(folder, id, path);
    size_t growth = access(path, F_OK) == 0 ? 0 : bytes.size;

    pthread_mutex_lock(&folder->lock);
    vx_status status = reserve(context, folder, growth);
    pthread_mutex_unlock(&folder->lock);
    VX_TRY(status);

    status = vx_file_write(context, path, bytes, VX_DURABLE);
    pthread_mutex_lock(&folder->lock);
    assert(folder->writing >= growth);
    folder->writing -= growth;
    pthread_mutex_unlock(&folder->lock);
    if (status == VX_OK)
        return VX_OK;
    status = status == VX_NO_SPACE ? VX_NO_SPACE : VX_IO;
    return vx_fail(context, status, "%s: --data must name a writable folder with room in it",
                   context->error.detail);
}

typedef struct selection {
    const char *after;
    vx_stored *entries; /* sorted by id */
    size_t count, capacity;
} selection;

static void keep_if_among_first(void *state, int folder, const char *name)
{
    selection *chosen = state;
    vx_digest id;
    if (!read_id_before(name, SUFFIX, &id) || strcmp(id.hex, chosen->after) <= 0)
        return;
    size_t place = chosen->count;
    while (place > 0 && strcmp(id.hex, chosen->entries[place - 1].id.hex) < 0)
        place--;
    struct stat info;
    if (place == chosen->capacity || fstatat(folder, name, &info, 0) != 0)
        return;
    chosen->count += chosen->count < chosen->capacity;
    memmove(&chosen->entries[place + 1], &chosen->entries[place],
            (chosen->count - 1 - place) * sizeof *chosen->entries);
    chosen->entries[place] = (vx_stored){id, (size_t)info.st_size};
}

vx_status vx_store_folder_list(vx_context *context, const vx_store_folder *folder,
                               const char *after, vx_stored *entries, size_t *count)
{
    selection chosen = {.after = after, .entries = entries, .capacity = *count};
    VX_TRY(visit_files(context, folder, keep_if_among_first, &chosen));
    *count = chosen.count;
    return VX_OK;
}
