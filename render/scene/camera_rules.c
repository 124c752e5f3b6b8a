#include "render/scene/camera_rules.h"

#include <stdio.h>
#include <string.h>

#include "render/scene/camera_view.h"

const char *const vx_camera_key_names[VX_CAMERA_KEYS + 1] = {
    "position",   "preset",   "yaw",        "pitch",    "roll",  "target",
    "up",         "rotation", "view",       "saved",    "fit",   "margin",
    "projection", "fov",      "intrinsics", "extent",   "scale", "projection_matrix",
    "clip_depth", "near",     "far",        "aperture", "focus", NULL};
const char *const vx_preset_names[VX_PRESETS + 1] = {"isometric", "top",  "bottom", "north",
                                                     "south",     "east", "west",   NULL};
const char *const vx_fit_names[VX_FITS + 1] = {"silhouette", "box", NULL};
const char *const vx_projection_names[VX_PROJECTIONS + 1] = {"perspective", "orthographic",
                                                             "stretched", NULL};
const char *const vx_clip_depth_names[VX_CLIP_DEPTHS + 1] = {"minus_one_to_one", "zero_to_one",
                                                             NULL};

#define MEMBER(name)                                                 \
    {                                                                \
        offsetof(vx_camera, name), sizeof(((vx_camera *)NULL)->name) \
    }
static const struct {
    size_t offset, size;
} members[VX_CAMERA_KEYS] = {MEMBER(position),   MEMBER(preset),   MEMBER(yaw),
                             MEMBER(pitch),      MEMBER(roll),     MEMBER(target),
                             MEMBER(up),         MEMBER(rotation), MEMBER(view),
                             MEMBER(saved),      MEMBER(fit),      MEMBER(margin),
                             MEMBER(projection), MEMBER(fov),      MEMBER(intrinsics),
                             MEMBER(extent),     MEMBER(scale),    MEMBER(projection_matrix),
                             MEMBER(clip_depth), MEMBER(near),     MEMBER(far),
                             MEMBER(aperture),   MEMBER(focus)};

#define KEY(name) (1u << VX_CAMERA_##name)
#define ANGLES (KEY(YAW) | KEY(PITCH) | KEY(ROLL))

/* No key of `these` may be given together with a key of `those`. */
static const struct {
    unsigned these, those;
    const char *reason;
} contradictions[] = {
    {KEY(PRESET), KEY(YAW) | KEY(PITCH) | KEY(TARGET) | KEY(UP) | KEY(ROTATION) | KEY(VIEW),
     "both say where the camera looks"},
    {KEY(TARGET) | KEY(UP), ANGLES | KEY(ROTATION) | KEY(VIEW),
     "both say how the camera is turned"},
    {KEY(ROTATION) | KEY(VIEW), ANGLES, "both say how the camera is turned"},
    {KEY(VIEW), KEY(POSITION) | KEY(ROTATION), "a view matrix places and turns the camera"},
    {KEY(PRESET) | KEY(MARGIN), KEY(POSITION) | KEY(VIEW),
     "a preset and a margin are for a fitted camera, which finds its own position"},
    {KEY(FIT), KEY(POSITION) | KEY(VIEW), "only a camera that finds its own position is fitted"},
    {KEY(SAVED),
     KEY(POSITION) | KEY(PRESET) | ANGLES | KEY(TARGET) | KEY(UP) | KEY(ROTATION) | KEY(VIEW) |
         KEY(FIT) | KEY(MARGIN),
     "a saved camera is placed and turned already"},
    {KEY(MARGIN), KEY(EXTENT), "both say how large the subject is drawn"},
    {KEY(PRESET), KEY(FOV) | KEY(INTRINSICS),
     "a preset is orthographic, while yaw and pitch give the same side in perspective"},
    {KEY(FOV), KEY(INTRINSICS) | KEY(EXTENT), "both say how much the camera sees"},
    {KEY(INTRINSICS), KEY(EXTENT), "both say how much the camera sees"},
    {KEY(SCALE), KEY(FOV) | KEY(INTRINSICS) | KEY(EXTENT) | KEY(PROJECTION_MATRIX),
     "both say how large a voxel is drawn"},
    {KEY(PROJECTION_MATRIX),
     KEY(PRESET) | KEY(PROJECTION) | KEY(FOV) | KEY(INTRINSICS) | KEY(EXTENT) | KEY(NEAR) |
         KEY(FAR),
     "a projection matrix holds the whole projection, with its near and far"},
};

