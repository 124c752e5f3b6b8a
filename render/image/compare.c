#include "render/image/compare.h"

#include <stdlib.h>
#include <string.h>

#include "render/base/memory.h"
#include "render/math3d/vector.h"

vx_status vx_rgbd_create(vx_context *context, uint32_t width, uint32_t height, vx_rgbd *rgbd)
{
    *rgbd = (vx_rgbd){.width = width, .height = height};
    rgbd->color = vx_alloc_zeroed(context, vx_rgbd_area(rgbd), sizeof *rgbd->color);
    rgbd->depth = vx_alloc_zeroed(context, vx_rgbd_area(rgbd), sizeof *rgbd->depth);
    return rgbd->color && rgbd->depth ? VX_OK : VX_NO_MEMORY;
}

void vx_rgbd_free(vx_rgbd *rgbd)
{
    vx_free(rgbd->color);
    vx_free(rgbd->depth);
    *rgbd = (vx_rgbd){0};
}

vx_rgbd vx_rgbd_rows(const vx_rgbd *rgbd, uint32_t first, uint32_t count)
{
    size_t skipped = (size_t)first * rgbd->width;
    return (vx_rgbd){rgbd->width, count, rgbd->color + skipped, rgbd->depth + skipped};
}

static unsigned larger(unsigned a, unsigned b)
{
    return a > b ? a : b;
}

static unsigned color_delta(vx_color a, vx_color b)
{
    if (memcmp(&a, &b, sizeof a) == 0 || (a.a == 0 && b.a == 0))
        return 0;
    return larger(larger((unsigned)abs(a.r - b.r), (unsigned)abs(a.g - b.g)),
                  larger((unsigned)abs(a.b - b.b), (unsigned)abs(a.a - b.a)));
}

/* Rounds a depth as depth.png does, but without its 16-bit limit. The background counts as
 * farthest. */
static uint32_t level_of(float depth, double scale)
{
    uint32_t level = (uint32_t)vx_clamp(scale * depth + 0.5, 0, UINT16_MAX + 1);
    return level ? level : UINT32_MAX;
}

vx_difference vx_compare(const vx_comparison *pair, uint8_t *marks)
{
    const vx_rgbd before = pair->before, after = pair->after;
    const double scale = pair->depth_scale;
    vx_difference found = {0};
    for (size_t i = 0; i < vx_rgbd_area(&after); i++) {
        unsigned delta = color_delta(before.color[i], after.color[i]);
        uint32_t was = level_of(before.depth[i], scale), now = level_of(after.depth[i], scale);
        marks[i] = 0;
        if (delta == 0 && was == now)
            continue;
        found.color_delta = larger(found.color_delta, delta);
        if (delta > pair->max_color_delta) {
            marks[i] = VX_RECOLORED_PIXEL;
            found.color_pixels++;
        }
        if (was != now) {
            marks[i] |= now < was ? VX_NEARER : VX_FARTHER;
            found.depth_pixels++;
            if (was != UINT32_MAX && now != UINT32_MAX)
                found.depth_delta =
                    vx_max(found.depth_delta, fabs((double)after.depth[i] - before.depth[i]));
        }
        found.pixels += marks[i] != 0;
    }
    return found;
}

double vx_depth_ratio(const vx_rgbd *before, const vx_rgbd *after)
{
    enum { REACH = 16 }; /* a depth.png has no more bits */
    size_t votes[2 * REACH + 1] = {0};
    for (size_t i = 0; i < vx_rgbd_area(after); i++) {
        if (!(before->depth[i] > 0 && after->depth[i] > 0))
            continue;
        int exponent;
        frexp((double)before->depth[i] / after->depth[i] * M_SQRT1_2, &exponent);
        if (abs(exponent) <= REACH)
            votes[exponent + REACH]++;
    }
    int best = REACH;
    for (int i = 0; i <= 2 * REACH; i++)
        if (votes[i] > votes[best])
            best = i;
    return ldexp(1, best - REACH);
}

static void widen_range(const vx_rgbd *rgbd, double *nearest, double *farthest)
{
    for (size_t i = 0; i < vx_rgbd_area(rgbd); i++) {
        if (rgbd->depth[i] > 0) {
            *nearest = vx_min(*nearest, rgbd->depth[i]);
            *farthest = vx_max(*farthest, rgbd->depth[i]);
        }
    }
}

void vx_paint_depth(const vx_rgbd *shown, const vx_rgbd *other, vx_color *out)
{
    const double white = 255, darkest = 48; /* not black, which is the background */
    double nearest = INFINITY, farthest = 0;
    widen_range(shown, &nearest, &farthest);
    widen_range(other, &nearest, &farthest);
    double slope = farthest > nearest ? (white - darkest) / (farthest - nearest) : 0;
    for (size_t i = 0; i < vx_rgbd_area(shown); i++) {
        double depth = shown->depth[i];
        uint8_t grey =
            depth > 0 ? (uint8_t)vx_clamp(white - slope * (depth - nearest) + 0.5, 0, white) : 0;
        out[i] = (vx_color){grey, grey, grey, 255};
    }
}

void vx_paint_marks(const vx_image *out, const uint8_t *marks, unsigned wanted)
{
    static const vx_color green = VX_HEX(0x2ee68a), red = VX_HEX(0xff3d6e);
    static const vx_color amber = VX_HEX(0xffc233);
    for (size_t i = 0; i < (size_t)out->width * out->height; i++) {
        vx_color pixel = out->pixels[i];
        uint8_t faded = (uint8_t)(20 + (pixel.r + 2 * pixel.g + pixel.b) * pixel.a / (255 * 12));
        out->pixels[i] = !(marks[i] & wanted)    ? (vx_color){faded, faded, faded, 255}
                         : marks[i] & VX_NEARER  ? green
                         : marks[i] & VX_FARTHER ? red
                                                 : amber;
    }
}
