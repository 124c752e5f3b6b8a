/* Reads single files out of a zip through its central directory, which libarchive cannot do. */
#ifndef VX_IMPORT_PACKS_ZIP_H
#define VX_IMPORT_PACKS_ZIP_H

#include "render/base/buffer.h"

typedef struct vx_pack_file {
    const char *path; /* from the pack's top, with '/' between folders */
    uint64_t size;
    uint64_t offset, packed_size; /* these and the rest are for a zip */
    uint32_t crc;
    uint16_t method;
} vx_pack_file;

/* Finds a zip's central directory. */
vx_status vx_zip_directory(vx_context *context, vx_bytes zip, vx_bytes *directory);

/* Reads the directory's first entry, all but its `path`, and removes it from `directory`. */
vx_status vx_zip_next(vx_context *context, vx_bytes *directory, vx_pack_file *file, vx_bytes *name);

/* Appends a file's content, and checks it against its checksum. */
vx_status vx_zip_read(vx_context *context, vx_bytes zip, const vx_pack_file *file, vx_buffer *into);

#endif
