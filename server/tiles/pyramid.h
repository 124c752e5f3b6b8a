/* A pyramid says where a scene lies on a map's tiles. Zoom 0 is one tile that holds the whole
 * scene, and each further zoom doubles the scale.
 *
 * A tile's zoom and numbers change when the world grows, so a tile also has a place, which does
 * not. Places lie in the plane of the image, measured in widths of a voxel from the world's origin.
 * A tile of level 0 is 16 voxels wide, and each further level doubles that. */
#ifndef VX_TILES_PYRAMID_H
#define VX_TILES_PYRAMID_H

#include "render/scene/frame_desc.h"
#include "server/tiles/view.h"

enum {
    VX_MAP_TILE_SIDE = 256,
    VX_FINEST_SCALE = 16, /* pixels across a voxel at level 0 */
    VX_MAX_ZOOM = 30,
};

typedef struct vx_tile {
    uint32_t z, x, y;
} vx_tile;

/* Returns one of a tile's four children, counted along the rows from the top left. */
static inline vx_tile vx_tile_child(vx_tile tile, unsigned quadrant)
{
    return (vx_tile){tile.z + 1, tile.x * 2 + quadrant % 2, tile.y * 2 + quadrant / 2};
}

/* Reads one part of "{z}/{x}/{y}.png": plain digits, then `ending`. */
bool vx_tile_number(const char *text, const char *ending, uint32_t *number);

typedef struct vx_tile_place {
    int64_t level, left, top;
} vx_tile_place;

/* A rectangle in the plane of the image. */
typedef struct vx_map_area {
    double left, top, right, bottom;
} vx_map_area;

/* It borrows its frame's world and actors, and never changes once it is made. */
typedef struct vx_pyramid {
    vx_map_view view;
    vx_camera camera;  /* It shows a whole zoom, in a square image of that zoom's size. */
    vx_frame frame;    /* zoom 0 */
    unsigned max_zoom; /* the zoom of level 0 */
    int64_t left, top; /* the place of zoom 0 */
    vx_bounds bounds;  /* of all that may be visible; may be empty */
    /* The areas of the actors and of a paged world's pages, which the pyramid owns. */
    vx_map_area *areas;
    size_t area_count;
} vx_pyramid;

/* Takes the world, actors, light and look from `frame`. A sky becomes transparent, and there is no
 * fog, because a map has no eye to be far from. The caller frees the pyramid, on failure too. */
vx_status vx_pyramid_make(vx_context *context, const vx_frame *frame, const vx_map_view *view,
                          vx_pyramid *pyramid);
void vx_pyramid_free(vx_pyramid *pyramid);

bool vx_pyramid_has(const vx_pyramid *pyramid, vx_tile tile);

/* Returns the coarsest zoom that is drawn from the world. Coarser ones are averaged from it. */
unsigned vx_pyramid_sharp_zoom(const vx_pyramid *pyramid);

vx_tile_place vx_pyramid_place(const vx_pyramid *pyramid, vx_tile tile);
/* Finds the tile at a place. Returns false if the pyramid's grid has none there. */
bool vx_pyramid_tile_at(const vx_pyramid *pyramid, vx_tile_place place, vx_tile *tile);

/* Returns the pixels of a zoom that the pyramid's bounds cover. */
vx_map_area vx_pyramid_pixel_bounds(const vx_pyramid *pyramid, unsigned zoom);

/* Returns false if the tile is sure to be empty. It reads boxes, never voxels. */
bool vx_pyramid_touches(const vx_pyramid *pyramid, vx_tile tile);

/* Does the same for a caller that walks down the pyramid with a copy of its areas. It moves those
 * that touch the tile to the front, and lowers `count` to their number. */
bool vx_pyramid_touches_among(const vx_pyramid *pyramid, vx_tile tile, vx_map_area *areas,
                              size_t *count);

/* Returns the frame that draws a rectangle of a tile's pixels. */
vx_frame vx_pyramid_frame(const vx_pyramid *pyramid, vx_tile tile, vx_window part);

#endif
