/* The pictures of failed cases, as markup, on their way into the report's page. They wait in a
 * nameless file, so that memory does not grow with the failures. Any thread may add to it. */
#ifndef VX_SNAPSHOT_ALBUM_H
#define VX_SNAPSHOT_ALBUM_H

#include <stdatomic.h>

#include "server/base/file.h"
#include "server/snapshot/check.h"

/* Zeroed, it may be closed. */
typedef struct vx_album {
    const char *folder; /* borrowed; NULL until it is open */
    int descriptor;
    atomic_size_t size;
} vx_album;

/* Where a case's pictures lie; a size of 0 is none. */
typedef struct vx_album_page {
    size_t offset, size;
} vx_album_page;

vx_status vx_album_open(vx_context *context, const char *folder, vx_album *album);
void vx_album_close(vx_album *album);

/* Adds nothing once the album holds as much as a browser can be asked to open. */
vx_status vx_album_add(vx_context *context, vx_album *album, const vx_check *check,
                       vx_album_page *page);
vx_status vx_album_copy(vx_context *context, const vx_album *album, vx_album_page page,
                        vx_temp_file *draft);

#endif
