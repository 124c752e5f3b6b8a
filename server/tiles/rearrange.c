#include "server/tiles/rearrange.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <unistd.h>

#include "render/base/hash.h"
#include "server/base/file.h"
#include "server/tiles/heights.h"

/* Tiles wait here under their new names, because one tile's new name may be another's old one. */
#define STAGING VX_LEDGER_FOLDER "/moving"

typedef struct walk walk;

/* Is called for each file that is named like a tile. */
typedef vx_status visitor(vx_context *context, walk *self, vx_tile tile, const char *path);

struct walk {
    const vx_tile_folder *folder;
    visitor *visit;
    const char *ending;
    size_t count;
    const vx_tile_result *results; /* They say which files to keep. With NULL, none is kept. */
};

/* Goes through the folders {z}/{x}/{y} from the given depth down. Only a process without a shard is
 * alone in the folder, so only it removes temporary files and empty folders. */
static vx_status walk_level(vx_context *context, walk *self, const char *path, uint32_t numbers[3],
                            int depth)
{
    DIR *listing = opendir(path);
    if (!listing)
        return VX_OK;
    vx_status status = VX_OK;
    bool has_others = false;
    for (const struct dirent *entry; status == VX_OK && (entry = readdir(listing));) {
        if (!vx_tile_number(entry->d_name, depth == 2 ? self->ending : "", &numbers[depth])) {
            has_others |= strspn(entry->d_name, ".") < strlen(entry->d_name);
            continue;
        }
        char inner[PATH_MAX];
        status = vx_path_print(context, inner, "%s/%s", path, entry->d_name);
        if (status == VX_OK && depth < 2)
            status = walk_level(context, self, inner, numbers, depth + 1);
        else if (status == VX_OK)
            status =
                self->visit(context, self, (vx_tile){numbers[0], numbers[1], numbers[2]}, inner);
    }
    closedir(listing);
    if (self->folder->plan->shard.count == 0) {
        if (has_others)
            vx_remove_partial_files(path);
        rmdir(path); /* This fails unless it is empty. */
    }
    return status;
}

static vx_status walk_folder(vx_context *context, walk *self, const char *inside)
{
    char path[PATH_MAX];
    VX_TRY(vx_path_print(context, path, "%s/%s", self->folder->path, inside));
    return walk_level(context, self, path, (uint32_t[3]){0}, 0);
}

static vx_status move_file(vx_context *context, const char *from, const char *to)
{
    char folder[PATH_MAX];
    if (access(from, F_OK) != 0)
        return VX_OK;
    vx_folder_of(to, folder);
    VX_TRY(vx_make_folders(context, folder));
    return rename(from, to) == 0 ? VX_OK : vx_fail_system(context, "move", from);
}

/* The heights go first, because a tile without them is drawn again, which mends a killed move. */
static vx_status move_tile(vx_context *context, const char *old_folder, vx_tile old,
                           const char *new_folder, vx_tile new)
{
    char from[PATH_MAX], to[PATH_MAX];
    VX_TRY(vx_heights_path(context, old_folder, old, from));
    VX_TRY(vx_heights_path(context, new_folder, new, to));
    VX_TRY(vx_file_remove(context, to));
    VX_TRY(move_file(context, from, to));
    VX_TRY(vx_tile_path(context, old_folder, old, from));
    VX_TRY(vx_tile_path(context, new_folder, new, to));
    return move_file(context, from, to);
}

static vx_status stage_if_misplaced(vx_context *context, walk *self, vx_tile tile, const char *path)
{
    (void)path;
    const vx_tile_folder *folder = self->folder;
    vx_tile_file file;
    vx_tile new;
    VX_TRY(vx_tile_file_find(context, folder, tile, &file));
    if (!file.has_keys || !vx_pyramid_tile_at(folder->plan->pyramid, file.place, &new) ||
        memcmp(&new, &tile, sizeof tile) == 0 ||
        vx_tile_plan_find(folder->plan, new) == VX_NOT_PLANNED)
        return VX_OK;
    char staging[PATH_MAX];
    VX_TRY(vx_path_print(context, staging, "%s/" STAGING, folder->path));
    VX_TRY(vx_tile_file_record(context, folder, &file, new));
    return move_tile(context, folder->path, tile, staging, new);
}

static vx_status unstage(vx_context *context, walk *self, vx_tile tile, const char *path)
{
    (void)path;
    char staging[PATH_MAX];
    VX_TRY(vx_path_print(context, staging, "%s/" STAGING, self->folder->path));
    self->count++;
    return move_tile(context, staging, tile, self->folder->path, tile);
}

