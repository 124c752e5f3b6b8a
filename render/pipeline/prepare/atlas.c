#include "render/pipeline/prepare/atlas.h"

#include <assert.h>
#include <math.h>

#include "render/base/hash.h"
#include "render/base/memory.h"
#include "render/base/shared.h"
#include "render/world/pattern.h"

enum { MOST_TEXELS = 1 << (32 - VX_ENTRY_TEXEL_SHIFT) };

/* An entry of a hash table of painted textures. It lets the many states of a block share theirs. */
typedef struct painted {
    uint64_t hash;
    uint32_t entry;
} painted;

typedef struct painter {
    vx_context *context;
    vx_color *texels;
    size_t count, capacity;
    painted *known;
    size_t known_mask;
} painter;

/* Averages four texels, nearly as in linear light. With `holes`, those of alpha 0 do not count. */
static vx_color mean_of(const vx_color texels[4], bool holes)
{
    unsigned red = 0, green = 0, blue = 0, alpha = 0, count = 0;
    for (const vx_color *texel = texels; texel < texels + 4; texel++) {
        if (holes && texel->a == 0)
            continue;
        red += (unsigned)texel->r * texel->r;
        green += (unsigned)texel->g * texel->g;
        blue += (unsigned)texel->b * texel->b;
        alpha += texel->a;
        count++;
    }
    if (count == 0)
        return texels[0];
    return (vx_color){(uint8_t)(sqrtf((float)red / (float)count) + 0.5f),
                      (uint8_t)(sqrtf((float)green / (float)count) + 0.5f),
                      (uint8_t)(sqrtf((float)blue / (float)count) + 0.5f),
                      (uint8_t)((alpha + count / 2) / count)};
}

/* Makes all smaller levels of a mipmap, which lie before `texels`. The rasteriser decides where
 * holes are, so here they take the colour around them, and filtering leaves no dark fringe. */
static void make_mipmap(vx_color *texels, size_t side, bool holes)
{
    if (side == 1)
        return;
    vx_color *smaller = texels - side * side * 3 / 4;
    for (size_t y = 0; y < side; y += 2)
        for (size_t x = 0; x < side; x += 2) {
            const vx_color *first = &texels[y * side + x];
            smaller[y / 2 * (side / 2) + x / 2] =
                mean_of((vx_color[]){first[0], first[1], first[side], first[side + 1]}, holes);
        }
    make_mipmap(smaller, side / 2, holes);
    for (size_t y = 0; holes && y < side; y++)
        for (size_t x = 0; x < side; x++)
            if (texels[y * side + x].a == 0)
                texels[y * side + x] = smaller[y / 2 * (side / 2) + x / 2];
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
        if (!surface->picture)
            texels[i].a = (uint8_t)(opacity + (255 - opacity) * alpha / 255);
        else
            texels[i].a = (uint8_t)(alpha > VX_HOLE_ALPHA ? opacity * alpha / 255 : 0);
    }
    make_mipmap(texels, side, surface->picture && surface->picture->has_holes);
}

static vx_status paint(painter *self, const vx_surface *surface, unsigned opacity, uint32_t *entry)
{
    size_t side = surface->picture                       ? surface->picture->side
                  : surface->pattern == VX_PATTERN_PLAIN ? 1
                                                         : VX_PATTERN_SIDE;
    assert(side <= VX_MAX_TEXTURE_SIDE && __builtin_popcountl(side) == 1);
    size_t base = self->count ? self->count - 1 : 0, first = base + side * side;
    if (first >= MOST_TEXELS)
        return vx_fail(self->context, VX_TOO_LARGE,
                       "the textures have over %d texels in all: use fewer or smaller pictures",
                       MOST_TEXELS);
    VX_TRY(vx_reserve(self->context, &self->texels, &self->capacity, first + side * side,
                      sizeof *self->texels));
    self->count = first + side * side;
    paint_texels(surface, opacity, side, self->texels + first);
    *entry = (uint32_t)base << VX_ENTRY_TEXEL_SHIFT | (uint32_t)__builtin_ctzl(side);
    return VX_OK;
}

static vx_status find_or_paint(painter *self, const vx_surface *surface, unsigned opacity,
                               uint32_t *entry)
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
        VX_TRY(paint(self, surface, opacity, &self->known[slot].entry));
        self->known[slot].hash = hash;
    }
    *entry = self->known[slot].entry;
    return VX_OK;
}

static vx_status add_material(painter *self, const vx_material *material, bool textured,
                              uint32_t entries[VX_WORDS_A_MATERIAL])
{
    unsigned opacity = (unsigned)(material->opacity * 255 + 0.5f);
    for (int side = 0; side < VX_SIDES; side++) {
        vx_surface plain = {.color = material->surfaces[side].color};
        VX_TRY(find_or_paint(self, textured ? &material->surfaces[side] : &plain, opacity,
                             &entries[side]));
        entries[side] |= (material->emissive > 0 ? VX_ENTRY_EMISSIVE : 0u) |
                         (material->animated ? VX_ENTRY_ANIMATED : 0u);
    }
    memcpy(&entries[VX_EMISSION_WORD], &material->emissive, sizeof *entries);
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
    while (slots < VX_WORDS_A_MATERIAL * count)
        slots *= 2;
    painter self = {.context = context, .known_mask = slots - 1};
    self.known = vx_alloc_zeroed(context, slots, sizeof *self.known);
    vx_atlas *made = vx_new(context, sizeof *made + count * VX_WORDS_A_MATERIAL * sizeof(uint32_t),
                            release_atlas);
    vx_status status = self.known && made ? VX_OK : VX_NO_MEMORY;
    for (size_t i = 0; i < count && status == VX_OK; i++) {
        status =
            add_material(&self, &materials[i], textured, &made->entries[i * VX_WORDS_A_MATERIAL]);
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
