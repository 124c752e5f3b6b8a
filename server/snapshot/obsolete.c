#include "server/snapshot/obsolete.h"

#include <errno.h>
#include <fts.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "render/import/import.h"
#include "server/base/path.h"
#include "server/snapshot/voxel_baseline.h"

static bool is_file(const char *path)
{
    struct stat facts;
    return lstat(path, &facts) == 0 && S_ISREG(facts.st_mode);
}

static bool is_ours(const vx_context *context, const char *path, size_t file)
{
    if (file != VX_VOXELS_FILE || !is_file(path))
        return vx_is_own_png(context, path);
    vx_input input = vx_input_or_empty(context, path);
    bool ours = vx_voxel_baseline_frames(input.bytes).size > 0;
    vx_input_close(&input);
    return ours;
}

/* Splits a baseline's path into the case's name and the kind of file, which it returns. Returns
 * VX_BASELINE_FILES for any other path. */
static size_t split_name(const char *path, char name[PATH_MAX])
{
    size_t length = strlen(path), file = 0;
    for (; file < VX_BASELINE_FILES; file++) {
        size_t ending = strlen(vx_baseline_endings[file]);
        if (length > ending + 1 && path[length - ending - 1] == '.' &&
            strcmp(path + length - ending, vx_baseline_endings[file]) == 0) {
            snprintf(name, PATH_MAX, "%.*s", (int)(length - ending - 1), path);
            break;
        }
    }
    return file;
}

static bool counts_as_baseline(const vx_context *context, const char *name, const char *path,
                               size_t file)
{
    bool named_for_a_case =
        vx_has_extension(name, ".json") || vx_import_recognizes(name, (vx_bytes){0});
    return named_for_a_case ? is_file(path) : is_ours(context, path, file);
}

static vx_status consider(vx_context *context, vx_suite *suite, const char *path, const char *below)
{
    char name[PATH_MAX], sibling[PATH_MAX];
    size_t file = split_name(below, name);
    if (file == VX_BASELINE_FILES || vx_item_index_has(&suite->index, name) ||
        !counts_as_baseline(context, name, path, file))
        return VX_OK;
    /* Only the first of a baseline's files adds its name, so that it is listed once. */
    for (size_t earlier = 0; earlier < file; earlier++) {
        VX_TRY(vx_baseline_path(context, suite, name, earlier, sibling));
        if (counts_as_baseline(context, name, sibling, earlier))
            return VX_OK;
    }
    return vx_items_add(context, &suite->obsolete, name, name, true);
}

static int in_natural_order(const FTSENT **a, const FTSENT **b)
{
    return strverscmp((*a)->fts_name, (*b)->fts_name);
}

vx_status vx_obsolete_find(vx_context *context, vx_suite *suite)
{
    char top[PATH_MAX];
    VX_TRY(vx_path_print(context, top, "%s/" VX_BASELINE_FOLDER, suite->folder));
    /* No link below the top is followed, so nothing outside it can be pruned. */
    FTS *walk = fts_open((char *[]){top, NULL},
                         FTS_PHYSICAL | FTS_COMFOLLOW | FTS_NOCHDIR | FTS_NOSTAT, in_natural_order);
    if (!walk)
        return vx_fail_system(context, "list", top);
    vx_status status = VX_OK;
    for (const FTSENT *entry; status == VX_OK && (entry = fts_read(walk));)
        if (entry->fts_level > 0 && (entry->fts_info == FTS_F || entry->fts_info == FTS_NSOK) &&
            strncmp(entry->fts_name, "._", 2) != 0)
            status = consider(context, suite, entry->fts_path, entry->fts_path + strlen(top) + 1);
    fts_close(walk);
    return status;
}

bool vx_case_is_gone(vx_context *context, const vx_suite *suite, const char *name)
{
    char path[PATH_MAX];
    struct stat facts;
    return vx_path_print(context, path, "%s/%s", suite->folder, name) == VX_OK &&
           lstat(path, &facts) != 0 && (errno == ENOENT || errno == ENOTDIR);
}

/* Removes the folders between __snapshots__ and the file, as far as they are empty now. */
static void remove_empty_folders(const char *name, char *path)
{
    for (const char *slash = name; (slash = strchr(slash, '/')); slash++) {
        *strrchr(path, '/') = '\0';
        if (rmdir(path) != 0)
            return;
    }
}

vx_status vx_obsolete_resolve(vx_context *context, const vx_suite *suite, vx_case *self)
{
    const char *name = self->item->name, *new_name = self->result->other_name;
    vx_verdict *verdict = &self->result->verdict;
    if (!vx_case_is_gone(context, suite, name))
        return vx_verdict_add_line(
            context, verdict,
            "it is not found as a case, but may still be there, so its baseline "
            "is kept");
    if (new_name)
        VX_TRY(vx_verdict_add_line(context, verdict, "renamed to %s", new_name));
    if (new_name && !suite->options.update)
        return VX_OK; /* It is the only baseline that the renamed case has. */
    if (!new_name && !suite->options.prune)
        return vx_verdict_add_line(context, verdict, "its case is gone: --prune removes it");
    self->resolved = true;
    for (size_t file = 0; file < VX_BASELINE_FILES; file++) {
        char path[PATH_MAX];
        VX_TRY(vx_baseline_path(context, suite, name, file, path));
        if (is_ours(context, path, file)) {
            if (unlink(path) != 0)
                return vx_fail_system(context, "remove", path);
            remove_empty_folders(name, path);
        } else if (is_file(path)) {
            self->resolved = false;
            VX_TRY(vx_verdict_add_line(context, verdict,
                                       "%s is kept, since nothing in it says that voxshot wrote it",
                                       path));
        }
    }
    return VX_OK;
}
