/* Worlds too large for memory. Such a world has no root but `pages`: parts that are decoded when
 * they are needed, cached, and dropped again. Its materials, bounds and census are known from one
 * pass over all of them. Whatever needs voxels works on a part, which is an ordinary world. */
#ifndef VX_WORLD_PAGED_H
#define VX_WORLD_PAGED_H

#include "render/world/chunk_list.h"

/* Counted. Once it belongs to a world, any thread may use it. */
typedef struct vx_pages vx_pages;

/* Decodes a page again, with the same material numbers. Called from any thread. */
typedef vx_status vx_page_loader(vx_context *context, const void *source, size_t key,
                                 vx_chunk_list *chunks);

/* Keeps `source`, which is counted. NULL is VX_NO_MEMORY. */
vx_pages *vx_pages_new(vx_context *context, vx_page_loader *load, const void *source);
/* Takes the chunks of one page, whose materials are the builder's. Pages do not overlap. */
vx_status vx_pages_add(vx_pages *pages, const vx_builder *builder, size_t key,
                       vx_chunk_list *chunks);
/* Gives all to the builder: as voxels if they fit the budget comfortably, else as its pages. */
vx_status vx_pages_build(vx_pages *pages, vx_builder *builder);

/* Of the pages that are not empty. The box is tight; the bytes are those of the decoded page. */
size_t vx_pages_count(const vx_pages *pages);
vx_box vx_pages_box(const vx_pages *pages, size_t page);
size_t vx_pages_bytes(const vx_pages *pages, size_t page);

/* The most bytes of pages that a part may have. */
size_t vx_part_limit(const vx_context *context);

/* Hands the caller a world of some pages of a paged one. It shares their chunks, and so their
 * meshes, with other parts. Its visible bounds are the whole's, because depths are measured from
 * them. Past vx_part_limit it is VX_TOO_LARGE. A world without pages is its own part. */
vx_status vx_world_part(vx_context *context, const vx_world *world, const size_t *wanted,
                        size_t count, const vx_world **part);
/* The same with the pages that reach into a box. */
vx_status vx_world_part_within(vx_context *context, const vx_world *world, vx_box box,
                               const vx_world **part);

/* VX_TOO_LARGE with the cure, if there are pages. `deed` follows "too large to": "edit". */
vx_status vx_refuse_pages(vx_context *context, const vx_pages *pages, const char *deed);

/* The rest is for this folder alone. */
vx_box vx_pages_bounds(const vx_pages *pages);
uint64_t vx_pages_voxels(const vx_pages *pages, size_t material);
/* Reads all pages again if `world` hides other materials than those that they were read with. */
vx_status vx_pages_visible_bounds(vx_context *context, const vx_world *world, vx_box *visible);
/* Empties the cache. Allocates nothing. */
void vx_pages_forget(const vx_pages *pages);

#endif
