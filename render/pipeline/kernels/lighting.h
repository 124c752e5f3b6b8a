/* Sun, shadow, sky light and fog on a vector of surfaces. */
#ifndef VX_PIPELINE_KERNELS_LIGHTING_H
#define VX_PIPELINE_KERNELS_LIGHTING_H

#include "render/pipeline/kernels/surface.h"

/* A point is tested this many texels off its surface and toward the sun. The four texels around
 * it then see its own face behind it: no acne, and a shadow still starts at its caster's foot. */
#define NORMAL_OFFSET 1.0f
#define SUNWARD_OFFSET 0.5f

#define FINEST_TEXEL 0x1p-9f
#define COARSEST_TEXEL 0x1p28f

/* Of the hidden share of the sky, how much is taken from its light, and from the sun's. The second
 * stands for the light that would have bounced in. */
#define OCCLUDED_AMBIENT 1.1f
#define OCCLUDED_SUN 0.55f

/* A point in the sun's view, from the tile's origin. */
typedef struct sun_points {
    floats across, down, height, texel;
} sun_points;

INLINE sun_points sun_points_of(const brush *self, const fragments *pixels, const floats normal[3])
{
    floats wanted = pixels->pixel * (1 / self->texels_a_pixel);
    floats texel = power_of_two_below(clamp(wanted, FINEST_TEXEL, COARSEST_TEXEL));
    floats point[3], turned[3];
    EACH_AXIS point[axis] = pixels->offset[axis] + normal[axis] * (texel * NORMAL_OFFSET);
    EACH_AXIS turned[axis] = point[0] * self->sun_axes[axis][0] +
                             point[1] * self->sun_axes[axis][1] +
                             point[2] * self->sun_axes[axis][2];
    floats height = turned[2] + (texel * SUNWARD_OFFSET + self->shader->sunlight->height);
    return (sun_points){turned[0], turned[1], height, texel};
}

INLINE floats reaches(const float *heights, ints texels, floats height)
{
    return (floats)((ints)all(1) & ((floats)gather(heights, texels) <= height));
}

/* Settles those of the lanes that lie on the page, and returns the others. */
INLINE ints sample_page(const vx_page_view *view, const sun_points *at, ints lanes, floats *share)
{
    floats x =
        clamp(at->across * view->per_texel + view->start[0], -VX_FARTHEST_TEXEL, VX_FARTHEST_TEXEL);
    floats y =
        clamp(at->down * view->per_texel + view->start[1], -VX_FARTHEST_TEXEL, VX_FARTHEST_TEXEL);
    floats left = round_down(x), top = round_down(y);
    ints column = to_ints(left) - view->first[0], row = to_ints(top) - view->first[1];
    ints here = lanes & (at->texel == view->texel) & ((column | row) > -1) &
                (column < VX_PAGE_STRIDE) & (row < VX_PAGE_STRIDE);
    if (!bits_of(here) || view->page->empty)
        return lanes & ~here;

    const float *upper = view->page->heights, *lower = upper + VX_PAGE_SIDE;
    ints texels = ((row & here) * VX_PAGE_SIDE + column) & here;
    floats above =
        mix(reaches(upper, texels, at->height), reaches(upper + 1, texels, at->height), x - left);
    floats below =
        mix(reaches(lower, texels, at->height), reaches(lower + 1, texels, at->height), x - left);
    *share = choose(here, mix(above, below, y - top), *share);
    return lanes & ~here;
}

/* The share of the sun that reaches each pixel. A failure stays in the brush. */
INLINE floats unshadowed(brush *self, const fragments *pixels, const surfaces *found)
{
    floats share = all(1);
    ints lanes = pixels->drawn & (found->sun > 0);
    if (!self->shader->sunlight || !bits_of(lanes))
        return share;
    sun_points at = sun_points_of(self, pixels, found->normal);
    while (bits_of(lanes = sample_page(self->page, &at, lanes, &share)) && self->status == VX_OK) {
        int lane = __builtin_ctz(bits_of(lanes));
        sun_points in_memory = at;
        const float point[2] = {in_memory.across[lane], in_memory.down[lane]};
        self->status = vx_sunlight_find(self->shader->context, self->shader->sunlight,
                                        in_memory.texel[lane], point, &self->page);
    }
    return share;
}

/* What a texel's level is multiplied by. */
INLINE floats tint_of(const brush *self, const surfaces *found, floats sun_share, int channel)
{
    floats sun = found->sun * sun_share * (1 - found->occlusion * OCCLUDED_SUN);
    floats sky = greater(1 - found->occlusion * OCCLUDED_AMBIENT, all(0.15f));
    floats light = found->ambient[channel] * sky + sun * self->sun[channel];
    return brightness_of(mix(light, greater(light, all(1)), found->emission));
}

/* Levels, with the texel's alpha. */
INLINE colors lit(brush *self, const fragments *pixels, const surfaces *found)
{
    floats sun_share = unshadowed(self, pixels, found);
    colors levels = found->texel;
    EACH_CHANNEL levels.rgb[channel] *= tint_of(self, found, sun_share, channel);
    return levels;
}

/* The share of fog's colour, eased at both ends. */
INLINE floats fog_share(const brush *self, const fragments *pixels)
{
    floats distance = self->parallel ? pixels->depth + (float)self->shader->base_depth
                                     : square_root(dot(pixels->offset, pixels->offset));
    floats share = clamp((distance - self->fog_start) * self->per_fog_length, 0, 1);
    return share * share * (3 - 2 * share);
}

#endif
