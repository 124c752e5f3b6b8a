/* The header of a NumPy file, checked to describe a grid of integers that is all there. */
#ifndef VX_IMPORT_EDITORS_NPY_HEADER_H
#define VX_IMPORT_EDITORS_NPY_HEADER_H

#include "render/base/cursor.h"

#define VX_NPY_SIGNATURE "\x93NUMPY"

typedef struct vx_npy {
    const uint8_t *data; /* borrowed from the file, and not aligned */
    size_t count, item_size;
    size_t shape[4];   /* x, y, z, and 1, 3 or 4 channels */
    size_t strides[4]; /* in items */
    bool is_signed, big_endian;
} vx_npy;

vx_status vx_npy_parse(vx_context *context, vx_bytes file, vx_npy *array);

#endif
