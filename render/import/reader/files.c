#include "render/import/reader/files.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "render/base/hash.h"
#include "render/base/memory.h"
#include "render/base/shared.h"
#include "render/import/reader/archive.h"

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

/* The value of errno for a link that leads nowhere or out of the root. The two are not told apart,
 * so that a client cannot learn which files exist outside the root. */
enum { BAD_LINK = ELOOP };

/* Asks the kernel for the absolute path of an open file. */
static bool path_of(int file, char path[PATH_MAX])
{
    char link[32];
    snprintf(link, sizeof link, "/proc/self/fd/%d", file);
    ssize_t size = readlink(link, path, PATH_MAX - 1);
    path[size > 0 ? size : 0] = '\0';
    return size > 0;
}

static bool is_below(const char *root, int file)
{
    char path[PATH_MAX];
    size_t length = strcmp(root, "/") == 0 ? 0 : strlen(root);
    return path_of(file, path) && strncmp(path, root, length) == 0 &&
           (!path[length] || path[length] == '/');
}

/* The root is checked on the open file, so changing the link afterwards cannot lead outside. */
static int follow_link(const vx_files *files, int folder, const char *name, int flags)
{
    int file = openat(folder, name, flags);
    if (file >= 0 && (!files->root || is_below(files->root, file)))
        return file;
    if (file >= 0)
        close(file);
    errno = BAD_LINK;
    return -1;
}

/* Opens one entry of a folder if it has the given type. Returns -1 and sets errno on failure. */
static int open_entry(const vx_files *files, int folder, const char *name, mode_t type, int flags)
{
    struct stat status;
    errno = ENOENT;
    if (strcmp(name, "..") == 0 || fstatat(folder, name, &status, AT_SYMLINK_NOFOLLOW) != 0)
        return -1;
    bool is_link = S_ISLNK(status.st_mode) || *name == '/'; /* Either can lead anywhere. */
    if (is_link) { /* O_PATH finds the target without opening it, which a device might notice. */
        int target = follow_link(files, folder, name, O_PATH | O_CLOEXEC);
        if (target < 0)
            return -1;
        fstat(target, &status);
        close(target);
    }
    errno = ENOENT;
    if ((status.st_mode & S_IFMT) != type)
        return -1;
    flags |= O_NONBLOCK | O_NOCTTY | O_CLOEXEC;
    return is_link ? follow_link(files, folder, name, flags)
                   : openat(folder, name, flags | O_NOFOLLOW);
}

/* Opens a path one step at a time, so that every link on the way is checked. "" is the top. */
static int open_path(const vx_files *files, const char *path, mode_t type, int flags)
{
    int folder = files->folder;
    if (*path == '/')
        return open_entry(files, folder, path, type, flags);
    for (const char *rest = *path ? path : ".";;) {
        char name[NAME_MAX + 1];
        size_t size = strcspn(rest, "/");
        snprintf(name, sizeof name, "%.*s", (int)size, rest);
        bool last = rest[size] == '\0';
        int inner = open_entry(files, folder, name, last ? type : S_IFDIR, last ? flags : O_PATH);
        if (folder != files->folder)
            close_keeping_errno(folder);
        if (last || inner < 0)
            return inner;
        folder = inner;
        rest += size + 1;
    }
}

static vx_status absent(vx_context *context, const char *path)
{
    return vx_fail(context, VX_NOT_FOUND, "there is no file %s", path);
}

static vx_status fail_to_open(vx_context *context, const vx_files *files, const char *path,
                              int number)
{
    if (number != BAD_LINK)
        return number == ENOENT ? absent(context, path) : system_fault(context, path, number);
    if (files->root)
        return vx_fail(context, VX_FORBIDDEN,
                       "the world's %s is a symbolic link to nothing readable below --root: move "
                       "its target there, or choose a --root that holds both",
                       path);
    return vx_fail(context, VX_INVALID, "%s is a symbolic link to nothing that can be read", path);
}

