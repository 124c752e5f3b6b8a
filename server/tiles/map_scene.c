#include "server/tiles/map_scene.h"

#include <string.h>

#include "server/base/clock.h"
#include "server/tiles/canvas.h"

bool vx_map_scene_decides(const char *key)
{
    static const char *const fixed[] = {"camera",        "animation",          "output.width",
                                        "output.height", "output.depth_scale", "output.files",
                                        "scene.overlay"};
    const char *path = vx_full_path(key);
    for (size_t i = 0; i < VX_COUNT(fixed); i++)
        if (strncmp(path, fixed[i], strlen(fixed[i])) == 0)
            return true;
    return false;
}

vx_status vx_map_scene_check(vx_context *context, const vx_override *overrides, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (vx_map_scene_decides(overrides[i].path))
            return vx_fail(context, VX_INVALID,
                           "%s does not apply to tiles, which are pictures of %d pixels, in "
                           "the view top or isometric",
                           overrides[i].path, VX_MAP_TILE_SIDE);
    return VX_OK;
}

vx_status vx_map_scene_open(vx_context *context, const vx_request *request, const vx_world *world,
                            const vx_map_view *view, vx_map_scene *map_scene)
{
    vx_frame frame;
    VX_TRY(vx_loaded_scene_open(context, request, world, &map_scene->scene));
    VX_TRY(vx_loaded_scene_frame(context, map_scene->scene, 0, &frame));
    return vx_pyramid_make(context, &frame, view, &map_scene->pyramid);
}

void vx_map_scene_close(vx_map_scene *map_scene)
{
    vx_pyramid_free(&map_scene->pyramid);
    vx_loaded_scene_free(map_scene->scene);
}

vx_status vx_map_scene_tile(vx_context *context, const vx_map_scene *map_scene, vx_tile tile,
                            const vx_tile_format *format, vx_buffer *out, vx_costs *costs)
{
    const vx_pyramid *pyramid = &map_scene->pyramid;
    vx_canvas canvas;
    vx_status status = vx_canvas_open(context, pyramid, false, &canvas);
    if (status == VX_OK)
        status = vx_canvas_draw(context, pyramid, tile, VX_WHOLE_TILE, &canvas, costs);
    if (status == VX_OK) {
        double began = vx_seconds();
        status = format->encode(context, &canvas.image,
                                vx_loaded_scene_output(map_scene->scene)->image_quality, out);
        costs->encode += vx_seconds() - began;
    }
    vx_canvas_free(&canvas);
    return status;
}
