#include "render/import/reader/colors.h"

#include <assert.h>

#include "render/base/hash.h"
#include "render/base/memory.h"

enum { CACHE_SLOTS = 1 << 16 };

struct vx_cached_color {
    uint32_t rgba;
    vx_material_id id; /* This is VX_AIR while the slot is free. */
};

static uint8_t rounded(uint8_t channel, unsigned levels)
{
    assert(levels >= 2 && levels <= VX_EXACT_LEVELS);
    unsigned top = levels - 1, level = (channel * top + 127) / 255;
    return (uint8_t)((level * 255 + top / 2) / top);
}

vx_status vx_colors_material(vx_colors *colors, vx_color color, vx_material_id *id)
{
    if (!colors->cache)
        colors->cache = vx_alloc_zeroed(colors->context, CACHE_SLOTS, sizeof *colors->cache);
    if (!colors->cache)
        return VX_NO_MEMORY;
    unsigned levels = colors->levels;
    if (levels != VX_EXACT_LEVELS)
        color = (vx_color){rounded(color.r, levels), rounded(color.g, levels),
                           rounded(color.b, levels), rounded(color.a, levels)};

    uint32_t rgba;
    memcpy(&rgba, &color, sizeof rgba);
    struct vx_cached_color *slot = &colors->cache[vx_hash_mix(0, rgba) % CACHE_SLOTS];
    if (slot->id != VX_AIR && slot->rgba == rgba) {
        *id = slot->id;
        return VX_OK;
    }
    vx_status status = vx_builder_color(colors->builder, color, id);
    colors->overflowed = status == VX_TOO_LARGE;
    if (status == VX_OK)
        *slot = (struct vx_cached_color){rgba, *id};
    return status;
}

void vx_colors_free(vx_colors *colors)
{
    vx_free(colors->cache);
    colors->cache = NULL;
}

unsigned vx_coarser_levels(unsigned levels)
{
    /* 40^3 colours always fit in a world, and so do 15^4 colours with alpha. */
    static const unsigned steps[] = {64, 40, 15};
    for (size_t i = 0; i < VX_COUNT(steps); i++)
        if (steps[i] < levels)
            return steps[i];
    return 0;
}

vx_color vx_label_color(uint64_t label)
{
    enum { SECTOR = 128, HUES = 6 * SECTOR, FLOORS = 64, SPANS = 32, GOLDEN_TURN = 293 };
    /* Each label has its own pair of hue and shade, and each pair has its own colour. */
    unsigned hue = (unsigned)(label % HUES) * GOLDEN_TURN % HUES;
    unsigned shade = (unsigned)((label / HUES + hue * 1237) % (FLOORS * SPANS));
    unsigned least = 32 + shade % FLOORS, span = SECTOR + shade / FLOORS;
    unsigned slope = hue % SECTOR * span / SECTOR, sector = hue / SECTOR;

    uint8_t channels[3];
    unsigned leading = sector / 2, following = (leading + 1) % 3;
    channels[leading] = (uint8_t)(least + (sector % 2 ? span - slope : span));
    channels[following] = (uint8_t)(least + (sector % 2 ? span : slope));
    channels[(leading + 2) % 3] = (uint8_t)least;
    return (vx_color){channels[0], channels[1], channels[2], 255};
}