/* Writes a path as the archive spells it, and returns its length. */
static size_t archived_path(const vx_files *files, const char *path, char whole[PATH_MAX])
{
    bool absolute = *path == '/';
    snprintf(whole, PATH_MAX - 1, "%s%s", absolute ? "" : files->prefix, path + absolute);
    return strlen(whole);
}

static const vx_buffer *archived_file(const vx_files *files, const char *path)
{
    char whole[PATH_MAX];
    archived_path(files, path, whole);
    size_t index = vx_archive_seek(files->archive, whole);
    if (index == files->archive->count || strcmp(files->archive->files[index].path, whole) != 0)
        return NULL;
    return &files->archive->files[index].content;
}

/* An iterator over the archive's files at any depth below one folder. */
typedef struct archived_folder {
    const vx_unpacked_archive *archive;
    char prefix[PATH_MAX];
    size_t next;
} archived_folder;

static void enter_archived(const vx_files *files, const char *path, archived_folder *folder)
{
    folder->archive = files->archive;
    size_t length = archived_path(files, path, folder->prefix);
    if (length > 0 && folder->prefix[length - 1] != '/')
        memcpy(folder->prefix + length, "/", sizeof "/");
    folder->next = vx_archive_seek(files->archive, folder->prefix);
}

/* Returns the next path, relative to the folder, or NULL at the end. */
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
    struct stat status = {0};
    int file = open_path(files, path, S_IFREG, O_PATH);
    bool present = file >= 0 || errno == BAD_LINK;
    if (file >= 0) {
        fstat(file, &status);
        close(file);
    }
    if (size)
        *size = (uint64_t)status.st_size;
    return present;
}

bool vx_files_link_target(const vx_files *files, const char *path, char target[PATH_MAX])
{
    struct stat status;
    if (files->archive || fstatat(files->folder, path, &status, AT_SYMLINK_NOFOLLOW) != 0 ||
        !S_ISLNK(status.st_mode))
        return false;
    int file = open_path(files, path, S_IFREG, O_PATH);
    if (file < 0)
        return false;
    bool found = path_of(file, target);
    close(file);
    return found;
}

bool vx_files_own_path(const vx_files *files, char path[PATH_MAX])
{
    if (!files->archive)
        return path_of(files->folder, path);
    int length = (int)strlen(files->prefix);
    return length > 0 && snprintf(path, PATH_MAX, "/%.*s", length - 1, files->prefix) < PATH_MAX;
}

bool vx_files_has_folder(const vx_files *files, const char *path)
{
    if (files->archive) {
        archived_folder folder;
        enter_archived(files, path, &folder);
        return next_archived(&folder) != NULL;
    }
    int folder = open_path(files, path, S_IFDIR, O_PATH);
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
        if (got == 0) /* A running game has shortened the file. */
            break;
        if (got > 0)
            done += (size_t)got;
        else if (errno != EINTR)
            status = system_fault(context, path, errno);
    }
    vx_buffer_truncate(into, before + done);
    return status;
}

/* File times advance in ticks: a few milliseconds on most file systems, and up to two seconds on
 * those that store no fractions. */
static bool is_within_a_tick(struct timespec written)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    double age =
        (double)(now.tv_sec - written.tv_sec) + (double)(now.tv_nsec - written.tv_nsec) / 1e9;
    return age < (written.tv_nsec ? 0.02 : 2.5);
}

