#include "tests/support/editor_fixture.h"

#include <png.h>
#include <stdio.h>
#include <stdlib.h>

fixture *npy_header(const char *type, const char *shape, bool fortran_order)
{
    char text[256];
    int length =
        snprintf(text, sizeof text, "{'descr': '%s', 'fortran_order': %s, 'shape': %s, }\n", type,
                 fortran_order ? "True" : "False", shape);
    fixture *file = text_fixture("\x93NUMPY");
    put_numbers(file, 1, 1, 0);
    put_number(file, length, 2);
    put_text(file, text);
    file->big_endian = type[0] == '>';
    return file;
}

fixture *png_fixture(uint32_t width, uint32_t height, uint32_t format, const void *samples)
{
    png_image image = {
        .version = PNG_IMAGE_VERSION, .width = width, .height = height, .format = format};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    void *bytes = malloc(size);
    ck_assert(png_image_write_to_memory(&image, bytes, &size, false, samples, 0, NULL));
    fixture *file = new_fixture();
    put_bytes(file, bytes, size);
    free(bytes);
    return file;
}
