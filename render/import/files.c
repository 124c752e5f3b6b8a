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
#include "render/base/shared.h"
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
    const vx_unpacked_archive *archive;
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

vx_status vx_files_open(vx_context *context, const vx_files *files, const char *path,
                        vx_bytes *bytes, int *file)
{
    *bytes = (vx_bytes){0};
    *file = -1;
    if (files->archive) {
        const vx_buffer *content = archived_file(files, path);
        if (!content)
            return absent(context, path);
        *bytes = vx_buffer_bytes(content);
        return VX_OK;
    }
    const char *name;
    struct stat status;
    int folder = locate(files->folder, path, &name, &status);
    if (folder < 0)
        return absent(context, path);
    /* It may have been swapped for a link or a pipe since it was looked at. */
    *file = openat(folder, name, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
    close_keeping_errno(folder);
    return *file < 0 ? system_fault(context, path, errno) : VX_OK;
}

vx_status vx_files_read_open(vx_context *context, int file, const char *path, uint64_t offset,
                             size_t most, vx_buffer *into)
{
    struct stat status;
    if (fstat(file, &status) != 0)
        return system_fault(context, path, errno);
    return read_range(context, file, path, offset,
                      size_from((uint64_t)status.st_size, offset, most), into);
}

vx_status vx_files_read(vx_context *context, const vx_files *files, const char *path,
                        uint64_t offset, size_t most, vx_buffer *into)
{
    vx_bytes bytes;
    int file;
    VX_TRY(vx_files_open(context, files, path, &bytes, &file));
    if (file < 0) {
        size_t size = size_from(bytes.size, offset, most);
        return vx_buffer_append(context, into, size ? bytes.data + offset : NULL, size);
    }
    vx_status result = vx_files_read_open(context, file, path, offset, most, into);
    close(file);
    return result;
}

vx_status vx_files_retain(vx_context *context, const vx_files *files, vx_files *kept)
{
    char *prefix = vx_copy_text(context, files->prefix, strlen(files->prefix));
    if (!prefix)
        return VX_NO_MEMORY;
    int folder = files->archive ? -1 : fcntl(files->folder, F_DUPFD_CLOEXEC, 0);
    *kept = (vx_files){folder, vx_keep(files->archive), prefix};
    return files->archive || folder >= 0 ? VX_OK : system_fault(context, "the folder", errno);
}

void vx_files_release(vx_files *kept)
{
    if (kept->prefix && kept->folder >= 0)
        close(kept->folder);
    vx_drop(kept->archive);
    vx_free((char *)kept->prefix);
    *kept = (vx_files){0};
}

/* True to go on. */
typedef bool name_visitor(void *argument, const char *name);

static void visit_archived(const vx_files *files, const char *path, name_visitor *visit,
                           void *argument)
{
    archived_folder folder;
    enter_archived(files, path, &folder);
    for (const char *name; (name = next_archived(&folder));)
        if (!strchr(name, '/') && !visit(argument, name))
            return;
}

/* Gives 0, or the number of the system's error. */
static int visit_names(const vx_files *files, const char *path, name_visitor *visit, void *argument)
{
    if (files->archive) {
        visit_archived(files, path, visit, argument);
        return 0;
    }
    int folder = open_folder(files->folder, path, strlen(path));
    if (folder < 0)
        return errno == ENOENT || errno == ENOTDIR || errno == ELOOP ? 0 : errno;
    DIR *entries = fdopendir(folder);
    if (!entries) {
        close_keeping_errno(folder);
        return errno;
    }
    struct stat status;
    for (const struct dirent *entry; (entry = readdir(entries));)
        if (is_regular(folder, entry->d_name, &status) && !visit(argument, entry->d_name))
            break;
    closedir(entries);
    return 0;
}

typedef struct search {
    bool (*test)(const char *name);
    bool found;
} search;

static bool test_name(void *argument, const char *name)
{
    search *job = argument;
    job->found = job->test(name);
    return !job->found;
}

bool vx_files_any(const vx_files *files, const char *folder, bool (*test)(const char *name))
{
    search job = {test, false};
    visit_names(files, folder, test_name, &job);
    return job.found;
}

typedef struct listing {
    vx_context *context;
    vx_names *names;
    vx_status status;
} listing;

static bool add_name(void *argument, const char *name)
{
    listing *job = argument;
    vx_names *names = job->names;
    job->status =
        vx_reserve(job->context, &names->items, &names->capacity, names->count + 1, sizeof(char *));
    char *copy = job->status == VX_OK ? vx_copy_text(job->context, name, strlen(name)) : NULL;
    if (copy)
        names->items[names->count++] = copy;
    else
        job->status = VX_NO_MEMORY;
    return copy != NULL;
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

vx_status vx_files_list(vx_context *context, const vx_files *files, const char *folder,
                        vx_names *names)
{
    listing job = {context, names, VX_OK};
    int fault = visit_names(files, folder, add_name, &job);
    VX_TRY(fault ? system_fault(context, folder, fault) : job.status);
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
