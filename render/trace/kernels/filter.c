/* The denoiser's passes. In each, a neighbour counts less the more its normal differs, the farther
 * it lies from the pixel's plane, and the more its light differs beyond what their noise explains.
 *
 * The first pass fits the light of 9 x 9 pixels as a linear function of their normals and places.
 * That also serves pixels which show parts of several faces, and so have no neighbour that is
 * alike. Each further pass takes a weighted mean of 5 x 5 pixels that lie `step` apart. */
#include "render/math3d/kernels/lanes.h"
#include "render/trace/kernels/kernels.h"

/* How much a squared difference counts against a neighbour: of the normals, of the distance from
 * the plane in pixels, and of the light for each unit of variance. */
typedef struct strictness {
    float normal, plane, light;
} strictness;

static const strictness FOR_FIT = {2, 0.05f, 0.15f}, FOR_MEAN = {12, 1, 0.2f};

enum { FEATURES = 7, TERMS = FEATURES + 1 };

/* The cost of the fit's slopes, which keeps them near 0 where few neighbours count. */
#define RIDGE 0.5f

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

/* Returns 1 over the size of each pixel in the world. */
INLINE floats pixels_a_voxel(const vx_filter_row *row, const pixel_lanes *own)
{
    return 1 / (square_root(dot(own->position, own->position)) * row->pixel_size[1] +
                row->pixel_size[0] + 0.02f);
}

/* Returns a neighbour's weight, and sets the differences of its normal and its place in pixels. */
INLINE floats likeness(const pixel_lanes *own, const pixel_lanes *other, floats scale,
                       strictness strict, floats turn[3], floats offset[3])
{
    EACH_AXIS
    {
        turn[axis] = other->normal[axis] - own->normal[axis];
        offset[axis] = clamp((other->position[axis] - own->position[axis]) * scale, -40, 40);
    }
    floats height = dot(offset, own->normal), change = other->luminance - own->luminance;
    floats unlike = dot(turn, turn) * strict.normal + height * height * strict.plane +
                    change * change * strict.light / (own->variance + other->variance + 1e-12f);
    /* This falls much as exp(-unlike) does. */
    floats rest = greater(1 - unlike * 0.25f, all(0));
    return (rest * rest) * (rest * rest) * other->coverage;
}

INLINE void store_pixels(const vx_filter_row *row, ptrdiff_t at, const pixel_lanes *own,
                         const floats light[3], floats variance)
{
    const mask covered = below(all(0), own->coverage);
    EACH_AXIS store_ints(row->new_light[axis] + at,
                         only(covered, (ints)clamp(light[axis], 0, 1e15f)));
    store_ints(row->new_variance + at, only(covered, (ints)variance));
}

/* The normal equations of a weighted least-squares fit. Row i holds the products of term i with the
 * terms from i on, and then with the three colours. The last term is the constant. */
typedef floats equations[TERMS][TERMS + 3];

/* Eliminates the slopes, which leaves the fit's value at the pixel itself. */
static void solve(equations sums, floats light[3])
{
    for (int i = 0; i < FEATURES; i++) {
        const floats per_pivot = 1 / (greater(sums[i][i], all(0)) + RIDGE);
        for (int j = i + 1; j < TERMS; j++)
            for (int k = j; k < TERMS + 3; k++)
                sums[j][k] -= sums[i][j] * per_pivot * sums[i][k];
    }
    EACH_AXIS light[axis] =
        sums[FEATURES][TERMS + axis] / greater(sums[FEATURES][FEATURES], all(1e-6f));
}

void VX_KERNEL(vx_fit)(const vx_filter_row *row)
{
    enum { SIDE = 2 * VX_FIT_REACH + 1 };
    for (ptrdiff_t at = 0; at < (ptrdiff_t)row->width; at += LANES) {
        const pixel_lanes own = load_pixels(row, at);
        const floats scale = pixels_a_voxel(row, &own), flatness = dot(own.normal, own.normal);
        equations sums = {0};
        floats variance = {0}, light[3];
        for (int tap = 0; tap < SIDE * SIDE && bits_of(below(all(0), own.coverage)); tap++) {
            const pixel_lanes other = load_pixels(
                row, at + (tap / SIDE - VX_FIT_REACH) * row->stride + tap % SIDE - VX_FIT_REACH);
            floats terms[TERMS + 3];
            const floats weight = likeness(&own, &other, scale, FOR_FIT, terms, terms + 3);
            /* The mean normal is the shorter, the more faces a pixel shows. */
            terms[6] = (dot(other.normal, other.normal) - flatness) * 2;
            terms[FEATURES] = all(1);
            EACH_AXIS
            {
                terms[axis] *= 3;
                terms[3 + axis] *= 0.5f;
                terms[TERMS + axis] = other.light[axis];
            }
#pragma GCC unroll 8
            for (int i = 0; i < TERMS; i++) {
#pragma GCC unroll 11
                for (int k = i; k < TERMS + 3; k++)
                    sums[i][k] += terms[i] * weight * terms[k];
            }
            variance += other.variance * (weight * weight);
        }
        const floats total = sums[FEATURES][FEATURES] + 1e-12f;
        solve(sums, light);
        store_pixels(row, at, &own, light, variance / (total * total));
    }
}

void VX_KERNEL(vx_smooth)(const vx_filter_row *row)
{
    static const float taps[] = {0.4f, 0.8f, 1, 0.8f, 0.4f};
    for (ptrdiff_t at = 0; at < (ptrdiff_t)row->width; at += LANES) {
        const pixel_lanes own = load_pixels(row, at);
        const floats scale = pixels_a_voxel(row, &own);
        floats sums[3] = {0}, variance = {0}, total = all(1e-12f), turn[3], offset[3];
        for (int tap = 0; tap < 25 && bits_of(below(all(0), own.coverage)); tap++) {
            const pixel_lanes other =
                load_pixels(row, at + ((tap / 5 - 2) * row->stride + tap % 5 - 2) * row->step);
            floats weight = likeness(&own, &other, scale, FOR_MEAN, turn, offset) *
                            (taps[tap / 5] * taps[tap % 5]);
            EACH_AXIS sums[axis] += other.light[axis] * weight;
            variance += other.variance * (weight * weight);
            total += weight;
        }
        EACH_AXIS sums[axis] /= total;
        store_pixels(row, at, &own, sums, variance / (total * total));
    }
}
