#include "server/base/path.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

vx_status vx_fail_system(vx_context *context, const char *action, const char *path)
{
    int cause = errno;
    vx_status status = VX_IO;
    if (cause == ENOENT || cause == ENOTDIR)
        status = VX_NOT_FOUND;
    else if (cause == ENOSPC || cause == EDQUOT)
        status = VX_NO_SPACE;
    char reason[128];
    return vx_fail(context, status, "cannot %s %s: %s", action, path,
                   strerror_r(cause, reason, sizeof reason));
}

vx_status vx_path_print(vx_context *context, char path[PATH_MAX], const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(path, PATH_MAX, format, arguments);
    va_end(arguments);
    if (length >= PATH_MAX)
        return vx_fail(context, VX_IO, "a path is longer than %d bytes: %s", PATH_MAX - 1, path);
    return VX_OK;
}

void vx_folder_of(const char *path, char folder[PATH_MAX])
{
    const char *slash = strrchr(path, '/');
    if (slash)
        snprintf(folder, PATH_MAX, "%.*s", slash == path ? 1 : (int)(slash - path), path);
    else
        snprintf(folder, PATH_MAX, ".");
}

static void last_part(const char *path, char name[NAME_MAX + 1])
{
    size_t end = strlen(path);
    while (end > 0 && path[end - 1] == '/')
        end--;
    size_t start = end;
    while (start > 0 && path[start - 1] != '/')
        start--;
    snprintf(name, NAME_MAX + 1, "%.*s", (int)(end - start), path + start);
}

void vx_own_name(const char *path, char name[NAME_MAX + 1])
{
    char resolved[PATH_MAX];
    last_part(path, name);
    if ((strcmp(name, ".") == 0 || strcmp(name, "..") == 0) && realpath(path, resolved))
        last_part(resolved, name);
}

bool vx_has_extension(const char *name, const char *extension)
{
    const char *dot = strrchr(name, '.');
    return dot && strcasecmp(dot, extension) == 0;
}
