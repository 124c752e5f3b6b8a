#include "render/pipeline/shade/atlas.h"

#include <math.h>

#include "render/base/hash.h"
#include "render/base/memory.h"
#include "render/base/shared.h"

enum { MOST_TEXELS = 1 << (32 - VX_PLACE_TEXEL_SHIFT) };

/* Blocks in many states share a few textures, which are found again by their hash. */
typedef struct painted {
    uint64_t hash;
    uint32_t place;
} painted;

typedef struct painter {
    vx_context *context;
    vx_color *texels;
    size_t count, capacity;
    painted *known;
    size_t known_mask;
} painter;

/* In linear light, near enough. */
static uint8_t mean_level(unsigned a, unsigned b, unsigned c, unsigned d)
{
    return (uint8_t)(sqrtf((float)(a * a + b * b + c * c + d * d)) / 2 + 0.5f);
}

static void halve(const vx_color *from, size_t side, vx_color *to)
{
    for (size_t y = 0; y < side; y += 2)
        for (size_t x = 0; x < side; x += 2) {
            const vx_color *a = &from[y * side + x], *b = a + 1, *c = a + side, *d = c + 1;
            *to++ = (vx_color){
                mean_level(a->r, b->r, c->r, d->r), mean_level(a->g, b->g, c->g, d->g),
                mean_level(a->b, b->b, c->b, d->b), (uint8_t)((a->a + b->a + c->a + d->a + 2) / 4)};
        }
}

static void paint_texels(const vx_surface *surface, unsigned opacity, size_t side, vx_color *texels)
{
    if (surface->picture)
        memcpy(texels, surface->picture->texels, side * side * sizeof *texels);
    else if (side > 1)
        vx_pattern_paint(surface, texels);
    else
        *texels = (vx_color){surface->color.r, surface->color.g, surface->color.b, 0};

    for (size_t i = 0; i < side * side; i++) {
        unsigned alpha = texels[i].a;
        texels[i].a = (uint8_t)(surface->picture ? opacity * alpha / 255
                                                 : opacity + (255 - opacity) * alpha / 255);
    }
    for (; side > 1; side /= 2) {
        halve(texels, side, texels - side * side * 3 / 4);
        texels -= side * side * 3 / 4;
    }
}

static vx_status paint(painter *self, const vx_surface *surface, unsigned opacity, uint32_t *place)
{
    size_t side = surface->picture                       ? surface->picture->side
                  : surface->pattern == VX_PATTERN_PLAIN ? 1
                                                         : VX_PATTERN_SIDE;
    size_t base = self->count ? self->count - 1 : 0, first = base + side * side;
    if (first >= MOST_TEXELS)
        return vx_fail(self->context, VX_TOO_LARGE,
                       "the textures have over %d texels in all: use fewer or smaller pictures",
                       MOST_TEXELS);
    VX_TRY(vx_reserve(self->context, &self->texels, &self->capacity,
                      first + side * side + VX_SMALL_TEXELS, sizeof *self->texels));
    self->count = first + side * side;
    paint_texels(surface, opacity, side, self->texels + first);
    *place = (uint32_t)base << VX_PLACE_TEXEL_SHIFT | (uint32_t)__builtin_ctzl(side);
    return VX_OK;
}

static vx_status find_or_paint(painter *self, const vx_surface *surface, unsigned opacity,
                               uint32_t *place)
{
    uint64_t hash =
        vx_hash_mix((uintptr_t)surface->picture, (uint64_t)(opacity << 8 | surface->pattern) << 48);
    hash =
        vx_hash_bytes(hash, (vx_color[]){surface->color, surface->accent}, 2 * sizeof(vx_color)) |
        1;
    size_t slot = hash >> 1 & self->known_mask;
    while (self->known[slot].hash && self->known[slot].hash != hash)
        slot = (slot + 1) & self->known_mask;
    if (!self->known[slot].hash) {
        VX_TRY(paint(self, surface, opacity, &self->known[slot].place));
        self->known[slot].hash = hash;
    }
    *place = self->known[slot].place;
    return VX_OK;
}

static vx_status place_material(painter *self, const vx_material *material, bool textured,
                                uint32_t places[VX_PLACES_A_MATERIAL])
{
    unsigned opacity = (unsigned)(material->opacity * 255 + 0.5f);
    for (int side = 0; side < VX_SIDES; side++) {
        vx_surface plain = {.color = material->surfaces[side].color};
        VX_TRY(find_or_paint(self, textured ? &material->surfaces[side] : &plain, opacity,
                             &places[side]));
        places[side] |= (material->emissive > 0 ? VX_PLACE_EMISSIVE : 0u) |
                        (material->animated ? VX_PLACE_ANIMATED : 0u);
    }
    memcpy(&places[VX_EMISSION_WORD], &material->emissive, sizeof *places);
    return VX_OK;
}

static void release_atlas(void *object)
{
    vx_atlas *atlas = object;
    vx_free((void *)atlas->texels);
}

vx_status vx_atlas_new(vx_context *context, const vx_material *materials, size_t count,
                       bool textured, vx_atlas **atlas)
{
    size_t slots = 16;
    while (slots < VX_PLACES_A_MATERIAL * count)
        slots *= 2;
    painter self = {.context = context, .known_mask = slots - 1};
    self.known = vx_alloc_zeroed(context, slots, sizeof *self.known);
    vx_atlas *made = vx_new(context, sizeof *made + count * VX_PLACES_A_MATERIAL * sizeof(uint32_t),
                            release_atlas);
    vx_status status = self.known && made ? VX_OK : VX_NO_MEMORY;
    for (size_t i = 0; i < count && status == VX_OK; i++) {
        status =
            place_material(&self, &materials[i], textured, &made->places[i * VX_PLACES_A_MATERIAL]);
        if (status == VX_OK && i % 64 == 0)
            status = vx_poll(context);
    }
    vx_free(self.known);
    if (status != VX_OK) {
        vx_free(self.texels);
        vx_drop(made);
        return status;
    }
    made->texels = self.texels;
    *atlas = made;
    return VX_OK;
}
