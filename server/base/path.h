/* Paths as text, and the system's errors about them. */
#ifndef VX_SERVER_BASE_PATH_H
#define VX_SERVER_BASE_PATH_H

#include <limits.h>

#include "render/base/context.h"

/* Records errno as "cannot ACTION PATH: reason", and returns the status that fits it. */
vx_status vx_fail_system(vx_context *context, const char *action, const char *path);

/* A path that would not fit is an error. */
vx_status vx_path_print(vx_context *context, char path[PATH_MAX], const char *format, ...)
    VX_PRINTF(3, 4);

/* The folder that holds `path`. */
void vx_folder_of(const char *path, char folder[PATH_MAX]);

/* The last part of a path, with "." and ".." resolved. */
void vx_own_name(const char *path, char name[NAME_MAX + 1]);

bool vx_has_extension(const char *name, const char *extension); /* in any case: ".json" */

#endif
