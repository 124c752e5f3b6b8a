#include "render/import/reader/archive.h"

#include <archive.h>
#include <archive_entry.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>

#include "render/base/bisect.h"
#include "render/base/cursor.h"
#include "render/base/memory.h"
#include "render/base/shared.h"
#include "render/import/reader/unpack.h"

enum {
    FIRST_ZIP_NAME_AT = 30,
    TAR_MARK_AT = 257,
    TAR_MARK_SIZE = 8,
    MAX_PATH_LENGTH = 1024,
    MAX_LINK_CHAIN = 8
};
enum { PATH_SIZE = 2 * MAX_PATH_LENGTH + 8 }; /* This holds two paths joined. */

static const size_t resolved = SIZE_MAX; /* The `order` of a link that is no longer needed. */

typedef struct unpacking {
    vx_context *context;
    struct archive *reader;
    vx_unpacked_archive *archive;
    uint64_t total; /* The bytes unpacked so far. */
    size_t files_added;
} unpacking;

static bool is_zip(vx_bytes head)
{
    return vx_bytes_start_with(head, "PK\3\4") || vx_bytes_start_with(head, "PK\5\6");
}

bool vx_is_archive(vx_bytes head)
{
    vx_cursor tar = {.bytes = head};
    vx_cursor_take(&tar, TAR_MARK_AT, 1);
    vx_bytes mark = vx_cursor_take(&tar, TAR_MARK_SIZE, 1);
    /* The marks of POSIX and GNU both hold a NUL, which tells them from "ustar" in a text. */
    return is_zip(head) ||
           (vx_bytes_start_with(mark, "ustar") && memchr(mark.data, '\0', mark.size));
}

bool vx_is_zipped_document(vx_bytes head)
{
    vx_cursor zip = {.bytes = head};
    vx_cursor_take(&zip, FIRST_ZIP_NAME_AT, 1);
    vx_bytes name = vx_cursor_take(&zip, vx_cursor_left(&zip), 1);
    return vx_bytes_start_with(name, "[Content_Types].xml") ||
           vx_bytes_start_with(name, "_rels/") || vx_bytes_start_with(name, "mimetype") ||
           vx_bytes_start_with(name, "META-INF/");
}

static void free_file(vx_archive_file *file)
{
    vx_free(file->path);
    vx_free(file->link);
    vx_buffer_free(&file->content);
}

static void release(void *object)
{
    vx_unpacked_archive *archive = object;
    for (size_t i = 0; i < archive->count; i++)
        free_file(&archive->files[i]);
    vx_free(archive->files);
}

static vx_status damaged(const unpacking *job, const char *place)
{
    const char *cause = archive_error_string(job->reader);
    if (cause && strstr(cause, "Unsupported ZIP compression"))
        return vx_fail(job->context, VX_INVALID,
                       "%s in the zip archive is packed with %s, which voxshot cannot unpack: "
                       "unpack the archive first, or zip it again with plain Deflate",
                       place,
                       strstr(cause, "deflation-64") ? "Deflate64, as Windows packs large files"
                                                     : "an unusual method");
    return vx_fail(
        job->context, VX_INVALID,
        "the zip or tar archive is cut off or damaged at %s (%s); get a whole copy of it", place,
        cause ? cause : "it ends too soon");
}

/* macOS stores each file's attributes as "._NAME", which has the extension of the real file. */
static bool is_macos_attributes(const char *path)
{
    const char *slash = strrchr(path, '/');
    return strstr(path, "__MACOSX/") || strncmp(slash ? slash + 1 : path, "._", 2) == 0;
}

static vx_status unpack_content(unpacking *job, vx_archive_file *file)
{
    for (;;) {
        uint8_t block[16384];
        la_ssize_t size = archive_read_data(job->reader, block, sizeof block);
        if (size <= 0)
            return size == 0 ? VX_OK : damaged(job, file->path);
        job->total += (uint64_t)size;
        VX_TRY(vx_check_unpacked(job->context, job->total));
        VX_TRY(vx_buffer_append(job->context, &file->content, block, (size_t)size));
        VX_TRY(vx_poll(job->context));
    }
}

/* Writes a path without empty steps, "." and "..", so that a file has only one spelling. */
static void normalize(const char *path, char normal[PATH_SIZE])
{
    size_t length = 0;
    for (size_t size; *path; path += size + (path[size] == '/')) {
        size = strcspn(path, "/");
        if (size == 2 && strncmp(path, "..", 2) == 0) {
            const char *slash = memrchr(normal, '/', length);
            length = slash ? (size_t)(slash - normal) : 0;
        } else if (size > 1 || (size == 1 && *path != '.')) {
            length += (size_t)snprintf(normal + length, PATH_SIZE - length, "%s%.*s",
                                       length ? "/" : "", (int)size, path);
        }
    }
    normal[length] = '\0';
}

