#include "server/items/walk.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "render/import/import.h"
#include "server/base/file.h"

enum { HEAD_BYTES = 4096 };

typedef struct walk {
    vx_items *items;
    vx_buffer path;
    size_t name_at; /* The offset in `path` at which an item's name starts. */
    struct stat skipped;
} walk;

/* A folder that is being walked, linked to the folders above it. */
typedef struct level {
    int descriptor;
    struct stat facts;
    const struct level *above;
} level;

static const char *path_of(const walk *state)
{
    return (const char *)state->path.data;
}

static vx_status add_item(vx_context *context, walk *state)
{
    return vx_items_add(context, state->items, path_of(state), path_of(state) + state->name_at,
                        true);
}

static bool has_item_name(const char *name)
{
    return vx_has_extension(name, ".json") || vx_import_recognizes(name, (vx_bytes){0});
}

static bool has_known_signature(int folder, const char *name)
{
    uint8_t head[HEAD_BYTES];
    int descriptor = openat(folder, name, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0)
        return false;
    ssize_t size = read(descriptor, head, sizeof head);
    close(descriptor);
    return size > 0 && vx_import_recognizes(name, (vx_bytes){head, (size_t)size});
}

static bool is_same(const struct stat *a, const struct stat *b)
{
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

/* Whether entering the folder would loop. That includes a link to a folder above the one where the
 * walk began. */
static bool leads_back(const walk *state, const level *folder, bool is_link)
{
    for (const level *above = folder->above; above; above = above->above)
        if (is_same(&above->facts, &folder->facts))
            return true;
    char here[PATH_MAX], target[PATH_MAX];
    vx_folder_of(path_of(state), target);
    if (!is_link || !realpath(target, here) || !realpath(path_of(state), target))
        return false;
    size_t length = strcmp(target, "/") == 0 ? 0 : strlen(target);
    return strncmp(here, target, length) == 0 && here[length] == '/';
}

static vx_status walk_folder(vx_context *context, walk *state, const level *folder);

static vx_status visit_folder(vx_context *context, walk *state, const level *above,
                              const struct dirent *entry)
{
    level folder = {.above = above};
    folder.descriptor =
        openat(above->descriptor, entry->d_name, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder.descriptor < 0)
        return add_item(context, state);
    vx_status status = VX_OK;
    fstat(folder.descriptor, &folder.facts);
    if (vx_import_is_world_folder(folder.descriptor))
        status = add_item(context, state);
    else if (!is_same(&state->skipped, &folder.facts) &&
             !leads_back(state, &folder, entry->d_type != DT_DIR))
        status = walk_folder(context, state, &folder);
    close(folder.descriptor);
    return status;
}

/* Returns the type (DT_DIR, DT_REG, ...) of what the entry leads to, or DT_LNK for a broken
 * link. */
static int kind_of(int folder, const struct dirent *entry)
{
    struct stat facts;
    if (entry->d_type != DT_LNK && entry->d_type != DT_UNKNOWN)
        return entry->d_type;
    return fstatat(folder, entry->d_name, &facts, 0) == 0 ? (int)IFTODT(facts.st_mode) : DT_LNK;
}

static vx_status visit(vx_context *context, walk *state, const level *folder,
                       const struct dirent *entry, bool folders_now)
{
    int kind = kind_of(folder->descriptor, entry);
    if ((kind == DT_DIR) != folders_now || (kind != DT_DIR && kind != DT_REG && kind != DT_LNK))
        return VX_OK;
    size_t length = state->path.size;
    VX_TRY(vx_buffer_printf(context, &state->path, "/%s", entry->d_name));
    vx_status status = VX_OK;
    if (kind == DT_DIR)
        status = visit_folder(context, state, folder, entry);
    else if (has_item_name(entry->d_name) || has_known_signature(folder->descriptor, entry->d_name))
        status = add_item(context, state);
    else
        state->items->other_files++;
    vx_buffer_truncate(&state->path, length);
    return status;
}

static int is_wanted(const struct dirent *entry)
{
    static const char *const unwanted[] = {".", "..", ".git", "__MACOSX", "__snapshots__"};
    for (size_t i = 0; i < VX_COUNT(unwanted); i++)
        if (strcmp(entry->d_name, unwanted[i]) == 0)
            return false;
    /* macOS keeps a file's attributes in ._NAME. The ledger and half-written files start with
     * .voxshot. */
    return strncmp(entry->d_name, "._", 2) != 0 &&
           strncmp(entry->d_name, VX_LEDGER_FOLDER, strlen(VX_LEDGER_FOLDER)) != 0;
}

static vx_status walk_folder(vx_context *context, walk *state, const level *folder)
{
    struct dirent **entries;
    int count = scandirat(folder->descriptor, ".", &entries, is_wanted, versionsort);
    if (count < 0)
        return folder->above ? add_item(context, state)
                             : vx_fail_system(context, "list", path_of(state));
    vx_status status = VX_OK;
    for (int i = 0; i < count && status == VX_OK; i++)
        status = visit(context, state, folder, entries[i], false);
    for (int i = 0; i < count; i++) {
        if (status == VX_OK)
            status = visit(context, state, folder, entries[i], true);
        free(entries[i]);
    }
    free(entries);
    return status;
}

static vx_status walk_top(vx_context *context, vx_items *items, const char *path,
                          const char *skipped, int descriptor)
{
    walk state = {.items = items};
    level top = {.descriptor = descriptor};
    fstat(descriptor, &top.facts);
    if (skipped)
        stat(skipped, &state.skipped);
    size_t length = strlen(path);
    while (length > 1 && path[length - 1] == '/')
        length--;
    state.name_at = length + 1;
    vx_status status = vx_buffer_append(context, &state.path, path, length);
    if (status == VX_OK)
        status = walk_folder(context, &state, &top);
    vx_buffer_free(&state.path);
    return status;
}

vx_status vx_walk(vx_context *context, vx_items *items, const char *path, const char *skipped)
{
    char name[NAME_MAX + 1];
    vx_own_name(path, name);
    int folder = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder < 0)
        return vx_items_add(context, items, path, name, false);
    vx_status status = vx_import_is_world_folder(folder)
                           ? vx_items_add(context, items, path, name, false)
                           : walk_top(context, items, path, skipped, folder);
    close(folder);
    return status;
}
