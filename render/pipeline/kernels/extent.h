/* Computes conservative screen rectangles for a vector of boxes or quads, from their projected
 * corners. Culling and quad setup both use it. */
#ifndef VX_PIPELINE_KERNELS_EXTENT_H
#define VX_PIPELINE_KERNELS_EXTENT_H

#include "render/math3d/kernels/moves.h"
#include "render/pipeline/raster/rasterizer.h"

typedef enum projection {
    PARALLEL,
    IN_FRONT, /* perspective, well in front of the eye */
    DISTANT,  /* the same, for a distant chunk: see distant.h */
    AROUND    /* perspective, possibly reaching behind the eye */
} projection;

/* The projection of one point near all that is being projected. It is computed in double precision,
 * so that the floats that are added to it stay small, even far from the origin. */
typedef struct anchor {
    float at[3];
    float slack, depth_slack; /* bounds on the rounding error in x and y, and in depth */
    float margin;             /* pixels */
    projection projection;
} anchor;

/* Returns an anchor for geometry that lies within `size` of `point`, and no nearer than
 * `nearest`. */
INLINE anchor anchor_of(const vx_rays *rays, const vx_projector *view, const int32_t point[3],
                        float size, float nearest)
{
    vx_vec3 at = vx_rays_project(rays, vx_vec(point[0], point[1], point[2]));
    anchor made = {.at = {(float)at.x, (float)at.y, (float)at.z}};
    made.depth_slack = VX_ROUNDING * (fabsf(made.at[2]) + size * view->depth_spread);
    made.slack = VX_ROUNDING * (fabsf(made.at[0]) + fabsf(made.at[1]) + size * view->spread);
    if (rays->orthographic) {
        made.margin = view->margin + made.slack;
        return made;
    }
    made.slack += VX_TILE_SIDE * made.depth_slack;
    made.projection = nearest > 8 * made.slack ? IN_FRONT : AROUND;
    made.margin = view->margin + (made.projection == IN_FRONT ? made.slack / nearest : 0);
    return made;
}

/* An interval along one axis of the image. */
typedef struct interval {
    floats low, high;
    mask past_start, before_end; /* whether any corner is so; only for AROUND */
} interval;

typedef struct extent {
    interval x, y;
} extent;

INLINE extent no_extent(void)
{
    interval none = {all(INFINITY), all(-INFINITY), mask_of(0, 0), mask_of(0, 0)};
    return (extent){none, none};
}

/* Adds a corner without clipping. A corner beyond a side of the frustum, as every corner behind the
 * eye is, stretches the interval to that side. Other corners count where they project. */
INLINE void extend_around(interval *so_far, floats scaled, floats depth, float slack, float last)
{
    floats low = scaled - slack, high = scaled + slack, end = last * depth, inverse = 1 / depth;
    mask ahead = below(all(0), depth);
    so_far->past_start |= at_most(all(0), high);
    so_far->before_end |= at_most(low, end);
    low = choose(below(low, all(0)), all(0), choose(ahead, low * inverse, all(INFINITY)));
    high = choose(below(end, high), all(last), choose(ahead, high * inverse, all(-INFINITY)));
    so_far->low = lesser(low, so_far->low);
    so_far->high = greater(high, so_far->high);
}

INLINE void add_corner(extent *so_far, const floats at[3], const vx_projector *view, float slack,
                       projection kind)
{
    if (kind == AROUND) {
        extend_around(&so_far->x, at[0], at[2], slack, view->last_x);
        extend_around(&so_far->y, at[1], at[2], slack, view->last_y);
        return;
    }
    floats inverse = kind == PARALLEL ? all(1) : 1 / at[2];
    floats x = at[0] * inverse, y = at[1] * inverse;
    so_far->x.low = lesser(x, so_far->x.low);
    so_far->x.high = greater(x, so_far->x.high);
    so_far->y.low = lesser(y, so_far->y.low);
    so_far->y.high = greater(y, so_far->y.high);
}

/* A rectangle of pixels in each lane. Both corners are inclusive. */
typedef struct rects {
    ints left, top, right, bottom;
    mask any; /* the lanes whose rectangle is not empty */
} rects;

/* Conversion rounds positive values down, so the first pixel is counted back from the tile's
 * end. */
INLINE ints first_pixel(floats low, float margin)
{
    return VX_TILE_SIDE - to_ints(clamp((VX_TILE_SIDE + margin) - low, 0, VX_TILE_SIDE));
}

INLINE ints last_pixel(floats high, float margin, float last)
{
    return to_ints(clamp(high + (1 + margin), 0, last + 1)) - 1;
}

INLINE rects rects_of(const extent *whole, const vx_projector *view, float margin, projection kind)
{
    rects made = {first_pixel(whole->x.low, margin), first_pixel(whole->y.low, margin),
                  last_pixel(whole->x.high, margin, view->last_x),
                  last_pixel(whole->y.high, margin, view->last_y), mask_of(~0u, 0)};
    made.any =
        except(made.any, ints_below(made.right, made.left) | ints_below(made.bottom, made.top));
    if (kind == AROUND)
        made.any &=
            whole->x.past_start & whole->x.before_end & whole->y.past_start & whole->y.before_end;
    return made;
}

#endif
