/* Opens a command's input from this machine's disk. Paths inside a request are relative to the
 * request's file and may lead anywhere, unlike those that come over HTTP. */
#ifndef VX_FRAME_LOCAL_H
#define VX_FRAME_LOCAL_H

#include <limits.h>

#include "server/request/request.h"

/* An open request, voxel file or world folder. It must not be moved while `source` is in use. A
 * zeroed one may be closed. */
typedef struct vx_local {
    vx_input input;
    vx_source source; /* finds `file` beside the input, and `id` in --data */
    const vx_settings *settings;
    char folder[PATH_MAX];
} vx_local;

/* Opens `path`. For "-" it reads standard input, and paths are relative to the working folder. */
vx_status vx_local_open(vx_context *context, const vx_settings *settings, const char *path,
                        vx_local *local);
/* Sets up `source` for `path` without reading it. Use it when the input is at hand already, such as
 * one line of that file. */
void vx_local_place(const vx_settings *settings, const char *path, vx_local *local);
void vx_local_close(vx_local *local);

#endif
