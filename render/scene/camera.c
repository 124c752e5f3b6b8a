/* Every shot is made by `make_shot`, which computes the view from the resolved camera's keys alone.
 * That is why a resolved camera that is sent back gives the same view, bit for bit. */
#include "render/scene/camera.h"

#include <stdio.h>

#include "render/math3d/angle.h"
#include "render/scene/camera_rules.h"
#include "render/scene/camera_view.h"
#include "render/scene/export.h"
#include "render/scene/fit.h"

#define CAMERA "/camera"

/* The camera must have passed its check. */
static vx_view view_of(const vx_camera *camera, const vx_framing *framing)
{
    vx_view view = {.width = framing->width, .height = framing->height};
    vx_camera_pose(camera, &view);
    vx_camera_lens(camera, &view);
    view.aperture = camera->given[VX_CAMERA_APERTURE] && !view.orthographic ? camera->aperture : 0;
    view.focus = camera->focus;
    return view;
}

static void make_shot(const vx_camera *resolved, const vx_framing *framing, vx_shot *shot)
{
    vx_view view = view_of(resolved, framing);
    double farthest = view.near;
    for (int i = 0; i < VX_CORNERS && !vx_bounds_are_empty(framing->subject); i++) {
        vx_vec3 corner = vx_bounds_corner(framing->subject, i);
        farthest = vx_max(farthest, vx_dot(vx_sub(corner, view.position), view.forward));
    }
    *shot = (vx_shot){*resolved, view, ceil(farthest + fabs(farthest) / 64 + 1), framing->subject};
}

/* Computes the position of a camera that already has its defaults and its extent. */
static vx_status fit(vx_context *context, vx_camera *camera, const vx_framing *framing,
                     const vx_hull *hull, bool near_is_free, const char *pointer)
{
    vx_view view = view_of(camera, framing);
    double size = vx_length(vx_sub(hull->high, hull->low)) / 2;
    /* The gap outweighs any rounding in the pipeline's single precision. */
    double gap = vx_max(size / 1024, 1e-5);
    double clearance = view.orthographic ? vx_max(view.near, 0) + 1 + gap
                       : near_is_free    ? gap
                                         : view.near * 1.001 + gap;
    vx_vec3 eye = vx_fit_eye(hull, &view, camera->margin, clearance);
    if (camera->given[VX_CAMERA_SCALE])
        eye = vx_fit_to_pixels(hull, &view, eye);
    if (near_is_free)
        camera->near = vx_min(camera->near, (hull->low.z - eye.z) / 2);

    vx_basis basis = {view.right, view.up, view.forward};
    VX_CAMERA_SET(camera, POSITION, position, vx_add(hull->center, vx_basis_apply(&basis, eye)));
    camera->given[VX_CAMERA_MARGIN] = camera->given[VX_CAMERA_FIT] = false;
    if (!(vx_length(camera->position) <= VX_CAMERA_LIMIT))
        return vx_camera_refuse(context, pointer, VX_CAMERA_POSITION,
                                "to frame the scene the camera would stand more than 1e15 from the "
                                "origin: widen the view, crop the world, or give a position");
    if (view.far < hull->high.z - eye.z && !vx_bounds_are_empty(framing->subject))
        return vx_camera_refuse(
            context, pointer,
            camera->given[VX_CAMERA_FAR] ? VX_CAMERA_FAR : VX_CAMERA_PROJECTION_MATRIX,
            "a far of %g would cut off what the fitted camera frames: make it %.0f or more, or "
            "give a position",
            view.far, ceil(hull->high.z - eye.z));
    return VX_OK;
}

/* Finds what a camera with its defaults frames. A parallel view along an axis frames the box, which
 * is its silhouette in whole voxels, so maps and sprites stay on the voxels' grid. */
static vx_status find_hull(vx_context *context, const vx_camera *camera, const vx_framing *framing,
                           bool spinning, vx_hull *hull)
{
    const vx_view view = view_of(camera, framing);
    vx_hull_around(framing->subject, &view, spinning, hull);
    const bool square = view.orthographic && !spinning && vx_largest_part(view.right) == 1 &&
                        vx_largest_part(view.up) == 1;
    if (!vx_camera_is_fitted(camera) || vx_camera_fits_box(camera) || square ||
        !framing->silhouette.world || vx_bounds_are_empty(framing->subject))
        return VX_OK;
    return vx_hull_tighten(context, &framing->silhouette, &view, spinning, camera->margin, hull);
}

