/* Applies the edits of a request (edit_desc.h) to a builder. The resulting world shares every chunk
 * that they did not change. */
#ifndef VX_WORLD_EDIT_H
#define VX_WORLD_EDIT_H

#include "render/world/builder.h"
#include "render/world/edit_desc.h"

/* Applies an edit. Returns VX_TOO_LARGE, before doing any work, for a solid whose surface cannot
 * fit the budget. Returns VX_INVALID for a voxel outside the 32-bit coordinates. */
vx_status vx_builder_edit(vx_builder *builder, const vx_edit *edit);

#endif
