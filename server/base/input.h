/* Reading an input. Errors name the path. */
#ifndef VX_SERVER_BASE_INPUT_H
#define VX_SERVER_BASE_INPUT_H

#include "render/import/files.h"
#include "server/base/mapping.h"

/* A file's bytes or an open folder. Zeroed, it is empty and may be closed;
 * (vx_input){.bytes = bytes} borrows bytes that are already in memory. */
typedef struct vx_input {
    vx_bytes bytes;
    bool is_folder;
    int folder;
    const char *root; /* Links in the folder may lead only below this path, or anywhere if NULL. */
    const char *digest; /* of the content, where it is known already; borrowed, and may be NULL */
    vx_mapping *mapping;
    vx_buffer copy;
} vx_input;

/* VX_MAP_FILE maps a large file instead of copying it. Its reader must call vx_input_check. */
typedef enum vx_file_access { VX_COPY_FILE, VX_MAP_FILE } vx_file_access;

/* Takes over an open file, pipe or folder, on failure too. `name` is for messages.
 * More than context->max_unpacked bytes are refused unless they are mapped. */
vx_status vx_input_adopt(vx_context *context, int descriptor, const char *name,
                         vx_file_access reading, vx_input *input);
/* Opens and maps `path`, which is relative to the open folder `base` (or AT_FDCWD). */
vx_status vx_input_open(vx_context *context, int base, const char *path, vx_input *input);
/* The same from the working folder, where a file that cannot be read counts as an empty one. */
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
