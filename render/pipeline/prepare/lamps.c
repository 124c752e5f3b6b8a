#include "render/pipeline/prepare/lamps.h"

#include "render/base/memory.h"
#include "render/pipeline/prepare/mean_color.h"

enum {
    BUDGET_SHARE = 8,
    FEWEST_CHUNKS = 64,
    COLOR_STEP = 8 /* Lamps of nearly one colour are spread together. */
};

#define BRIGHTEST 1.6 /* times the light of a lamp whose `emissive` is 1 */

typedef struct search {
    vx_context *context;
    vx_lamps *lamps;
    bool any;
} search;

/* Up to an `emissive` of 1 a lamp reaches farther, and beyond that it grows brighter. */
static vx_status describe(const search *self, vx_material_id id, vx_lamp_kind *kind)
{
    const double strength = sqrt(self->lamps->world->materials[id].emissive);
    vx_color color;
    VX_TRY(vx_mean_color(self->context, self->lamps->appearance, id, &color));
    const uint8_t levels[] = {color.r, color.g, color.b};
    for (int i = 0; i < 3; i++) {
        double light = levels[i] / 255.0 * 1.2 * VX_LAMP_ONE * vx_clamp(strength, 1, BRIGHTEST);
        kind->color[i] = (uint8_t)(floor(light / COLOR_STEP + 0.5) * COLOR_STEP);
    }
    kind->level = (uint8_t)vx_clamp(strength * VX_LAMP_LEVELS + 0.5, 1, VX_LAMP_LEVELS);
    return VX_OK;
}

static vx_status search_leaf(void *argument, const vx_leaf *leaf)
{
    search *self = argument;
    for (size_t i = 0; i < leaf->chunk->palette_size; i++) {
        const vx_material_id id = leaf->chunk->palette[i];
        const vx_material *material = &self->lamps->world->materials[id];
        if (material->emissive > 0 && !material->hidden && !self->lamps->kinds[id].level) {
            VX_TRY(describe(self, id, &self->lamps->kinds[id]));
            self->any = true;
        }
    }
    return VX_OK;
}

static void release_lamps(void *object)
{
    vx_lamps *lamps = object;
    vx_drop(lamps->appearance);
    vx_drop(lamps->chunks);
}

vx_status vx_lamps_new(vx_context *context, const vx_world *world, const vx_appearance *appearance,
                       vx_lamps **lamps)
{
    vx_lamps *made =
        vx_new(context, sizeof *made + world->material_count * sizeof *made->kinds, release_lamps);
    if (!made)
        return VX_NO_MEMORY;
    made->world = world;
    made->appearance = vx_keep(appearance);
    search self = {context, made, false};
    vx_status status = vx_world_walk(world, VX_ALL_SPACE, search_leaf, &self);
    const size_t fit = context->budget->limit / BUDGET_SHARE / sizeof(vx_color) /
                       VX_CORNERS_A_SIDE / VX_CORNERS_A_SIDE / VX_CORNERS_A_SIDE;
    if (status == VX_OK && self.any &&
        !(made->chunks = vx_cache_new(context, fit < FEWEST_CHUNKS ? FEWEST_CHUNKS : fit)))
        status = VX_NO_MEMORY;
    if (status == VX_OK)
        *lamps = made;
    else
        vx_drop(made);
    return status;
}
