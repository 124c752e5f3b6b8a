/* Decides how an array is read, from the request's options and the array's type, shape and range.
 * It warns of each guess, and refuses what is ambiguous with a message that names the choices. */
#ifndef VX_IMPORT_EDITORS_NPY_READING_H
#define VX_IMPORT_EDITORS_NPY_READING_H

#include "render/import/editors/npy_header.h"
#include "render/import/reader/array_options.h"

typedef struct vx_npy_reading {
    vx_npy array;             /* Its axes are x, y, z and channels, of which there may be one. */
    vx_array_options options; /* with the meaning and the thresholds filled in */
    double low, high;         /* the range of the finite values that may be solid */
} vx_npy_reading;

/* Picks the array of a batch, and orders the axes. `low` and `high` are not set yet. */
vx_status vx_npy_arrange(vx_context *context, const vx_npy *saved, const vx_array_options *options,
                         vx_npy_reading *reading);

/* Looks at every value of an arranged array, and completes the reading. */
vx_status vx_npy_interpret(vx_context *context, vx_npy_reading *reading);

/* Whether a cell with this value holds a voxel. */
bool vx_npy_is_solid(const vx_array_options *options, double value);

#endif
