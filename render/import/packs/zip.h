/* Reads single files out of a zip through its central directory, which libarchive cannot do. For
 * this folder alone. */
#ifndef VX_IMPORT_PACKS_ZIP_H
#define VX_IMPORT_PACKS_ZIP_H

#include "render/import/packs/pack.h"

/* Finds a zip's central directory. */
vx_status vx_zip_directory(vx_context *context, vx_bytes zip, vx_bytes *directory);

/* Reads the directory's first entry, all but its `path`, and removes it from `directory`. */
vx_status vx_zip_next(vx_context *context, vx_bytes *directory, vx_pack_file *file, vx_bytes *name);

/* Appends a file's content, and checks it against its checksum. */
vx_status vx_zip_read(vx_context *context, vx_bytes zip, const vx_pack_file *file, vx_buffer *into);

#endif
