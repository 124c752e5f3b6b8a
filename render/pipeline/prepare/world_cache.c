#include "render/pipeline/prepare/world_cache.h"

#include <assert.h>

#include "render/pipeline/mesh/make_appearance.h"

/* There is a tree of cubes and one of shapes, without packs and with the latest packs. The cache of
 * a world's materials holds their appearances in the same places. */
enum { TREES = 4, SHADOWS = TREES, LAMPS, PARTS };

typedef struct world_cache {
    vx_slot parts[PARTS];
} world_cache;

static void release_cache(void *object)
{
    world_cache *self = object;
    for (int part = 0; part < PARTS; part++)
        vx_slot_set(&self->parts[part], NULL);
}

/* Returns a reference to the cache in a slot, or NULL without memory. */
static world_cache *cache_in(vx_context *context, const vx_slot *slot)
{
    world_cache *self = vx_slot_get(slot);
    if (self)
        return self;
    self = vx_new(context, sizeof *self, release_cache);
    return self ? vx_slot_offer(slot, self) : NULL;
}

static size_t place_of(const vx_packs *packs, bool shaped)
{
    return (packs ? 2u : 0u) + shaped;
}

/* A paged world meets new blocks all the time, so the models of the known ones are kept. */
static vx_status make_appearance(vx_context *context, const vx_world *world, const vx_packs *packs,
                                 bool shaped, const vx_appearance **appearance)
{
    world_cache *before = vx_world_take_earlier_cache(world);
    const vx_appearance *earlier =
        before ? vx_slot_get(&before->parts[place_of(packs, shaped)]) : NULL;
    vx_status status = vx_appearance_new(context, world->materials, world->material_count, packs,
                                         shaped, earlier, appearance);
    vx_drop(earlier);
    vx_drop(before);
    return status;
}

static vx_status get_appearance(vx_context *context, const vx_world *world, const vx_packs *packs,
                                bool shaped, const vx_appearance **appearance)
{
    world_cache *self = cache_in(context, vx_world_material_cache(world));
    if (!self)
        return VX_NO_MEMORY;
    const vx_slot *slot = &self->parts[place_of(packs, shaped)];
    vx_status status = VX_OK;
    *appearance = vx_slot_get(slot);
    if (!*appearance || (*appearance)->key != vx_packs_key(packs)) {
        vx_drop(*appearance);
        status = make_appearance(context, world, packs, shaped, appearance);
        if (status == VX_OK)
            vx_slot_set(slot, (void *)*appearance);
    }
    vx_drop(self);
    return status;
}

static vx_status make_tree(vx_context *context, const vx_world *world, const vx_packs *packs,
                           bool shaped, vx_draw_tree **tree)
{
    const vx_appearance *appearance;
    VX_TRY(get_appearance(context, world, packs, shaped, &appearance));
    vx_status status = vx_draw_tree_new(context, world, appearance, tree);
    vx_drop(appearance);
    return status;
}

vx_status vx_cached_tree(vx_context *context, const vx_world *world, const vx_packs *packs,
                         bool shaped, const vx_draw_tree **tree)
{
    assert(!world->pages);
    world_cache *self = cache_in(context, &world->drawing);
    if (!self)
        return VX_NO_MEMORY;
    const vx_slot *slot = &self->parts[place_of(packs, shaped)];
    const uint64_t key = vx_packs_key(packs);
    vx_draw_tree *found = vx_slot_get(slot);
    vx_status status = VX_OK;
    if (found && found->appearance->key != key) {
        vx_drop(found);
        found = NULL;
        vx_slot_set(slot, NULL);
    }
    if (!found && (status = make_tree(context, world, packs, shaped, &found)) == VX_OK) {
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

vx_status vx_cached_atlas(vx_context *context, const vx_appearance *appearance, bool textured,
                          int64_t ticks, const vx_atlas **atlas)
{
    vx_atlas *found = vx_slot_get(&appearance->atlases[textured]);
    if (!found || (found->animated && found->ticks != ticks)) {
        vx_drop(found);
        VX_TRY(vx_atlas_new(context, appearance, textured, ticks, &found));
        vx_slot_set(&appearance->atlases[textured], found);
    }
    *atlas = found;
    return VX_OK;
}

vx_status vx_cached_shadows(vx_context *context, const vx_world *world, vx_cache **cache)
{
    world_cache *self = cache_in(context, &world->drawing);
    if (!self)
        return VX_NO_MEMORY;
    *cache = vx_slot_get(&self->parts[SHADOWS]);
    if (!*cache && (*cache = vx_shadow_cache_new(context)))
        *cache = vx_slot_offer(&self->parts[SHADOWS], *cache);
    vx_drop(self);
    return *cache ? VX_OK : VX_NO_MEMORY;
}

vx_status vx_cached_lamps(vx_context *context, const vx_draw_tree *tree, const vx_lamps **lamps)
{
    world_cache *self = cache_in(context, &tree->world->drawing);
    if (!self)
        return VX_NO_MEMORY;
    vx_lamps *found = vx_slot_get(&self->parts[LAMPS]);
    vx_status status = VX_OK;
    if (!found || found->appearance != tree->appearance) {
        vx_drop(found);
        found = NULL;
        if ((status = vx_lamps_new(context, tree->world, tree->appearance, &found)) == VX_OK)
            vx_slot_set(&self->parts[LAMPS], found);
    }
    vx_drop(self);
    *lamps = found;
    return status;
}
