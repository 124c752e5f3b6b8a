/* Turns the free colours and numbered labels of a model file into materials.
 *
 * A file may have more colours than a world can have materials. That only shows while it is read,
 * so the reader then fails, and import.c reads the file again with the colours rounded. */
#ifndef VX_IMPORT_READER_COLORS_H
#define VX_IMPORT_READER_COLORS_H

#include "render/world/builder.h"

enum { VX_EXACT_LEVELS = 256 };

/* A cache of the materials made so far. The caller sets the first three members, zeroes the rest,
 * and ends with vx_colors_free. */
typedef struct vx_colors {
    vx_context *context;
    vx_builder *builder;
    unsigned levels; /* Each channel is rounded to this many levels. */
    bool overflowed; /* The last call failed because the world's table of materials is full. */
    struct vx_cached_color *cache;
} vx_colors;

/* Finds the material of a colour, and adds it to the builder if it is new. */
vx_status vx_colors_material(vx_colors *colors, vx_color color, vx_material_id *id);
void vx_colors_free(vx_colors *colors);

/* Returns the number of levels to try after `levels` gave too many colours, or 0 if none is
 * left. */
unsigned vx_coarser_levels(unsigned levels);

/* Returns a bright colour for a label. The first million and a half labels all get different
 * colours, and consecutive labels get very different ones. */
vx_color vx_label_color(uint64_t label);

#endif
