#include "render/scene/camera_view.h"

#include "render/math3d/angle.h"

static const struct {
    double yaw, pitch;
} presets[VX_PRESETS] = {
    [VX_PRESET_ISOMETRIC] = {-45, VX_ISOMETRIC_PITCH},
    [VX_PRESET_TOP] = {0, 90},
    [VX_PRESET_BOTTOM] = {0, -90},
    [VX_PRESET_NORTH] = {180, 0},
    [VX_PRESET_SOUTH] = {0, 0},
    [VX_PRESET_EAST] = {-90, 0},
    [VX_PRESET_WEST] = {90, 0},
};

bool vx_camera_is_fitted(const vx_camera *camera)
{
    return !camera->given[VX_CAMERA_POSITION] && !camera->given[VX_CAMERA_VIEW] &&
           !camera->given[VX_CAMERA_SAVED];
}

vx_projection vx_camera_projection(const vx_camera *camera)
{
    if (camera->given[VX_CAMERA_PROJECTION])
        return camera->projection;
    bool is_flat = camera->given[VX_CAMERA_PRESET] || camera->given[VX_CAMERA_SCALE];
    return is_flat ? VX_ORTHOGRAPHIC : VX_PERSPECTIVE;
}

static void default_to(vx_camera *camera, vx_camera_key key, double *member, double value)
{
    if (!camera->given[key])
        *member = value;
    camera->given[key] = true;
}

vx_camera vx_camera_with_defaults(const vx_camera *camera)
{
    const bool *given = camera->given;
    bool fitted = vx_camera_is_fitted(camera);
    vx_camera full = *camera;
    if (given[VX_CAMERA_PRESET]) {
        VX_CAMERA_SET(&full, YAW, yaw, presets[camera->preset].yaw);
        VX_CAMERA_SET(&full, PITCH, pitch, presets[camera->preset].pitch);
        full.given[VX_CAMERA_PRESET] = false;
    }
    if (!given[VX_CAMERA_TARGET] && !given[VX_CAMERA_ROTATION] && !given[VX_CAMERA_VIEW]) {
        default_to(&full, VX_CAMERA_YAW, &full.yaw, fitted ? -35 : 0);
        default_to(&full, VX_CAMERA_PITCH, &full.pitch, fitted ? 30 : 0);
        default_to(&full, VX_CAMERA_ROLL, &full.roll, 0);
    }
    if (fitted)
        default_to(&full, VX_CAMERA_MARGIN, &full.margin, 0.05);

    if (given[VX_CAMERA_PROJECTION_MATRIX]) {
        if (!given[VX_CAMERA_CLIP_DEPTH])
            VX_CAMERA_SET(&full, CLIP_DEPTH, clip_depth, VX_MINUS_ONE_TO_ONE);
        return full;
    }
    VX_CAMERA_SET(&full, PROJECTION, projection, vx_camera_projection(camera));
    if (full.projection == VX_PERSPECTIVE && !given[VX_CAMERA_INTRINSICS])
        default_to(&full, VX_CAMERA_FOV, &full.fov, fitted ? 30 : 60);
    default_to(&full, VX_CAMERA_NEAR, &full.near, 0.08);
    return full;
}

static const char *read_view_matrix(const vx_mat4 *matrix, vx_vec3 *position, vx_basis *basis)
{
    vx_mat4 inverse;
    if (!vx_mat4_is_affine(matrix))
        return "a view matrix's bottom row must be 0, 0, 0, 1: list it column by column, so that "
               "the translation is in numbers 13 to 15";
    if (!vx_mat4_invert(matrix, &inverse))
        return "the view matrix is singular: give a rotation and a translation";

    vx_vec3 x = vx_mat4_column(&inverse, 0), y = vx_mat4_column(&inverse, 1),
            z = vx_mat4_column(&inverse, 2);
    const double rounding = 0.01; /* allows for a matrix that was typed with two or three digits */
    if (!vx_basis_look_along(vx_scale(z, -1), y, basis) ||
        !(vx_length(vx_sub(x, basis->x)) < rounding && vx_length(vx_sub(y, basis->y)) < rounding &&
          vx_length(vx_sub(z, basis->z)) < rounding))
        return "the view matrix scales, shears or mirrors: give a rotation and a translation alone";
    *position = vx_mat4_column(&inverse, 3);
    if (!(vx_largest_part(*position) <= VX_CAMERA_LIMIT))
        return "the view matrix puts the camera more than 1e15 from the origin: bring it nearer";
    return NULL;
}

static const char *look_at(const vx_camera *camera, vx_basis *basis)
{
    vx_vec3 forward = vx_sub(camera->target, camera->position);
    if (camera->given[VX_CAMERA_UP])
        return vx_basis_look_along(forward, camera->up, basis)
                   ? NULL
                   : "\"up\" is zero or lies along the line of sight: turn it, or leave it out";
    if (!vx_basis_look_along(forward, vx_vec(0, 1, 0), basis))
        *basis = vx_basis_from_angles(0, forward.y < 0 ? 90 : -90, 0);
    return NULL;
}

