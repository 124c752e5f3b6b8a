/* Gives the readers of game worlds one way to read files, whether they lie in a real folder or in
 * an unpacked archive. A vx_files borrows either, and any thread may read through it.
 *
 * Paths are relative and separated by '/'. Devices, pipes and anything behind ".." count as absent.
 * Symbolic links are followed. A link that cannot be followed counts as present, so that it is
 * reported and not skipped: opening it fails with VX_FORBIDDEN if there is a `root`, and otherwise
 * with VX_INVALID. Files are read with pread and never mapped, so they may change meanwhile. */
#ifndef VX_IMPORT_READER_FILES_H
#define VX_IMPORT_READER_FILES_H

#include <limits.h>

#include "render/base/buffer.h"

typedef struct vx_unpacked_archive vx_unpacked_archive;

typedef struct vx_files {
    /* An open descriptor. It is unused if there is an archive. */
    int folder;
    const vx_unpacked_archive *archive; /* This is NULL for a real folder. */
    /* The folder within the archive: "", or a path that ends in '/'. */
    const char *prefix;
    /* Links may lead only below this absolute path, or anywhere if it is NULL. It is never copied,
     * so it must outlive any world that is read through it. */
    const char *root;
} vx_files;

/* Returns true if the file exists, and then sets `size` unless that is NULL. */
bool vx_files_has(const vx_files *files, const char *path, uint64_t *size);
bool vx_files_has_folder(const vx_files *files, const char *path);

/* If `path` is a symbolic link to a file, writes that file's absolute path and returns true. The
 * other functions take such a path too, if it lies below the root. */
bool vx_files_link_target(const vx_files *files, const char *path, char target[PATH_MAX]);

/* Writes the absolute path of the folder itself, through which what lies beside it can be reached.
 * In an archive such a path starts at its top. Returns false if there is none. */
bool vx_files_own_path(const vx_files *files, char path[PATH_MAX]);

/* Appends up to `most` bytes from `offset` on, or fewer where the file ends. Fails with
 * VX_NOT_FOUND if there is no such file. */
vx_status vx_files_read(vx_context *context, const vx_files *files, const char *path,
                        uint64_t offset, size_t most, vx_buffer *into);

/* Opens a file for many reads. In a real folder this sets `file` to a descriptor that the caller
 * closes. In an archive it sets `file` to -1, and `bytes` to the content, which the archive
 * owns. */
vx_status vx_files_open(vx_context *context, const vx_files *files, const char *path,
                        vx_bytes *bytes, int *file);

/* Works like vx_files_read, on a descriptor from vx_files_open. `path` is only for messages. */
vx_status vx_files_read_open(vx_context *context, int file, const char *path, uint64_t offset,
                             size_t most, vx_buffer *into);

/* Returns a cheap version of a file, which changes whenever it is written, made or removed. Returns
 * 0 where that cannot be promised: in an archive, and for a file that was written so lately that
 * the next write could get the same time. */
uint64_t vx_files_stamp(const vx_files *files, const char *path);

/* Makes a copy that keeps its folder open, or its archive alive, until it is released. Releasing a
 * zeroed value does nothing. */
vx_status vx_files_retain(vx_context *context, const vx_files *files, vx_files *kept);
void vx_files_release(vx_files *kept);

/* Returns true if the name of any file directly in `folder` passes the test, or if the folder is a
 * link that cannot be followed. */
bool vx_files_any(const vx_files *files, const char *folder, bool (*test)(const char *name));

/* A list of strings that it owns. A zeroed value is empty. */
typedef struct vx_names {
    char **items;
    size_t count, capacity;
} vx_names;

/* Lists the files directly in `folder`, sorted by name. "" is the top, and a folder that is absent
 * has no files. The caller frees the list whatever the result. */
vx_status vx_files_list(vx_context *context, const vx_files *files, const char *folder,
                        vx_names *names);
/* Does the same for the folders in `folder`. */
vx_status vx_files_list_folders(vx_context *context, const vx_files *files, const char *folder,
                                vx_names *names);
/* Appends a copy of "folder/name", or of the name alone if the folder is "". */
vx_status vx_names_add(vx_context *context, vx_names *names, const char *folder, const char *name);
void vx_names_free(vx_names *names);

#endif
