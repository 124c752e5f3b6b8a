/* Paged worlds, which is how games' worlds are read. Such a world has no octree. It has a source of
 * pages (page_source.h), whose columns are decoded when they are needed, cached, and evicted again.
 *
 * Opening one decodes nothing, so its bounds are only those of the listing, and its materials only
 * those that a request has named; survey.h finds the true ones. Code that needs voxels asks for a
 * part (part.h). The functions here take only paged worlds, unless they say otherwise. */
#ifndef VX_WORLD_PAGED_H
#define VX_WORLD_PAGED_H

#include "render/world/page_source.h"

/* Makes an empty builder's world the source's, and keeps a reference. Only what lies in `clip` is
 * read. With `roofless`, a ceiling that the builder's facts name is taken off. `title` is the
 * format's name for messages, and is not copied. */
vx_status vx_builder_pages(vx_builder *builder, vx_page_source *source, const char *title,
                           vx_box clip, bool roofless);

/* Right after vx_builder_pages, leaves out the depths that lie under the world's land. */
vx_status vx_builder_keep_land(vx_builder *builder);

/* These give a box for each page, in which all its voxels lie, without decoding any. The last page
 * is what edits add. A box may be empty. */
size_t vx_world_page_count(const vx_world *world);
vx_box vx_world_page_box(const vx_world *world, size_t page);

/* Warns of the torn columns and unknown blocks that have been met so far. It takes any world. */
void vx_world_warn(vx_context *context, const vx_world *world);

#endif
