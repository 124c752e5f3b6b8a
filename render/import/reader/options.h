/* The options that say how a file is read. The caller of import.h sets them, and each reader uses
 * those that apply to its format. A zeroed value selects the defaults. */
#ifndef VX_IMPORT_READER_OPTIONS_H
#define VX_IMPORT_READER_OPTIONS_H

#include "render/import/reader/array_options.h"
#include "render/math3d/box.h"

typedef struct vx_import_options {
    uint32_t frame;  /* The frame to read from an animated file. */
    uint32_t height; /* How many voxels high white is in a height map, or 0 for the default. */
    const vx_box
        *only; /* A game's world is cropped to this box, and other files may be. May be NULL. */
    bool unfinished;       /* Minecraft chunks that the game has not finished are read too. */
    const char *dimension; /* The game world's dimension to read, or NULL for its first. */
    uint32_t *frame_count; /* An animated format stores its number of frames here. May be NULL. */
    bool roofless;         /* The roof of a dimension that has one is taken off. */
    bool shallow;          /* A game's world is read without its depths, unless `only` is given. */
    bool lazy; /* A game's world is left paged (render/world/paged.h), and not read whole. */
    vx_array_options array;
} vx_import_options;

#endif
