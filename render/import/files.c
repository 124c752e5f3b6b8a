#include "render/import/files.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "render/base/memory.h"
#include "render/import/archive.h"

static vx_status system_fault(vx_context *context, const char *path, int number)
{
    char words[128];
    return vx_fail(context, VX_IO, "cannot read %s: %s", path,
                   strerror_r(number, words, sizeof words));
}

static void close_keeping_errno(int descriptor)
{
    int number = errno;
    close(descriptor);
    errno = number;
}

/* Opens the folder that the first `length` bytes of `path` name, a step at a time so that no step
 * can be a link. -1 if there is none. */
static int open_folder(int top, const char *path, size_t length)
{
    const int flags = O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC;
    int folder = openat(top, ".", flags);
    for (size_t at = 0; at < length && folder >= 0;) {
        char step[NAME_MAX + 1];
        size_t size = strcspn(path + at, "/");
        snprintf(step, sizeof step, "%.*s", (int)size, path + at);
        errno = ENOENT;
        int inner = strcmp(step, "..") == 0 ? -1 : openat(folder, step, flags);
        close_keeping_errno(folder);
        folder = inner;
        at += size + 1;
    }
    return folder;
}

static bool is_regular(int folder, const char *name, struct stat *status)
{
    return fstatat(folder, name, status, AT_SYMLINK_NOFOLLOW) == 0 && S_ISREG(status->st_mode);
}

/* Opens the folder that holds the regular file at `path`, and gives its name there. Or -1. */
static int locate(int top, const char *path, const char **name, struct stat *status)
{
    const char *slash = strrchr(path, '/');
    *name = slash ? slash + 1 : path;
    int folder = open_folder(top, path, slash ? (size_t)(slash - path) : 0);
    if (folder < 0 || is_regular(folder, *name, status))
        return folder;
    close(folder);
    return -1;
}

static const vx_buffer *archived_file(const vx_files *files, const char *path)
{
    char whole[PATH_MAX];
    snprintf(whole, sizeof whole, "%s%s", files->prefix, path);
    size_t index = vx_archive_seek(files->archive, whole);
    if (index == files->archive->count || strcmp(files->archive->files[index].path, whole) != 0)
        return NULL;
    return &files->archive->files[index].content;
}

/* The archive's files at any depth below one folder. */
typedef struct archived_folder {
    const vx_archive *archive;
    char prefix[PATH_MAX];
    size_t next;
} archived_folder;

static void enter_archived(const vx_files *files, const char *path, archived_folder *folder)
{
    folder->archive = files->archive;
    snprintf(folder->prefix, sizeof folder->prefix, "%s%s%s", files->prefix, path,
             *path ? "/" : "");
    folder->next = vx_archive_seek(files->archive, folder->prefix);
}

/* The next path, from the folder on; NULL at the end. */
static const char *next_archived(archived_folder *folder)
{
    if (folder->next == folder->archive->count)
        return NULL;
    const char *path = folder->archive->files[folder->next++].path;
    size_t length = strlen(folder->prefix);
    return strncmp(path, folder->prefix, length) == 0 ? path + length : NULL;
}

bool vx_files_has(const vx_files *files, const char *path, uint64_t *size)
{
    if (files->archive) {
        const vx_buffer *content = archived_file(files, path);
        if (content && size)
            *size = content->size;
        return content != NULL;
    }
    const char *name;
    struct stat status;
    int folder = locate(files->folder, path, &name, &status);
    if (folder < 0)
        return false;
    close(folder);
    if (size)
        *size = (uint64_t)status.st_size;
    return true;
}

bool vx_files_has_folder(const vx_files *files, const char *path)
{
    if (files->archive) {
        archived_folder folder;
        enter_archived(files, path, &folder);
        return next_archived(&folder) != NULL;
    }
    int folder = open_folder(files->folder, path, strlen(path));
    if (folder >= 0)
        close(folder);
    return folder >= 0;
}