/* Replaces the key `saved` with the keys of that camera. A lens that the request gives wins. */
static vx_status recall(vx_context *context, const vx_framing *framing, const char *pointer,
                        vx_camera *camera)
{
    if (!camera->given[VX_CAMERA_SAVED])
        return VX_OK;
    const vx_saved_cameras *all =
        framing->silhouette.world ? framing->silhouette.world->cameras : NULL;
    if (!all)
        return vx_camera_refuse(
            context, pointer, VX_CAMERA_SAVED,
            "this world has no saved camera: some .vox and .gox files hold one, "
            "but a stored world does not keep it");
    if ((size_t)camera->saved >= all->count)
        return vx_camera_refuse(context, pointer, VX_CAMERA_SAVED,
                                "the file's cameras run from 0 to %zu", all->count - 1);
    const vx_saved_camera *saved = &all->items[camera->saved];
    const double fov = vx_clamp(saved->fov, 1, 179);
    double distance = vx_max(saved->distance, 1e-3);
    vx_vec3 focus = saved->focus;
    if (saved->is_blank && !vx_bounds_are_empty(framing->subject)) {
        vx_warn(context, "no view was ever saved as camera %d, so it shows the scene's front",
                camera->saved);
        focus = vx_scale(vx_add(framing->subject.low, framing->subject.high), 0.5);
        distance = vx_length(vx_sub(framing->subject.high, focus)) / vx_sin(fov / 2);
    }
    camera->given[VX_CAMERA_SAVED] = false;
    VX_CAMERA_SET(camera, POSITION, position, vx_sub(focus, vx_scale(saved->forward, distance)));
    VX_CAMERA_SET(camera, TARGET, target, focus);
    VX_CAMERA_SET(camera, UP, up, saved->up);
    for (vx_camera_key key = VX_CAMERA_PROJECTION; key <= VX_CAMERA_PROJECTION_MATRIX; key++)
        if (camera->given[key])
            return VX_OK;
    VX_CAMERA_SET(camera, PROJECTION, projection,
                  saved->orthographic ? VX_ORTHOGRAPHIC : VX_PERSPECTIVE);
    if (saved->orthographic)
        VX_CAMERA_SET(camera, EXTENT, extent, 2 * distance * vx_tan(fov / 2));
    else
        VX_CAMERA_SET(camera, FOV, fov, fov);
    return VX_OK;
}

static bool lacks_focus(const vx_camera *camera)
{
    return camera->given[VX_CAMERA_APERTURE] && !camera->given[VX_CAMERA_FOCUS];
}

/* Returns the depth of the target, or else of the subject's middle. */
static double usual_focus(const vx_camera *given, const vx_view *view, vx_bounds subject)
{
    vx_vec3 sharp = given->given[VX_CAMERA_TARGET] ? given->target
                    : vx_bounds_are_empty(subject)
                        ? view->position
                        : vx_scale(vx_add(subject.low, subject.high), 0.5);
    return vx_max(vx_dot(vx_sub(sharp, view->position), view->forward), 1);
}

static vx_status resolve(vx_context *context, const vx_camera *given, const vx_framing *framing,
                         bool spinning, const char *pointer, vx_shot *shot)
{
    vx_camera recalled = *given;
    const vx_camera *camera = &recalled;
    VX_TRY(vx_camera_check(context, given, pointer));
    VX_TRY(recall(context, framing, pointer, &recalled));
    VX_TRY(vx_camera_check(context, camera, pointer));
    vx_camera resolved = vx_camera_with_defaults(camera);
    bool fitted = vx_camera_is_fitted(camera), matrix = camera->given[VX_CAMERA_PROJECTION_MATRIX];
    vx_view view = view_of(&resolved, framing);
    vx_hull hull;
    VX_TRY(find_hull(context, &resolved, framing, spinning, &hull));
    if (view.orthographic && !matrix && !camera->given[VX_CAMERA_EXTENT] &&
        !camera->given[VX_CAMERA_SCALE])
        VX_CAMERA_SET(&resolved, EXTENT, extent,
                      vx_fit_extent(&hull, &view, fitted ? resolved.margin : 0));
    if (fitted)
        VX_TRY(fit(context, &resolved, framing, &hull, !matrix && !camera->given[VX_CAMERA_NEAR],
                   pointer));
    if (lacks_focus(camera)) {
        view = view_of(&resolved, framing);
        VX_CAMERA_SET(&resolved, FOCUS, focus, usual_focus(camera, &view, framing->subject));
    }
    make_shot(&resolved, framing, shot);
    return VX_OK;
}

