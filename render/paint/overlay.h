/* The overlay: 2D items such as text and rectangles, painted over a finished frame. Lengths are in
 * pixels from the image's top left corner. Any finite number is safe, and whatever falls outside
 * the image is clipped. An item borrows what it points to. Each type below lists the fields that it
 * reads. */
#ifndef VX_PAINT_OVERLAY_H
#define VX_PAINT_OVERLAY_H

#include "render/base/context.h"
#include "render/image/image.h"
#include "render/scene/view.h"
#include "render/world/material.h"

typedef enum vx_overlay_type {
    VX_OVERLAY_RECT,      /* at, size */
    VX_OVERLAY_LINE,      /* from, to, width */
    VX_OVERLAY_TEXT,      /* at, text, scale */
    VX_OVERLAY_IMAGE,     /* at, image, size (0: its own); the colour tints it */
    VX_OVERLAY_CROSSHAIR, /* scale; in the middle of the image */
    VX_OVERLAY_HOTBAR,    /* slots, selected, scale; at the bottom; the colour marks the selected */
    VX_OVERLAY_LABEL,     /* position, text, scale; on a dark backdrop just above the position */
    VX_OVERLAY_TYPES
} vx_overlay_type;

/* The types' names in a request, followed by NULL. */
extern const char *const vx_overlay_type_names[VX_OVERLAY_TYPES + 1];

enum { VX_MAX_OVERLAY_SCALE = 256, VX_MAX_HOTBAR_SLOTS = 32 };

typedef struct vx_overlay_item {
    vx_overlay_type type;
    vx_color color;
    double at[2], size[2]; /* the top left corner; a size is 0 or more */
    double from[2], to[2]; /* both end pixels are painted */
    double width;          /* above 0 */
    /* pixels for each dot of the font, from 1; a character is 6 by 12 dots */
    unsigned scale;
    const char *text; /* UTF-8, with "\n" between lines */
    vx_image image;
    vx_vec3 position;
    const vx_material *slots[VX_MAX_HOTBAR_SLOTS]; /* NULL is an empty slot */
    size_t slot_count;
    size_t selected; /* from 0 */
} vx_overlay_item;

/* Returns an item with the defaults: white, a width of 1, a scale of 2, and nine built-in materials
 * in the slots. */
vx_overlay_item vx_overlay_default(vx_overlay_type type);

/* Paints the items in order, onto an image of the view's size. It fails only when vx_poll does. */
vx_status vx_overlay_paint(vx_context *context, const vx_image *image, const vx_view *view,
                           const vx_overlay_item *items, size_t count);

#endif
