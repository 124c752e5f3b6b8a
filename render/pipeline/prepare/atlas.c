#include "render/pipeline/prepare/atlas.h"

#include <assert.h>

#include "render/base/hash.h"
#include "render/base/memory.h"
#include "render/base/shared.h"
#include "render/pipeline/prepare/mipmap.h"

enum { MOST_TEXELS = 1 << (32 - VX_ENTRY_TEXEL_SHIFT) };

/* An entry of a hash table of painted textures. It lets the many states of a block share theirs. */
typedef struct painted {
    uint64_t hash;
    uint32_t entry;
} painted;

typedef struct painter {
    vx_context *context;
    const vx_appearance *appearance;
    bool textured;
    vx_atlas *atlas;
    vx_color *texels, *scratch;
    size_t count, capacity, scratch_capacity;
    uint32_t *offsets;
    size_t offset_count, offset_capacity;
    painted *known;
    size_t known_mask;
} painter;

/* One texture that is to be painted. */
typedef struct recipe {
    vx_paint paint;
    const vx_paint *overlay;
    unsigned orientation;
    size_t side;
    bool keeps_holes;
    bool flattened; /* all but its holes is one colour */
} recipe;

static vx_paint plain_paint(vx_paint paint)
{
    paint.surface = (vx_surface){.color = paint.surface.color};
    paint.flipbook = NULL;
    return paint;
}

static uint8_t mixed(unsigned under, unsigned over, unsigned alpha)
{
    return (uint8_t)((under * (255 - alpha) + over * alpha + 127) / 255);
}

static vx_color laid_over(vx_color under, vx_color over)
{
    return (vx_color){mixed(under.r, over.r, over.a), mixed(under.g, over.g, over.a),
                      mixed(under.b, over.b, over.a), under.a};
}

/* Stretches and turns a paint onto the texture, or with `over` blends it onto what is there. */
static void lay(const painter *self, const recipe *wanted, const vx_paint *paint, bool over,
                vx_color *texels)
{
    const size_t side = wanted->side, own = vx_paint_side(paint);
    vx_paint_texels(paint, self->atlas->ticks, self->scratch);
    const int shift = __builtin_ctzl(side);
    for (size_t i = 0; i < side * side; i++) {
        size_t x = (i & (side - 1)) * own >> shift, y = (i >> shift) * own >> shift;
        size_t u = wanted->orientation & VX_SWAP_UV ? y : x;
        size_t v = wanted->orientation & VX_SWAP_UV ? x : y;
        u = wanted->orientation & VX_MIRROR_U ? own - 1 - u : u;
        v = wanted->orientation & VX_MIRROR_V ? own - 1 - v : v;
        const vx_color texel = self->scratch[v * own + u];
        texels[i] = over ? laid_over(texels[i], texel) : texel;
    }
}

static void paint_texels(const painter *self, const recipe *wanted, vx_color *texels)
{
    const size_t side = wanted->side;
    if (wanted->orientation == 0 && vx_paint_side(&wanted->paint) == side)
        vx_paint_texels(&wanted->paint, self->atlas->ticks, texels);
    else
        lay(self, wanted, &wanted->paint, false, texels);
    if (wanted->overlay)
        lay(self, wanted, wanted->overlay, true, texels);
    if (wanted->flattened) {
        const vx_paint plain = plain_paint(wanted->paint);
        vx_color color;
        vx_paint_texels(&plain, 0, &color);
        for (size_t i = 0; i < side * side; i++)
            texels[i] = texels[i].a ? color : texels[i];
    }
    if (wanted->keeps_holes)
        vx_make_cutout_mipmap(texels, side, (uint8_t *)self->scratch);
    else
        vx_make_mipmap(texels, side, vx_paint_has_holes(&wanted->paint));
}

static vx_status paint(painter *self, const recipe *wanted, uint32_t *entry)
{
    const size_t side = wanted->side;
    assert(side <= VX_MAX_TEXTURE_SIDE && __builtin_popcountl(side) == 1);
    size_t base = self->count ? self->count - 1 : 0, first = base + side * side;
    if (first >= MOST_TEXELS)
        return vx_fail(self->context, VX_TOO_LARGE,
                       "the textures have over %d texels in all: use fewer or smaller pictures",
                       MOST_TEXELS);
    if (side > 1)
        VX_TRY(vx_poll(self->context));
    VX_TRY(vx_reserve(self->context, &self->texels, &self->capacity, first + side * side,
                      sizeof *self->texels));
    VX_TRY(vx_reserve(self->context, &self->scratch, &self->scratch_capacity, side * side,
                      sizeof *self->scratch));
    self->count = first + side * side;
    paint_texels(self, wanted, self->texels + first);
    *entry = (uint32_t)base << VX_ENTRY_TEXEL_SHIFT | (uint32_t)__builtin_ctzl(side);
    return VX_OK;
}

static uint64_t hash_paint(uint64_t hash, const vx_paint *paint)
{
    const vx_surface *surface = &paint->surface;
    const vx_color colors[] = {surface->color,
                               surface->accent,
                               paint->tint,
                               {(uint8_t)(paint->opacity * 255 + 0.5f), surface->pattern, 0, 0}};
    hash = vx_hash_mix(hash,
                       paint->flipbook ? (uintptr_t)paint->flipbook : (uintptr_t)surface->picture);
    return vx_hash_bytes(hash, colors, sizeof colors);
}

