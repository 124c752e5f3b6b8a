#include "render/world/paged.h"

#include <assert.h>

#include "render/base/memory.h"
#include "render/world/land.h"
#include "render/world/paged_private.h"

static void release_pages(void *object)
{
    vx_pages *pages = object;
    for (size_t i = 0; i < pages->step_count; i++)
        vx_drop(pages->steps[i]);
    vx_free((void *)pages->steps);
    vx_free(pages->voxels);
    vx_slot_set(&pages->surveyed, NULL);
    vx_drop(pages->store);
}

static vx_box bounds_of_pages(const vx_pages *pages)
{
    return pages->bounds;
}

static vx_box visible_bounds_of_pages(const vx_pages *pages)
{
    return pages->visible;
}

static void forget_columns(const vx_pages *pages)
{
    const vx_world *surveyed = vx_slot_get(&pages->surveyed);
    if (surveyed)
        vx_world_forget_drawing(surveyed);
    vx_drop(surveyed);
    while (vx_cache_evict(pages->store->cache, NULL)) {
    }
}

static const vx_page_operations operations = {bounds_of_pages, visible_bounds_of_pages,
                                              forget_columns};

vx_box vx_pages_place(const vx_pages *pages, vx_box box)
{
    return vx_transform_box(&pages->transform, box);
}

/* A floor is found before its chunk is clipped, so a clip from above could take it away. */
bool vx_pages_can_skip_underground(const vx_pages *pages)
{
    const vx_column_store *store = pages->store;
    return pages->step_count == 0 && store->clip.to[1] == INT32_MAX &&
           (store->source->type->hashes_chunks || !store->wants_digests);
}

static vx_box listed_bounds(const vx_pages *pages)
{
    vx_box stored = vx_box_intersection(pages->store->boxes[0], pages->store->clip);
    return vx_box_union(vx_pages_place(pages, stored), pages->added);
}

void vx_pages_guess_bounds(vx_pages *pages)
{
    pages->bounds = pages->visible = listed_bounds(pages);
}

vx_status vx_builder_pages(vx_builder *builder, vx_page_source *source, const char *title,
                           vx_box clip, bool roofless)
{
    assert(!builder->pages && !builder->tree.root);
    vx_pages *pages = vx_new(builder->context, sizeof *pages, release_pages);
    if (!pages)
        return VX_NO_MEMORY;
    const vx_dimension *dimension = builder->facts ? builder->facts->dimension : NULL;
    bool removes_roof = roofless && dimension && dimension->has_ceiling;
    vx_status status =
        vx_column_store_new(builder->context,
                            &(vx_column_store){source, title, clip, removes_roof,
                                               .ceiling = removes_roof ? dimension->ceiling : 0},
                            &pages->store);
    if (status != VX_OK) {
        vx_drop(pages);
        return status;
    }
    pages->added = VX_NO_BOX;
    vx_pages_guess_bounds(pages);
    builder->pages = pages;
    builder->page_operations = &operations;
    return VX_OK;
}

vx_status vx_builder_keep_land(vx_builder *builder)
{
    vx_pages *pages = (vx_pages *)builder->pages;
    assert(vx_is_sole_owner(pages) && vx_is_sole_owner(pages->store));
    const vx_dimension *dimension = builder->facts ? builder->facts->dimension : NULL;
    int32_t base = INT32_MIN;
    if (!dimension || !dimension->has_ceiling || pages->store->removes_roof)
        VX_TRY(vx_find_land_base(builder->context, pages->store, &base));
    if (base > pages->store->clip.from[1]) {
        vx_column_store_cut(pages->store, base);
        vx_pages_guess_bounds(pages);
    }
    return VX_OK;
}

vx_status vx_builder_own_pages(vx_builder *builder, vx_pages **pages)
{
    const vx_pages *shared = builder->pages;
    if (vx_is_sole_owner(shared) && !shared->survey && !shared->surveyed.object) {
        *pages = (vx_pages *)shared;
        return VX_OK;
    }
    vx_pages *own = vx_new(builder->context, sizeof *own, release_pages);
    if (!own || vx_reserve(builder->context, (void *)&own->steps, &own->step_capacity,
                           shared->step_count + 1, sizeof(void *)) != VX_OK) {
        vx_drop(own);
        return VX_NO_MEMORY;
    }
    own->store = vx_keep(shared->store);
    own->transform = shared->transform;
    own->added = shared->added;
    for (; own->step_count < shared->step_count; own->step_count++)
        own->steps[own->step_count] = vx_keep(shared->steps[own->step_count]);
    vx_pages_guess_bounds(own);
    vx_drop(shared);
    builder->pages = *pages = own;
    return VX_OK;
}

size_t vx_world_page_count(const vx_world *world)
{
    return world->pages->store->pages.count + 1;
}

vx_box vx_world_page_box(const vx_world *world, size_t page)
{
    const vx_column_store *store = world->pages->store;
    if (page == store->pages.count)
        return world->pages->added;
    return vx_pages_place(world->pages,
                          vx_box_intersection(vx_page_box(&store->pages.items[page]), store->clip));
}

void vx_world_warn(vx_context *context, const vx_world *world)
{
    if (world->pages)
        (void)vx_column_store_report(context, world->pages->store, true);
}
