/* Several files as one stream of bytes, with no times and no owners in it. */
#ifndef VX_SERVER_BASE_ARCHIVE_H
#define VX_SERVER_BASE_ARCHIVE_H

#include "render/base/buffer.h"

typedef enum vx_archive_format {
    VX_ARCHIVE_TAR,
    VX_ARCHIVE_ZIP,
    VX_ARCHIVE_JSON, /* an object, name -> base64, for names that need no escaping */
} vx_archive_format;

typedef struct vx_archive vx_archive;

const char *vx_archive_media_type(vx_archive_format format);

/* Appends to `out`, which it borrows; between calls the caller may take or empty its contents.
 * One thread at a time, each with its own context. NULL is VX_NO_MEMORY. */
vx_archive *vx_archive_new(vx_context *context, vx_archive_format format, vx_buffer *out);
vx_status vx_archive_add(vx_context *context, vx_archive *archive, const char *name, vx_bytes body);
vx_status vx_archive_finish(vx_context *context, vx_archive *archive);
void vx_archive_free(vx_archive *archive);

#endif
