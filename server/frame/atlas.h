/* Writes sheet.json, which describes the cells of sheet.png in TexturePacker's array form. */
#ifndef VX_FRAME_ATLAS_H
#define VX_FRAME_ATLAS_H

#include "render/image/animation.h"
#include "server/frame/loaded_scene.h"

/* `image` is the name of the sheet's file. */
vx_status vx_write_atlas(vx_context *context, const vx_plan *plan, const vx_loaded_scene *scene,
                         const vx_sheet_layout *layout, const char *image, vx_buffer *out);

#endif
