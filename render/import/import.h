/* The entry point of the importer, which turns a voxel file or a game world's folder into a world.
 * A file's format is detected from its content, and gzip, zip and tar are unpacked on the way. */
#ifndef VX_IMPORT_IMPORT_H
#define VX_IMPORT_IMPORT_H

#include "render/import/reader/files.h"
#include "render/import/reader/options.h"
#include "render/world/world.h"

/* Reads a file, and gives the caller a reference to its world. The bytes are only needed during the
 * call. Warnings go to the context. */
vx_status vx_import(vx_context *context, vx_bytes bytes, const vx_import_options *options,
                    const vx_world **world);

/* Returns true if a file's name or its first bytes are those of a voxel file. A PNG does not
 * count. */
bool vx_import_recognizes(const char *name, vx_bytes head);

/* Returns true if a file is an archive or gzip, and so may hold a world's folder. */
bool vx_import_is_packed(vx_bytes head);

/* Returns true if files of this format, as a world names it, can have several frames. */
bool vx_import_is_animated(const char *format_name);

/* Returns true if a file with this name and beginning is complete only together with its folder. */
bool vx_import_needs_folder(const char *name, vx_bytes head);

/* Returns true if an open folder is a Minecraft or Luanti world. */
bool vx_import_is_world_folder(int folder);

/* Returns true if vx_import_folder accepts the folder. Besides a world, it accepts a folder that
 * holds only region files or only a map.sqlite. */
bool vx_import_takes_folder(const vx_files *folder);

/* Lists the files of a folder that hold its blocks, for a digest, and hashes what its other files
 * add to a picture. Some may not exist. The caller frees the list whatever the result. */
vx_status vx_import_list_folder(vx_context *context, const vx_files *folder, vx_names *paths,
                                uint64_t *settings);

/* Reads a game world's folder. The world keeps a descriptor of its own if it needs one. */
vx_status vx_import_folder(vx_context *context, const vx_files *folder,
                           const vx_import_options *options, const vx_world **world);

#endif
