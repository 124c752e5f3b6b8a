/* Writes the small NumPy and PNG files that several test programs need. */
#ifndef VX_TESTS_SUPPORT_EDITOR_FIXTURE_H
#define VX_TESTS_SUPPORT_EDITOR_FIXTURE_H

#include "tests/support/fixture.h"

/* Returns the header of a NumPy file. The fixture's byte order is set for the data that follows. */
fixture *npy_header(const char *type, const char *shape, bool fortran_order);

/* Returns a PNG. `format` is one of libpng's PNG_FORMAT_*, and the linear ones take 16-bit
 * samples. */
fixture *png_fixture(uint32_t width, uint32_t height, uint32_t format, const void *samples);

#endif
