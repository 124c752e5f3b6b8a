/* Paged worlds, which are too large for memory. Such a world has no octree. It has pages instead,
 * which are decoded when they are needed, cached, and evicted again. Its materials, bounds and
 * voxel counts come from one pass over all pages. Code that needs voxels asks for a part, which is
 * an ordinary world made of some pages. */
#ifndef VX_WORLD_PAGED_H
#define VX_WORLD_PAGED_H

#include "render/world/chunk_list.h"

/* The pages of one world. They are reference-counted, and thread-safe once they belong to a
 * world. */
typedef struct vx_pages vx_pages;

/* Decodes a page again, with the same material numbers as before. Any thread may call it. */
typedef vx_status vx_page_loader(vx_context *context, const void *source, size_t key,
                                 vx_chunk_list *chunks);

/* Returns an empty set of pages, which keeps a reference to `source`, or NULL without memory. */
vx_pages *vx_pages_new(vx_context *context, vx_page_loader *load, const void *source);
/* Adds a page and takes over its chunks, whose materials are the builder's. Pages must not
 * overlap. */
vx_status vx_pages_add(vx_pages *pages, const vx_builder *builder, size_t key,
                       vx_chunk_list *chunks);
/* Hands all pages to the builder: as voxels if they fit the budget comfortably, and otherwise as
 * pages. */
vx_status vx_pages_build(vx_pages *pages, vx_builder *builder);

/* These describe the pages that are not empty: how many there are, and each one's tight box and
 * decoded size. */
size_t vx_pages_count(const vx_pages *pages);
vx_box vx_pages_box(const vx_pages *pages, size_t page);
size_t vx_pages_bytes(const vx_pages *pages, size_t page);

/* Returns the most bytes of pages that one part may hold. */
size_t vx_part_limit(const vx_context *context);

/* Gives the caller a reference to a world made of the wanted pages. It shares their chunks and
 * meshes with other parts. It has the visible bounds of the whole world, because depths are
 * measured from them. Returns VX_TOO_LARGE above vx_part_limit. A world without pages is its own
 * part. */
vx_status vx_world_part(vx_context *context, const vx_world *world, const size_t *wanted,
                        size_t count, const vx_world **part);
/* Does the same with the pages that intersect a box. */
vx_status vx_world_part_within(vx_context *context, const vx_world *world, vx_box box,
                               const vx_world **part);

/* Returns VX_TOO_LARGE unless `pages` is NULL. The message says "too large to" followed by `deed`,
 * such as "edit". */
vx_status vx_refuse_pages(vx_context *context, const vx_pages *pages, const char *deed);

/* Returns how many voxels of a material the pages hold. */
uint64_t vx_pages_voxels(const vx_pages *pages, size_t material);

#endif
