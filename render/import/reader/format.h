/* The interface between the importer and the reader of one file format. Each reader defines a
 * vx_format in its own file, and render/import/formats.c lists them all. */
#ifndef VX_IMPORT_READER_FORMAT_H
#define VX_IMPORT_READER_FORMAT_H

#include "render/import/reader/colors.h"
#include "render/import/reader/files.h"
#include "render/import/reader/options.h"
#include "render/world/builder.h"

/* Everything that a reader needs to read one file or folder into a builder. All of it is
 * borrowed. */
typedef struct vx_import_job {
    vx_context *context;
    const vx_import_options *options;
    vx_builder *builder;
    vx_colors *colors;     /* Formats whose voxels have free colours get their materials here. */
    vx_bytes bytes;        /* The whole file, already unpacked. It is empty for a folder. */
    const vx_files *files; /* The folder, or the archive's folder that the file lies in, or NULL. */
    const char *name;      /* The file's name among `files`, or NULL. */
    const char *title;     /* The format's. */
} vx_import_job;

/* A format has the functions for a file, those for a folder, or both. The importer puts the title
 * before a reader's error, so a reader only has to say what is wrong and where. */
typedef struct vx_format {
    const char *name;          /* The name that `info` prints, such as "vox". */
    const char *title;         /* The name in messages, such as "MagicaVoxel .vox file". */
    const char *extensions[3]; /* These are in lower case, and start with the dot. */
    bool animated;             /* The reader uses options->frame. */
    bool takes_height;         /* The reader uses options->height. */
    bool is_array;             /* The reader uses options->array. */
    bool incidental;           /* Most files of this type are not meant as voxels. */

    /* `head` may be any beginning of the file. A file that is cut off should still be recognised,
     * so that its reader can say so. */
    bool (*recognizes)(vx_bytes head);
    vx_status (*read)(const vx_import_job *job);

    bool (*recognizes_folder)(const vx_files *files);
    /* This is a looser test, for a folder that the user named and not one that a search came
     * across. */
    bool (*resembles_folder)(const vx_files *files);
    vx_status (*read_folder)(const vx_import_job *job);
    /* Adds the path of every file that can hold blocks. Some of them may not exist. */
    vx_status (*list_folder)(vx_context *context, const vx_files *files, vx_names *paths);
    /* Hashes what other files add to a picture. May be NULL. */
    vx_status (*digest_settings)(vx_context *context, const vx_files *files, uint64_t *digest);
    const char *main_file;   /* Naming this file stands for naming its folder. May be NULL. */
    const char *marker_file; /* A whole world has this file, and a part of a world does not. */
} vx_format;

#endif
