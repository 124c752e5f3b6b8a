/* The note of a tile's entry in the ledger is the rest of its vx_tile_file, in base64. */
#include "server/tiles/tile_file.h"

#include <errno.h>
#include <fcntl.h>
#include <nettle/base64.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "render/base/hash.h"
#include "render/base/memory.h"
#include "render/image/decode.h"
#include "render/image/encode.h"
#include "server/base/file.h"
#include "server/tiles/heights.h"

typedef struct note {
    uint64_t stamp;
    vx_tile_place place;
    uint32_t patches[VX_PATCHES];
    uint64_t world_stamps;
} note;

enum { NOTE_LENGTH = BASE64_ENCODE_RAW_LENGTH(sizeof(note)) };

vx_tile_name vx_name_of_tile(vx_tile tile, const char *ending)
{
    vx_tile_name name;
    snprintf(name.text, sizeof name.text, "%u/%u/%u%s", tile.z, tile.x, tile.y, ending);
    return name;
}

vx_status vx_tile_path(vx_context *context, const char *folder, vx_tile tile, char path[PATH_MAX])
{
    return vx_path_print(context, path, "%s/%u/%u/%u.png", folder, tile.z, tile.x, tile.y);
}

vx_status vx_heights_path(vx_context *context, const char *folder, vx_tile tile,
                          char path[PATH_MAX])
{
    return vx_path_print(context, path, "%s/" VX_HEIGHTS_FOLDER "/%u/%u/%u.js", folder, tile.z,
                         tile.x, tile.y);
}

static uint64_t name_of(vx_tile tile)
{
    const vx_tile_name name = vx_name_of_tile(tile, ".png");
    return vx_receipt_name(name.text);
}

static uint64_t content_of(vx_bytes png)
{
    vx_receipt receipt = {0};
    vx_receipt_add(&receipt, png);
    return receipt.outputs;
}

static uint64_t stamp_of(const struct stat *facts)
{
    return vx_hash_point(0, facts->st_size, facts->st_mtim.tv_sec, facts->st_mtim.tv_nsec);
}

static bool read_note(const char *text, note *read)
{
    struct base64_decode_ctx decoder;
    base64_decode_init(&decoder);
    size_t size;
    uint8_t bytes[BASE64_DECODE_LENGTH(NOTE_LENGTH)];
    if (strlen(text) != NOTE_LENGTH ||
        !base64_decode_update(&decoder, &size, bytes, NOTE_LENGTH, text) || size != sizeof *read)
        return false;
    memcpy(read, bytes, sizeof *read);
    return true;
}

/* Fills in the file from its newest entry with its stamp, or else with its content. */
static void recall(const vx_ledger *ledger, bool by_stamp, vx_tile_file *file)
{
    vx_receipt receipt;
    size_t cursor = 0;
    for (const char *text; (text = vx_ledger_next(ledger, file->name, &cursor, &receipt));) {
        note read;
        bool has_note = read_note(text, &read);
        if (by_stamp ? !has_note || read.stamp != file->stamp : receipt.outputs != file->content)
            continue;
        file->is_ours = true;
        file->is_stamped = by_stamp;
        file->content = receipt.outputs;
        if (has_note) {
            file->has_keys = true;
            file->place = read.place;
            file->keys.whole = receipt.inputs;
            file->keys.stamps = read.world_stamps;
            memcpy(file->keys.patches, read.patches, sizeof read.patches);
        }
    }
}

vx_status vx_tile_file_find(vx_context *context, const vx_tile_folder *folder, vx_tile tile,
                            vx_tile_file *file)
{
    char path[PATH_MAX];
    struct stat facts;
    VX_TRY(vx_tile_path(context, folder->path, tile, path));
    *file = (vx_tile_file){.tile = tile, .name = name_of(tile), .exists = stat(path, &facts) == 0};
    if (file->exists) {
        file->stamp = stamp_of(&facts);
        recall(folder->ledger, true, file);
    }
    if (file->is_stamped)
        return VX_OK;
    vx_receipt read = {0};
    vx_receipt_add_file(context, &read, path);
    /* A file that cannot be read must not pass for an empty tile. */
    bool is_unreadable = file->exists && read.outputs == content_of((vx_bytes){0});
    file->content = is_unreadable ? file->stamp : read.outputs;
    recall(folder->ledger, false, file);
    return VX_OK;
}

bool vx_tile_file_is_current(vx_context *context, const vx_tile_folder *folder,
                             const vx_tile_file *file, uint64_t key)
{
    if (folder->force ||
        !vx_ledger_find(folder->ledger, (vx_receipt){file->name, key, file->content}))
        return false;
    char path[PATH_MAX];
    return !file->exists || file->tile.z != vx_tile_plan_heights_zoom(folder->plan) ||
           (vx_heights_path(context, folder->path, file->tile, path) == VX_OK &&
            access(path, F_OK) == 0);
}

static vx_status read_png(vx_context *context, vx_bytes png, vx_canvas *canvas)
{
    vx_image image;
    VX_TRY(vx_image_decode(context, png, &image));
    bool fits = image.width == VX_MAP_TILE_SIDE && image.height == VX_MAP_TILE_SIDE;
    vx_free(fits ? canvas->image.pixels : image.pixels);
    if (!fits)
        return vx_fail(context, VX_INVALID, "it is not a tile");
    canvas->image = image;
    return VX_OK;
}

