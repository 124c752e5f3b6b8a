/* Packs several output files into one tar, zip or JSON object, for HTTP replies and for `voxshot
 * render`. An archive holds no times or owners, so the same files give the same bytes. */
#ifndef VX_SERVER_BASE_ARCHIVE_H
#define VX_SERVER_BASE_ARCHIVE_H

#include "render/base/buffer.h"

typedef enum vx_archive_format {
    VX_ARCHIVE_TAR,
    VX_ARCHIVE_ZIP,
    VX_ARCHIVE_JSON, /* an object from name to base64; the names must need no escaping */
} vx_archive_format;

typedef struct vx_archive vx_archive;

const char *vx_archive_media_type(vx_archive_format format);

/* Starts an archive that appends to `out`, which it borrows. The caller may take or empty that
 * buffer between calls. Only one thread may use an archive at a time. Returns NULL if memory is
 * short. */
vx_archive *vx_archive_new(vx_context *context, vx_archive_format format, vx_buffer *out);
vx_status vx_archive_add(vx_context *context, vx_archive *archive, const char *name, vx_bytes body);
vx_status vx_archive_finish(vx_context *context, vx_archive *archive);
void vx_archive_free(vx_archive *archive);

#endif
