/* Reads `camera`, and writes a camera back as JSON from the same table.
 * render/scene/camera.h checks the ranges and contradictions. */
#include "server/request/document.h"

static const vx_key intrinsics_keys[] = {
    {"fx", vx_read_real, offsetof(vx_intrinsics, fx), .needed = VX_ALWAYS},
    {"fy", vx_read_real, offsetof(vx_intrinsics, fy), .needed = VX_ALWAYS},
    {"cx", vx_read_real, offsetof(vx_intrinsics, cx), .needed = VX_ALWAYS},
    {"cy", vx_read_real, offsetof(vx_intrinsics, cy), .needed = VX_ALWAYS},
    {0},
};

#define AT(member) .offset = offsetof(vx_camera, member)

/* The keys' names are in vx_camera_key_names. */
static const vx_key unnamed_keys[VX_CAMERA_KEYS] = {
    [VX_CAMERA_POSITION] = {.read = vx_read_reals, AT(position), .count = 3},
    [VX_CAMERA_PRESET] = {.read = vx_read_choice, AT(preset), .names = vx_preset_names},
    [VX_CAMERA_YAW] = {.read = vx_read_real, AT(yaw), VX_ANY_SIZE},
    [VX_CAMERA_PITCH] = {.read = vx_read_real, AT(pitch), VX_ANY_SIZE},
    [VX_CAMERA_ROLL] = {.read = vx_read_real, AT(roll), VX_ANY_SIZE},
    [VX_CAMERA_TARGET] = {.read = vx_read_reals, AT(target), .count = 3},
    [VX_CAMERA_UP] = {.read = vx_read_reals, AT(up), .count = 3},
    [VX_CAMERA_ROTATION] = {.read = vx_read_rotation, AT(rotation)},
    [VX_CAMERA_VIEW] = {.read = vx_read_reals, AT(view), .count = 16},
    [VX_CAMERA_SAVED] = {.read = vx_read_int32, AT(saved), .max = INT32_MAX},
    [VX_CAMERA_FIT] = {.read = vx_read_choice, AT(fit), .names = vx_fit_names},
    [VX_CAMERA_MARGIN] = {.read = vx_read_real, AT(margin)},
    [VX_CAMERA_PROJECTION] = {.read = vx_read_choice, AT(projection), .names = vx_projection_names},
    [VX_CAMERA_FOV] = {.read = vx_read_real, AT(fov)},
    [VX_CAMERA_INTRINSICS] = {.read = vx_read_object, AT(intrinsics), .keys = intrinsics_keys},
    [VX_CAMERA_EXTENT] = {.read = vx_read_real, AT(extent)},
    [VX_CAMERA_SCALE] = {.read = vx_read_real, AT(scale)},
    [VX_CAMERA_PROJECTION_MATRIX] = {.read = vx_read_reals, AT(projection_matrix), .count = 16},
    [VX_CAMERA_CLIP_DEPTH] = {.read = vx_read_choice, AT(clip_depth), .names = vx_clip_depth_names},
    [VX_CAMERA_NEAR] = {.read = vx_read_real, AT(near)},
    [VX_CAMERA_FAR] = {.read = vx_read_real, AT(far), VX_ANY_SIZE},
    [VX_CAMERA_APERTURE] = {.read = vx_read_real, AT(aperture)},
    [VX_CAMERA_FOCUS] = {.read = vx_read_real, AT(focus)},
};

static vx_key camera_key(size_t index)
{
    vx_key key = unnamed_keys[index];
    key.name = vx_camera_key_names[index];
    key.given = VX_GIVEN(vx_camera, given) + index;
    return key;
}

vx_status vx_read_camera(vx_reader *reader, cJSON *node, const vx_key *key, void *value)
{
    (void)key;
    vx_key keys[VX_CAMERA_KEYS + 1] = {0};
    for (size_t i = 0; i < VX_CAMERA_KEYS; i++)
        keys[i] = camera_key(i);
    return vx_read_members(reader, node, keys, value);
}

static void write_member(vx_json *json, cJSON *object, const vx_key *key, const void *members)
{
    const void *value = (const char *)members + key->offset;
    if (key->read == vx_read_real)
        vx_json_number(json, object, key->name, *(const double *)value);
    else if (key->read == vx_read_reals)
        vx_json_numbers(json, object, key->name, value, key->count);
    else if (key->read == vx_read_choice)
        vx_json_text(json, object, key->name, key->names[*(const int *)value]);
    else if (key->read == vx_read_rotation)
        vx_write_rotation(json, vx_json_object(json, object, key->name), value);
    else
        vx_write_intrinsics(json, vx_json_object(json, object, key->name), value);
}

void vx_write_intrinsics(vx_json *json, cJSON *object, const vx_intrinsics *intrinsics)
{
    for (const vx_key *key = intrinsics_keys; key->name; key++)
        write_member(json, object, key, intrinsics);
}

void vx_write_camera(vx_json *json, cJSON *object, const vx_camera *camera)
{
    for (size_t i = 0; i < VX_CAMERA_KEYS; i++) {
        vx_key key = camera_key(i);
        if (camera->given[i])
            write_member(json, object, &key, camera);
    }
}
