/* The kernels are the pipeline's inner loops, written with vector extensions. Each source file in
 * this folder is compiled once for every instruction set, with VX_ISA naming it. A worker calls one
 * set of kernels through the table below. All sets must give the same bits. */
#ifndef VX_PIPELINE_KERNELS_KERNELS_H
#define VX_PIPELINE_KERNELS_KERNELS_H

#include "render/pipeline/raster/rasterizer.h"
#include "render/pipeline/shade/shader.h"
#include "render/trace/kernels/kernels.h"

/* Draws a voxel model's opaque faces from front to back, and skips what is hidden. */
typedef vx_status vx_walk_kernel(vx_context *context, vx_rasterizer *raster, const vx_model *model);
/* Draws a chunk's translucent faces into the current peel. Returns false if it has none left for
 * later peels. */
typedef bool vx_peel_kernel(vx_rasterizer *raster, const vx_visible_chunk *chunk);
/* Shades a peeled layer and adds it to the shader's blend buffer, behind what that holds. Pixels in
 * which nothing farther could show are removed from `pending`. */
typedef vx_status vx_blend_kernel(vx_shader *shader, const vx_layer *layer, vx_mask *pending);
/* Paints the background, the opaque layer and the blend buffer into the target. */
typedef vx_status vx_color_kernel(vx_shader *shader, const vx_target *color);
/* Writes the depth of the nearer layer; `front` may be NULL. */
typedef void vx_depth_kernel(const vx_shader *shader, const vx_layer *front,
                             const vx_target *target);
/* Converts what the sun's rasteriser has drawn into the heights of a shadow tile. */
typedef void vx_heights_kernel(const vx_rasterizer *raster, float *heights);
/* Averages the samples in linear light, each weighted by its alpha. */
typedef void vx_resolve_kernel(const vx_samples *samples, const vx_target *target);

typedef struct vx_kernels {
    vx_walk_kernel *walk;
    vx_peel_kernel *peel_chunk;
    vx_blend_kernel *blend_layer;
    vx_color_kernel *paint_color;
    vx_depth_kernel *write_depth;
    vx_heights_kernel *write_heights;
    vx_resolve_kernel *resolve;
    vx_trace_kernels trace;
} vx_kernels;

extern const vx_kernels vx_kernels_baseline, vx_kernels_avx2, vx_kernels_avx512;

#ifdef VX_ISA
vx_walk_kernel VX_KERNEL(vx_walk);
vx_peel_kernel VX_KERNEL(vx_peel_chunk);
vx_blend_kernel VX_KERNEL(vx_blend_layer);
vx_color_kernel VX_KERNEL(vx_paint_color);
vx_depth_kernel VX_KERNEL(vx_write_depth);
vx_heights_kernel VX_KERNEL(vx_write_heights);
vx_resolve_kernel VX_KERNEL(vx_resolve);

/* Draws a chunk's opaque faces, or its translucent ones during a peel. */
void VX_KERNEL(vx_draw_chunk)(vx_rasterizer *raster, const vx_visible_chunk *chunk);
/* Does the same for patches. */
void VX_KERNEL(vx_draw_instances)(vx_rasterizer *raster, const vx_instance_batch *batch);
#endif

#endif
