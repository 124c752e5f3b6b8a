/* The part of ambient occlusion that makes a recess look deep: how much of the sky is hidden by
 * what lies 4 to 16 voxels in front of a face, and up to 16 beside it. It is worked out for every
 * fourth corner, and interpolated. For this folder alone. */
#ifndef VX_PIPELINE_MESH_FAR_OCCLUSION_H
#define VX_PIPELINE_MESH_FAR_OCCLUSION_H

#include "render/pipeline/mesh/occluders.h"

enum {
    VX_MOST_FAR_OCCLUSION = 76, /* in 256ths of the sky */
    VX_FAR_NODES = VX_BRICKS_A_SIDE + 1
};

/* A sum of cover for each layer of bricks along a face's axis, through three chunks. */
typedef uint16_t vx_brick_layers __attribute__((vector_size(32)));

/* The far occlusion of the faces of one axis. */
typedef struct vx_far_occlusion {
    vx_brick_layers sums[VX_FAR_NODES][VX_FAR_NODES]; /* by v and u */
    /* For the faces in each plane of each direction, once it is `known`: by v and u, at every
     * fourth row of corners. */
    uint8_t planes[2][VX_CHUNK_SIDE + 1][VX_FAR_NODES + 1][VX_CHUNK_SIDE + 4];
    uint32_t known[2], open[2]; /* a bit for each plane; in an open one nothing is hidden */
} vx_far_occlusion;

void vx_far_occlusion_begin(vx_far_occlusion *far, const vx_occluder_grid *grid, int axis);

/* Adds it to the words of a quad's faces (see occlusion.h), which count as 0 unless `has_words`.
 * Returns whether they hold anything afterwards. */
bool vx_far_occlusion_add(vx_far_occlusion *far, vx_quad quad, bool has_words, uint32_t *words);

#endif
