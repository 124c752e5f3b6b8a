#include "server/store/world_cache.h"

#include "render/base/memory.h"

typedef struct cached_world {
    const vx_world *world;
    vx_warnings warnings;
} cached_world;

typedef struct loader {
    vx_world_loader *load;
    void *argument;
} loader;

static void release(void *object)
{
    vx_drop(((cached_world *)object)->world);
}

static void repeat_warnings(vx_context *context, const vx_warnings *warnings)
{
    for (size_t i = 0; i < warnings->count; i++)
        vx_warn(context, "%s", warnings->texts[i]);
}

static vx_status load_with_warnings(vx_context *context, void *argument, const void **object)
{
    const loader *inner = argument;
    cached_world *cached = vx_new(context, sizeof *cached, release);
    if (!cached)
        return VX_NO_MEMORY;
    vx_warnings earlier = context->warnings;
    context->warnings.count = 0;
    const vx_world *world = NULL;
    vx_status status = inner->load(context, inner->argument, &world);
    cached->warnings = context->warnings;
    context->warnings = earlier;
    if (status == VX_OK) {
        cached->world = world;
        *object = cached;
    } else {
        repeat_warnings(context, &cached->warnings);
        vx_drop(cached);
    }
    return status;
}

/* Trades a reference to a cache entry for one to its world. */
static const vx_world *unwrap(vx_context *context, const cached_world *cached)
{
    repeat_warnings(context, &cached->warnings);
    const vx_world *world = vx_keep(cached->world);
    vx_drop(cached);
    return world;
}

vx_status vx_world_cache_fetch(vx_context *context, vx_cache *cache, const vx_digest *key,
                               vx_world_loader *load, void *argument, const vx_world **world)
{
    const void *object;
    *world = NULL;
    VX_TRY(vx_cache_fetch(context, cache, vx_text_bytes(key->hex), 1, load_with_warnings,
                          &(loader){load, argument}, &object));
    *world = unwrap(context, object);
    return VX_OK;
}

const vx_world *vx_world_cache_find(vx_context *context, vx_cache *cache, const vx_digest *key)
{
    const cached_world *cached = vx_cache_find(cache, vx_text_bytes(key->hex));
    return cached ? unwrap(context, cached) : NULL;
}

void vx_world_cache_remove(vx_cache *cache, const vx_digest *key)
{
    vx_cache_remove(cache, vx_text_bytes(key->hex));
}

static bool is_idle(const void *object)
{
    return vx_is_sole_owner(((const cached_world *)object)->world);
}

/* Other threads change the budget meanwhile. At worst that evicts a world early, or a call late. */
bool vx_world_cache_shrink(vx_cache *cache, const vx_budget *budget)
{
    const cached_world *oldest = vx_cache_oldest(cache, is_idle, 0);
    if (!oldest)
        return false;
    size_t before = budget->used;
    vx_world_forget_drawing(oldest->world);
    vx_drop(oldest);
    if (budget->used >= before)
        vx_cache_evict(cache, is_idle);
    return true;
}

void vx_world_cache_drop_meshes(vx_cache *cache)
{
    const cached_world *cached;
    for (size_t skip = 0; (cached = vx_cache_oldest(cache, NULL, skip)); skip++) {
        vx_world_forget_drawing(cached->world);
        vx_drop(cached);
    }
}
