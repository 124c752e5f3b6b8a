/* How a NumPy array is read: which part of it, what is solid, and what its values mean. A zeroed
 * value leaves all of that to the array's type, shape and range. */
#ifndef VX_IMPORT_READER_ARRAY_OPTIONS_H
#define VX_IMPORT_READER_ARRAY_OPTIONS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "render/image/colormap.h"

/* What the value of a solid cell stands for. */
typedef enum vx_array_meaning {
    VX_ARRAY_MATERIALS, /* It is the number of a material. */
    VX_ARRAY_LABELS,    /* It is a class, and each class gets a flat colour of its own. */
    VX_ARRAY_VALUES,    /* It is a quantity, which the colormap turns into a colour. */
    VX_ARRAY_COLORS,    /* Its three or four channels are red, green, blue and alpha. */
    VX_ARRAY_OCCUPANCY, /* Every solid cell looks the same. A request cannot name this. */
} vx_array_meaning;

/* Which axis of four holds the channels of a colour, or the scores of the classes. */
typedef enum vx_channel_axis { VX_CHANNELS_FIRST, VX_CHANNELS_LAST } vx_channel_axis;

/* The keys of `scene.world.array`. A member counts only if its `has_` flag is set. */
typedef struct vx_array_options {
    const char *key; /* The array's name in an .npz. May be NULL. */
    uint32_t index;  /* It picks one array of a batch, along the first axis. */
    vx_channel_axis channels;
    double above, below; /* Only values above the one and below the other are solid. */
    const double *empty; /* These values are empty, in place of 0. They are borrowed. */
    size_t empty_count;
    vx_array_meaning meaning;
    vx_colormap colormap;
    bool given; /* The request has `scene.world.array` at all. */
    bool has_index, has_channels, has_above, has_below, has_empty, has_meaning, has_colormap;
} vx_array_options;

#endif
