/* Writes NumPy's .npy files, in which frames return raw colour, depth, normals and hits. */
#ifndef VX_IMAGE_NPY_H
#define VX_IMAGE_NPY_H

#include "render/base/buffer.h"

typedef enum vx_npy_type { VX_NPY_UINT8, VX_NPY_UINT16, VX_NPY_INT32, VX_NPY_FLOAT32 } vx_npy_type;

typedef struct vx_npy_array {
    vx_npy_type type;
    size_t shape[3]; /* the last index runs fastest; shape[2] is 0 for two dimensions */
} vx_npy_array;

/* Turns the empty buffer `out` into a whole file, and returns its data for the caller to fill, so
 * that a frame can be drawn straight into it. The data is aligned to a cache line. Returns NULL
 * without memory. */
void *vx_npy_create(vx_context *context, const vx_npy_array *array, vx_buffer *out);

#endif
