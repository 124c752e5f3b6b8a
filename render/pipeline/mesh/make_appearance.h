/* Turns the models of a list of materials into the forms that the rasteriser draws, which together
 * are called their appearance (appearance.h). */
#ifndef VX_PIPELINE_MESH_MAKE_APPEARANCE_H
#define VX_PIPELINE_MESH_MAKE_APPEARANCE_H

#include "render/pipeline/mesh/appearance.h"

/* Gives the caller a reference. `packs` may be NULL. Without `shaped`, every material that is drawn
 * is an opaque cube. `earlier` may be an appearance of the first few of these materials, whose
 * models are then taken over. */
vx_status vx_appearance_new(vx_context *context, const vx_material *materials, size_t count,
                            const vx_packs *packs, bool shaped, const vx_appearance *earlier,
                            const vx_appearance **appearance);

#endif
