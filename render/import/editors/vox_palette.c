#include "render/import/editors/vox_palette.h"

#include "render/import/editors/vox_dictionary.h"
#include "render/math3d/vector.h"

/* Only a photo refracts and reflects light, so elsewhere fully clear glass would be invisible. */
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

/* The editor's power runs from 0 to 4, and each step is about four times as bright. */
static float emission_of(double strength, double power)
{
    double steps = vx_clamp(power, 0, 4), whole = floor(steps);
    return (float)(fraction(strength) * ldexp(1 + 3 * (steps - whole), 2 * (int)whole));
}

/* Older files hold the index of refraction less 1, and newer ones the index itself too. */
static vx_finish finish_of(vx_bytes properties, double metallic, bool refracts)
{
    double ior = property(properties, "_ri", 1 + property(properties, "_ior", 0.3));
    return (vx_finish){.glossy = true,
                       .roughness = fraction(property(properties, "_rough", 0.1)),
                       .metallic = fraction(metallic),
                       .ior = refracts ? (float)vx_clamp(ior, 1, VX_MAX_IOR) : 0};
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
        palette->emission[index] =
            emission_of(property(properties, "_emit", weight), property(properties, "_flux", 0));
    bool metal = blend || vx_bytes_are(type, "_metal");
    if (metal || vx_bytes_are(type, "_glass") || vx_bytes_are(type, "_plastic"))
        palette->finishes[index] =
            finish_of(properties, metal ? property(properties, "_metal", weight) : 0,
                      palette->transparency[index] > 0);
}

void vx_vox_read_old_material(vx_vox_palette *palette, vx_cursor *chunk)
{
    enum { METAL = 1, GLASS, EMISSIVE };
    enum { PLASTIC, ROUGHNESS, SPECULAR, IOR, ATTENUATION, POWER, PROPERTIES };
    uint32_t index = vx_cursor_u32(chunk), type = vx_cursor_u32(chunk);
    float weight = fraction(vx_cursor_f32(chunk));
    /* The properties whose bits are set follow, each from 0 to 1. */
    float values[PROPERTIES] = {[ROUGHNESS] = 0.1f, [IOR] = 0.15f};
    uint32_t present = vx_cursor_left(chunk) >= sizeof present ? vx_cursor_u32(chunk) : 0;
    for (int i = 0; i < PROPERTIES; i++)
        if (present >> i & 1 && vx_cursor_left(chunk) >= sizeof *values)
            values[i] = fraction(vx_cursor_f32(chunk));
    if (index >= VX_VOX_COLORS)
        return;
    if (type == EMISSIVE)
        palette->emission[index] = emission_of(weight, 4 * values[POWER]);
    if (type == GLASS)
        palette->transparency[index] = weight;
    if (type == METAL || type == GLASS)
        palette->finishes[index] =
            (vx_finish){.glossy = true,
                        .roughness = values[ROUGHNESS],
                        .metallic = type == METAL && values[PLASTIC] == 0 ? weight : 0,
                        .ior = type == GLASS ? 1 + 2 * values[IOR] : 0};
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
    material.finish = palette->finishes[index];
    return vx_builder_material(builder, &material, &palette->ids[index]);
}
