/* Requests on this machine's disk, as the commands take them: paths in a document are relative to
 * it, and may lead anywhere. */
#ifndef VX_FRAME_LOCAL_H
#define VX_FRAME_LOCAL_H

#include <limits.h>

#include "server/request/request.h"

/* A document, a voxel file or a world's folder. It must stay where it is while its source is in
 * use. Zeroed, it may be closed. */
typedef struct vx_local {
    vx_input input;
    vx_source source; /* `file` beside the input, and `id` from the --data folder */
    const vx_settings *settings;
    char folder[PATH_MAX];
} vx_local;

/* "-" is standard input, with paths relative to the working folder. */
vx_status vx_local_open(vx_context *context, const vx_settings *settings, const char *path,
                        vx_local *local);
/* The same without reading `path`: for an input that the caller has, such as one of its lines. */
void vx_local_place(const vx_settings *settings, const char *path, vx_local *local);
void vx_local_close(vx_local *local);

#endif
