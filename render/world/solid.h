/* Voxelises spheres, cylinders and lines, for the edits of those names. For this folder alone. */
#ifndef VX_WORLD_SOLID_H
#define VX_WORLD_SOLID_H

#include "render/world/builder.h"
#include "render/world/edit_desc.h"

vx_status vx_builder_sphere(vx_builder *builder, const vx_edit *edit);
vx_status vx_builder_cylinder(vx_builder *builder, const vx_edit *edit);
vx_status vx_builder_line(vx_builder *builder, const vx_edit *edit);

#endif
