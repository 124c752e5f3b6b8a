/* Small files of the editors' formats that more than one test program writes. */
#ifndef VX_TESTS_SUPPORT_EDITOR_FIXTURE_H
#define VX_TESTS_SUPPORT_EDITOR_FIXTURE_H

#include "tests/support/fixture.h"

/* A NumPy file as far as its data, for which the byte order is set. */
fixture *npy_header(const char *type, const char *shape, bool fortran_order);

/* `format` is one of libpng's PNG_FORMAT_*; the linear ones take 16-bit samples. */
fixture *png_fixture(uint32_t width, uint32_t height, uint32_t format, const void *samples);

#endif
