/* Builds and splits file paths, and turns errno into an error that names the path. */
#ifndef VX_SERVER_BASE_PATH_H
#define VX_SERVER_BASE_PATH_H

#include <limits.h>

#include "render/base/context.h"

/* Records errno as "cannot ACTION PATH: reason", and returns the matching status. */
vx_status vx_fail_system(vx_context *context, const char *action, const char *path);

/* Formats a path like snprintf, and fails if it is too long. */
vx_status vx_path_print(vx_context *context, char path[PATH_MAX], const char *format, ...)
    VX_PRINTF(3, 4);

/* Writes the path of the folder that contains `path`. */
void vx_folder_of(const char *path, char folder[PATH_MAX]);

/* Writes the last component of a path. For "." and ".." it writes the folder's real name. */
void vx_own_name(const char *path, char name[NAME_MAX + 1]);

bool vx_has_extension(const char *name, const char *extension); /* It ignores case. */

#endif
