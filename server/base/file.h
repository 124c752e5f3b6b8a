/* Reading an input, and writing a file whole or not at all. Errors name the path. */
#ifndef VX_SERVER_BASE_FILE_H
#define VX_SERVER_BASE_FILE_H

#include <limits.h>

#include "render/base/buffer.h"

/* A file's bytes or an open folder. Zeroed, it is empty and may be closed;
 * (vx_input){.bytes = bytes} borrows bytes that are already in memory. */
typedef struct vx_input {
    vx_bytes bytes;
    bool is_folder;
    int folder;
    const char *digest; /* of the content, where it is known already; borrowed, and may be NULL */
    bool mapped;
    vx_buffer copy;
} vx_input;

/* Mapping is faster for a large file, but kills the process if the file shrinks meanwhile. */
typedef enum vx_file_access { VX_COPY_FILE, VX_MAP_FILE } vx_file_access;

/* Takes over an open file, pipe or folder, on failure too. `name` is for messages.
 * More than context->max_unpacked bytes are refused unless they are mapped. */
vx_status vx_input_adopt(vx_context *context, int descriptor, const char *name,
                         vx_file_access reading, vx_input *input);
/* Opens and maps `path`, which is relative to the open folder `base` (or AT_FDCWD). */
vx_status vx_input_open(vx_context *context, int base, const char *path, vx_input *input);
void vx_input_close(vx_input *input);

/* Records errno as "cannot ACTION PATH: reason", and returns the status that fits it. */
vx_status vx_fail_system(vx_context *context, const char *action, const char *path);

/* Writes it all to an open file. `name` is for messages. */
vx_status vx_write_all(vx_context *context, int descriptor, const char *name, vx_bytes bytes);

/* A path that would not fit is an error. */
vx_status vx_path_print(vx_context *context, char path[PATH_MAX], const char *format, ...)
    VX_PRINTF(3, 4);

/* The folder that holds `path`. */
void vx_folder_of(const char *path, char folder[PATH_MAX]);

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
typedef struct vx_draft {
    vx_buffer text;
    int descriptor;
    const char *path;
    const char *partial; /* its name until it is whole; NULL for a device or a pipe */
} vx_draft;

typedef vx_status vx_compose(vx_context *context, void *owner, vx_draft *draft);

/* As vx_file_write, with VX_CACHED, for content that need not be in memory all at once. */
vx_status vx_file_compose(vx_context *context, const char *path, vx_compose *compose, void *owner);
/* Writes the text out, if there is enough of it. */
vx_status vx_draft_spill(vx_context *context, vx_draft *draft);

#endif
