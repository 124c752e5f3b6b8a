/* Shades one layer of translucent surfaces, and adds it behind those in front of it. */
#include "render/pipeline/kernels/lighting.h"

/* Voxels: past this, deeper water looks no different. */
#define DEEP_WATER 14.0f

/* What is both translucent and animated is water. It is clear over a shallow bed and thickens with
 * the way to it, and it mirrors the sky when seen at a slant. */
INLINE void add_water(const brush *self, const fragments *pixels, const surfaces *found,
                      colors *light)
{
    const vx_layer *opaque = self->shader->opaque;
    floats length = square_root(dot(pixels->ray, pixels->ray));
    floats bed = depth_of_keys(load_floats(opaque->cells[pixels->cell].keys + pixels->first),
                               self->parallel);
    floats way = choose(mask_of(opaque->drawn.cells[pixels->cell], pixels->first),
                        clamp((bed - pixels->depth) * length, 0, DEEP_WATER), all(DEEP_WATER));
    floats clearness = 1 / (1 + way * 0.45f);
    floats through = lesser((1 - light->alpha) * clearness * 1.7f, 1 - light->alpha * 0.5f);

    floats slant = clamp(1 - magnitude(dot(found->normal, pixels->ray)) / length, 0, 1);
    floats mirrored = slant * slant * slant * slant * slant * 0.55f;
    EACH_CHANNEL
    {
        floats water = light->rgb[channel] * (0.62f + 0.6f * clearness);
        light->rgb[channel] =
            choose(found->animated, mix(water, all(self->horizon[channel]), mirrored),
                   light->rgb[channel]);
    }
    light->alpha = choose(found->animated, 1 - through * (1 - mirrored), light->alpha);
}

INLINE colors shade_translucent(brush *self, const fragments *pixels)
{
    surfaces found = surfaces_of(self, pixels);
    colors light = lit(self, pixels, &found);
    EACH_CHANNEL light.rgb[channel] = light_of_level(lesser(light.rgb[channel], all(255)));
    light.alpha *= 1.0f / 255;
    if (self->shader->stage->frame.look.lighting && bits_of(found.animated))
        add_water(self, pixels, &found, &light);
    if (self->foggy) {
        floats share = fog_share(self, pixels);
        EACH_CHANNEL light.rgb[channel] = mix(light.rgb[channel], all(self->fog[channel]), share);
    }
    return light;
}

static void add_cell(brush *self, const vx_layer *layer, int column, int row)
{
    vx_veil *veil = self->shader->veil;
    int cell = row * VX_CELL_STRIDE + column;
    float(*sums)[VX_CELL_PIXELS] = veil->cells[cell];
    bool fresh = !veil->covered.cells[cell];
    for (int first = 0; first < VX_CELL_PIXELS; first += LANES) {
        fragments pixels = fragments_at(self, layer, column, row, first);
        colors light = shade_translucent(self, &pixels);
        floats through = fresh ? all(1) : load_floats(sums[3] + first);
        floats stopped = choose(pixels.drawn, through * light.alpha, all(0));
        EACH_CHANNEL store_floats(sums[channel] + first,
                                  (fresh ? all(0) : load_floats(sums[channel] + first)) +
                                      choose(pixels.drawn, light.rgb[channel] * stopped, all(0)));
        store_floats(sums[3] + first, through - stopped);
    }
    veil->covered.cells[cell] |= layer->drawn.cells[cell];
}

vx_status VX_KERNEL(vx_add_veil)(vx_shader *shader, const vx_layer *layer)
{
    brush self = VX_KERNEL(vx_brush_of)(shader);
    self.occluded = false;
    for (int row = 0; row < VX_TILE_CELLS; row++)
        for (int first = 0; first < VX_TILE_CELLS; first += LANES)
            for (unsigned cells =
                     bits_of(widen(&layer->drawn.cells[row * VX_CELL_STRIDE + first]) > 0);
                 cells; cells &= cells - 1)
                add_cell(&self, layer, first + __builtin_ctz(cells), row);
    return self.status;
}