vx_status vx_camera_resolve(vx_context *context, const vx_camera *camera, const vx_framing *framing,
                            vx_shot *shot)
{
    return resolve(context, camera, framing, false, CAMERA, shot);
}

vx_status vx_camera_size_needed(vx_context *context, const vx_camera *camera,
                                const vx_framing *framing, bool spinning, double size[2])
{
    const double rounding = 1e-6; /* must not add a pixel to a size that is whole */
    vx_camera full = vx_camera_with_defaults(camera);
    vx_hull hull;
    VX_TRY(find_hull(context, &full, framing, spinning, &hull));
    for (int axis = 0; axis < 2; axis++) {
        double half = (hull.high.at[axis] - hull.low.at[axis]) / 2;
        size[axis] = vx_max(ceil(half * full.scale / (0.5 - full.margin) - rounding), 1);
    }
    return VX_OK;
}

/* Sets the position and rotation, and clears every other key that could set them. */
static void place(vx_camera *camera, vx_vec3 position, vx_quat rotation)
{
    for (vx_camera_key key = VX_CAMERA_POSITION; key <= VX_CAMERA_MARGIN; key++)
        camera->given[key] = false;
    VX_CAMERA_SET(camera, POSITION, position, position);
    VX_CAMERA_SET(camera, ROTATION, rotation, rotation);
}

vx_status vx_camera_turn(vx_context *context, const vx_camera *camera, const vx_framing *framing,
                         double yaw, vx_shot *shot)
{
    VX_TRY(resolve(context, camera, framing, true, CAMERA, shot));
    if (yaw == 0)
        return VX_OK;

    vx_camera turned = shot->camera;
    vx_vec3 position = shot->view.position, pivot = position;
    if (turned.given[VX_CAMERA_TARGET])
        pivot = turned.target;
    else if (vx_camera_is_fitted(camera) && !vx_bounds_are_empty(framing->subject))
        pivot = vx_scale(vx_add(framing->subject.low, framing->subject.high), 0.5);
    vx_basis turn = vx_basis_from_angles(yaw, 0, 0);
    turned.position = vx_add(pivot, vx_basis_apply(&turn, vx_sub(position, pivot)));

    if (turned.given[VX_CAMERA_YAW])
        turned.yaw = fmod(turned.yaw, 360) + yaw;
    else
        place(&turned, turned.position,
              vx_quat_product(vx_quat_from_yaw(yaw), vx_view_quaternion(&shot->view)));
    make_shot(&turned, framing, shot);
    return VX_OK;
}

static bool have_one_kind_of_lens(const vx_shot *a, const vx_shot *b)
{
    const vx_camera *one = &a->camera, *other = &b->camera;
    for (vx_camera_key key = VX_CAMERA_PROJECTION; key <= VX_CAMERA_PROJECTION_MATRIX; key++)
        if (one->given[key] != other->given[key])
            return false;
    return a->view.orthographic == b->view.orthographic &&
           (!one->given[VX_CAMERA_CLIP_DEPTH] || one->clip_depth == other->clip_depth);
}

/* Interpolates between two resolved cameras that have the same kind of projection. */
static vx_camera between(const vx_shot *from, const vx_shot *to, double share)
{
    const vx_camera *a = &from->camera, *b = &to->camera;
    vx_camera mixed = *a;
    vx_vec3 step = vx_sub(to->view.position, from->view.position);
    place(&mixed, vx_add(from->view.position, vx_scale(step, share)),
          vx_quat_slerp(vx_view_quaternion(&from->view), vx_view_quaternion(&to->view), share));
    mixed.fov = vx_mix(a->fov, b->fov, share);
    mixed.extent = vx_mix(a->extent, b->extent, share);
    mixed.scale = vx_mix(a->scale, b->scale, share);
    mixed.intrinsics = (vx_intrinsics){vx_mix(a->intrinsics.fx, b->intrinsics.fx, share),
                                       vx_mix(a->intrinsics.fy, b->intrinsics.fy, share),
                                       vx_mix(a->intrinsics.cx, b->intrinsics.cx, share),
                                       vx_mix(a->intrinsics.cy, b->intrinsics.cy, share)};
    for (int i = 0; i < 16; i++)
        mixed.projection_matrix.at[i] =
            vx_mix(a->projection_matrix.at[i], b->projection_matrix.at[i], share);
    if (a->given[VX_CAMERA_APERTURE] || b->given[VX_CAMERA_APERTURE]) {
        const vx_view *start = &from->view, *end = &to->view;
        VX_CAMERA_SET(&mixed, APERTURE, aperture, vx_mix(start->aperture, end->aperture, share));
        VX_CAMERA_SET(&mixed, FOCUS, focus,
                      vx_mix(a->given[VX_CAMERA_FOCUS] ? a->focus : b->focus,
                             b->given[VX_CAMERA_FOCUS] ? b->focus : a->focus, share));
    }
    mixed.near = vx_mix(a->near, b->near, share);
    mixed.far = vx_mix(a->far, b->far, share);
    mixed.given[VX_CAMERA_FAR] = a->given[VX_CAMERA_FAR] && b->given[VX_CAMERA_FAR];
    return mixed;
}

