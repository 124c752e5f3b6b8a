/* Parses the header of a NumPy .npy file. It checks that the array is a grid of integers, and that
 * the file holds all of it. */
#ifndef VX_IMPORT_EDITORS_NPY_HEADER_H
#define VX_IMPORT_EDITORS_NPY_HEADER_H

#include "render/base/cursor.h"

#define VX_NPY_SIGNATURE "\x93NUMPY"

typedef struct vx_npy {
    const uint8_t *data; /* The items are borrowed from the file, and may be unaligned. */
    size_t count, item_size;
    size_t shape[4];   /* The sizes along x, y and z, and then 1, 3 or 4 channels. */
    size_t strides[4]; /* The strides count items, not bytes. */
    bool is_signed, big_endian;
} vx_npy;

/* Fails with VX_INVALID, and advice on saving it, for an array of any other type or shape. */
vx_status vx_npy_parse(vx_context *context, vx_bytes file, vx_npy *array);

#endif
