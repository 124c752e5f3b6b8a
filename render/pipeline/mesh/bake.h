/* Sorts one model's quads into a cube, quads and patches, and appends them to an appearance that is
 * being made. For this folder alone. */
#ifndef VX_PIPELINE_MESH_BAKE_H
#define VX_PIPELINE_MESH_BAKE_H

#include "render/pipeline/mesh/appearance.h"

/* Appends a surface, and sets its number. */
vx_status vx_append_surface(vx_context *context, vx_appearance *appearance,
                            vx_drawn_surface surface, uint32_t *number);

/* Fills in the traits that follow from the material's model. Without `shaped` it only looks for a
 * cube, and leaves the fill VX_FILL_NOTHING if the model has none. */
vx_status vx_bake_model(vx_context *context, vx_appearance *appearance, vx_material_id material,
                        bool shaped);

#endif
