/* The options of `voxshot snapshot`. POST /v1/compare takes the tolerance only. */
#ifndef VX_SNAPSHOT_OPTIONS_H
#define VX_SNAPSHOT_OPTIONS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The largest tolerance that a flag or a query may give. */
#define VX_MOST_PIXELS_CHANGED UINT32_MAX
#define VX_MOST_COLOR_DELTA UINT8_MAX

/* How far a picture may differ from its baseline and still pass. Voxels have no tolerance. */
typedef struct vx_tolerance {
    size_t max_pixels_changed, max_color_delta;
} vx_tolerance;

/* The texts are borrowed from the command line. */
typedef struct vx_suite_options {
    const char **filters; /* A case runs if any of them chooses it, or if there is none. */
    size_t filter_count;
    const char *report; /* The folder for the report, or NULL for no report. */
    bool update, prune;
    vx_tolerance tolerance;
} vx_suite_options;

#endif
