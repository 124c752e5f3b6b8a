/* Reads the .linear regions of some servers, which compress many chunks together with zstd. One
 * chunk cannot be read alone, and all of them unpacked can take over 100 MB, so a region is kept
 * in memory with each chunk packed again by itself. */
#ifndef VX_IMPORT_MINECRAFT_LINEAR_H
#define VX_IMPORT_MINECRAFT_LINEAR_H

#include "render/base/buffer.h"

enum { VX_LINEAR_CHUNKS = 1024 };

/* This is reference-counted, and never changes. A chunk's index is z * 32 + x. */
typedef struct vx_linear_region {
    struct vx_linear_chunk {
        uint32_t size; /* of its NBT, or 0 if it is not stored */
        uint32_t packed_size;
        size_t packed_at;
    } chunks[VX_LINEAR_CHUNKS];
    vx_buffer packed;
} vx_linear_region;

bool vx_linear_recognizes(vx_bytes head);

/* Gives the caller a reference. With `sizes_only`, which is far cheaper, no chunk can be read. */
vx_status vx_linear_read(vx_context *context, vx_bytes file, bool sizes_only,
                         const vx_linear_region **region);

/* Appends the NBT of a chunk that is stored. */
vx_status vx_linear_chunk(vx_context *context, const vx_linear_region *region, size_t index,
                          vx_buffer *into);

#endif
