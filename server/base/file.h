/* Writes output files atomically: a reader sees the old file or the whole new one, even after a
 * crash. Error messages name the path. */
#ifndef VX_SERVER_BASE_FILE_H
#define VX_SERVER_BASE_FILE_H

#include "render/base/buffer.h"
#include "server/base/path.h"

/* Writes all the bytes to an open file. `name` is for error messages. */
vx_status vx_write_all(vx_context *context, int descriptor, const char *name, vx_bytes bytes);

/* Makes a folder and any missing parents. */
vx_status vx_make_folders(vx_context *context, const char *path);

/* Removes a file, unless it is absent. */
vx_status vx_file_remove(vx_context *context, const char *path);

/* With VX_DURABLE, the file and its name are synced to disk before the call returns. */
typedef enum vx_durability { VX_CACHED, VX_DURABLE } vx_durability;

/* Writes a temporary file beside `path`, whose name starts with VX_PARTIAL_PREFIX, and renames it.
 * Missing folders are made. A device or a pipe at `path` is written to directly. */
vx_status vx_file_write(vx_context *context, const char *path, vx_bytes bytes,
                        vx_durability durability);

/* Works like vx_file_write with VX_CACHED, but leaves a file alone that has these bytes already. */
vx_status vx_file_update(vx_context *context, const char *path, vx_bytes bytes);

#define VX_PARTIAL_PREFIX ".voxshot-partial-"
/* This sub-folder marks a folder as the output of `batch` or `tiles`, and holds its ledger. */
#define VX_LEDGER_FOLDER ".voxshot"

/* Removes the temporary files that killed processes left in a folder. No process may be writing
 * there now. */
void vx_remove_partial_files(const char *folder);

/* A long file that is being written in pieces. The writer appends to `text`, and calls
 * vx_temp_file_spill now and then. */
typedef struct vx_temp_file {
    vx_buffer text;
    int descriptor; /* If it is negative, the whole content stays in `text`. */
    const char *path;
    const char *partial; /* the temporary name; NULL for a device or a pipe */
} vx_temp_file;

typedef vx_status vx_compose(vx_context *context, void *owner, vx_temp_file *temp);

/* Works like vx_file_write with VX_CACHED, but `compose` produces the content piece by piece. */
vx_status vx_file_compose(vx_context *context, const char *path, vx_compose *compose, void *owner);
/* Writes `text` to the file and empties it, if enough has gathered. */
vx_status vx_temp_file_spill(vx_context *context, vx_temp_file *temp);
/* Writes `text` to the file and empties it. */
vx_status vx_temp_file_flush(vx_context *context, vx_temp_file *temp);

#endif
