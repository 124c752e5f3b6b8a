#include "render/trace/rays/voxels.h"

#include <assert.h>

#include "render/math3d/packing.h"
#include "render/trace/rays/cell.h"

enum { ROUNDS_A_POLL = 16 };

/* An origin beyond this cannot be near any voxel. */
#define FARTHEST_ORIGIN 0x1p32

void vx_marcher_init(vx_marcher *marcher, const vx_trace_kernels *kernels)
{
    marcher->march = kernels->march;
    vx_fill_packing(marcher->packing);
}

static inline void enqueue(const vx_ray_grid *grid, const vx_ray *ray, size_t number,
                           vx_march_rays *queue)
{
    const size_t at = queue->count;
    if (!(vx_largest_part(ray->origin) < FARTHEST_ORIGIN))
        return;
    for (int axis = 0; axis < 3; axis++) {
        int64_t whole = (int64_t)ray->origin.at[axis];
        whole -= (double)whole > ray->origin.at[axis];
        queue->cell[axis][at] = (uint32_t)whole - grid->origin[axis];
        queue->offset[axis][at] =
            vx_minf((float)(ray->origin.at[axis] - (double)whole), 0x1.fffffep-1f);
        queue->direction[axis][at] = ray->direction[axis];
    }
    const uint32_t key = ray->medium->key;
    queue->tag[at] =
        (uint32_t)number << VX_TAG_SHIFT | (key < VX_MIXED_CELL ? key : VX_SKIPS_NOTHING);
    queue->start[at] = ray->start;
    queue->end[at] = ray->end;
    queue->count++;
}

vx_status vx_intersect_voxels(vx_context *context, vx_marcher *marcher, const vx_ray_grid *grid,
                              vx_ray *const *rays, size_t count, vx_ray_hit *hits)
{
    assert(count <= VX_WAVE_RAYS);
    const vx_march_stops *stops = &marcher->stops;
    marcher->rays.count = 0;
    for (size_t i = 0; i < count; i++) {
        hits[i].kind = VX_HIT_NOTHING;
        if (grid->nodes)
            enqueue(grid, rays[i], i, &marcher->rays);
    }
    for (size_t round = 1; marcher->rays.count; round++) {
        if (round % ROUNDS_A_POLL == 0)
            VX_TRY(vx_poll(context));
        marcher->march(grid, marcher->packing, &marcher->rays, &marcher->stops);
        for (size_t i = 0; i < stops->count; i++) {
            const size_t number = stops->tag[i] >> VX_TAG_SHIFT;
            vx_ray *ray = rays[number];
            if (!vx_cell_intersect(grid, stops, i, ray, &hits[number])) {
                ray->start = stops->leave[i];
                enqueue(grid, ray, number, &marcher->rays);
            } else if (hits[number].kind != VX_HIT_BURIED && hits[number].distance > ray->end) {
                hits[number].kind = VX_HIT_NOTHING;
            }
        }
    }
    return VX_OK;
}

double vx_enter_bounds(const vx_bounds *bounds, vx_vec3 origin, vx_float3 direction, double end)
{
    double enter = 0;
    for (int axis = 0; axis < 3; axis++) {
        double slowness = 1 / (fabsf(direction[axis]) > 1e-30f ? (double)direction[axis] : 1e-30);
        double a = (bounds->low.at[axis] - origin.at[axis]) * slowness;
        double b = (bounds->high.at[axis] - origin.at[axis]) * slowness;
        enter = vx_max(enter, vx_min(a, b));
        end = vx_min(end, vx_max(a, b));
    }
    /* The factor keeps a ray that rounding would let pass a flat box. */
    return enter <= end * (1 + 1e-12) && !vx_bounds_are_empty(*bounds) ? enter : INFINITY;
}
