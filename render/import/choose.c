#include "render/import/choose.h"

#include <stdio.h>

#include "render/import/formats.h"
#include "render/import/reader/unpack.h"

/* The paths of candidates for a warning. Those that do not fit are only counted. */
typedef struct path_list {
    char text[VX_WARNING_SIZE / 2];
    size_t count, listed;
} path_list;

static void list_path(path_list *list, const char *path)
{
    size_t used = strlen(list->text), room = sizeof list->text - used;
    if (list->count++ > 0 && strlen(path) + sizeof ", " > room)
        return;
    snprintf(list->text + used, room, "%s%s", used ? ", " : "", path);
    list->listed++;
}

static void warn_of_others(vx_context *context, const char *what, const char *chosen,
                           const path_list *others)
{
    if (others->count > 0)
        vx_warn(context,
                "the archive holds %zu %s, and only %s was read. Unpack it to read another: %s%s",
                others->count + 1, what, *chosen ? chosen : "the one at its top", others->text,
                others->listed < others->count ? ", ..." : "");
}

vx_relevance vx_relevance_of(const char *name, vx_bytes head)
{
    const vx_format *by_name = vx_format_of_name(name), *by_content = vx_format_of_content(head);
    if ((by_name && !by_name->incidental) || (by_content && !by_content->incidental))
        return VX_VOXEL_FILE;
    if (vx_is_gzip(head) || (vx_is_archive(head) && !vx_is_zipped_document(head)))
        return VX_PACKED_FILE;
    return by_content ? VX_INCIDENTAL_FILE : VX_UNRELATED_FILE;
}

typedef struct world_search {
    const vx_unpacked_archive *archive;
    const vx_format *format; /* The best world so far, or NULL. */
    char *prefix;
    size_t rank;
    char outer[PATH_MAX]; /* The latest world that lies within no other. */
    path_list others;
} world_search;

/* Bukkit servers keep each further dimension beside its world, in a folder named after it. */
static bool is_dimension_of(const char *world, const char *folder)
{
    size_t length = strlen(world);
    return length > 0 && strncmp(folder, world, length - 1) == 0 &&
           (strcmp(folder + length - 1, "_nether/") == 0 ||
            strcmp(folder + length - 1, "_the_end/") == 0);
}

static void consider_folder(world_search *search, const char *folder, size_t depth)
{
    const vx_files files = {.archive = search->archive, .prefix = folder};
    const vx_format *format = vx_format_of_folder(&files);
    if (!format)
        return;
    bool whole = vx_files_has(&files, format->marker_file, NULL);
    bool nested = search->format && strncmp(folder, search->outer, strlen(search->outer)) == 0;
    if (nested && !whole)
        return; /* This is one dimension of the world around it. */
    if (!nested)
        snprintf(search->outer, sizeof search->outer, "%s", folder);

    if (search->format && is_dimension_of(search->prefix, folder))
        return;

    size_t rank = 2 * depth + !whole;
    bool better = !search->format || rank < search->rank;
    if (search->format)
        list_path(&search->others, better ? search->prefix : folder);
    if (better) {
        search->format = format;
        search->rank = rank;
        snprintf(search->prefix, PATH_MAX, "%s", folder);
    }
}

vx_status vx_choose_world(vx_context *context, const vx_unpacked_archive *archive,
                          char prefix[PATH_MAX], const vx_format **format)
{
    world_search search = {.archive = archive, .prefix = prefix};
    *prefix = '\0';
    for (size_t i = 0; i < archive->count; i++) {
        const char *path = archive->files[i].path;
        for (size_t end = 0, depth = 0; path[end]; end++) {
            if (end > 0 && path[end - 1] != '/')
                continue;
            depth++;
            /* The paths are sorted, so a folder is new unless the file before lies in it too. */
            if (i > 0 && strncmp(path, archive->files[i - 1].path, end) == 0)
                continue;
            char folder[PATH_MAX];
            snprintf(folder, sizeof folder, "%.*s", (int)end, path);
            consider_folder(&search, folder, depth);
            VX_TRY(vx_poll(context));
        }
    }
    warn_of_others(context, "worlds", prefix, &search.others);
    *format = search.format;
    return VX_OK;
}

vx_status vx_choose_file(vx_context *context, const vx_unpacked_archive *archive,
                         const vx_archive_file **chosen)
{
    vx_relevance best = VX_UNRELATED_FILE;
    path_list others = {0};
    *chosen = NULL;
    for (size_t i = 0; i < archive->count; i++) {
        const vx_archive_file *file = &archive->files[i];
        vx_relevance own = vx_relevance_of(file->path, vx_buffer_bytes(&file->content));
        if (own > best) {
            *chosen = file;
            best = own;
            others = (path_list){0};
        } else if (own == best) {
            list_path(&others, file->path);
        }
        VX_TRY(vx_poll(context));
    }
    if (*chosen)
        warn_of_others(context, "files that could be read", (*chosen)->path, &others);
    return VX_OK;
}

vx_status vx_choose_array(vx_context *context, const vx_unpacked_archive *archive, const char *key,
                          const vx_archive_file **chosen)
{
    static const char ending[] = ".npy";
    const vx_archive_file *found = NULL;
    path_list keys = {0};
    *chosen = NULL;
    for (size_t i = 0; i < archive->count; i++) {
        const char *path = archive->files[i].path, *dot = strrchr(path, '.');
        if (!dot || strcmp(dot, ending) != 0)
            return VX_OK;
        char name[PATH_MAX];
        snprintf(name, sizeof name, "%.*s", (int)(dot - path), path);
        if (key ? strcmp(key, name) == 0 || strcmp(key, path) == 0 : archive->count == 1)
            found = &archive->files[i];
        list_path(&keys, name);
        VX_TRY(vx_poll(context));
    }
    *chosen = found;
    if (found || archive->count == 0)
        return VX_OK;
    return vx_fail(context, VX_INVALID,
                   "the .npz %s%.60s: set scene.world.array.key to one of %s%s",
                   key ? "has no array named " : "holds several arrays", key ? key : "", keys.text,
                   keys.listed < keys.count ? ", ..." : "");
}
