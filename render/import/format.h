/* What a reader is given and what it provides. Each format defines one vx_format in its own file,
 * and formats.c lists them. */
#ifndef VX_IMPORT_FORMAT_H
#define VX_IMPORT_FORMAT_H

#include "render/import/colors.h"
#include "render/import/files.h"
#include "render/import/import.h"
#include "render/world/builder.h"

/* One file or folder on its way into a builder. Everything in it is borrowed. */
typedef struct vx_reading {
    vx_context *context;
    const vx_import_options *options;
    vx_builder *builder;
    vx_colors *colors;     /* for formats whose voxels have free colours */
    vx_bytes bytes;        /* the whole file, out of its gzip or zip; empty for a folder */
    const vx_files *files; /* the folder, or what lies beside a file in its archive; or NULL */
    const char *name;      /* of the file among `files`, or NULL */
} vx_reading;

/* A format has a file's pair of functions, a folder's pair, or both. The caller puts the title
 * before a reader's error, so the reader need only say what is wrong, and where. */
typedef struct vx_format {
    const char *name;          /* as `info` gives it: "vox" */
    const char *title;         /* for messages: "MagicaVoxel .vox file" */
    const char *extensions[3]; /* lower case, with the dot */
    bool animated;             /* it heeds options->frame */
    bool scalable;             /* it heeds options->height */
    bool incidental;           /* most files of this type are not meant as voxels */

    /* `head` may be any beginning of the file: a cut-off file should still be claimed. */
    bool (*recognizes)(vx_bytes head);
    vx_status (*read)(const vx_reading *reading);

    bool (*recognizes_folder)(const vx_files *files);
    /* A laxer test, for a folder that was named by itself rather than met in a search. */
    bool (*resembles_folder)(const vx_files *files);
    vx_status (*read_folder)(const vx_reading *reading);
    /* Adds the path of every file that read_folder may read. Some of them may not exist. */
    vx_status (*list_folder)(vx_context *context, const vx_files *files, vx_names *paths);
    const char *main_file;   /* Naming this file stands for naming its folder. May be NULL. */
    const char *marker_file; /* A whole world has this file, and a part of a world does not. */
} vx_format;

/* In the order in which they are tried, and ended by NULL. */
extern const vx_format *const vx_formats[];

/* The first format that claims it, or NULL. */
const vx_format *vx_format_of_content(vx_bytes head);
const vx_format *vx_format_of_folder(const vx_files *files);
const vx_format *vx_format_of_named_folder(const vx_files *files);
const vx_format *vx_format_of_name(const char *name);

#endif
