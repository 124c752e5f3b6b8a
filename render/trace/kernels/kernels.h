/* The tracer's inner loops. Like the pipeline's, they are compiled once for every instruction set,
 * and give the same bits in all of them. */
#ifndef VX_TRACE_KERNELS_KERNELS_H
#define VX_TRACE_KERNELS_KERNELS_H

#include "render/base/isa.h"
#include "render/trace/scene/grid.h"

enum {
    VX_WAVE_RAYS = 512,                             /* the most rays that are traced together */
    VX_WAVE_ROOM = VX_WAVE_RAYS + VX_WIDEST_VECTOR, /* a kernel may write a vector past the end */
    /* A ray's tag is its number, shifted by this, and in the lowest bits the class that it skips.
     */
    VX_TAG_SHIFT = 8,
    VX_SKIPS_NOTHING = 4,
};

/* A ray sees nothing farther away than this, where a float no longer tells cells apart. */
#define VX_LONGEST_MARCH 0x1p21f

/* Rays that start at `cell` + `offset`, and are followed from `start` to `end` along them. */
typedef struct vx_march_rays {
    uint32_t cell[3][VX_WAVE_ROOM], tag[VX_WAVE_ROOM];
    float offset[3][VX_WAVE_ROOM], direction[3][VX_WAVE_ROOM];
    float start[VX_WAVE_ROOM], end[VX_WAVE_ROOM];
    size_t count;
} vx_march_rays;

/* The cells at which rays stopped, in no particular order. */
typedef struct vx_march_stops {
    uint32_t cell[3][VX_WAVE_ROOM], tag[VX_WAVE_ROOM];
    uint32_t entry[VX_WAVE_ROOM]; /* for vx_grid_brick */
    uint32_t face[VX_WAVE_ROOM];  /* through which the ray entered */
    float enter[VX_WAVE_ROOM];    /* negative if the ray's origin is inside */
    float leave[VX_WAVE_ROOM];
    size_t count;
} vx_march_stops;

/* Finds for each ray the first cell that is not of the class that it skips, and uses up `rays`. A
 * ray that finds none has no stop. `packing` is a table from vx_fill_packing. */
typedef void vx_march_kernel(const vx_ray_grid *grid, const uint64_t packing[256],
                             vx_march_rays *rays, vx_march_stops *stops);

enum { VX_FIT_REACH = 4 };

/* One pass of the denoiser over a row. All arrays start at the row's first pixel, and may be read
 * for VX_FIT_REACH or 2 * `step` rows and columns around it. */
typedef struct vx_filter_row {
    const float *light[3], *variance; /* The variance is that of the light's luminance. */
    float *new_light[3], *new_variance;
    const float *coverage, *normal[3], *position[3];
    ptrdiff_t stride, step;
    size_t width;
    float pixel_size[2]; /* in the world: the first, plus the second for each unit of distance */
} vx_filter_row;

typedef void vx_filter_kernel(const vx_filter_row *row);

typedef struct vx_trace_kernels {
    vx_march_kernel *march;
    vx_filter_kernel *fit, *smooth;
} vx_trace_kernels;

#ifdef VX_ISA
vx_march_kernel VX_KERNEL(vx_march);
vx_filter_kernel VX_KERNEL(vx_fit), VX_KERNEL(vx_smooth);
#endif

#endif
