#include "render/pipeline/prepare/world_cache.h"

#include <assert.h>

enum { CUBE_TREE, SHAPED_TREE, PLAIN_ATLAS, TEXTURED_ATLAS, SHADOWS, PARTS };

typedef struct world_cache {
    vx_slot parts[PARTS];
} world_cache;

static void release_cache(void *object)
{
    world_cache *self = object;
    for (int part = 0; part < PARTS; part++)
        vx_slot_set(&self->parts[part], NULL);
}

static vx_status make_part(vx_context *context, const vx_world *world, int part, void **made)
{
    if (part == PLAIN_ATLAS || part == TEXTURED_ATLAS) {
        vx_atlas *atlas = NULL;
        VX_TRY(vx_atlas_new(context, world->materials, world->material_count,
                            part == TEXTURED_ATLAS, &atlas));
        *made = atlas;
    } else if (part == SHADOWS) {
        *made = vx_shadow_cache_new(context);
    } else {
        *made = vx_draw_tree_new(context, world, part == SHAPED_TREE);
    }
    return *made ? VX_OK : VX_NO_MEMORY;
}

static vx_status get_part(vx_context *context, const vx_world *world, int part, void **found)
{
    assert(!world->pages);
    *found = NULL;
    world_cache *self = vx_slot_get(&world->drawing);
    if (!self) {
        self = vx_new(context, sizeof *self, release_cache);
        if (!self)
            return VX_NO_MEMORY;
        self = vx_slot_offer(&world->drawing, self);
    }
    vx_status status = VX_OK;
    *found = vx_slot_get(&self->parts[part]);
    if (!*found && (status = make_part(context, world, part, found)) == VX_OK)
        *found = vx_slot_offer(&self->parts[part], *found);
    vx_drop(self);
    return status;
}

vx_status vx_cached_tree(vx_context *context, const vx_world *world, bool shaped,
                         const vx_draw_tree **tree)
{
    void *found;
    vx_status status = get_part(context, world, shaped ? SHAPED_TREE : CUBE_TREE, &found);
    *tree = found;
    return status;
}

vx_status vx_cached_atlas(vx_context *context, const vx_world *world, bool textured,
                          const vx_atlas **atlas)
{
    void *found;
    vx_status status = get_part(context, world, textured ? TEXTURED_ATLAS : PLAIN_ATLAS, &found);
    *atlas = found;
    return status;
}

vx_status vx_cached_shadows(vx_context *context, const vx_world *world, vx_cache **cache)
{
    void *found;
    vx_status status = get_part(context, world, SHADOWS, &found);
    *cache = found;
    return status;
}