/* `key` means nothing without `needed`. */
static const struct {
    vx_camera_key key, needed;
} needs[] = {
    {VX_CAMERA_TARGET, VX_CAMERA_POSITION},
    {VX_CAMERA_UP, VX_CAMERA_TARGET},
    {VX_CAMERA_CLIP_DEPTH, VX_CAMERA_PROJECTION_MATRIX},
};

/* `key` is allowed with one projection only. */
static const struct {
    vx_camera_key key;
    vx_projection projection;
} lenses[] = {
    {VX_CAMERA_PRESET, VX_ORTHOGRAPHIC},    {VX_CAMERA_EXTENT, VX_ORTHOGRAPHIC},
    {VX_CAMERA_SCALE, VX_ORTHOGRAPHIC},     {VX_CAMERA_FOV, VX_PERSPECTIVE},
    {VX_CAMERA_INTRINSICS, VX_PERSPECTIVE}, {VX_CAMERA_APERTURE, VX_PERSPECTIVE},
};

void vx_camera_blame(vx_context *context, const char *pointer, vx_camera_key key)
{
    snprintf(context->error.pointer, sizeof context->error.pointer, "%s/%s", pointer,
             vx_camera_key_names[key]);
}

/* Returns the first of the keys that is given, or VX_CAMERA_KEYS if none is. */
static vx_camera_key first_given(const vx_camera *camera, unsigned keys)
{
    vx_camera_key key = 0;
    while (key < VX_CAMERA_KEYS && !(camera->given[key] && keys >> key & 1))
        key++;
    return key;
}

static vx_status check_contradictions(vx_context *context, const vx_camera *camera,
                                      const char *pointer)
{
    for (size_t i = 0; i < VX_COUNT(contradictions); i++) {
        vx_camera_key one = first_given(camera, contradictions[i].these);
        vx_camera_key other = first_given(camera, contradictions[i].those);
        if (one < VX_CAMERA_KEYS && other < VX_CAMERA_KEYS)
            return vx_camera_refuse(context, pointer, one > other ? one : other,
                                    "\"%s\" contradicts \"%s\" (%s): leave one of them out",
                                    vx_camera_key_names[one], vx_camera_key_names[other],
                                    contradictions[i].reason);
    }
    return VX_OK;
}

/* With `always`, the keys are also checked against the camera's default projection. */
static vx_status check_projection(vx_context *context, const vx_camera *camera, const char *pointer,
                                  bool always)
{
    vx_projection projection = vx_camera_projection(camera);
    for (size_t i = 0; i < VX_COUNT(lenses) && (always || camera->given[VX_CAMERA_PROJECTION]); i++)
        if (camera->given[lenses[i].key] && lenses[i].projection != projection)
            return vx_camera_refuse(
                context, pointer, lenses[i].key,
                "\"%s\" does not go with the %s projection: leave it out, or set \"projection\" "
                "to \"%s\"",
                vx_camera_key_names[lenses[i].key], vx_projection_names[projection],
                vx_projection_names[lenses[i].projection]);
    return VX_OK;
}

/* Returns the key that `key` needs if it is missing, and VX_CAMERA_KEYS otherwise. */
static vx_camera_key lacked_by(const vx_camera *camera, vx_camera_key key)
{
    for (size_t i = 0; i < VX_COUNT(needs); i++)
        if (needs[i].key == key && !camera->given[needs[i].needed])
            return needs[i].needed;
    return VX_CAMERA_KEYS;
}

static vx_status check_needs(vx_context *context, const vx_camera *camera, const char *pointer)
{
    for (vx_camera_key key = 0; key < VX_CAMERA_KEYS; key++)
        if (camera->given[key] && lacked_by(camera, key) < VX_CAMERA_KEYS)
            return vx_camera_refuse(
                context, pointer, key, "\"%s\" needs \"%s\" beside it: add that, or leave this out",
                vx_camera_key_names[key], vx_camera_key_names[lacked_by(camera, key)]);
    return VX_OK;
}

