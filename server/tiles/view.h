/* The views that a map can have: from the top, or isometric from one of four corners. */
#ifndef VX_TILES_VIEW_H
#define VX_TILES_VIEW_H

#include "render/scene/camera_keys.h"

typedef struct vx_map_view {
    const char *name;
    const char *direction; /* The corner that an isometric view is seen from, or NULL. */
    double yaw, pitch;
    double voxel_width; /* A voxel's width on the image, in world units. */
    /* The coarsest level (server/tiles/pyramid.h) at which one sample a pixel looks clean. */
    unsigned sharp_level;
} vx_map_view;

/* `direction` may be NULL for the default. An error names the choices. */
vx_status vx_map_view_find(vx_context *context, const char *name, const char *direction,
                           vx_map_view *view);

#endif
