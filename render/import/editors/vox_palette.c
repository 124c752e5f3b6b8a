#include "render/import/editors/vox_palette.h"

#include "render/import/editors/vox_dictionary.h"
#include "render/math3d/vector.h"

/* Nothing refracts or reflects light here, so fully clear glass would be invisible. */
static const float MAX_TRANSPARENCY = 0.7f;

/* The default palette is a colour cube of six levels without black, and then ramps of red, green,
 * blue and grey. */
static vx_color default_color(unsigned index)
{
    enum { LEVELS = 6, CUBE = LEVELS * LEVELS * LEVELS - 1, RAMP = 10 };
    static const uint8_t ramp[RAMP] = {0xee, 0xdd, 0xbb, 0xaa, 0x88, 0x77, 0x55, 0x44, 0x22, 0x11};
    unsigned place = index - 1;
    if (place < CUBE)
        return (vx_color){(uint8_t)(0xff - 0x33 * (place / LEVELS / LEVELS)),
                          (uint8_t)(0xff - 0x33 * (place / LEVELS % LEVELS)),
                          (uint8_t)(0xff - 0x33 * (place % LEVELS)), 255};
    unsigned channel = (place - CUBE) / RAMP;
    uint8_t level = ramp[(place - CUBE) % RAMP], rgb[3] = {0};
    for (unsigned i = 0; i < 3; i++)
        if (channel == i || channel == 3)
            rgb[i] = level;
    return (vx_color){rgb[0], rgb[1], rgb[2], 255};
}

static float fraction(double value)
{
    return (float)vx_clamp(value, 0, 1);
}

static double property(vx_bytes dictionary, const char *key, double otherwise)
{
    vx_vox_numbers(dictionary, key, &otherwise, 1);
    return otherwise;
}

void vx_vox_read_material(vx_vox_palette *palette, vx_cursor *chunk)
{
    uint32_t index = vx_cursor_u32(chunk);
    vx_bytes properties = vx_vox_dictionary(chunk);
    if (index >= VX_VOX_COLORS)
        return;
    /* The editor also saves the sliders of the other material types, so the type says which ones
     * count. Before version 0.99.5 the main slider of every type was `_weight`. */
    vx_bytes type = vx_vox_text(properties, "_type");
    bool blend = vx_bytes_are(type, "_blend");
    double weight = blend ? 0 : property(properties, "_weight", 0);
    if (blend || vx_bytes_are(type, "_glass"))
        palette->transparency[index] =
            fraction(property(properties, "_trans", property(properties, "_alpha", weight)));
    if (vx_bytes_are(type, "_media")) /* This is a cloud, which is dense at about 0.1. */
        palette->transparency[index] = fraction(1 - 10 * property(properties, "_d", 0.05));
    if (vx_bytes_are(type, "_emit"))
        palette->emission[index] = fraction(property(properties, "_emit", weight) *
                                            (1 + property(properties, "_flux", 0)));
}

void vx_vox_read_old_material(vx_vox_palette *palette, vx_cursor *chunk)
{
    enum { GLASS = 2, EMISSIVE = 3 };
    uint32_t index = vx_cursor_u32(chunk), type = vx_cursor_u32(chunk);
    float weight = vx_cursor_f32(chunk);
    if (index < VX_VOX_COLORS && (type == GLASS || type == EMISSIVE))
        (type == GLASS ? palette->transparency : palette->emission)[index] = fraction(weight);
}

vx_status vx_vox_make_material(vx_vox_palette *palette, vx_builder *builder, uint8_t index)
{
    vx_color color = default_color(index);
    size_t entry = sizeof color * (index - 1u);
    if (entry < palette->rgba.size)
        memcpy(&color, palette->rgba.data + entry, sizeof color);
    color.a = 255; /* The editor ignores alpha, and exporters write anything there. */

    vx_color_name name = vx_name_of_color(color);
    vx_material material = vx_plain_material(name.text, color);
    material.opacity = 1 - MAX_TRANSPARENCY * palette->transparency[index];
    material.emissive = palette->emission[index];
    return vx_builder_material(builder, &material, &palette->ids[index]);
}
