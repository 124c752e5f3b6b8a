/* The one colour that stands for a material where it tints light: as a lamp, or as water. */
#ifndef VX_PIPELINE_PREPARE_MEAN_COLOR_H
#define VX_PIPELINE_PREPARE_MEAN_COLOR_H

#include "render/pipeline/mesh/appearance.h"

/* Finds the mean of a material's texels. Bright ones count far more, so a torch has the colour of
 * its flame. */
vx_status vx_mean_color(vx_context *context, const vx_appearance *appearance, vx_material_id id,
                        vx_color *color);

#endif
