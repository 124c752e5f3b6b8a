#include "server/http/root.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "render/import/import.h"
#include "render/import/packs/stack.h"

vx_status vx_root_choose(vx_context *context, const char *folder, vx_root *root)
{
    struct stat info;
    if (!realpath(folder, root->path) || stat(root->path, &info) != 0)
        return vx_fail_system(context, "open --root", folder);
    if (!S_ISDIR(info.st_mode))
        return vx_fail(context, VX_INVALID, "--root must be a folder, which %s is not", folder);
    return VX_OK;
}

/* Returns the part of a resolved path that follows the root, or NULL if the path lies outside. */
static char *below(const vx_root *root, char *resolved)
{
    size_t length = root->path[1] ? strlen(root->path) : 0;
    bool inside = strncmp(resolved, root->path, length) == 0 &&
                  (resolved[length] == '/' || resolved[length] == '\0');
    return inside ? resolved + length : NULL;
}

/* Resolves the longest prefix of the path that exists. Returns 0 if that is all of it, and
 * otherwise errno. */
static int resolve(char *path, char resolved[PATH_MAX])
{
    int cause = 0;
    while (!realpath(path[0] ? path : "/", resolved)) {
        cause = cause ? cause : errno;
        *strrchr(path, '/') = '\0';
    }
    return cause;
}

/* Opens the folder that holds `last` and returns it, or -1. It follows no links, so one that was
 * made after the path was resolved cannot lead outside. */
static int walk(const vx_root *root, char *relative, struct stat *info, const char **last)
{
    int folder = open(root->path, O_PATH | O_DIRECTORY | O_CLOEXEC);
    char *rest = NULL;
    const char *name = strtok_r(relative, "/", &rest);
    for (const char *next; folder >= 0 && name && (next = strtok_r(NULL, "/", &rest));
         name = next) {
        int inner = openat(folder, name, O_PATH | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
        close(folder);
        folder = inner;
    }
    *last = name ? name : ".";
    if (folder < 0 || fstatat(folder, *last, info, AT_SYMLINK_NOFOLLOW) == 0)
        return folder;
    close(folder);
    return -1;
}

static vx_status refuse_kind(vx_context *context, const char *path)
{
    return vx_fail(context, VX_FORBIDDEN,
                   "%s is neither a regular file nor the folder of a world or a pack below --root",
                   path);
}

static vx_status open_below(vx_context *context, const vx_root *root, char *relative,
                            const char *path, vx_input *input)
{
    struct stat info;
    const char *name;
    int folder = walk(root, relative, &info, &name);
    if (folder < 0)
        return vx_fail_system(context, "open", path);
    bool plain = S_ISREG(info.st_mode) || S_ISDIR(info.st_mode);
    int file = plain ? openat(folder, name, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC) : -1;
    if (file >= 0)
        file = vx_file_or_its_world(folder, name, file);
    close(folder);
    if (!plain)
        return refuse_kind(context, path);
    if (file < 0)
        return vx_fail_system(context, "open", path);
    /* The file is copied, so that it cannot change while it is parsed. */
    VX_TRY(vx_input_adopt(context, file, path, VX_COPY_FILE, input));
    input->root = root->path;
    input->is_live = true;
    const vx_files files = vx_input_files(input);
    if (!input->is_folder || vx_import_takes_folder(&files) || vx_looks_like_pack(&files))
        return VX_OK;
    vx_input_close(input);
    return refuse_kind(context, path);
}

vx_status vx_root_open(vx_context *context, const vx_root *root, const char *path, vx_input *input)
{
    if (!root->path[0])
        return vx_fail(context, VX_FORBIDDEN,
                       "the service reads no files: send %s as a part of a form or in \"data\", "
                       "or start the service with --root FOLDER",
                       path);
    char whole[2 * PATH_MAX], resolved[PATH_MAX];
    if (strlen(path) >= PATH_MAX)
        return vx_fail(context, VX_INVALID, "a path has at most %d bytes", PATH_MAX - 1);
    snprintf(whole, sizeof whole, "%s/%s", path[0] == '/' ? "" : root->path, path);
    int cause = resolve(whole, resolved);
    char *relative = below(root, resolved);
    if (!relative)
        return vx_fail(context, VX_FORBIDDEN, "%s leads outside --root: name a file below it",
                       path);
    if (cause == 0)
        return open_below(context, root, relative, path, input);
    errno = cause;
    vx_fail_system(context, "open", path);
    return context->error.status = cause == EACCES ? VX_FORBIDDEN : VX_NOT_FOUND;
}