static vx_status read_heights(vx_context *context, vx_bytes file, vx_canvas *canvas)
{
    return vx_heights_decode(context, file, canvas->heights);
}

static vx_status read_file(vx_context *context, const char *path, vx_canvas *canvas,
                           vx_status (*decode)(vx_context *, vx_bytes, vx_canvas *))
{
    vx_input input = {0};
    vx_status status = vx_input_open(context, AT_FDCWD, path, &input);
    if (status == VX_OK)
        status = vx_input_check(context, &input, decode(context, input.bytes, canvas));
    vx_input_close(&input);
    if (status == VX_OK || status == VX_NO_MEMORY || status == VX_CANCELLED ||
        status == VX_DEADLINE)
        return status;
    return vx_fail(context, VX_INVALID, "%s changed while the map was being written: run it again",
                   path);
}

vx_status vx_tile_file_read(vx_context *context, const char *folder, vx_tile tile,
                            vx_canvas *canvas)
{
    char path[PATH_MAX];
    VX_TRY(vx_tile_path(context, folder, tile, path));
    VX_TRY(read_file(context, path, canvas, read_png));
    if (!canvas->heights)
        return VX_OK;
    VX_TRY(vx_heights_path(context, folder, tile, path));
    return read_file(context, path, canvas, read_heights);
}

vx_status vx_tile_file_record(vx_context *context, const vx_tile_folder *folder,
                              const vx_tile_file *file, vx_tile tile)
{
    note written = {.stamp = file->stamp, .place = file->place, .world_stamps = file->keys.stamps};
    memcpy(written.patches, file->keys.patches, sizeof written.patches);
    char text[NOTE_LENGTH + 1] = "";
    base64_encode_raw(text, sizeof written, (const uint8_t *)&written);
    return vx_ledger_add(context, folder->ledger,
                         (vx_receipt){name_of(tile), file->keys.whole, file->content}, text);
}

static vx_status store_heights(vx_context *context, const vx_tile_folder *folder, vx_tile tile,
                               const int64_t *heights)
{
    char path[PATH_MAX];
    VX_TRY(vx_heights_path(context, folder->path, tile, path));
    if (!heights)
        return vx_file_remove(context, path);
    vx_buffer text = {0};
    vx_status status = vx_heights_encode(context, heights, &text);
    if (status == VX_OK)
        status = vx_file_update(context, path, vx_buffer_bytes(&text));
    vx_buffer_free(&text);
    return status;
}

typedef struct new_png {
    const vx_tile_folder *folder;
    vx_tile_file *file;
    vx_bytes bytes;
} new_png;

/* The entry is added before the file gets its name, so that a kill leaves no tile that a later run
 * would not know as ours. */
static vx_status write_and_record(vx_context *context, void *owner, vx_temp_file *temp)
{
    const new_png *png = owner;
    struct stat facts;
    VX_TRY(vx_write_all(context, temp->descriptor, temp->path, png->bytes));
    if (fstat(temp->descriptor, &facts) != 0)
        return vx_fail_system(context, "write", temp->path);
    png->file->stamp = stamp_of(&facts);
    return vx_tile_file_record(context, png->folder, png->file, png->file->tile);
}

/* An empty `png` stands for an empty tile. */
static vx_status store_png(vx_context *context, const vx_tile_folder *folder, vx_bytes png,
                           vx_tile_file *file, vx_tile_change *change)
{
    char path[PATH_MAX];
    VX_TRY(vx_tile_path(context, folder->path, file->tile, path));
    const vx_tile_file found = *file;
    file->content = content_of(png);
    file->exists = png.size > 0;
    *change = VX_TILE_KEPT;
    if (file->exists && file->content != found.content) {
        *change = VX_TILE_WRITTEN;
        return vx_file_compose(context, path, write_and_record, &(new_png){folder, file, png});
    }
    if (!file->exists) {
        file->stamp = 0;
        if (found.exists && found.is_ours) {
            *change = VX_TILE_REMOVED;
            VX_TRY(vx_file_remove(context, path));
        }
    }
    return vx_tile_file_record(context, folder, file, file->tile);
}

vx_status vx_tile_file_store(vx_context *context, const vx_tile_folder *folder,
                             const vx_canvas *canvas, const vx_tile_keys *keys, vx_tile_file *file,
                             vx_tile_change *change)
{
    const vx_pyramid *pyramid = folder->plan->pyramid;
    bool is_blank = vx_canvas_is_blank(pyramid, canvas);
    if (canvas->heights)
        VX_TRY(store_heights(context, folder, file->tile, is_blank ? NULL : canvas->heights));
    file->keys = *keys;
    file->place = vx_pyramid_place(pyramid, file->tile);

    vx_buffer png = {0};
    vx_status status = is_blank ? VX_OK : vx_encode_color_png(context, &canvas->image, NULL, &png);
    if (status == VX_OK)
        status = store_png(context, folder, vx_buffer_bytes(&png), file, change);
    vx_buffer_free(&png);
    return status;
}
