/* Where a scene lies on a map's tiles. Each zoom is one orthographic image, of 256 << zoom pixels
 * a side, and a tile is a window of it. A pyramid borrows its frame's world and actors, and is
 * constant once made. */
#ifndef VX_TILES_PYRAMID_H
#define VX_TILES_PYRAMID_H

#include "render/base/buffer.h"
#include "render/pipeline/frame.h"
#include "render/scene/camera.h"

enum {
    VX_MAP_TILE_SIDE = 256,
    VX_FINEST_SCALE = 16, /* pixels across a voxel at `max_zoom` */
    VX_MAX_ZOOM = 30,
};

typedef struct vx_map_view {
    const char *name;
    vx_preset preset;
    double voxel_width;   /* on the image, in world units */
    unsigned sharp_zooms; /* below `max_zoom`, at which one sample a pixel still looks clean */
} vx_map_view;

/* VX_NOT_FOUND names the views that there are. */
vx_status vx_map_view_find(vx_context *context, const char *name, const vx_map_view **view);

typedef struct vx_tile {
    uint32_t z, x, y;
} vx_tile;

/* Reads one part of "{z}/{x}/{y}.png": plain digits, then `ending`. */
bool vx_tile_number(const char *text, const char *ending, uint32_t *number);

typedef struct vx_pyramid {
    const vx_map_view *view;
    vx_camera camera; /* gives a whole zoom, in a square image of that zoom's size */
    vx_frame frame;   /* zoom 0 */
    unsigned max_zoom;
    vx_bounds bounds;        /* of all that is visible; may be empty */
    vx_bounds *actor_bounds; /* its own */
} vx_pyramid;

/* Takes world, actors, light and look from `frame`. A sky becomes transparent, and fog goes: a
 * map has no eye to be far from. */
vx_status vx_pyramid_make(vx_context *context, const vx_frame *frame, const vx_map_view *view,
                          vx_pyramid *pyramid);
void vx_pyramid_free(vx_pyramid *pyramid);

bool vx_pyramid_has(const vx_pyramid *pyramid, vx_tile tile);

/* False if the tile is sure to be empty. It reads boxes, never voxels. */
bool vx_pyramid_touches(const vx_pyramid *pyramid, vx_tile tile);

/* The frame that draws a tile. Its window may be moved and widened, but not across a multiple of
 * 2^20 tiles. */
vx_frame vx_pyramid_frame(const vx_pyramid *pyramid, vx_tile tile);

/* Hands the caller a world that serves in place of the pyramid's own for drawing `place`, at `zoom`
 * and all finer zooms. The place covers whole pixels of that zoom. */
vx_status vx_pyramid_part(vx_context *context, const vx_pyramid *pyramid, vx_tile place,
                          unsigned zoom, const vx_world **part);

/* Appends a line of JSON: the zooms from 0 to `max_zoom`, and how the world maps to its pixels. */
vx_status vx_pyramid_describe(vx_context *context, const vx_pyramid *pyramid, unsigned max_zoom,
                              vx_buffer *out);

#endif
