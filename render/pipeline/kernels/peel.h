/* The limit that depth peeling sets on a stamp's keys, which quads and patches share. */
#ifndef VX_PIPELINE_KERNELS_PEEL_H
#define VX_PIPELINE_KERNELS_PEEL_H

#include "render/math3d/kernels/lanes.h"
#include "render/pipeline/raster/rasterizer.h"

/* Returns the greatest keys that may be drawn: those behind the last peel, or the near plane's. */
INLINE floats peel_ceiling(const vx_rasterizer *raster, size_t stamp, int first, bool parallel)
{
    if (!raster->peel.previous)
        return all(raster->near_key);
    floats last = load_floats(raster->peel.previous->stamps[stamp].keys + first);
    return last - (magnitude(last) * VX_PEEL_SHARE + (parallel ? VX_PEEL_ORTHOGRAPHIC_GAP : 0));
}

#endif
