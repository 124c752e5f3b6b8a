/* One pass of the denoiser. A pixel becomes the weighted mean of 5 x 5 pixels that lie `step`
 * apart. A neighbour counts less the more its normal differs, the farther it lies from the pixel's
 * plane, and the more its light differs beyond what their noise explains. */
#include "render/math3d/kernels/lanes.h"
#include "render/trace/kernels/kernels.h"

#define NORMAL_WEIGHT 6.0f
#define PLANE_TOLERANCE 1.0f /* in pixels */
#define NOISE_TOLERANCE 5.0f /* times the variance of the difference */

typedef struct pixel_lanes {
    floats light[3], normal[3], position[3], luminance, variance, coverage;
} pixel_lanes;

INLINE pixel_lanes load_pixels(const vx_filter_row *row, ptrdiff_t at)
{
    pixel_lanes pixel = {.variance = load_floats(row->variance + at),
                         .coverage = load_floats(row->coverage + at)};
    EACH_AXIS
    {
        pixel.light[axis] = load_floats(row->light[axis] + at);
        pixel.normal[axis] = load_floats(row->normal[axis] + at);
        pixel.position[axis] = load_floats(row->position[axis] + at);
    }
    pixel.luminance =
        pixel.light[0] * 0.2126f + pixel.light[1] * 0.7152f + pixel.light[2] * 0.0722f;
    return pixel;
}

INLINE floats likeness(const pixel_lanes *own, const pixel_lanes *other, floats per_length)
{
    floats turn[3], offset[3];
    EACH_AXIS
    {
        turn[axis] = other->normal[axis] - own->normal[axis];
        offset[axis] = other->position[axis] - own->position[axis];
    }
    floats height = dot(offset, own->normal) * per_length;
    floats change = other->luminance - own->luminance;
    floats unlike =
        dot(turn, turn) * NORMAL_WEIGHT + height * height +
        change * change / ((own->variance + other->variance) * NOISE_TOLERANCE + 1e-12f);
    /* This falls much as exp(-unlike) does. */
    floats rest = greater(1 - unlike * 0.25f, all(0));
    return (rest * rest) * (rest * rest) * other->coverage;
}

void VX_KERNEL(vx_filter)(const vx_filter_row *row)
{
    static const float taps[] = {0.4f, 0.8f, 1, 0.8f, 0.4f};
    for (ptrdiff_t at = 0; at < (ptrdiff_t)row->width; at += LANES) {
        const pixel_lanes own = load_pixels(row, at);
        floats sums[3] = {0}, variance = {0}, total = all(1e-12f);
        const floats size =
            square_root(dot(own.position, own.position)) * row->pixel_size[1] + row->pixel_size[0];
        const floats per_length = 1 / (size * PLANE_TOLERANCE + 0.05f);
        for (int tap = 0; tap < 25 && bits_of(below(all(0), own.coverage)); tap++) {
            const pixel_lanes other =
                load_pixels(row, at + ((tap / 5 - 2) * row->stride + tap % 5 - 2) * row->step);
            floats weight = likeness(&own, &other, per_length) * (taps[tap / 5] * taps[tap % 5]);
            EACH_AXIS sums[axis] += other.light[axis] * weight;
            variance += other.variance * (weight * weight);
            total += weight;
        }
        const mask covered = below(all(0), own.coverage);
        EACH_AXIS store_ints(row->new_light[axis] + at, only(covered, (ints)(sums[axis] / total)));
        store_ints(row->new_variance + at, only(covered, (ints)(variance / (total * total))));
    }
}
