/* Bytes or a folder in, a world out. A file's type is told from its content alone. */
#ifndef VX_IMPORT_IMPORT_H
#define VX_IMPORT_IMPORT_H

#include "render/import/files.h"
#include "render/world/world.h"

typedef struct vx_import_options {
    uint32_t frame;     /* of an animated file */
    uint32_t height;    /* the voxels that a height map's white stands for; 0 selects the default */
    const vx_box *only; /* what lies outside it need not be read; may be NULL */
    bool unfinished;    /* Minecraft chunks that the game has not finished are read too. */
    uint32_t *frame_count; /* An animated format stores its number of frames here. May be NULL. */
} vx_import_options;

/* Borrows the bytes for the call and hands the caller a reference. Warnings go to the context. */
vx_status vx_import(vx_context *context, vx_bytes bytes, const vx_import_options *options,
                    const vx_world **world);

/* Whether a file's name, or else its first bytes, are those of a voxel file. A PNG is not. */
bool vx_import_recognizes(const char *name, vx_bytes head);

/* Whether files of this format, as a world names it, can have several frames. */
bool vx_import_is_animated(const char *format_name);

/* Whether a file of this name and beginning is complete only with other files of its folder. */
bool vx_import_needs_folder(const char *name, vx_bytes head);

/* Whether an open folder is a Minecraft or Luanti world. */
bool vx_import_is_world_folder(int folder);

/* Whether vx_import_folder takes it: a world, or just its regions or its map.sqlite. */
bool vx_import_takes_folder(const vx_files *folder);

/* Lists the files of a folder that decide its world, for a digest. Some may not exist. The caller
 * frees the list whatever the result. */
vx_status vx_import_list_folder(vx_context *context, const vx_files *folder, vx_names *paths);

/* Reads a game world's folder. The world keeps a descriptor of its own if it needs one. */
vx_status vx_import_folder(vx_context *context, const vx_files *folder,
                           const vx_import_options *options, const vx_world **world);

#endif
