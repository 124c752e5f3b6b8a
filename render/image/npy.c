#include "render/image/npy.h"

#include <stdio.h>
#include <string.h>

#include "render/base/memory.h"

/* The format wants the header to be a multiple of 64 bytes. Any shape that fits in memory fits in
 * this one. */
enum { MAGIC_SIZE = 10, HEADER_SIZE = 128 };

static const struct {
    const char *name;
    size_t size;
} types[] = {
    [VX_NPY_UINT8] = {"|u1", 1},
    [VX_NPY_UINT16] = {"<u2", 2},
    [VX_NPY_INT32] = {"<i4", 4},
    [VX_NPY_FLOAT32] = {"<f4", 4},
};

/* On overflow, it returns a size that no budget grants. */
static size_t file_size(const vx_npy_array *array)
{
    size_t size = types[array->type].size;
    for (int axis = 0; axis < (array->shape[2] ? 3 : 2); axis++)
        if (__builtin_mul_overflow(size, array->shape[axis], &size) || size > SIZE_MAX / 2)
            return SIZE_MAX / 2;
    return HEADER_SIZE + size;
}

void *vx_npy_create(vx_context *context, const vx_npy_array *array, vx_buffer *out)
{
    size_t size = file_size(array);
    uint8_t *file = vx_alloc_aligned(context, size + 1);
    if (!file)
        return NULL;
    *out = (vx_buffer){file, .capacity = size + 1};
    vx_buffer_truncate(out, size);
    char third[24] = "", text[HEADER_SIZE + 16];
    if (array->shape[2])
        snprintf(third, sizeof third, ", %zu", array->shape[2]);
    int length = snprintf(text, sizeof text,
                          "{'descr': '%s', 'fortran_order': False, 'shape': (%zu, %zu%s)}",
                          types[array->type].name, array->shape[0], array->shape[1], third);

    const uint8_t magic[MAGIC_SIZE] = {
        0x93, 'N', 'U', 'M', 'P', 'Y', 1, 0, HEADER_SIZE - MAGIC_SIZE};
    memset(file, ' ', HEADER_SIZE);
    memcpy(file, magic, sizeof magic);
    memcpy(file + MAGIC_SIZE, text, (size_t)length);
    file[HEADER_SIZE - 1] = '\n';
    return file + HEADER_SIZE;
}
