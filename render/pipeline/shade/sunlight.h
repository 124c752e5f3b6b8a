/* Shadows, as one tile sees them. The sun's view of the world is a pyramid of pages on a grid that
 * is fixed to the world. A page is drawn when a pixel first needs it, with texels about that
 * pixel's size, and then serves every later frame under the same sun. */
#ifndef VX_PIPELINE_SHADE_SUNLIGHT_H
#define VX_PIPELINE_SHADE_SUNLIGHT_H

#include "render/pipeline/stage.h"

enum { VX_HELD_PAGES = 32 };

/* Keeps a point's texel within an int. */
#define VX_FARTHEST_TEXEL 0x1p22f

/* A point whose offset from the tile's origin is s and t along the first two axes lies at
 * s * per_texel + start[0] and t * per_texel + start[1] among the texels of that size. */
typedef struct vx_page_view {
    const vx_shadow_page *page;
    float texel, per_texel, start[2];
    int32_t first[2]; /* the page's first texel */
} vx_page_view;

typedef struct vx_sunlight {
    const vx_stage *stage;
    vx_vec3 axes[3];  /* across, down and toward the sun */
    double origin[2]; /* the tile's, along the first two */
    double base;      /* what the pages' heights count from */
    float height;     /* of the tile's origin */
    uint64_t key;
    vx_page_view held[VX_HELD_PAGES]; /* each with a reference */
    const vx_page_view *latest;
    const vx_shadow_page *displaced; /* by that, if any; it lasts until the next is found */
} vx_sunlight;

/* `tilt` moves the sun within its disc. */
void vx_sunlight_begin(vx_sunlight *sunlight, const vx_stage *stage, vx_vec3 origin,
                       const double tilt[2]);
void vx_sunlight_end(vx_sunlight *sunlight);

/* Makes `latest` the page that holds a point, among those whose texel is this power of two. */
vx_status vx_sunlight_find(vx_context *context, vx_sunlight *sunlight, float texel,
                           const float point[2]);

#endif
