/* The one folder that requests may read files from: --root. Constant once opened. */
#ifndef VX_HTTP_ROOT_H
#define VX_HTTP_ROOT_H

#include <limits.h>

#include "server/base/input.h"
#include "server/base/path.h"

/* Zeroed, it refuses every path. */
typedef struct vx_root {
    char path[PATH_MAX]; /* absolute, with no symbolic link in it */
} vx_root;

vx_status vx_root_choose(vx_context *context, const char *folder, vx_root *root);

/* Opens a regular file or a game's world folder. Wherever the path and its symbolic links lead
 * outside the root, the answer is VX_FORBIDDEN, whether or not anything is there. */
vx_status vx_root_open(vx_context *context, const vx_root *root, const char *path, vx_input *input);

#endif
