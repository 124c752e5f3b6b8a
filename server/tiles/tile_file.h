/* A tile on disk: its PNG, its heights, and the ledger's entry that says what they were made from.
 * An empty tile has an entry but no files. For this folder only. */
#ifndef VX_TILES_TILE_FILE_H
#define VX_TILES_TILE_FILE_H

#include "server/base/path.h"
#include "server/items/ledger.h"
#include "server/tiles/canvas.h"
#include "server/tiles/plan.h"

#define VX_HEIGHTS_FOLDER "heights"

/* A folder of tiles, and the map that it should hold. Everything is borrowed. */
typedef struct vx_tile_folder {
    const char *path;
    const vx_tile_plan *plan;
    vx_ledger *ledger;
    uint64_t options; /* A hash of all that decides the pixels, but a paged world's blocks. */
    bool force;       /* Whether to draw tiles that are up to date too. */
} vx_tile_folder;

/* A tile is divided into this many square patches, which can be drawn again one by one. */
enum { VX_PATCHES_ACROSS = 4, VX_PATCHES = VX_PATCHES_ACROSS * VX_PATCHES_ACROSS };

/* Hashes of what a tile, and each of its patches, was made from. */
typedef struct vx_tile_keys {
    uint64_t whole;
    uint32_t patches[VX_PATCHES];
    uint64_t stamps; /* of the world's files when `whole` was last found to hold, or 0 */
} vx_tile_keys;

/* What was found under a tile's name. */
typedef struct vx_tile_file {
    vx_tile tile;
    uint64_t name, content; /* as in a receipt */
    uint64_t stamp;         /* a hash of its size and time */
    bool exists;
    bool is_ours;    /* voxshot wrote this content here */
    bool is_stamped; /* the ledger has this stamp, so the file did not need to be read */
    bool has_keys;   /* the next two are known */
    vx_tile_place place;
    vx_tile_keys keys;
} vx_tile_file;

typedef struct vx_tile_name {
    char text[48];
} vx_tile_name;

/* Returns "{z}/{x}/{y}" with the ending, which is a tile's name in its folder and in the ledger. */
vx_tile_name vx_name_of_tile(vx_tile tile, const char *ending);

/* These write the path of a tile's PNG and of its heights. */
vx_status vx_tile_path(vx_context *context, const char *folder, vx_tile tile, char path[PATH_MAX]);
vx_status vx_heights_path(vx_context *context, const char *folder, vx_tile tile,
                          char path[PATH_MAX]);

vx_status vx_tile_file_find(vx_context *context, const vx_tile_folder *folder, vx_tile tile,
                            vx_tile_file *file);

/* Whether the file was made from what this key stands for, and has the heights that it needs. */
bool vx_tile_file_is_current(vx_context *context, const vx_tile_folder *folder,
                             const vx_tile_file *file, uint64_t key);

/* Reads a tile's files onto an open canvas. A missing or damaged one gives VX_INVALID. */
vx_status vx_tile_file_read(vx_context *context, const char *folder, vx_tile tile,
                            vx_canvas *canvas);

typedef enum vx_tile_change { VX_TILE_KEPT, VX_TILE_WRITTEN, VX_TILE_REMOVED } vx_tile_change;

/* Makes the files show the canvas, records `keys`, and updates `file`. It writes only what differs,
 * and removes only what is ours. */
vx_status vx_tile_file_store(vx_context *context, const vx_tile_folder *folder,
                             const vx_canvas *canvas, const vx_tile_keys *keys, vx_tile_file *file,
                             vx_tile_change *change);

/* Adds an entry to the ledger which says that `file`, with its keys, lies at `tile`. */
vx_status vx_tile_file_record(vx_context *context, const vx_tile_folder *folder,
                              const vx_tile_file *file, vx_tile tile);

#endif
