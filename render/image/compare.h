/* Compares two frames of the same size pixel by pixel, and paints pictures of their differences.
 * Snapshot tests are built on it. */
#ifndef VX_IMAGE_COMPARE_H
#define VX_IMAGE_COMPARE_H

#include "render/base/context.h"
#include "render/image/image.h"

/* A frame's colour and depth, top row first. Whoever allocated the arrays frees them. */
typedef struct vx_rgbd {
    uint32_t width, height;
    vx_color *color;
    float *depth; /* 0 where nothing was hit */
} vx_rgbd;

static inline size_t vx_rgbd_area(const vx_rgbd *rgbd)
{
    return (size_t)rgbd->width * rgbd->height;
}

/* Allocates zeroed colour and depth arrays. The caller frees them, after a failure too. */
vx_status vx_rgbd_create(vx_context *context, uint32_t width, uint32_t height, vx_rgbd *rgbd);
void vx_rgbd_free(vx_rgbd *rgbd);
/* Returns some of the rows, without copying them. */
vx_rgbd vx_rgbd_rows(const vx_rgbd *rgbd, uint32_t first, uint32_t count);

/* The flags that mark how a pixel changed. The background counts as farther than any surface. */
enum { VX_RECOLORED_PIXEL = 1, VX_NEARER = 2, VX_FARTHER = 4, VX_MOVED = VX_NEARER | VX_FARTHER };

typedef struct vx_comparison {
    vx_rgbd before, after;
    double depth_scale;       /* depths are equal if depth.png would hold one value for both */
    unsigned max_color_delta; /* a channel may differ by this much without a mark */
} vx_comparison;

typedef struct vx_difference {
    uint64_t pixels, color_pixels, depth_pixels; /* pixels with any mark, and with each kind */
    unsigned color_delta;                        /* the largest in any channel, marked or not */
    double depth_delta;                          /* the largest where both show a surface */
} vx_difference;

/* Writes one mark for each pixel, and returns the totals. Two fully transparent pixels are equal,
 * whatever their colours. */
vx_difference vx_compare(const vx_comparison *pair, uint8_t *marks);

/* Returns the power of two by which the depths of `before` most often exceed those of `after`, or 1
 * if there is none. */
double vx_depth_ratio(const vx_rgbd *before, const vx_rgbd *after);

/* The functions below paint into `out`, which has the size of the compared frames. */

/* Paints the depth of `shown` in grey, lighter when nearer, on a scale that also suits `other`. */
void vx_paint_depth(const vx_rgbd *shown, const vx_rgbd *other, vx_color *out);
/* Fades `out`, and colours the pixels that have a mark among `wanted`: green where a surface came
 * nearer, red where it went farther, and amber for colour alone. */
void vx_paint_marks(const vx_image *out, const uint8_t *marks, unsigned wanted);

#endif
