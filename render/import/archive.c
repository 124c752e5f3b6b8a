#include "render/import/archive.h"

#include <archive.h>
#include <archive_entry.h>
#include <locale.h>
#include <stdlib.h>

#include "render/base/cursor.h"
#include "render/base/memory.h"
#include "render/base/shared.h"
#include "render/import/unpack.h"

enum { FIRST_ZIP_NAME_AT = 30, TAR_MARK_AT = 257, TAR_MARK_SIZE = 8, MAX_PATH_LENGTH = 1024 };

typedef struct unpacking {
    vx_context *context;
    struct archive *reader;
    vx_unpacked_archive *archive;
    uint64_t total; /* bytes unpacked so far */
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
    /* POSIX's and GNU's both hold a NUL, which a text that speaks of mustard does not. */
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

static void release(void *object)
{
    vx_unpacked_archive *archive = object;
    for (size_t i = 0; i < archive->count; i++) {
        vx_free(archive->files[i].path);
        vx_buffer_free(&archive->files[i].content);
    }
    vx_free(archive->files);
}

static vx_status damaged(const unpacking *job, const char *place)
{
    const char *cause = archive_error_string(job->reader);
    return vx_fail(
        job->context, VX_INVALID,
        "the zip or tar archive is cut off or damaged at %s (%s); get a whole copy of it", place,
        cause ? cause : "it ends too soon");
}

/* macOS stores each file's attributes as "._NAME", with the extension of the real file. */
static bool is_litter(const char *path)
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

static vx_status unpack_entry(unpacking *job, struct archive_entry *entry)
{
    vx_context *context = job->context;
    const char *path = archive_entry_pathname(entry);
    if (!path) /* not the UTF-8 that it claims to be */
        path = "(unreadable name)";
    if (strncmp(path, "./", 2) == 0)
        path += 2;
    if (archive_entry_filetype(entry) != AE_IFREG || is_litter(path) ||
        strlen(path) > MAX_PATH_LENGTH)
        return VX_OK;
    if (archive_entry_is_encrypted(entry))
        return vx_fail(context, VX_INVALID,
                       "%s is locked with a password in the zip archive: unpack it first", path);
    VX_TRY(vx_check_unpacked(context, job->total + (uint64_t)archive_entry_size(entry)));

    vx_unpacked_archive *archive = job->archive;
    VX_TRY(vx_reserve(context, &archive->files, &archive->capacity, archive->count + 1,
                      sizeof *archive->files));
    vx_archive_file *file = &archive->files[archive->count++];
    *file = (vx_archive_file){.path = vx_copy_text(context, path, strlen(path))};
    return file->path ? unpack_content(job, file) : VX_NO_MEMORY;
}

static vx_status unpack_entries(unpacking *job, vx_bytes bytes)
{
    if (!job->reader)
        return vx_fail_for_malloc(job->context);
    /* By its index alone: read as a stream, a zip that lost its end could pass for whole. */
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

/* libarchive converts names to the thread's locale, and in "C" it loses all that are not ASCII. */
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

static int compare_paths(const void *a, const void *b)
{
    return strcmp(((const vx_archive_file *)a)->path, ((const vx_archive_file *)b)->path);
}

vx_status vx_archive_unpack(vx_context *context, vx_bytes bytes,
                            const vx_unpacked_archive **archive)
{
    unpacking job = {.context = context,
                     .archive = vx_new(context, sizeof(vx_unpacked_archive), release)};
    if (!job.archive)
        return VX_NO_MEMORY;
    vx_status status = unpack_in_utf8(&job, bytes);
    if (status != VX_OK) {
        vx_drop(job.archive);
        return status;
    }
    if (job.archive->count > 1)
        qsort(job.archive->files, job.archive->count, sizeof(vx_archive_file), compare_paths);
    *archive = job.archive;
    return VX_OK;
}

size_t vx_archive_seek(const vx_unpacked_archive *archive, const char *path)
{
    size_t low = 0, high = archive->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (strcmp(archive->files[middle].path, path) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}