const char *vx_camera_pose(const vx_camera *camera, vx_view *view)
{
    vx_camera full = vx_camera_with_defaults(camera);
    const char *fault = NULL;
    vx_basis basis;
    view->position = full.given[VX_CAMERA_POSITION] ? full.position : vx_vec(0, 0, 0);
    if (full.given[VX_CAMERA_VIEW])
        fault = read_view_matrix(&full.view, &view->position, &basis);
    else if (full.given[VX_CAMERA_TARGET])
        fault = look_at(&full, &basis);
    else if (full.given[VX_CAMERA_ROTATION])
        basis = vx_basis_from_quat(full.rotation);
    else
        basis = vx_basis_from_angles(full.yaw, full.pitch, full.roll);
    if (fault)
        return fault;
    view->right = basis.x;
    view->up = basis.y;
    view->forward = vx_scale(basis.z, -1);
    return NULL;
}

/* Returns the depth that a projection matrix maps to `ndc_z`. */
static double depth_at(const double m[16], bool orthographic, double ndc_z)
{
    if (orthographic)
        return (m[14] - ndc_z) / m[10];
    double divisor = ndc_z + m[10];
    /* Infinite projections are often made to stop just short of the far end of the range. */
    return divisor * m[14] > 0 ? m[14] / divisor : INFINITY;
}

static const char *read_projection_matrix(const vx_camera *camera, vx_view *view)
{
    const double *given = camera->projection_matrix.at;
    view->orthographic = given[11] == 0;
    double w = view->orthographic ? given[15] : -given[11], m[16];
    if (w <= 0)
        return "the projection matrix is singular or left-handed: for a camera that looks down -z, "
               "its bottom row is 0, 0, -1, 0 or 0, 0, 0, 1, and it is listed column by column";
    for (int i = 0; i < 16; i++)
        m[i] = given[i] / w;

    int shift = view->orthographic ? 12 : 8, other = 20 - shift;
    const int zeros[] = {1, 2, 3, 4, 6, 7, other, other + 1, view->orthographic ? 11 : 15};
    for (size_t i = 0; i < VX_COUNT(zeros); i++)
        if (!(fabs(m[zeros[i]]) < 1e-9))
            return "the projection matrix is skewed, oblique, transposed or holds a view: list a "
                   "plain perspective or orthographic matrix, off-centre or not, column by column";
    if (m[0] < 0 || m[5] < 0)
        return "the projection matrix flips x or y: make numbers 1 and 6 positive";
    double side = view->orthographic ? 1 : -1;
    if (!(vx_min(m[0], m[5]) > 1e-15 && vx_max(m[0], m[5]) < 1e9) ||
        !(vx_max(fabs(m[shift]), fabs(m[shift + 1])) < 1e9) || m[view->orthographic ? 10 : 14] == 0)
        return "the projection matrix is singular, or all but: check its field of view, near and "
               "far";
    view->scale_x = m[0] * view->width / 2;
    view->scale_y = m[5] * view->height / 2;
    view->center_x = (1 + side * m[shift]) * view->width / 2;
    view->center_y = (1 - side * m[shift + 1]) * view->height / 2;

    /* The two ends are sorted, so that a matrix with reversed depth works too. */
    double one_end = depth_at(m, view->orthographic, camera->clip_depth == VX_ZERO_TO_ONE ? 0 : -1);
    double other_end = depth_at(m, view->orthographic, 1);
    view->near = vx_min(one_end, other_end);
    view->far = vx_max(one_end, other_end);
    if (!(view->near < view->far && fabs(view->near) <= VX_CAMERA_LIMIT) ||
        (!view->orthographic && view->near < 1e-9))
        return "the projection matrix has no near plane before the camera: check it, and "
               "\"clip_depth\"";
    return NULL;
}

const char *vx_camera_lens(const vx_camera *camera, vx_view *view)
{
    vx_camera full = vx_camera_with_defaults(camera);
    if (full.given[VX_CAMERA_PROJECTION_MATRIX])
        return read_projection_matrix(&full, view);

    view->orthographic = full.projection == VX_ORTHOGRAPHIC;
    view->near = full.near;
    view->far = full.given[VX_CAMERA_FAR] ? full.far : INFINITY;
    view->center_x = view->width / 2.0;
    view->center_y = view->height / 2.0;
    if (full.given[VX_CAMERA_INTRINSICS]) {
        view->scale_x = full.intrinsics.fx;
        view->scale_y = full.intrinsics.fy;
        view->center_x = full.intrinsics.cx + 0.5;
        view->center_y = full.intrinsics.cy + 0.5;
    } else if (full.projection == VX_STRETCHED) {
        view->scale_x = view->center_x;
        view->scale_y = view->center_y;
    } else if (full.given[VX_CAMERA_SCALE]) {
        view->scale_x = view->scale_y = full.scale;
    } else if (view->orthographic) {
        view->scale_x = view->scale_y =
            full.given[VX_CAMERA_EXTENT] ? view->height / full.extent : 1;
    } else {
        view->scale_x = view->scale_y = view->center_y / vx_tan(full.fov / 2);
    }
    return NULL;
}

vx_vec3 vx_view_local(const vx_view *view, vx_vec3 displacement)
{
    return vx_vec(vx_dot(displacement, view->right), vx_dot(displacement, view->up),
                  vx_dot(displacement, view->forward));
}
