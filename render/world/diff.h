/* Compares two worlds voxel by voxel. */
#ifndef VX_WORLD_DIFF_H
#define VX_WORLD_DIFF_H

#include "render/world/world.h"

/* Receives a box in which every voxel was `before` and is now `after`. NULL stands for air. */
typedef vx_status vx_diff_visitor(void *argument, vx_box box, const vx_material *before,
                                  const vx_material *after);

/* Visits every voxel that differs, in boxes that do not overlap. Materials are equal if they have
 * the same name and look, whatever their numbers. Neither world may be paged. */
vx_status vx_world_diff(vx_context *context, const vx_world *before, const vx_world *after,
                        vx_diff_visitor *visit, void *argument);

#endif