static vx_status discard(vx_context *context, walk *self, vx_tile tile, const char *path)
{
    (void)self, (void)tile;
    return vx_file_remove(context, path);
}

/* The ledger has one entry for the grid, so that most runs need not look at every file here. */
static bool grid_has_changed(const vx_ledger *ledger, vx_receipt grid)
{
    vx_receipt entry = {0};
    for (size_t cursor = 0; vx_ledger_next(ledger, grid.name, &cursor, &entry);)
        continue;
    return entry.inputs != grid.inputs;
}

vx_status vx_tiles_move(vx_context *context, const vx_tile_folder *folder, size_t *moved)
{
    vx_tile_place root = vx_pyramid_place(folder->plan->pyramid, (vx_tile){0});
    vx_receipt grid = {vx_receipt_name("grid"), vx_hash_bytes(0, &root, sizeof root), 0};
    if (!grid_has_changed(folder->ledger, grid))
        return VX_OK;
    walk arrivals = {.folder = folder, .visit = unstage, .ending = ".png"};
    VX_TRY(walk_folder(
        context, &(walk){.folder = folder, .visit = stage_if_misplaced, .ending = ".png"}, "."));
    VX_TRY(walk_folder(context, &arrivals, STAGING));
    VX_TRY(walk_folder(context, &(walk){.folder = folder, .visit = discard, .ending = ".js"},
                       STAGING "/" VX_HEIGHTS_FOLDER));
    *moved += arrivals.count;
    VX_TRY(vx_ledger_add(context, folder->ledger, grid, ""));
    return arrivals.count ? vx_ledger_reload(context, folder->ledger) : VX_OK;
}

/* Shards share this work by the tiles' numbers. */
static bool is_own(const walk *self, vx_tile tile)
{
    return vx_shard_owns(self->folder->plan->shard, (uint64_t)tile.x + tile.y);
}

static vx_status remove_tile_if_stale(vx_context *context, walk *self, vx_tile tile,
                                      const char *path)
{
    if (!is_own(self, tile) || vx_tile_plan_find(self->folder->plan, tile) != VX_NOT_PLANNED)
        return VX_OK;
    vx_tile_file file;
    VX_TRY(vx_tile_file_find(context, self->folder, tile, &file));
    if (!file.exists || !file.is_ours)
        return VX_OK;
    self->count++;
    return vx_file_remove(context, path);
}

static vx_status remove_heights_if_stale(vx_context *context, walk *self, vx_tile tile,
                                         const char *path)
{
    const vx_tile_plan *plan = self->folder->plan;
    if (!is_own(self, tile) || (tile.z == vx_tile_plan_heights_zoom(plan) &&
                                vx_tile_plan_find(plan, tile) != VX_NOT_PLANNED))
        return VX_OK;
    vx_input file = vx_input_or_empty(context, path);
    bool is_ours = vx_heights_are(file.bytes);
    vx_input_close(&file);
    return is_ours ? vx_file_remove(context, path) : VX_OK;
}

vx_status vx_tiles_remove_stale(vx_context *context, const vx_tile_folder *folder, size_t *removed)
{
    walk tiles = {.folder = folder, .visit = remove_tile_if_stale, .ending = ".png"};
    VX_TRY(walk_folder(context, &tiles, "."));
    *removed += tiles.count;
    return walk_folder(context,
                       &(walk){.folder = folder, .visit = remove_heights_if_stale, .ending = ".js"},
                       VX_HEIGHTS_FOLDER);
}

static vx_status remove_unless_kept(vx_context *context, walk *self, vx_tile tile, const char *path)
{
    const size_t index = vx_tile_plan_find(self->folder->plan, tile);
    if (self->results && index != VX_NOT_PLANNED && self->results[index].content)
        return VX_OK;
    const vx_tile_name name = vx_name_of_tile(tile, self->ending);
    vx_receipt found = {.name = vx_receipt_name(name.text)};
    vx_receipt_add_file(context, &found, path);
    if (!vx_ledger_wrote(self->folder->ledger, found))
        return VX_OK;
    self->count++;
    return vx_file_remove(context, path);
}

vx_status vx_tiles_keep_format(vx_context *context, const vx_tile_folder *folder,
                               const vx_tile_format *kept, const vx_tile_result *results,
                               size_t *removed)
{
    for (const vx_tile_format *format = vx_tile_formats; format->ending; format++) {
        if (format == kept && kept == VX_PNG_TILES)
            continue;
        walk tiles = {folder, remove_unless_kept, format->ending, 0,
                      format == kept ? results : NULL};
        VX_TRY(walk_folder(context, &tiles, "."));
        *removed += tiles.count;
    }
    return VX_OK;
}