static vx_status check_ranges(vx_context *context, const vx_camera *camera, const char *pointer)
{
    const double least = 1e-6, most = VX_CAMERA_LIMIT;
    const vx_intrinsics *k = &camera->intrinsics;
    bool orthographic = vx_camera_projection(camera) == VX_ORTHOGRAPHIC;
    const struct {
        vx_camera_key key;
        const char *what;
        double value, low, high;
    } ranges[] = {
        {VX_CAMERA_POSITION, "each coordinate", vx_largest_part(camera->position), -most, most},
        {VX_CAMERA_TARGET, "each coordinate", vx_largest_part(camera->target), -most, most},
        {VX_CAMERA_MARGIN, "the margin, a share of the image,", camera->margin, 0, 0.499},
        {VX_CAMERA_FOV, "the field of view, in degrees,", camera->fov, 0.001, 179.999},
        {VX_CAMERA_INTRINSICS, "fx", k->fx, 1e-3, 1e9},
        {VX_CAMERA_INTRINSICS, "fy", k->fy, 1e-3, 1e9},
        {VX_CAMERA_INTRINSICS, "cx", k->cx, -1e9, 1e9},
        {VX_CAMERA_INTRINSICS, "cy", k->cy, -1e9, 1e9},
        {VX_CAMERA_EXTENT, "the extent", camera->extent, least, most},
        {VX_CAMERA_SCALE, "the scale, in pixels a voxel,", camera->scale, least, 1e6},
        {VX_CAMERA_NEAR, "near", camera->near, orthographic ? 0 : least, most},
        {VX_CAMERA_FAR, "far", camera->far, least, 1e38},
        {VX_CAMERA_APERTURE, "the aperture, in voxels,", camera->aperture, 0, 1e6},
        {VX_CAMERA_FOCUS, "the focus, a depth,", camera->focus, 1e-3, most},
    };
    for (size_t i = 0; i < VX_COUNT(ranges); i++)
        if (camera->given[ranges[i].key] &&
            !(ranges[i].value >= ranges[i].low && ranges[i].value <= ranges[i].high))
            return vx_camera_refuse(context, pointer, ranges[i].key,
                                    "%s must be from %g to %g, not %g", ranges[i].what,
                                    ranges[i].low, ranges[i].high, ranges[i].value);
    if (camera->given[VX_CAMERA_ROTATION] && vx_quat_is_zero(camera->rotation))
        return vx_camera_refuse(
            context, pointer, VX_CAMERA_ROTATION,
            "a quaternion of length 0 is no rotation: [0, 0, 0, 1] turns nothing");
    return VX_OK;
}

static vx_status check_geometry(vx_context *context, const vx_camera *camera, const char *pointer)
{
    if (camera->given[VX_CAMERA_TARGET] &&
        vx_largest_part(vx_sub(camera->target, camera->position)) == 0)
        return vx_camera_refuse(context, pointer, VX_CAMERA_TARGET,
                                "the target is the camera's own position: move one of them");

    vx_view view = {.width = 1, .height = 1};
    const char *fault = vx_camera_pose(camera, &view);
    if (fault)
        return vx_camera_refuse(context, pointer, first_given(camera, KEY(UP) | KEY(VIEW)), "%s",
                                fault);
    fault = vx_camera_lens(camera, &view);
    if (fault)
        return vx_camera_refuse(context, pointer, VX_CAMERA_PROJECTION_MATRIX, "%s", fault);
    if (view.far <= view.near)
        return vx_camera_refuse(context, pointer, VX_CAMERA_FAR,
                                "far (%g) must be greater than near (%g)", view.far, view.near);
    return VX_OK;
}

vx_status vx_camera_check(vx_context *context, const vx_camera *camera, const char *pointer)
{
    VX_TRY(check_contradictions(context, camera, pointer));
    VX_TRY(check_projection(context, camera, pointer, true));
    VX_TRY(check_needs(context, camera, pointer));
    VX_TRY(check_ranges(context, camera, pointer));
    return check_geometry(context, camera, pointer);
}

vx_camera vx_camera_inherit(const vx_camera *camera, const vx_camera *base)
{
    vx_context unheard = {0};
    vx_camera merged = *camera;
    for (vx_camera_key key = 0; key < VX_CAMERA_KEYS; key++) {
        if (camera->given[key] || !base->given[key])
            continue;
        vx_camera trial = merged;
        trial.given[key] = true;
        memcpy((char *)&trial + members[key].offset, (const char *)base + members[key].offset,
               members[key].size);
        if (check_contradictions(&unheard, &trial, "") == VX_OK &&
            check_projection(&unheard, &trial, "", false) == VX_OK &&
            lacked_by(&trial, key) == VX_CAMERA_KEYS)
            merged = trial;
    }
    return merged;
}
