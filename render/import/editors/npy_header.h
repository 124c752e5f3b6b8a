/* Parses the header of a NumPy .npy file, and reads its items. It checks that they are numbers, and
 * that the file holds all of them. */
#ifndef VX_IMPORT_EDITORS_NPY_HEADER_H
#define VX_IMPORT_EDITORS_NPY_HEADER_H

#include "render/base/cursor.h"

#define VX_NPY_SIGNATURE "\x93NUMPY"

enum { VX_NPY_MAX_AXES = 8 };

typedef struct vx_npy {
    const uint8_t *data; /* The items are borrowed from the file, and may be unaligned. */
    size_t count, item_size;
    size_t axes;
    size_t shape[VX_NPY_MAX_AXES];
    size_t strides[VX_NPY_MAX_AXES]; /* The strides count items, not bytes. */
    char shape_text[64];             /* as saved, for messages */
    bool is_signed, is_float, big_endian;
} vx_npy;

/* Fails with VX_INVALID, and advice on saving it, for an array of any other type. */
vx_status vx_npy_parse(vx_context *context, vx_bytes file, vx_npy *array);

static inline uint64_t vx_npy_bits(const vx_npy *array, size_t index)
{
    const uint8_t *item = array->data + index * array->item_size;
    switch (array->item_size) { /* With a constant size, each case compiles to a single load. */
    case 1:
        return *item;
    case 2:
        return vx_load_number(item, 2, array->big_endian);
    case 4:
        return vx_load_number(item, 4, array->big_endian);
    default:
        return vx_load_number(item, 8, array->big_endian);
    }
}

double vx_npy_number(const vx_npy *array, size_t index);

#endif