static size_t size_from(uint64_t size, uint64_t offset, size_t most)
{
    uint64_t left = offset < size ? size - offset : 0;
    return left < most ? left : most;
}

static vx_status read_range(vx_context *context, int file, const char *path, uint64_t offset,
                            size_t size, vx_buffer *into)
{
    size_t before = into->size, done = 0;
    uint8_t *out = vx_buffer_extend(context, into, size);
    if (!out)
        return VX_NO_MEMORY;
    vx_status status = VX_OK;
    while (done < size && status == VX_OK) {
        ssize_t got = pread(file, out + done, size - done, (off_t)(offset + done));
        if (got == 0) /* a running game has shortened it */
            break;
        if (got > 0)
            done += (size_t)got;
        else if (errno != EINTR)
            status = system_fault(context, path, errno);
    }
    vx_buffer_truncate(into, before + done);
    return status;
}

static vx_status absent(vx_context *context, const char *path)
{
    return vx_fail(context, VX_NOT_FOUND, "there is no file %s (symbolic links are not followed)",
                   path);
}

vx_status vx_files_read(vx_context *context, const vx_files *files, const char *path,
                        uint64_t offset, size_t most, vx_buffer *into)
{
    if (files->archive) {
        const vx_buffer *content = archived_file(files, path);
        if (!content)
            return absent(context, path);
        size_t size = size_from(content->size, offset, most);
        return vx_buffer_append(context, into, size ? content->data + offset : NULL, size);
    }
    const char *name;
    struct stat status;
    int folder = locate(files->folder, path, &name, &status);
    if (folder < 0)
        return absent(context, path);
    /* It may have been swapped for a link or a pipe since it was looked at. */
    int file = openat(folder, name, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
    close_keeping_errno(folder);
    if (file < 0)
        return system_fault(context, path, errno);
    vx_status result = read_range(context, file, path, offset,
                                  size_from((uint64_t)status.st_size, offset, most), into);
    close(file);
    return result;
}

static vx_status add_name(vx_context *context, vx_names *names, const char *name)
{
    VX_TRY(vx_reserve(context, &names->items, &names->capacity, names->count + 1, sizeof(char *)));
    char *copy = vx_copy_text(context, name, strlen(name));
    if (!copy)
        return VX_NO_MEMORY;
    names->items[names->count++] = copy;
    return VX_OK;
}

static vx_status list_archived(vx_context *context, const vx_files *files, const char *path,
                               vx_names *names)
{
    archived_folder folder;
    enter_archived(files, path, &folder);
    for (const char *name; (name = next_archived(&folder));)
        if (!strchr(name, '/'))
            VX_TRY(add_name(context, names, name));
    return VX_OK;
}

static vx_status list_real(vx_context *context, int top, const char *path, vx_names *names)
{
    int folder = open_folder(top, path, strlen(path));
    if (folder < 0)
        return errno == ENOENT || errno == ENOTDIR || errno == ELOOP
                   ? VX_OK
                   : system_fault(context, path, errno);
    DIR *listing = fdopendir(folder);
    if (!listing) {
        close_keeping_errno(folder);
        return system_fault(context, path, errno);
    }
    vx_status result = VX_OK;
    struct stat status;
    for (const struct dirent *entry; result == VX_OK && (entry = readdir(listing));)
        if (is_regular(folder, entry->d_name, &status))
            result = add_name(context, names, entry->d_name);
    closedir(listing);
    return result;
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

vx_status vx_files_list(vx_context *context, const vx_files *files, const char *folder,
                        vx_names *names)
{
    VX_TRY(files->archive ? list_archived(context, files, folder, names)
                          : list_real(context, files->folder, folder, names));
    if (names->count > 1)
        qsort(names->items, names->count, sizeof(char *), compare_names);
    return VX_OK;
}

void vx_names_free(vx_names *names)
{
    for (size_t i = 0; i < names->count; i++)
        vx_free(names->items[i]);
    vx_free(names->items);
    *names = (vx_names){0};
}
