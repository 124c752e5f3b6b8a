/* Changes to a world that may be paged. On a paged world a change is recorded as a step, which is
 * applied to each part (part.h) when that is made, so it costs the same at any size. */
#ifndef VX_WORLD_PAGE_STEPS_H
#define VX_WORLD_PAGE_STEPS_H

#include "render/world/define.h"
#include "render/world/edit.h"
#include "render/world/transform.h"

/* The first member of a step's own struct, which is made with vx_new and never changes. What a step
 * makes of a voxel may depend only on that voxel and its place. */
typedef struct vx_page_step {
    /* `part` numbers its materials in its own way, and `paged` as the step's builder did. Any
     * thread may call this. */
    vx_status (*apply)(const struct vx_page_step *step, vx_builder *part, const vx_world *paged);
    vx_box added; /* around the voxels that it may put into air */
} vx_page_step;

/* These work like vx_builder_define and vx_builder_edit, on any world. The world that an edit
 * pastes must not be paged. */
vx_status vx_step_define(vx_builder *builder, const vx_material_change *change);
vx_status vx_step_edit(vx_builder *builder, const vx_edit *edit);

/* Works like vx_world_transform, on any world. A paged one must come straight from the importer,
 * which has cropped it already. */
vx_status vx_step_transform(vx_context *context, const vx_world *world,
                            const vx_transform *transform, const vx_world **result);

/* Makes sure that vx_builder_find knows a game's block, if a paged world holds it, by decoding
 * columns until one does. If none does, the caller gets a reference in `met` to an empty world with
 * all materials, for suggestions. Otherwise, and for any other builder, `met` is NULL. */
vx_status vx_builder_seek(vx_builder *builder, const char *name, const vx_world **met);

#endif
