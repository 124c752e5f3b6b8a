/* Chooses what to read from an archive that holds several things: a game world if there is one,
 * and otherwise the most likely file. A warning names the other candidates. */
#ifndef VX_IMPORT_CHOOSE_H
#define VX_IMPORT_CHOOSE_H

#include <limits.h>

#include "render/import/reader/archive.h"
#include "render/import/reader/format.h"

/* How likely it is that a file is the one to read, from the least to the most. */
typedef enum vx_relevance {
    VX_UNRELATED_FILE,
    VX_INCIDENTAL_FILE, /* It can be read, but most such files are not voxels: a PNG. */
    VX_PACKED_FILE,
    VX_VOXEL_FILE,
} vx_relevance;

/* Judges a file by its name and by any beginning of its content. */
vx_relevance vx_relevance_of(const char *name, vx_bytes head);

/* Finds the world folder that is nested least deeply, and writes its path to `prefix`. `format` is
 * set to NULL if the archive holds no world. */
vx_status vx_choose_world(vx_context *context, const vx_unpacked_archive *archive,
                          char prefix[PATH_MAX], const vx_format **format);

/* Finds the first of the most relevant files, or sets `chosen` to NULL if all are unrelated. */
vx_status vx_choose_file(vx_context *context, const vx_unpacked_archive *archive,
                         const vx_archive_file **chosen);

/* Finds the array named `key` in an .npz, which is an archive of nothing but .npy files. Without a
 * key there must be only one. `chosen` is NULL for any other archive. */
vx_status vx_choose_array(vx_context *context, const vx_unpacked_archive *archive, const char *key,
                          const vx_archive_file **chosen);

#endif
