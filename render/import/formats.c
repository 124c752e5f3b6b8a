/* The table of formats. Those with a signature come first, then those told by their layout. */
#include "render/import/format.h"

const vx_format *const vx_formats[] = {
    NULL,
};
