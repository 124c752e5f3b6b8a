/* A zip or tar archive, unpacked into memory. Counted (render/base/shared.h) and immutable. */
#ifndef VX_IMPORT_ARCHIVE_H
#define VX_IMPORT_ARCHIVE_H

#include "render/base/buffer.h"

typedef struct vx_archive_file {
    char *path;
    vx_buffer content;
    size_t order; /* Its place in the archive. Of two files with one path, the later one wins. */
    char *link;   /* While unpacking: the path that a symbolic link leads to. */
} vx_archive_file;

/* The files, sorted by path. Links are replaced by copies of their targets, and the attribute
 * files that macOS adds are left out. */
typedef struct vx_unpacked_archive {
    vx_archive_file *files;
    size_t count, capacity;
} vx_unpacked_archive;

bool vx_is_archive(vx_bytes head);

/* Whether it is a zip only as office documents and Java programs are. */
bool vx_is_zipped_document(vx_bytes head);

/* All of the files together are bounded by context->max_unpacked. Hands over a reference. */
vx_status vx_archive_unpack(vx_context *context, vx_bytes bytes,
                            const vx_unpacked_archive **archive);

/* The first file whose path does not sort before `path`; archive->count if there is none. */
size_t vx_archive_seek(const vx_unpacked_archive *archive, const char *path);

#endif
