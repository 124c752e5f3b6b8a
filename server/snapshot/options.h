/* What a user may ask of a snapshot. */
#ifndef VX_SNAPSHOT_OPTIONS_H
#define VX_SNAPSHOT_OPTIONS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The largest limits that a flag or a query may give. */
#define VX_MOST_PIXELS_CHANGED UINT32_MAX
#define VX_MOST_COLOR_DELTA UINT8_MAX

typedef struct vx_tolerance {
    size_t max_pixels_changed, max_color_delta;
} vx_tolerance;

/* Texts are borrowed. */
typedef struct vx_suite_options {
    const char **filters; /* A case runs if any of them chooses it, or if there is none. */
    size_t filter_count;
    const char *report; /* a folder; NULL: none */
    bool update, prune;
    vx_tolerance tolerance;
} vx_suite_options;

#endif
