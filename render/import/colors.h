/* Free colours and numbered labels as materials of the world being built.
 *
 * A file may have more colours than a world has materials. That is only learnt on the way, so the
 * reader fails, and the file is read again into a new builder with coarser colours. */
#ifndef VX_IMPORT_COLORS_H
#define VX_IMPORT_COLORS_H

#include "render/world/builder.h"

enum { VX_EXACT_LEVELS = 256 };

/* The caller sets the first three, zeroes the rest, and ends with vx_colors_free. */
typedef struct vx_colors {
    vx_context *context;
    vx_builder *builder;
    unsigned levels; /* that each channel is rounded to */
    bool overflowed; /* the failure was for want of materials */
    struct vx_remembered_color *recent;
} vx_colors;

vx_status vx_colors_material(vx_colors *colors, vx_color color, vx_material_id *id);
void vx_colors_free(vx_colors *colors);

/* The levels to try once `levels` have overflowed; 0 if there are none. */
unsigned vx_coarser_levels(unsigned levels);

/* A clear colour for a number. The first million and a half all differ, neighbours most of all. */
vx_color vx_label_color(uint64_t label);

#endif
