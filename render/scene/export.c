#include "render/scene/export.h"

#include "render/scene/camera_view.h"

vx_quat vx_view_quaternion(const vx_view *view)
{
    vx_basis basis = {view->right, view->up, vx_scale(view->forward, -1)};
    return vx_quat_from_basis(&basis);
}

vx_mat4 vx_view_matrix(const vx_view *view)
{
    vx_view backward = *view;
    backward.forward = vx_scale(view->forward, -1);
    vx_basis basis = {vx_view_local(&backward, vx_vec(1, 0, 0)),
                      vx_view_local(&backward, vx_vec(0, 1, 0)),
                      vx_view_local(&backward, vx_vec(0, 0, 1))};
    return vx_mat4_from_basis(&basis, vx_view_local(&backward, vx_scale(view->position, -1)));
}

vx_mat4 vx_view_camera_to_world(const vx_view *view)
{
    vx_basis basis = {view->right, vx_scale(view->up, -1), view->forward};
    return vx_mat4_from_basis(&basis, view->position);
}

vx_intrinsics vx_view_intrinsics(const vx_view *view)
{
    return (vx_intrinsics){view->scale_x, view->scale_y, view->center_x - 0.5,
                           view->center_y - 0.5};
}

vx_mat4 vx_shot_projection(const vx_shot *shot, vx_clip_depth clip_depth)
{
    const vx_view *view = &shot->view;
    double near_z = clip_depth == VX_ZERO_TO_ONE ? 0 : -1, span = 1 - near_z;
    double shift_x = 2 * view->center_x / view->width - 1;
    double shift_y = 1 - 2 * view->center_y / view->height;
    vx_mat4 matrix = {
        {[0] = 2 * view->scale_x / view->width, [5] = 2 * view->scale_y / view->height}};
    double *m = matrix.at;
    if (view->orthographic) {
        double far = isinf(view->far) ? shot->reach : view->far;
        m[10] = -span / (far - view->near);
        m[12] = shift_x;
        m[13] = shift_y;
        m[14] = near_z + m[10] * view->near;
        m[15] = 1;
    } else {
        double stretch = span / (1 - view->near / view->far);
        m[8] = 0 - shift_x;
        m[9] = 0 - shift_y;
        m[10] = -near_z - stretch;
        m[11] = -1;
        m[14] = -stretch * view->near;
    }
    return matrix;
}

bool vx_view_project(const vx_view *view, vx_vec3 point, vx_image_point *seen)
{
    vx_vec3 local = vx_view_local(view, vx_sub(point, view->position));
    double divisor = view->orthographic ? 1 : local.z;
    if (local.z < 0 || divisor == 0)
        return false;
    seen->x = view->center_x + view->scale_x * local.x / divisor;
    seen->y = view->center_y - view->scale_y * local.y / divisor;
    seen->depth = local.z;
    seen->in_view = seen->x >= 0 && seen->x < view->width && seen->y >= 0 &&
                    seen->y < view->height && local.z >= view->near && local.z <= view->far;
    return true;
}

vx_vec3 vx_shot_ndc(const vx_shot *shot, const vx_image_point *seen)
{
    vx_mat4 projection = vx_shot_projection(shot, VX_MINUS_ONE_TO_ONE);
    double z = projection.at[14] - projection.at[10] * seen->depth;
    return vx_vec(2 * seen->x / shot->view.width - 1, 1 - 2 * seen->y / shot->view.height,
                  shot->view.orthographic ? z : z / seen->depth);
}
