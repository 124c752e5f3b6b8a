/* Opens what a request reads: a file, a pipe or a game world's folder. Error messages name the
 * path. */
#ifndef VX_SERVER_BASE_INPUT_H
#define VX_SERVER_BASE_INPUT_H

#include "render/import/reader/files.h"
#include "server/base/mapping.h"

/* A file's bytes, or an open folder. A zeroed input is empty and may be closed. (vx_input){.bytes =
 * bytes} borrows bytes that are already in memory. */
typedef struct vx_input {
    vx_bytes bytes;
    bool is_folder;
    int folder;
    const char *root; /* Links in the folder may lead only below this path, or anywhere if NULL. */
    const char *digest; /* the content's digest if it is known already, or NULL; borrowed */
    bool is_live;       /* A folder's digest is not kept for long, and should be cheap. */
    vx_mapping *mapping;
    vx_buffer copy;
} vx_input;

/* VX_MAP_FILE maps a large file instead of copying it. Its reader must call vx_input_check. */
typedef enum vx_file_access { VX_COPY_FILE, VX_MAP_FILE } vx_file_access;

/* Takes ownership of an open file, pipe or folder, even on failure. `name` is for error messages.
 * It refuses to copy more than context->max_unpacked bytes. */
vx_status vx_input_adopt(vx_context *context, int descriptor, const char *name,
                         vx_file_access reading, vx_input *input);
/* Opens `path` with VX_MAP_FILE. The path is relative to the open folder `base`, or to AT_FDCWD. */
vx_status vx_input_open(vx_context *context, int base, const char *path, vx_input *input);
/* Opens `path` from the working folder, and returns an empty input if it cannot be read. */
vx_input vx_input_or_empty(const vx_context *context, const char *path);
void vx_input_close(vx_input *input);

/* Call it with the result of reading an input's bytes. It returns that status, unless the file was
 * overwritten meanwhile. */
vx_status vx_input_check(vx_context *context, const vx_input *input, vx_status status);

/* Returns `file`, which was opened as `path` from the folder `base`. If it is a Luanti map.sqlite,
 * closes it and returns its folder instead, because the latest changes lie in files beside it. */
int vx_file_or_its_world(int base, const char *path, int file);

/* Returns the files of an input that is a folder. They are borrowed from it. */
static inline vx_files vx_input_files(const vx_input *input)
{
    return (vx_files){.folder = input->folder, .root = input->root};
}

#endif
