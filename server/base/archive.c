#include "server/base/archive.h"

#include <archive.h>
#include <archive_entry.h>
#include <nettle/base64.h>

#include "render/base/memory.h"

enum {
    FRAMING_BYTES = 4096,   /* room for a file's header and padding, and the archive's end */
    BYTES_A_POLL = 3 << 18, /* a multiple of three, which base64 needs */
};

struct vx_archive {
    vx_archive_format format;
    vx_buffer *out;
    struct archive *writer; /* NULL for JSON */
    size_t count;
    vx_context *context; /* of the call in progress; NULL while the archive is being freed */
    vx_status failure;   /* the result of the last append to `out` */
};

const char *vx_archive_media_type(vx_archive_format format)
{
    static const char *const types[] = {[VX_ARCHIVE_TAR] = "application/x-tar",
                                        [VX_ARCHIVE_ZIP] = "application/zip",
                                        [VX_ARCHIVE_JSON] = "application/json"};
    return types[format];
}

/* It never reports a failure to libarchive, which would then leak memory. */
static la_ssize_t append(struct archive *writer, void *owner, const void *data, size_t size)
{
    (void)writer;
    vx_archive *archive = owner;
    if (archive->context && archive->failure == VX_OK)
        archive->failure = vx_buffer_append(archive->context, archive->out, data, size);
    return (la_ssize_t)size;
}

static bool open_writer(vx_archive *archive)
{
    struct archive *writer = archive->writer = archive_write_new();
    if (!writer)
        return false;
    /* GNU's tar takes a name's bytes as they are, whatever the locale. A zip is deflated, though as
     * lightly as possible: libarchive writes each size after the data, and a streaming reader such
     * as Java's can find the end of a deflated entry only. */
    bool chosen =
        archive->format == VX_ARCHIVE_TAR
            ? archive_write_set_format_gnutar(writer) == ARCHIVE_OK
            : archive_write_set_format_zip(writer) == ARCHIVE_OK &&
                  archive_write_set_options(writer, "zip:compression-level=1") == ARCHIVE_OK;
    return chosen && archive_write_set_bytes_per_block(writer, 0) == ARCHIVE_OK &&
           archive_write_open(writer, archive, NULL, append, NULL) == ARCHIVE_OK;
}

vx_archive *vx_archive_new(vx_context *context, vx_archive_format format, vx_buffer *out)
{
    vx_archive *archive = vx_alloc(context, 1, sizeof *archive);
    if (!archive)
        return NULL;
    *archive = (vx_archive){.format = format, .out = out};
    if (format != VX_ARCHIVE_JSON && !open_writer(archive)) {
        (void)vx_fail_for_malloc(context);
        vx_archive_free(archive);
        return NULL;
    }
    return archive;
}

static vx_status outcome(vx_context *context, const vx_archive *archive, bool written)
{
    if (written || archive->failure != VX_OK)
        return archive->failure;
    const char *cause = archive_error_string(archive->writer);
    return vx_fail(context, VX_IO, "cannot write the archive: %s", cause ? cause : "no memory");
}

static size_t step_at(vx_bytes body, size_t done)
{
    return body.size - done < BYTES_A_POLL ? body.size - done : BYTES_A_POLL;
}

static vx_status add_base64(vx_context *context, vx_archive *archive, const char *name,
                            vx_bytes body)
{
    VX_TRY(
        vx_buffer_printf(context, archive->out, "%c\"%s\":\"", archive->count++ ? ',' : '{', name));
    uint8_t *text = vx_buffer_extend(context, archive->out, BASE64_ENCODE_RAW_LENGTH(body.size));
    if (!text)
        return VX_NO_MEMORY;
    for (size_t done = 0; done < body.size; done += BYTES_A_POLL) {
        VX_TRY(vx_poll(context));
        base64_encode_raw((char *)text + done / 3 * 4, step_at(body, done), body.data + done);
    }
    return vx_buffer_append(context, archive->out, "\"", 1);
}

vx_status vx_archive_add(vx_context *context, vx_archive *archive, const char *name, vx_bytes body)
{
    if (archive->format == VX_ARCHIVE_JSON)
        return add_base64(context, archive, name, body);
    /* Reserving it all now keeps the few bytes after a large file from doubling the buffer. */
    vx_buffer *out = archive->out;
    VX_TRY(
        vx_reserve(context, &out->data, &out->capacity, out->size + body.size + FRAMING_BYTES, 1));
    archive->context = context;
    struct archive_entry *entry = archive_entry_new();
    if (!entry)
        return outcome(context, archive, false);
    archive_entry_set_pathname(entry, name);
    archive_entry_set_mode(entry, AE_IFREG | 0644);
    archive_entry_set_size(entry, (la_int64_t)body.size);
    bool written = archive_write_header(archive->writer, entry) >= ARCHIVE_WARN;
    archive_entry_free(entry);
    for (size_t done = 0; written && done < body.size;) {
        if (done > 0)
            VX_TRY(vx_poll(context));
        la_ssize_t put = archive_write_data(archive->writer, body.data + done, step_at(body, done));
        written = put > 0;
        done += (size_t)put;
    }
    return outcome(context, archive,
                   written && archive_write_finish_entry(archive->writer) == ARCHIVE_OK);
}

vx_status vx_archive_finish(vx_context *context, vx_archive *archive)
{
    if (archive->format == VX_ARCHIVE_JSON)
        return vx_buffer_printf(context, archive->out, "%s}\n", archive->count ? "" : "{");
    archive->context = context;
    return outcome(context, archive, archive_write_close(archive->writer) == ARCHIVE_OK);
}

void vx_archive_free(vx_archive *archive)
{
    if (!archive)
        return;
    archive->context = NULL;
    archive_write_free(archive->writer);
    vx_free(archive);
}
