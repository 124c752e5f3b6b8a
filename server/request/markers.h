/* Reads the file that `--markers` names: a JSON list of places for a map to mark. */
#ifndef VX_SERVER_REQUEST_MARKERS_H
#define VX_SERVER_REQUEST_MARKERS_H

#include "server/request/request.h"

typedef struct vx_marker {
    const char *name;
    const char *dimension; /* NULL for the world's first */
    double position[3];    /* In the game's coordinates. The y is NaN for "on the ground". */
    vx_color color;        /* Its alpha is 0 if none was given. */
} vx_marker;

/* Receives one marker, whose texts last only for the call. */
typedef vx_status vx_marker_sink(vx_context *context, void *owner, const vx_marker *marker);

vx_status vx_markers_read(vx_context *context, const vx_settings *settings, vx_bytes text,
                          vx_marker_sink *sink, void *owner);

#endif
