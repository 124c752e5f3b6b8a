#include "render/import/colors.h"

#include "render/base/hash.h"
#include "render/base/memory.h"

enum { REMEMBERED = 1 << 16 };

struct vx_remembered_color {
    uint32_t rgba;
    vx_material_id id; /* VX_AIR while the place is free */
};

static uint8_t rounded(uint8_t channel, unsigned levels)
{
    unsigned top = levels - 1, level = (channel * top + 127) / 255;
    return (uint8_t)((level * 255 + top / 2) / top);
}

vx_status vx_colors_material(vx_colors *colors, vx_color color, vx_material_id *id)
{
    if (!colors->recent)
        colors->recent = vx_alloc_zeroed(colors->context, REMEMBERED, sizeof *colors->recent);
    if (!colors->recent)
        return VX_NO_MEMORY;
    unsigned levels = colors->levels;
    if (levels != VX_EXACT_LEVELS)
        color = (vx_color){rounded(color.r, levels), rounded(color.g, levels),
                           rounded(color.b, levels), rounded(color.a, levels)};

    uint32_t rgba;
    memcpy(&rgba, &color, sizeof rgba);
    struct vx_remembered_color *place = &colors->recent[vx_hash_mix(0, rgba) % REMEMBERED];
    if (place->id != VX_AIR && place->rgba == rgba) {
        *id = place->id;
        return VX_OK;
    }
    vx_status status = vx_builder_color(colors->builder, color, id);
    colors->overflowed = status == VX_TOO_LARGE;
    if (status == VX_OK)
        *place = (struct vx_remembered_color){rgba, *id};
    return status;
}

void vx_colors_free(vx_colors *colors)
{
    vx_free(colors->recent);
    colors->recent = NULL;
}

unsigned vx_coarser_levels(unsigned levels)
{
    /* 40 cubed always fits a world, and so does 15 to the fourth, for colours with alpha. */
    static const unsigned steps[] = {64, 40, 15};
    for (size_t i = 0; i < VX_COUNT(steps); i++)
        if (steps[i] < levels)
            return steps[i];
    return 0;
}

vx_color vx_label_color(uint64_t label)
{
    enum { SECTOR = 128, HUES = 6 * SECTOR, FLOORS = 64, SPANS = 32, GOLDEN_TURN = 293 };
    /* The hue and the shade together give the label back, and the colour gives back both. */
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
