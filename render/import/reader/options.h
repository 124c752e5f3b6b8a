/* The options that say how a file is read. The caller of import.h sets them, and each reader uses
 * those that apply to its format. A zeroed value selects the defaults. */
#ifndef VX_IMPORT_READER_OPTIONS_H
#define VX_IMPORT_READER_OPTIONS_H

#include "render/math3d/box.h"

typedef struct vx_import_options {
    uint32_t frame;     /* The frame to read from an animated file. */
    uint32_t height;    /* How many voxels high white is in a height map, or 0 for the default. */
    const vx_box *only; /* A reader may skip whatever lies outside this box. May be NULL. */
    bool unfinished;    /* Minecraft chunks that the game has not finished are read too. */
    const char *dimension; /* The game world's dimension to read, or NULL for its first. */
    uint32_t *frame_count; /* An animated format stores its number of frames here. May be NULL. */
} vx_import_options;

#endif
