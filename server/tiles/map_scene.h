/* A request as a map. The commands and the routes share this, so that they give the same tiles. */
#ifndef VX_TILES_MAP_SCENE_H
#define VX_TILES_MAP_SCENE_H

#include "server/frame/frame.h"
#include "server/frame/loaded_scene.h"
#include "server/tiles/pyramid.h"
#include "server/tiles/tile_format.h"

/* It borrows its request. A zeroed one may be closed. */
typedef struct vx_map_scene {
    vx_loaded_scene *scene;
    vx_pyramid pyramid;
} vx_map_scene;

/* Whether a map decides a key for itself, as it does the camera and the size. */
bool vx_map_scene_decides(const char *key);
/* Refuses the overrides of such keys. */
vx_status vx_map_scene_check(vx_context *context, const vx_override *overrides, size_t count);

/* `world` is the request's world, or NULL to load it. The caller closes the scene, on failure too.
 */
vx_status vx_map_scene_open(vx_context *context, const vx_request *request, const vx_world *world,
                            const vx_map_view *view, vx_map_scene *map_scene);
void vx_map_scene_close(vx_map_scene *map_scene);

/* Appends the file of any tile that the pyramid has, even an empty one. The context must have a
 * worker. */
vx_status vx_map_scene_tile(vx_context *context, const vx_map_scene *map_scene, vx_tile tile,
                            const vx_tile_format *format, vx_buffer *out, vx_costs *costs);

#endif
