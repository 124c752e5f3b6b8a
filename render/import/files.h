/* Gives the readers of game worlds one way to read files, whether they lie in a real folder or in
 * an unpacked archive. A vx_files borrows either, and any thread may read through it.
 *
 * Paths are relative and separated by '/'. Devices, pipes and anything behind ".." count as absent.
 * Symbolic links are followed. A link that cannot be followed counts as present, so that it is
 * reported and not skipped: opening it fails with VX_FORBIDDEN if there is a `root`, and otherwise
 * with VX_INVALID. Files are read with pread and never mapped, so they may change meanwhile. */
#ifndef VX_IMPORT_FILES_H
#define VX_IMPORT_FILES_H

#include <limits.h>

#include "render/base/buffer.h"

typedef struct vx_unpacked_archive vx_unpacked_archive;

typedef struct vx_files {
    int folder;                         /* an open descriptor, where there is no archive */
    const vx_unpacked_archive *archive; /* or NULL */
    const char *prefix;                 /* of the paths in the archive: "", or ending in '/' */
    /* Links may lead only below this absolute path, or anywhere if it is NULL. It is never copied,
     * so it must outlive any world that is read through it. */
    const char *root;
} vx_files;

/* Whether there is such a file. `size` may be NULL. */
bool vx_files_has(const vx_files *files, const char *path, uint64_t *size);
bool vx_files_has_folder(const vx_files *files, const char *path);

/* If `path` is a symbolic link to a file, writes that file's absolute path and returns true. The
 * other functions take such a path too, and hold it to the root. */
bool vx_files_link_target(const vx_files *files, const char *path, char target[PATH_MAX]);

/* Appends up to `most` bytes from `offset` on: fewer where the file ends. Or VX_NOT_FOUND. */
vx_status vx_files_read(vx_context *context, const vx_files *files, const char *path,
                        uint64_t offset, size_t most, vx_buffer *into);

/* For a library that reads a file by itself: gives either an open descriptor, for the caller to
 * close, or -1 and the bytes, which are the archive's. */
vx_status vx_files_open(vx_context *context, const vx_files *files, const char *path,
                        vx_bytes *bytes, int *file);

/* As vx_files_read, from a descriptor that vx_files_open gave. `path` is for errors. */
vx_status vx_files_read_open(vx_context *context, int file, const char *path, uint64_t offset,
                             size_t most, vx_buffer *into);

/* Makes a copy that owns what it names, until it is released. Zeroed, it may be released too. */
vx_status vx_files_retain(vx_context *context, const vx_files *files, vx_files *kept);
void vx_files_release(vx_files *kept);

/* Whether the name of any file directly in `folder` passes the test. This is also true if the
 * folder is a link that cannot be followed. */
bool vx_files_any(const vx_files *files, const char *folder, bool (*test)(const char *name));

/* Zeroed, it is empty. */
typedef struct vx_names {
    char **items;
    size_t count, capacity;
} vx_names;

/* The names of the files directly in `folder` ("" is the top), sorted; none if it is absent.
 * Free them whatever the result. */
vx_status vx_files_list(vx_context *context, const vx_files *files, const char *folder,
                        vx_names *names);
/* Appends a copy of "folder/name", or of the name alone if the folder is "". */
vx_status vx_names_add(vx_context *context, vx_names *names, const char *folder, const char *name);
void vx_names_free(vx_names *names);

#endif
