/* Opens the files that HTTP requests name, and confines them to the folder --root. A vx_root never
 * changes once chosen. */
#ifndef VX_HTTP_ROOT_H
#define VX_HTTP_ROOT_H

#include <limits.h>

#include "server/base/input.h"
#include "server/base/path.h"

/* A zeroed root refuses every path. */
typedef struct vx_root {
    char path[PATH_MAX]; /* absolute, with no symbolic link in it */
} vx_root;

vx_status vx_root_choose(vx_context *context, const char *folder, vx_root *root);

/* Opens a regular file or a game world's folder. If the path or a symbolic link leads outside the
 * root, it fails with VX_FORBIDDEN, whether or not anything exists there. */
vx_status vx_root_open(vx_context *context, const vx_root *root, const char *path, vx_input *input);

#endif