static vx_status find_or_paint(painter *self, const recipe *wanted, uint32_t *entry)
{
    uint64_t hash = hash_paint(
        vx_hash_mix(wanted->side << 8 | wanted->orientation << 1 | wanted->keeps_holes, 0),
        &wanted->paint);
    hash = (wanted->overlay ? hash_paint(hash, wanted->overlay) : hash) | 1;
    size_t slot = hash >> 1 & self->known_mask;
    while (self->known[slot].hash && self->known[slot].hash != hash)
        slot = (slot + 1) & self->known_mask;
    if (!self->known[slot].hash) {
        VX_TRY(paint(self, wanted, &self->known[slot].entry));
        self->known[slot].hash = hash;
    }
    self->atlas->animated |=
        wanted->paint.flipbook || (wanted->overlay && wanted->overlay->flipbook);
    *entry = self->known[slot].entry;
    return VX_OK;
}

static size_t widest_of(const vx_texture_variant *variants, size_t count)
{
    size_t widest = 1;
    for (size_t i = 0; i < 2 * count; i++) {
        const vx_paint *paint = i % 2 ? variants[i / 2].overlay : variants[i / 2].paint;
        if (paint && vx_paint_side(paint) > widest)
            widest = vx_paint_side(paint);
    }
    return widest;
}

/* All variants get one size, so that a texel's place is the same in each. */
static recipe recipe_of(const painter *self, const vx_texture_variant *variant, size_t side,
                        bool keeps_holes)
{
    if (self->textured)
        return (recipe){
            *variant->paint, variant->overlay, variant->orientation, side, keeps_holes, false};
    if (keeps_holes)
        return (recipe){*variant->paint, .side = side, .keeps_holes = true, .flattened = true};
    return (recipe){plain_paint(*variant->paint), .side = 1};
}

static vx_status add_offsets(painter *self, const vx_texture_variant *variants, size_t count,
                             size_t number)
{
    const size_t start = self->offset_count ? self->offset_count : VX_PICK_SLOTS;
    VX_TRY(vx_reserve(self->context, &self->offsets, &self->offset_capacity, start + VX_PICK_SLOTS,
                      sizeof *self->offsets));
    if (!self->offset_count) /* The first table is for the surfaces that have no variants. */
        memset(self->offsets, 0, VX_PICK_SLOTS * sizeof *self->offsets);
    self->offset_count = start + VX_PICK_SLOTS;
    ((uint32_t *)self->atlas->varied)[number] = (uint32_t)start;
    const size_t side = widest_of(variants, count);
    for (size_t i = 0, slot = 0; i < count; i++) {
        const recipe wanted = recipe_of(self, &variants[i], side, false);
        uint32_t entry;
        VX_TRY(find_or_paint(self, &wanted, &entry));
        for (; slot << VX_PICK_SLOT_SHIFT <= variants[i].last_pick; slot++)
            self->offsets[start + slot] = (entry >> VX_ENTRY_TEXEL_SHIFT) -
                                          (self->atlas->entries[number] >> VX_ENTRY_TEXEL_SHIFT);
    }
    return VX_OK;
}

static vx_status add_surface(painter *self, size_t number)
{
    const vx_drawn_surface *surface = &self->appearance->surfaces[number];
    const vx_paint own =
        vx_paint_of(&self->appearance->materials[surface->material], surface->side);
    const vx_texture_variant only = {.paint = &own};
    const size_t count = surface->variant_count ? surface->variant_count : 1;
    const vx_texture_variant *variants =
        surface->variant_count ? self->appearance->variants + surface->first_variant : &only;
    const recipe wanted =
        recipe_of(self, variants, widest_of(variants, count), surface->of_patches);
    uint32_t *entry = &self->atlas->entries[number];
    VX_TRY(find_or_paint(self, &wanted, entry));
    *entry |= (wanted.paint.emissive > 0 ? VX_ENTRY_EMISSIVE : 0u) |
              (wanted.paint.drifts ? VX_ENTRY_ANIMATED : 0u);
    ((float *)self->atlas->emissions)[number] =
        wanted.paint.emissive < 1 ? wanted.paint.emissive : 1;
    return count > 1 && self->textured ? add_offsets(self, variants, count, number) : VX_OK;
}

static void release_atlas(void *object)
{
    vx_atlas *atlas = object;
    vx_free((void *)atlas->texels);
    vx_free((void *)atlas->offsets);
}

vx_status vx_atlas_new(vx_context *context, const vx_appearance *appearance, bool textured,
                       int64_t ticks, vx_atlas **atlas)
{
    const size_t count = appearance->surface_count;
    size_t slots = 16;
    while (slots < (count + appearance->variant_count) * 4 / 3)
        slots *= 2;
    vx_atlas *made = vx_new(context, sizeof *made + 3 * count * sizeof(uint32_t), release_atlas);
    if (!made)
        return VX_NO_MEMORY;
    made->ticks = ticks;
    made->varied = made->entries + count;
    made->emissions = (const float *)(made->varied + count);
    painter self = {context, appearance, textured, made, .known_mask = slots - 1};
    self.known = vx_alloc_zeroed(context, slots, sizeof *self.known);
    vx_status status = self.known ? VX_OK : VX_NO_MEMORY;
    for (size_t i = 0; i < count && status == VX_OK; i++)
        status = add_surface(&self, i);
    vx_free(self.known);
    vx_free(self.scratch);
    made->texels = self.texels;
    made->offsets = self.offsets;
    if (status == VX_OK)
        *atlas = made;
    else
        vx_drop(made);
    return status;
}
