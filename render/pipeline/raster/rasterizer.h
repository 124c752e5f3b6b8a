/* The rasteriser's state while it draws one tile into a layer: the rays in the forms that the
 * kernels need, the pixels that may still change, the progress of depth peeling, and lookup tables.
 * Each worker owns its own. It borrows the layers. */
#ifndef VX_PIPELINE_RASTER_RASTERIZER_H
#define VX_PIPELINE_RASTER_RASTERIZER_H

#include "render/pipeline/mesh/draw_tree.h"
#include "render/pipeline/prepare/atlas.h"
#include "render/pipeline/raster/layer.h"
#include "render/pipeline/raster/rays.h"

enum { VX_THE_WORLD = -1 };

/* A linear function over a tile. Its value at a pixel is columns[the stamp's x] + rows[the stamp's
 * y] + within[the pixel]. */
typedef struct vx_gradient {
    _Alignas(64) float within[VX_STAMP_PIXELS];
    float columns[VX_TILE_STAMPS + VX_WIDEST_VECTOR], rows[VX_TILE_STAMPS + VX_WIDEST_VECTOR];
    float step_x, step_y;
    float largest; /* a bound on its magnitude in the tile */
} vx_gradient;

/* The relative error of a few float operations. */
#define VX_ROUNDING 0x1p-21f

/* The projection from space to the tile's pixels, in single precision. */
typedef struct vx_projector {
    float axes[3][3];           /* what a step along an axis adds to x, y and depth */
    float spread, depth_spread; /* the sums of their magnitudes */
    float margin;               /* in pixels; covers the rounding of the rays themselves */
    float last_x, last_y, near, far;
} vx_projector;

/* A chunk that passed culling, with what is needed to draw it. */
typedef struct vx_visible_chunk {
    const vx_draw_node *node;
    const vx_mesh *mesh;
    const vx_occlusion *occlusion;   /* NULL if it is not wanted */
    uint16_t occlusion_share;        /* of it that is drawn, in 65535ths */
    const vx_appearance *appearance; /* of its world */
    const vx_atlas *atlas;
    vx_rect pixels; /* that it may cover */
    float nearest;  /* its least depth */
    int32_t actor;
} vx_visible_chunk;

/* The voxels of one chunk whose patches are to be drawn. */
typedef struct vx_instance_batch {
    const vx_appearance *appearance;
    const vx_atlas *atlas;
    const int32_t *corner;
    const vx_instance *instances;
    size_t count;
    bool overhanging; /* the patches that leave their cells, or else the others */
} vx_instance_batch;

/* The state of depth peeling, which draws translucent surfaces one layer at a time, from the
 * front. */
typedef struct vx_peel {
    const vx_layer *opaque;   /* NULL while the opaque layer itself is being drawn */
    const vx_layer *previous; /* the last peel, or NULL during the first */
    vx_mask deeper;           /* pixels that met more than one surface, and so need another peel */
    bool met;                 /* the chunk being drawn has a surface that is still to be peeled */
} vx_peel;

/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): a worker has two, of many kilobytes */
typedef struct vx_rasterizer {
    /* For the faces of each axis, three gradients: one for the key, and one each for u and v. In
     * perspective they are the ray's components along those three axes. */
    vx_gradient gradients[3][3];
    _Alignas(64) float blank_keys[VX_STAMP_PIXELS]; /* the keys of the far plane */
    vx_rays rays;
    vx_projector projector;
    vx_vec3 whole_origin; /* the rays' origin: the nearest grid point, and the remainder */
    float origin_fraction[3];
    bool edge_on[3]; /* parallel rays see these faces edge-on, so they have no gradients */
    float near_key;
    int32_t actor; /* the rays are in this actor's space, or in VX_THE_WORLD's */

    vx_layer *layer;
    /* The stamps whose keys have been initialised. The layer's `drawn` mask could tell, but then
     * each visit would have to wait for the result of the one before. */
    bool visited[VX_LAYER_STAMPS];
    vx_mask open;       /* pixels that may still change */
    bool occlusion;     /* ambient occlusion is wanted in the layer's ids */
    bool notes_patches; /* the layer's `patches` are wanted */
    uint32_t drift;     /* of animated textures: see vx_texture_drift */
    vx_peel peel;

    bool notes_translucent;
    vx_visible_chunk *translucent; /* the chunks to peel, in the order of the walk */
    size_t translucent_count, translucent_capacity;
    vx_mesher mesher;

    /* Lookup tables for the kernels, which vx_rasterizer_prepare fills once. */
    /* the positions of a byte's set bits, as a byte each */
    uint64_t packing[256];
    uint64_t column_masks[32], row_masks[32]; /* for 2 x 2 stamps, by first + 4 * last pixel */
    /* the offsets of a subset of 2 x 2 stamps from their first */
    uint32_t stamp_steps[16][4];
} vx_rasterizer;

/* Fills the lookup tables of a zeroed rasteriser. */
void vx_rasterizer_prepare(vx_rasterizer *raster);
void vx_rasterizer_release(vx_rasterizer *raster);

/* These clear `layer` and draw into it from now on, open a rectangle of pixels and close all
 * others, and set the rays. */
void vx_rasterizer_begin(vx_rasterizer *raster, vx_layer *layer);
void vx_rasterizer_open(vx_rasterizer *raster, vx_rect pixels);
void vx_rasterizer_aim(vx_rasterizer *raster, const vx_rays *rays, int32_t actor);

/* Returns 1 << vx_face for each direction in which some faces of a chunk may look at the rays. */
static inline unsigned vx_faces_toward(const vx_rasterizer *raster, const int32_t corner[3])
{
    const vx_rays *rays = &raster->rays;
    unsigned faces = 0;
    for (int axis = 0; axis < 3; axis++) {
        const double eye = rays->origin.at[axis] - corner[axis];
        const unsigned parallel = raster->edge_on[axis] ? 0 : rays->forward.at[axis] < 0 ? 1 : 2;
        faces |=
            (rays->orthographic ? parallel : (eye > 0 ? 1u : 0) | (eye < VX_CHUNK_SIDE ? 2u : 0))
            << 2 * axis;
    }
    return faces;
}

/* Quads overlap very slightly, so a peel takes only what lies at least this far behind the previous
 * one. Keys are accurate to a few parts in 2^24, and orthographic ones also carry the rounding of
 * their offset. */
#define VX_PEEL_SHARE (1.0f / (1 << 18))
#define VX_PEEL_ORTHOGRAPHIC_GAP 0.002f

/* Returns the keys that a surface must lie in front of to be drawn in a stamp: the opaque layer's
 * during a peel, and otherwise the far plane's. */
static inline const float *vx_rasterizer_floor(const vx_rasterizer *raster, size_t stamp)
{
    const vx_layer *opaque = raster->peel.opaque;
    return opaque && opaque->drawn.stamps[stamp] ? opaque->stamps[stamp].keys : raster->blank_keys;
}

#endif
