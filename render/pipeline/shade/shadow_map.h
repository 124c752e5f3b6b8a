/* The shadow map, as the shading of one image tile uses it. The map is the sun's view of the world,
 * as a pyramid of shadow tiles on a grid that is fixed to the world. A shadow tile is drawn when a
 * pixel first needs it, with texels of about that pixel's size. It then serves every later frame
 * with the same sun. */
#ifndef VX_PIPELINE_SHADE_SHADOW_MAP_H
#define VX_PIPELINE_SHADE_SHADOW_MAP_H

#include "render/pipeline/prepare/prepared_frame.h"
#include "render/pipeline/raster/rays.h"

enum { VX_HELD_TILES = 32 };

/* Texel coordinates are clamped to this, so that they fit an int. */
#define VX_FARTHEST_TEXEL 0x1p22f

/* A shadow tile, and how to find a point in it. Let s and t be the point's offset from the rays'
 * origin, along the sun's first two axes. Its texel coordinates are then s * per_texel + start[0]
 * and t * per_texel + start[1]. */
typedef struct vx_shadow_tile_view {
    const vx_shadow_tile *tile;
    float texel, per_texel, start[2];
    int32_t first[2]; /* the tile's first texel */
} vx_shadow_tile_view;

/* What is needed to draw one shadow tile. */
typedef struct vx_shadow_tile_job {
    const vx_prepared_frame *prepared;
    const vx_rays *rays;
} vx_shadow_tile_job;

typedef struct vx_shadow_map {
    const vx_prepared_frame *prepared;
    vx_cache_loader *draw_tile;
    vx_vec3 steps[2]; /* from a texel of size 1 to the next, across and down */
    vx_vec3 axes[3]; /* Dotted with a point, they give its steps across and down, and its height. */
    double origin[2]; /* the rays' origin, along the first two */
    double base;      /* the height from which the tiles' heights count */
    float height;     /* of the rays' origin */
    uint64_t key;
    vx_shadow_tile_view held[VX_HELD_TILES];     /* a small hash table; each holds a reference */
    const vx_shadow_tile_view *latest, *earlier; /* the last two that were used */
    /* the tile that `latest` replaced, if any; it lives until the next lookup */
    const vx_shadow_tile *displaced;
} vx_shadow_map;

/* `tilt` moves the sun within its disc. `draw_tile` is called with a vx_shadow_tile_job for each
 * tile that is not cached. */
void vx_shadow_map_begin(vx_shadow_map *shadow_map, const vx_prepared_frame *prepared,
                         vx_vec3 origin, const double tilt[2], vx_cache_loader *draw_tile);
void vx_shadow_map_end(vx_shadow_map *shadow_map);

/* Sets `latest` to the shadow tile that contains a point, among those whose texel size is this
 * power of two. */
vx_status vx_shadow_map_find(vx_context *context, vx_shadow_map *shadow_map, float texel,
                             const float point[2]);

#endif