/* Appends a file with a copy of `content`. The pointer is valid until the next file is added. */
static vx_status add_file(unpacking *job, const char *path, vx_bytes content,
                          vx_archive_file **file)
{
    vx_context *context = job->context;
    vx_unpacked_archive *archive = job->archive;
    job->total += content.size;
    VX_TRY(vx_check_unpacked(context, job->total));
    VX_TRY(vx_poll(context));
    VX_TRY(vx_reserve(context, &archive->files, &archive->capacity, archive->count + 1,
                      sizeof *archive->files));
    *file = &archive->files[archive->count++];
    **file = (vx_archive_file){.path = vx_copy_text(context, path, strlen(path)),
                               .order = job->files_added++};
    if (!(*file)->path)
        return VX_NO_MEMORY;
    return content.size ? vx_buffer_append(context, &(*file)->content, content.data, content.size)
                        : VX_OK;
}

static vx_status add_symbolic_link(unpacking *job, const char *path, const char *target)
{
    /* An absolute target is looked for from the top, because tar drops the leading slash. */
    const char *slash = *target == '/' ? NULL : strrchr(path, '/');
    char joined[PATH_SIZE], normal[PATH_SIZE];
    snprintf(joined, sizeof joined, "%.*s/%.*s", slash ? (int)(slash - path) : 0, path,
             MAX_PATH_LENGTH, target);
    normalize(joined, normal);
    vx_archive_file *file;
    VX_TRY(add_file(job, path, (vx_bytes){0}, &file));
    file->link = vx_copy_text(job->context, normal, strlen(normal));
    return file->link ? VX_OK : VX_NO_MEMORY;
}

/* A hard link has the content of the latest file before it that has the target's path. */
static vx_status add_hard_link(unpacking *job, const char *path, const char *target)
{
    char top[PATH_SIZE], normal[PATH_SIZE];
    snprintf(top, sizeof top, "/%.*s", MAX_PATH_LENGTH, target);
    normalize(top, normal);
    for (size_t i = job->archive->count; i-- > 0;) {
        vx_archive_file *file = &job->archive->files[i];
        if (!file->link && strcmp(file->path, normal) == 0)
            return add_file(job, path, vx_buffer_bytes(&file->content), &file);
    }
    return add_symbolic_link(job, path, top);
}

static vx_status unpack_entry(unpacking *job, struct archive_entry *entry)
{
    const char *name = archive_entry_pathname(entry);
    if (!name) /* The name is not the UTF-8 that it claims to be. */
        name = "(unreadable name)";
    if (is_macos_attributes(name) || strlen(name) > MAX_PATH_LENGTH)
        return VX_OK;
    char path[PATH_SIZE];
    normalize(name, path);
    if (archive_entry_hardlink(entry))
        return add_hard_link(job, path, archive_entry_hardlink(entry));
    if (archive_entry_symlink(entry))
        return add_symbolic_link(job, path, archive_entry_symlink(entry));
    if (archive_entry_filetype(entry) != AE_IFREG)
        return VX_OK;
    if (archive_entry_is_encrypted(entry))
        return vx_fail(job->context, VX_INVALID,
                       "%s is locked with a password in the zip archive: unpack it first", path);
    VX_TRY(vx_check_unpacked(job->context, job->total + (uint64_t)archive_entry_size(entry)));
    vx_archive_file *file;
    VX_TRY(add_file(job, path, (vx_bytes){0}, &file));
    return unpack_content(job, file);
}

static vx_status unpack_entries(unpacking *job, vx_bytes bytes)
{
    if (!job->reader)
        return vx_fail_for_malloc(job->context);
    /* A zip is read through its index. Read as a stream, one that is cut off could pass as
     * whole. */
    if (is_zip(bytes))
        archive_read_support_format_zip_seekable(job->reader);
    else
        archive_read_support_format_tar(job->reader);
    if (archive_read_open_memory(job->reader, bytes.data, bytes.size) != ARCHIVE_OK)
        return damaged(job, "its index");
    for (;;) {
        struct archive_entry *entry;
        int result = archive_read_next_header(job->reader, &entry);
        if (result == ARCHIVE_EOF)
            return VX_OK;
        if (result != ARCHIVE_OK && result != ARCHIVE_WARN)
            return damaged(job, "a file's header");
        VX_TRY(unpack_entry(job, entry));
        VX_TRY(vx_poll(job->context));
    }
}

