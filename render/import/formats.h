/* The table of all file formats, and the ways to find the one that a file or a folder has. */
#ifndef VX_IMPORT_FORMATS_H
#define VX_IMPORT_FORMATS_H

#include "render/import/reader/format.h"

/* The formats in the order in which they are tried. NULL ends the list. */
extern const vx_format *const vx_formats[];

/* Each of these returns the first format that recognises its argument, or NULL. */
const vx_format *vx_format_of_content(vx_bytes head);
const vx_format *vx_format_of_folder(const vx_files *files);
/* This also accepts a folder that only resembles a world, since the user has named it. */
const vx_format *vx_format_of_named_folder(const vx_files *files);
/* This looks only at the extension. */
const vx_format *vx_format_of_name(const char *name);

#endif
