/* The table of formats. Those with a signature come first, then those told by their layout. */
#include "render/import/format.h"

extern const vx_format vx_format_binvox;
extern const vx_format vx_format_gox;
extern const vx_format vx_format_height_map;
extern const vx_format vx_format_npy;
extern const vx_format vx_format_qb;
extern const vx_format vx_format_vox;

const vx_format *const vx_formats[] = {
    &vx_format_vox,
    &vx_format_gox,
    &vx_format_binvox,
    &vx_format_npy,
    &vx_format_height_map,
    /* No signature: */
    &vx_format_qb,
    NULL,
};