uint64_t vx_files_stamp(const vx_files *files, const char *path)
{
    if (files->archive)
        return 0;
    int file = open_path(files, path, S_IFREG, O_PATH);
    if (file < 0)
        return errno == ENOENT;
    struct stat status;
    bool is_known = fstat(file, &status) == 0;
    close(file);
    if (!is_known || is_within_a_tick(status.st_ctim))
        return 0;
    const int64_t facts[] = {(int64_t)status.st_ino, status.st_size,        status.st_mtim.tv_sec,
                             status.st_mtim.tv_nsec, status.st_ctim.tv_sec, status.st_ctim.tv_nsec};
    return vx_hash_bytes(0, facts, sizeof facts) | 2;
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
    *file = open_path(files, path, S_IFREG, O_RDONLY);
    return *file < 0 ? fail_to_open(context, files, path, errno) : VX_OK;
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
    const char *own = files->archive ? files->prefix : "";
    char *prefix = vx_copy_text(context, own, strlen(own));
    if (!prefix)
        return VX_NO_MEMORY;
    int folder = files->archive ? -1 : fcntl(files->folder, F_DUPFD_CLOEXEC, 0);
    *kept = (vx_files){folder, vx_keep(files->archive), prefix, files->root};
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

/* Returns true to go on to the next name. */
typedef bool name_visitor(void *argument, const char *name);

static void visit_archived(const vx_files *files, const char *path, int type, name_visitor *visit,
                           void *argument)
{
    archived_folder folder;
    enter_archived(files, path, &folder);
    char last[PATH_MAX] = "";
    for (const char *rest; (rest = next_archived(&folder));) {
        size_t length = strcspn(rest, "/");
        if ((rest[length] ? DT_DIR : DT_REG) != type ||
            (strlen(last) == length && strncmp(last, rest, length) == 0))
            continue;
        snprintf(last, sizeof last, "%.*s", (int)length, rest);
        if (!visit(argument, last))
            return;
    }
}

static bool has_type(const vx_files *folder, const struct dirent *entry, int type)
{
    if (entry->d_type == DT_REG || entry->d_type == DT_DIR)
        return entry->d_type == type;
    return type == DT_DIR ? vx_files_has_folder(folder, entry->d_name)
                          : vx_files_has(folder, entry->d_name, NULL);
}

/* Visits the files (DT_REG) or the folders (DT_DIR) in a folder. Returns 0 or an errno value. */
static int visit_names(const vx_files *files, const char *path, int type, name_visitor *visit,
                       void *argument)
{
    if (files->archive) {
        visit_archived(files, path, type, visit, argument);
        return 0;
    }
    int folder = open_path(files, path, S_IFDIR, O_RDONLY);
    if (folder < 0)
        return errno == ENOENT ? 0 : errno;
    DIR *entries = fdopendir(folder);
    if (!entries) {
        close_keeping_errno(folder);
        return errno;
    }
    const vx_files inside = {.folder = folder, .root = files->root};
    for (const struct dirent *entry; (entry = readdir(entries));)
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0 &&
            has_type(&inside, entry, type) && !visit(argument, entry->d_name))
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
    return visit_names(files, folder, DT_REG, test_name, &job) == BAD_LINK || job.found;
}

typedef struct listing {
    vx_context *context;
    vx_names *names;
    vx_status status;
} listing;

vx_status vx_names_add(vx_context *context, vx_names *names, const char *folder, const char *name)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s%s%s", folder, *folder ? "/" : "", name);
    VX_TRY(vx_poll(context));
    VX_TRY(vx_reserve(context, &names->items, &names->capacity, names->count + 1, sizeof(char *)));
    char *copy = vx_copy_text(context, path, strlen(path));
    if (!copy)
        return VX_NO_MEMORY;
    names->items[names->count++] = copy;
    return VX_OK;
}

static bool add_name(void *argument, const char *name)
{
    listing *job = argument;
    job->status = vx_names_add(job->context, job->names, "", name);
    return job->status == VX_OK;
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static vx_status list(vx_context *context, const vx_files *files, const char *folder, int type,
                      vx_names *names)
{
    listing job = {context, names, VX_OK};
    int fault = visit_names(files, folder, type, add_name, &job);
    VX_TRY(fault ? fail_to_open(context, files, folder, fault) : job.status);
    if (names->count > 1)
        qsort(names->items, names->count, sizeof(char *), compare_names);
    return VX_OK;
}

vx_status vx_files_list(vx_context *context, const vx_files *files, const char *folder,
                        vx_names *names)
{
    return list(context, files, folder, DT_REG, names);
}

vx_status vx_files_list_folders(vx_context *context, const vx_files *files, const char *folder,
                                vx_names *names)
{
    return list(context, files, folder, DT_DIR, names);
}

void vx_names_free(vx_names *names)
{
    for (size_t i = 0; i < names->count; i++)
        vx_free(names->items[i]);
    vx_free(names->items);
    *names = (vx_names){0};
}
