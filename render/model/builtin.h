/* The built-in models, which need no pack. For this folder alone. */
#ifndef VX_MODEL_BUILTIN_H
#define VX_MODEL_BUILTIN_H

#include "render/model/builder.h"

/* Adds a material's built-in model. `given` holds a pack's paints for its sides, or VX_NO_PAINT
 * where the material's own surface shows. */
void vx_add_builtin_model(vx_model_builder *builder, const vx_material *material,
                          const int given[VX_SIDES]);

/* Returns the water in the cell of a waterlogged block. It borrows from that. */
vx_material vx_water_around(const vx_material *block);

#endif
