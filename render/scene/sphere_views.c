#include "render/scene/sphere_views.h"

#include "render/math3d/angle.h"
#include "render/scene/camera.h"
#include "render/scene/camera_view.h"

#define GOLDEN_ANGLE 137.50776405003785

/* Returns the lens of `camera`, turned toward the centre from its place on a Fibonacci spiral.
 * Equal steps in height give equal areas. */
static vx_camera aim(const vx_camera *camera, vx_sphere_view which)
{
    const double height = 1 - (which.upper_half ? 1 : 2) * (which.index + 0.5) / which.count;
    vx_camera aimed = *camera;
    if (camera->given[VX_CAMERA_PRESET] && !camera->given[VX_CAMERA_PROJECTION_MATRIX])
        VX_CAMERA_SET(&aimed, PROJECTION, projection, vx_camera_projection(camera));
    for (vx_camera_key key = VX_CAMERA_POSITION; key <= VX_CAMERA_MARGIN; key++)
        aimed.given[key] = false;
    VX_CAMERA_SET(&aimed, YAW, yaw, fmod(GOLDEN_ANGLE * which.index, 360));
    VX_CAMERA_SET(&aimed, PITCH, pitch, vx_atan2(height, sqrt(1 - height * height)));
    return aimed;
}

/* Returns the distance from which a ball fills the share `filled` of the view's narrowest side. */
static double distance_to_show(const vx_view *view, double radius, double filled)
{
    const double clear = radius + vx_max(view->near, 0) + 1;
    if (view->orthographic)
        return clear;
    const double across = vx_min(view->center_x, view->width - view->center_x) / view->scale_x;
    const double down = vx_min(view->center_y, view->height - view->center_y) / view->scale_y;
    const double slope = vx_max(filled * vx_min(across, down), 1e-6);
    return vx_max(radius * sqrt(1 + slope * slope) / slope, clear);
}

vx_status vx_camera_on_sphere(vx_context *context, const vx_camera *camera,
                              const vx_framing *framing, vx_sphere_view which, vx_shot *shot)
{
    const vx_bounds box = vx_bounds_are_empty(framing->subject)
                              ? (vx_bounds){vx_vec(0, 0, 0), vx_vec(1, 1, 1)}
                              : framing->subject;
    const vx_vec3 center =
        camera->given[VX_CAMERA_TARGET] ? camera->target : vx_scale(vx_add(box.low, box.high), 0.5);
    double radius = 0;
    for (int i = 0; i < VX_CORNERS; i++)
        radius = vx_max(radius, vx_length(vx_sub(vx_bounds_corner(box, i), center)));
    const double filled = camera->given[VX_CAMERA_MARGIN] ? 1 - 2 * camera->margin : 1;

    vx_camera aimed = aim(camera, which);
    VX_CAMERA_SET(&aimed, POSITION, position, center);
    VX_TRY(vx_camera_resolve(context, &aimed, framing, shot));
    const vx_view view = shot->view;
    if (view.orthographic && !aimed.given[VX_CAMERA_EXTENT] && !aimed.given[VX_CAMERA_SCALE] &&
        !aimed.given[VX_CAMERA_PROJECTION_MATRIX])
        VX_CAMERA_SET(&aimed, EXTENT, extent,
                      2 * radius / filled * vx_max(1, (double)view.height / view.width));
    const double distance = camera->given[VX_CAMERA_POSITION]
                                ? vx_length(vx_sub(camera->position, center))
                                : distance_to_show(&view, radius, filled);
    aimed.position = vx_sub(center, vx_scale(view.forward, distance));
    return vx_camera_resolve(context, &aimed, framing, shot);
}
