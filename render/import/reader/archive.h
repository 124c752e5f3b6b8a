/* Unpacks a zip or tar archive into memory, so that its files can be read in any order. An unpacked
 * archive is reference-counted (render/base/shared.h) and never changes. */
#ifndef VX_IMPORT_READER_ARCHIVE_H
#define VX_IMPORT_READER_ARCHIVE_H

#include "render/base/buffer.h"

typedef struct vx_archive_file {
    char *path;
    vx_buffer content;
    size_t order; /* The file's place in the archive. Of two files with one path, the later wins. */
    char *link;   /* For a symbolic link, the path that it leads to. Only used while unpacking. */
} vx_archive_file;

/* The files, sorted by path. Links are replaced by copies of their targets, and the attribute
 * files that macOS adds are left out. */
typedef struct vx_unpacked_archive {
    vx_archive_file *files;
    size_t count, capacity;
} vx_unpacked_archive;

/* Returns true if a file starts like a zip or a tar archive. */
bool vx_is_archive(vx_bytes head);

/* Returns true for a zip that is really an office document or a Java program. */
bool vx_is_zipped_document(vx_bytes head);

/* Unpacks every file, and gives the caller a reference. The files together may not be larger than
 * context->max_unpacked. */
vx_status vx_archive_unpack(vx_context *context, vx_bytes bytes,
                            const vx_unpacked_archive **archive);

/* Returns the index of the first file whose path does not sort before `path`, or archive->count if
 * there is none. */
size_t vx_archive_seek(const vx_unpacked_archive *archive, const char *path);

#endif
