#include "render/pipeline/prepare/eye.h"

#include "render/pipeline/prepare/mean_color.h"

enum { DEEPEST = 128 }; /* From this far down, nothing of the surface shows. */

static bool is_water(const vx_appearance *appearance, vx_material_id id)
{
    const vx_traits *traits = &appearance->traits[id];
    return traits->fluid == VX_CLEAR_FLUID ||
           (traits->translucent && appearance->materials[id].animated);
}

/* Returns the height of the surface over a cell of water, and a material that is water alone. Under
 * a ceiling there is no surface to be seen. */
static double find_surface(const vx_world *world, const vx_appearance *appearance,
                           const int32_t cell[3], vx_material_id *water)
{
    int32_t at[3] = {cell[0], cell[1], cell[2]};
    double surface = cell[1];
    *water = VX_WATER;
    for (bool found = false; at[1] - cell[1] < DEEPEST && at[1] < INT32_MAX; at[1]++) {
        const vx_material_id id = vx_world_voxel(world, at);
        const vx_traits *traits = &appearance->traits[id];
        if (!is_water(appearance, id))
            return traits->fill == VX_FILL_SOLID ? surface + DEEPEST : surface;
        surface = at[1] + (traits->fluid ? traits->level / 16.0 : 1);
        if (!found && (found = traits->only_fluid || !traits->fluid))
            *water = id;
    }
    return surface;
}

vx_status vx_examine_eye(vx_context *context, const vx_frame *frame,
                         const vx_appearance *appearance, vx_immersion *immersion)
{
    const vx_vec3 eye = frame->view.position;
    *immersion = (vx_immersion){0};
    if (frame->view.orthographic || !(vx_largest_part(eye) < INT32_MAX))
        return VX_OK;
    const int32_t cell[] = {(int32_t)floor(eye.x), (int32_t)floor(eye.y), (int32_t)floor(eye.z)};
    const vx_material_id id = vx_world_voxel(frame->world, cell);
    if (appearance->traits[id].fill == VX_FILL_SOLID)
        vx_warn(context,
                "the camera is inside the %s at [%d, %d, %d], and sees through it, because a face "
                "shows only from outside: move the camera into the open",
                appearance->materials[id].name, cell[0], cell[1], cell[2]);
    if (!is_water(appearance, id) || !frame->look.lighting || frame->look.traced)
        return VX_OK;
    vx_material_id water;
    const double depth = find_surface(frame->world, appearance, cell, &water) - eye.y;
    if (depth <= 0)
        return VX_OK;
    vx_color color;
    VX_TRY(vx_mean_color(context, appearance, water, &color));
    const vx_rgb own = vx_color_to_linear(color), sky = frame->light.ambient[VX_FACE_UP];
    *immersion = (vx_immersion){
        (float)depth, vx_color_from_linear((vx_rgb){own.r * sky.r, own.g * sky.g, own.b * sky.b})};
    return VX_OK;
}
