#include "server/tiles/description.h"

#include <stdio.h>

#include "server/request/plan.h"

static void describe_mapping(vx_json *json, cJSON *object, const vx_pyramid *pyramid, double scale)
{
    const vx_view *view = &pyramid->frame.view;
    const double left = (double)pyramid->left, top = (double)pyramid->top;
    const double unit = scale / pyramid->view.voxel_width;
    const vx_vec3 axes[2] = {vx_scale(view->right, unit), vx_scale(view->up, -unit)};
    cJSON *rows = vx_json_array(json, object, "world_to_pixel");
    for (int i = 0; i < 2; i++) {
        vx_vec3 row = vx_add(axes[i], vx_vec(0, 0, 0)); /* turns -0 into 0 */
        vx_json_numbers(json, rows, NULL,
                        (double[]){row.x, row.y, row.z, 0 - (i ? top : left) * scale}, 4);
    }
    vx_bounds bounds = vx_bounds_are_empty(pyramid->bounds) ? (vx_bounds){0} : pyramid->bounds;
    vx_json_numbers(json, object, "min", bounds.low.at, 3);
    vx_vec3 size = vx_sub(bounds.high, bounds.low);
    vx_json_numbers(json, object, "size", size.at, 3);
}

void vx_pyramid_describe(vx_json *json, cJSON *object, const vx_pyramid *pyramid, unsigned max_zoom)
{
    vx_color color = pyramid->frame.look.background;
    char background[sizeof "#rrggbbaa"];
    snprintf(background, sizeof background, "#%02x%02x%02x%02x", color.r, color.g, color.b,
             color.a);
    double scale = ldexp(VX_FINEST_SCALE, (int)max_zoom - (int)pyramid->max_zoom);

    vx_json_text(json, object, "view", pyramid->view.name);
    vx_json_number(json, object, "minzoom", 0);
    vx_json_number(json, object, "maxzoom", max_zoom);
    vx_json_number(json, object, "tile_size", VX_MAP_TILE_SIDE);
    vx_json_number(json, object, "scale", scale);
    describe_mapping(json, object, pyramid, scale);
    vx_map_area area = vx_pyramid_pixel_bounds(pyramid, max_zoom);
    vx_json_numbers(json, object, "pixel_bounds",
                    (double[]){area.left, area.top, area.right, area.bottom}, 4);
    vx_write_camera(json, vx_json_object(json, object, "camera"), &pyramid->camera);
    vx_json_text(json, object, "background", color.a ? background : "transparent");
}
