#include "server/base/file.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>

#include "server/base/input.h"

enum { WRITE_STEP = 1 << 16 };

vx_status vx_write_all(vx_context *context, int descriptor, const char *name, vx_bytes bytes)
{
    for (size_t done = 0; done < bytes.size;) {
        ssize_t put = write(descriptor, bytes.data + done, bytes.size - done);
        if (put < 0 && errno != EINTR)
            return vx_fail_system(context, "write", name);
        done += put > 0 ? (size_t)put : 0;
    }
    return VX_OK;
}

static vx_status refuse_length(vx_context *context, const char *path)
{
    errno = ENAMETOOLONG;
    return vx_fail_system(context, "write", path);
}

vx_status vx_make_folders(vx_context *context, const char *path)
{
    char prefix[PATH_MAX];
    size_t length = strlen(path);
    if (length >= sizeof prefix)
        return refuse_length(context, path);
    for (size_t end = 1; end <= length; end++) {
        if (end < length && path[end] != '/')
            continue;
        snprintf(prefix, sizeof prefix, "%.*s", (int)end, path);
        if (mkdir(prefix, 0777) != 0 && errno != EEXIST)
            return vx_fail_system(context, "make the folder", prefix);
    }
    return VX_OK;
}

/* What to write: `bytes`, or whatever `compose` produces if it is set. */
typedef struct contents {
    vx_bytes bytes;
    vx_compose *compose;
    void *owner;
    const char *partial;
} contents;

vx_status vx_temp_file_flush(vx_context *context, vx_temp_file *temp)
{
    VX_TRY(vx_write_all(context, temp->descriptor, temp->path, vx_buffer_bytes(&temp->text)));
    if (temp->text.size)
        vx_buffer_truncate(&temp->text, 0);
    return VX_OK;
}

vx_status vx_temp_file_spill(vx_context *context, vx_temp_file *temp)
{
    return temp->text.size < WRITE_STEP || temp->descriptor < 0 ? VX_OK
                                                                : vx_temp_file_flush(context, temp);
}

static vx_status write_contents(vx_context *context, int descriptor, const char *path,
                                contents what)
{
    if (!what.compose)
        return vx_write_all(context, descriptor, path, what.bytes);
    vx_temp_file temp = {.descriptor = descriptor, .path = path, .partial = what.partial};
    vx_status status = what.compose(context, what.owner, &temp);
    if (status == VX_OK)
        status = vx_temp_file_flush(context, &temp);
    vx_buffer_free(&temp.text);
    return status;
}

static vx_status write_and_close(vx_context *context, int descriptor, const char *path,
                                 contents what, vx_durability durability)
{
    if (descriptor < 0)
        return vx_fail_system(context, "write", path);
    vx_status status = write_contents(context, descriptor, path, what);
    if (status == VX_OK && durability == VX_DURABLE && fsync(descriptor) != 0)
        status = vx_fail_system(context, "write", path);
    if (close(descriptor) != 0 && status == VX_OK)
        status = vx_fail_system(context, "write", path);
    return status;
}

/* A new folder survives a crash only once its parent is synced. A parent that cannot be opened was
 * not just made, so the walk stops there. */
static void sync_folders_above(const char *folder)
{
    char path[PATH_MAX], above[PATH_MAX];
    snprintf(path, sizeof path, "%s", folder);
    for (vx_folder_of(path, above); strcmp(path, above) != 0; vx_folder_of(path, above)) {
        int descriptor = open(above, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
        if (descriptor < 0)
            return;
        fsync(descriptor);
        close(descriptor);
        memcpy(path, above, sizeof path);
    }
}

static vx_status replace(vx_context *context, const char *path, contents what,
                         vx_durability durability)
{
    /* The name is random, because two machines that share a folder may have the same process id. */
    uint64_t mark;
    if (getrandom(&mark, sizeof mark, 0) != sizeof mark)
        return vx_fail_system(context, "name a file beside", path);
    char folder[PATH_MAX], partial[PATH_MAX + 64];
    vx_folder_of(path, folder);
    snprintf(partial, sizeof partial, "%s/" VX_PARTIAL_PREFIX "%016" PRIx64, folder, mark);

    const int flags = O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC;
    int descriptor = open(partial, flags, 0666);
    if (descriptor < 0 && errno == ENOENT) {
        VX_TRY(vx_make_folders(context, folder));
        if (durability == VX_DURABLE)
            sync_folders_above(folder);
        descriptor = open(partial, flags, 0666);
    }
    what.partial = partial;
    vx_status status = write_and_close(context, descriptor, path, what, durability);
    if (status == VX_OK && rename(partial, path) != 0)
        status = vx_fail_system(context, "write", path);
    if (status != VX_OK)
        unlink(partial);
    else if (durability == VX_DURABLE) /* Syncing the folder saves the new name. */
        status = write_and_close(context, open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC), folder,
                                 (contents){0}, durability);
    return status;
}

static vx_status write_file(vx_context *context, const char *path, contents what,
                            vx_durability durability)
{
    if (strlen(path) >= PATH_MAX)
        return refuse_length(context, path);
    struct stat info;
    if (stat(path, &info) == 0 && !S_ISREG(info.st_mode))
        return write_and_close(context, open(path, O_WRONLY | O_CLOEXEC | O_NOCTTY), path, what,
                               VX_CACHED);
    return replace(context, path, what, durability);
}

vx_status vx_file_write(vx_context *context, const char *path, vx_bytes bytes,
                        vx_durability durability)
{
    return write_file(context, path, (contents){.bytes = bytes}, durability);
}

vx_status vx_file_update(vx_context *context, const char *path, vx_bytes bytes)
{
    vx_input old = vx_input_or_empty(context, path);
    bool is_same = bytes.size > 0 && old.bytes.size == bytes.size &&
                   memcmp(old.bytes.data, bytes.data, bytes.size) == 0;
    vx_input_close(&old);
    return is_same ? VX_OK : vx_file_write(context, path, bytes, VX_CACHED);
}

vx_status vx_file_compose(vx_context *context, const char *path, vx_compose *compose, void *owner)
{
    return write_file(context, path, (contents){.compose = compose, .owner = owner}, VX_CACHED);
}

void vx_remove_partial_files(const char *folder)
{
    DIR *listing = opendir(folder);
    if (!listing)
        return;
    for (const struct dirent *entry; (entry = readdir(listing));)
        if (strncmp(entry->d_name, VX_PARTIAL_PREFIX, strlen(VX_PARTIAL_PREFIX)) == 0)
            unlinkat(dirfd(listing), entry->d_name, 0);
    closedir(listing);
}

vx_status vx_file_remove(vx_context *context, const char *path)
{
    return unlink(path) == 0 || errno == ENOENT ? VX_OK : vx_fail_system(context, "remove", path);
}
