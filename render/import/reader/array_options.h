/* How a NumPy array is read: which part of it, what is solid, and what its values mean. A zeroed
 * value leaves all of that to the array's type, shape and range. */
#ifndef VX_IMPORT_READER_ARRAY_OPTIONS_H
#define VX_IMPORT_READER_ARRAY_OPTIONS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "render/image/colormap.h"

typedef enum vx_array_meaning {
    VX_ARRAY_MATERIALS,
    VX_ARRAY_LABELS,
    VX_ARRAY_VALUES,
    VX_ARRAY_COLORS,
    VX_ARRAY_OCCUPANCY, /* Every solid cell looks the same. A request cannot name this. */
} vx_array_meaning;

typedef enum vx_channel_axis { VX_CHANNELS_FIRST, VX_CHANNELS_LAST } vx_channel_axis;

typedef struct vx_array_options {
    const char *key; /* The array's name in an .npz. May be NULL. */
    uint32_t index;  /* along the first axis */
    vx_channel_axis channels;
    double above, below;
    const double *empty;
    size_t empty_count;
    vx_array_meaning meaning;
    vx_colormap colormap;
    bool given, has_index, has_channels, has_above, has_below, has_empty, has_meaning, has_colormap;
} vx_array_options;

#endif
