#include "render/pipeline/prepare/world_cache.h"

#include <assert.h>

/* There is a tree of cubes and one of shapes, without packs and with the latest packs. */
enum { TREES = 4, SHADOWS = TREES, PARTS };

typedef struct world_cache {
    vx_slot parts[PARTS];
} world_cache;

static void release_cache(void *object)
{
    world_cache *self = object;
    for (int part = 0; part < PARTS; part++)
        vx_slot_set(&self->parts[part], NULL);
}

/* Returns a reference to the world's cache, or NULL without memory. */
static world_cache *cache_of(vx_context *context, const vx_world *world)
{
    assert(!world->pages);
    world_cache *self = vx_slot_get(&world->drawing);
    if (self)
        return self;
    self = vx_new(context, sizeof *self, release_cache);
    return self ? vx_slot_offer(&world->drawing, self) : NULL;
}

vx_status vx_cached_tree(vx_context *context, const vx_world *world, const vx_packs *packs,
                         bool shaped, const vx_draw_tree **tree)
{
    world_cache *self = cache_of(context, world);
    if (!self)
        return VX_NO_MEMORY;
    const vx_slot *slot = &self->parts[2 * (packs != NULL) + shaped];
    const uint64_t key = packs ? packs->key : 0;
    vx_draw_tree *found = vx_slot_get(slot);
    vx_status status = VX_OK;
    if (found && found->appearance->key != key) {
        vx_drop(found);
        found = NULL;
        vx_slot_set(slot, NULL);
    }
    if (!found && (status = vx_draw_tree_new(context, world, packs, shaped, &found)) == VX_OK) {
        /* Another thread may have been first, with these packs or with others. */
        vx_draw_tree *kept = vx_slot_offer(slot, vx_keep(found));
        bool fits = kept->appearance->key == key;
        vx_drop(fits ? found : kept);
        found = fits ? kept : found;
    }
    vx_drop(self);
    *tree = found;
    return status;
}

vx_status vx_cached_atlas(vx_context *context, const vx_draw_tree *tree, bool textured,
                          int64_t ticks, const vx_atlas **atlas)
{
    vx_atlas *found = vx_slot_get(&tree->atlases[textured]);
    if (!found || (found->animated && found->ticks != ticks)) {
        vx_drop(found);
        VX_TRY(vx_atlas_new(context, tree->appearance, textured, ticks, &found));
        vx_slot_set(&tree->atlases[textured], found);
    }
    *atlas = found;
    return VX_OK;
}

vx_status vx_cached_shadows(vx_context *context, const vx_world *world, vx_cache **cache)
{
    world_cache *self = cache_of(context, world);
    if (!self)
        return VX_NO_MEMORY;
    *cache = vx_slot_get(&self->parts[SHADOWS]);
    if (!*cache && (*cache = vx_shadow_cache_new(context)))
        *cache = vx_slot_offer(&self->parts[SHADOWS], *cache);
    vx_drop(self);
    return *cache ? VX_OK : VX_NO_MEMORY;
}