/* A straight line between two fitted cameras may lead through the subject, so the cameras in
 * between are fitted again. */
static void keep_fitted(vx_camera *mixed, const vx_camera keys[2], double share)
{
    mixed->given[VX_CAMERA_POSITION] = false;
    VX_CAMERA_SET(mixed, FIT, fit, vx_camera_fits_box(&keys[0]) ? VX_FIT_BOX : VX_FIT_SILHOUETTE);
    const vx_camera_key open[] = {VX_CAMERA_EXTENT, VX_CAMERA_NEAR};
    for (size_t i = 0; i < VX_COUNT(open); i++)
        mixed->given[open[i]] = keys[0].given[open[i]] || keys[1].given[open[i]];
    if (!mixed->given[VX_CAMERA_EXTENT])
        VX_CAMERA_SET(mixed, MARGIN, margin,
                      vx_mix(vx_camera_with_defaults(&keys[0]).margin,
                             vx_camera_with_defaults(&keys[1]).margin, share));
}

vx_status vx_camera_follow(vx_context *context, const vx_camera_path *path,
                           const vx_framing *framing, double progress, vx_shot *shot)
{
    double last = (double)(path->key_count - 1), place_on_path = vx_clamp(progress, 0, 1) * last;
    double share = place_on_path - floor(place_on_path);
    vx_camera keys[2];
    vx_shot ends[2];
    char pointer[48];
    for (size_t i = 0; i < 2; i++) {
        size_t index = (size_t)vx_min(place_on_path + (double)i, last);
        snprintf(pointer, sizeof pointer, "/animation/keys/%zu", index);
        keys[i] = vx_camera_inherit(&path->keys[index], path->base);
        VX_TRY(resolve(context, &keys[i], framing, false, pointer, &ends[i]));
    }
    if (!have_one_kind_of_lens(&ends[0], &ends[1]))
        return vx_camera_refuse(context, pointer, VX_CAMERA_PROJECTION,
                                "this key is projected in another way than the one before it, and "
                                "nothing lies between the two: give all keys the same kind");
    if (share == 0) {
        *shot = ends[0];
        return VX_OK;
    }
    vx_camera mixed = between(&ends[0], &ends[1], share);
    if (vx_camera_is_fitted(&keys[0]) && vx_camera_is_fitted(&keys[1]))
        keep_fitted(&mixed, keys, share);
    return resolve(context, &mixed, framing, false, pointer, shot);
}

static bool any_on_path(const vx_camera_path *path, bool (*test)(const vx_camera *camera))
{
    for (size_t i = 0; i < path->key_count; i++) {
        vx_camera key = vx_camera_inherit(&path->keys[i], path->base);
        if (test(&key))
            return true;
    }
    return path->key_count == 0 && test(path->base);
}

static bool needs_subject(const vx_camera *camera)
{
    const bool *given = camera->given;
    return vx_camera_is_fitted(camera) || (lacks_focus(camera) && !given[VX_CAMERA_TARGET]) ||
           (!given[VX_CAMERA_PROJECTION_MATRIX] && !given[VX_CAMERA_EXTENT] &&
            !given[VX_CAMERA_SCALE] && vx_camera_projection(camera) == VX_ORTHOGRAPHIC);
}

static bool shows_depths(const vx_camera *camera)
{
    vx_view view;
    return !vx_camera_is_fitted(camera) || vx_camera_fits_box(camera) ||
           camera->given[VX_CAMERA_SCALE] || vx_camera_pose(camera, &view) || view.forward.y >= 0 ||
           view.forward.y == -1;
}

bool vx_camera_path_shows_land(const vx_camera_path *path)
{
    return !any_on_path(path, shows_depths);
}

bool vx_camera_path_is_fitted(const vx_camera_path *path)
{
    return any_on_path(path, vx_camera_is_fitted);
}

bool vx_camera_path_needs_subject(const vx_camera_path *path)
{
    return any_on_path(path, needs_subject);
}