/* libarchive converts names to the thread's locale, and the "C" locale loses all that are not
 * ASCII. */
static vx_status unpack_in_utf8(unpacking *job, vx_bytes bytes)
{
    locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    locale_t previous = uselocale(utf8);
    job->reader = archive_read_new();
    vx_status status = unpack_entries(job, bytes);
    archive_read_free(job->reader);
    uselocale(previous);
    if (utf8)
        freelocale(utf8);
    return status;
}

static int compare_files(const void *a, const void *b)
{
    const vx_archive_file *left = a, *right = b;
    int by_path = strcmp(left->path, right->path);
    return by_path ? by_path : (left->order > right->order) - (left->order < right->order);
}

/* Sorts the files, and keeps only the last copy of each, as unpacking them to a disk would. */
static void sort_files(vx_unpacked_archive *archive)
{
    vx_archive_file *files = archive->files;
    if (archive->count > 1)
        qsort(files, archive->count, sizeof *files, compare_files);
    size_t kept = 0;
    for (size_t i = 0; i < archive->count; i++) {
        if (i + 1 < archive->count && strcmp(files[i].path, files[i + 1].path) == 0)
            free_file(&files[i]);
        else
            files[kept++] = files[i];
    }
    archive->count = kept;
}

/* Copies the file or the folder that a link leads to. Only the first `sorted` files are searched.
 */
static vx_status copy_link_target(unpacking *job, size_t sorted, vx_archive_file link)
{
    vx_unpacked_archive *archive = job->archive;
    size_t length = strlen(link.link);
    if (length == 0 || (strncmp(link.path, link.link, length) == 0 && link.path[length] == '/'))
        return VX_OK; /* It leads to a folder that holds the link itself. */
    size_t i = vx_archive_seek(&(vx_unpacked_archive){archive->files, sorted, 0}, link.link);
    for (; i < sorted && strncmp(archive->files[i].path, link.link, length) == 0; i++) {
        vx_archive_file *file = &archive->files[i];
        const char *rest = file->path + length;
        VX_TRY(vx_poll(job->context));
        if (file->link || (*rest && *rest != '/') ||
            strlen(link.path) + strlen(rest) > MAX_PATH_LENGTH)
            continue;
        char path[PATH_SIZE];
        snprintf(path, sizeof path, "%s%s", link.path, rest);
        job->total += strlen(path); /* This bounds the copies of empty files too. */
        VX_TRY(add_file(job, path, vx_buffer_bytes(&file->content), &file));
    }
    return VX_OK;
}

static void remove_resolved_links(vx_unpacked_archive *archive)
{
    size_t kept = 0;
    for (size_t i = 0; i < archive->count; i++) {
        if (archive->files[i].order == resolved)
            free_file(&archive->files[i]);
        else
            archive->files[kept++] = archive->files[i];
    }
    archive->count = kept;
}

/* Replaces symbolic links by copies. Each round resolves one more step of a chain of links. */
static vx_status resolve_links(unpacking *job)
{
    vx_unpacked_archive *archive = job->archive;
    bool pending = true;
    for (int round = 1; pending; round++) {
        pending = false;
        sort_files(archive);
        size_t sorted = archive->count;
        for (size_t i = 0; i < sorted; i++) {
            if (!archive->files[i].link)
                continue;
            pending = true;
            size_t before = archive->count;
            VX_TRY(copy_link_target(job, sorted, archive->files[i]));
            if (archive->count == before && round < MAX_LINK_CHAIN)
                continue;
            if (archive->count == before)
                vx_warn(job->context,
                        "%s in the archive is a link to nothing in it, and is left out",
                        archive->files[i].path);
            archive->files[i].order = resolved;
        }
        remove_resolved_links(archive);
    }
    return VX_OK;
}

vx_status vx_archive_unpack(vx_context *context, vx_bytes bytes,
                            const vx_unpacked_archive **archive)
{
    unpacking job = {.context = context,
                     .archive = vx_new(context, sizeof(vx_unpacked_archive), release)};
    if (!job.archive)
        return VX_NO_MEMORY;
    vx_status status = unpack_in_utf8(&job, bytes);
    if (status == VX_OK)
        status = resolve_links(&job);
    if (status != VX_OK) {
        vx_drop(job.archive);
        return status;
    }
    *archive = job.archive;
    return VX_OK;
}

size_t vx_archive_seek(const vx_unpacked_archive *archive, const char *path)
{
    size_t at;
    VX_BISECT(at, archive->count, strcmp(archive->files[at].path, path) < 0);
    return at;
}
