/* Writing a file whole or not at all. Errors name the path. */
#ifndef VX_SERVER_BASE_FILE_H
#define VX_SERVER_BASE_FILE_H

#include "render/base/buffer.h"
#include "server/base/path.h"

/* Writes it all to an open file. `name` is for messages. */
vx_status vx_write_all(vx_context *context, int descriptor, const char *name, vx_bytes bytes);

/* Makes a folder and those above it, as needed. */
vx_status vx_make_folders(vx_context *context, const char *path);

/* A durable file is on the disk, under its name, before the call returns. */
typedef enum vx_durability { VX_CACHED, VX_DURABLE } vx_durability;

/* Writes beside `path` under a name that starts with VX_PARTIAL_PREFIX, then renames. Makes the
 * folders above it. A device or a pipe at `path` is written to, not replaced. */
vx_status vx_file_write(vx_context *context, const char *path, vx_bytes bytes,
                        vx_durability durability);

#define VX_PARTIAL_PREFIX ".voxshot-partial-"
/* Marks a folder as the output of a batch or a map, and holds its records. */
#define VX_LEDGER_FOLDER ".voxshot"

/* Removes what killed writers left in a folder. Nobody may be writing there now. */
void vx_remove_partial_files(const char *folder);

/* A long file on its way out: its author appends to `text`, and spills it now and then. */
typedef struct vx_temp_file {
    vx_buffer text;
    int descriptor;
    const char *path;
    const char *partial; /* its name until it is whole; NULL for a device or a pipe */
} vx_temp_file;

typedef vx_status vx_compose(vx_context *context, void *owner, vx_temp_file *draft);

/* As vx_file_write, with VX_CACHED, for content that need not be in memory all at once. */
vx_status vx_file_compose(vx_context *context, const char *path, vx_compose *compose, void *owner);
/* Writes the text out, if there is enough of it. */
vx_status vx_temp_file_spill(vx_context *context, vx_temp_file *draft);
/* Writes the text out now. */
vx_status vx_temp_file_flush(vx_context *context, vx_temp_file *draft);

#endif
