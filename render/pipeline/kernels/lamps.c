/* Finds the light that lamps cast on a run's pixels, between the corners of the cells that they lie
 * in. It goes by position alone, so it lights blocks, water, actors and the ground alike. */
#include "render/pipeline/kernels/run.h"

/* Positions are rounded to 64ths of a voxel. A point on a face then lies exactly in a plane of
 * corners, and takes no light from behind its wall. */
enum { STEP_BITS = 6, STEPS = 1 << STEP_BITS };

typedef struct cell_points {
    ints cell[3];
    halves shares[3]; /* of the way to the next corner */
} cell_points;

/* Interpolates along the first `axes` axes, and reads only the corners that count. */
static colors interpolate(const vx_color *corners, ints index, const cell_points *at, mask lanes,
                          int axes)
{
    static const int32_t strides[] = {1, VX_CORNERS_A_SIDE * VX_CORNERS_A_SIDE, VX_CORNERS_A_SIDE};
    while (axes > 0 && !bits_of(lanes & having((ints)at->shares[axes - 1], 0xffff)))
        axes--;
    if (axes-- == 0)
        return unpack_pixels(gather(corners, index));
    return blend_colors(interpolate(corners, index, at, lanes, axes),
                        interpolate(corners, index + strides[axes], at, lanes, axes),
                        at->shares[axes]);
}

/* Lights the lanes chunk by chunk, and sets `lit` if any gets light. */
INLINE vx_status light_points(const vx_shader *shader, const cell_points *at, unsigned rest,
                              colors *light, bool *lit)
{
    ints chunk[3], within[3];
    EACH_AXIS chunk[axis] = at->cell[axis] & -VX_CHUNK_SIDE;
    EACH_AXIS within[axis] = at->cell[axis] & (VX_CHUNK_SIDE - 1);
    while (rest) {
        const int lane = __builtin_ctz(rest);
        const int32_t corner[] = {chunk[0][lane], chunk[1][lane], chunk[2][lane]};
        mask lanes = mask_of(rest, 0);
        EACH_AXIS lanes &= equal(chunk[axis], all_ints(corner[axis]));
        rest &= ~bits_of(lanes);
        const int layers = vx_lit_layers(shader->lamp_map->lamps, corner);
        if (!bits_of(lanes & ints_below(within[1], all_ints(layers))))
            continue;
        const vx_chunk_light *found;
        VX_TRY(vx_lamp_map_find(shader->context, shader->lamp_map, corner, &found));
        if (found->dark)
            continue;
        const ints index =
            (within[1] * VX_CORNERS_A_SIDE + within[2]) * VX_CORNERS_A_SIDE + within[0];
        const colors own = interpolate(found->corners, index, at, lanes, 3);
        light->rb |= (halves)only(lanes, (ints)own.rb);
        light->ga |= (halves)only(lanes, (ints)own.ga);
        *lit = true;
    }
    return VX_OK;
}

vx_status VX_KERNEL(vx_find_lamp_light)(run *pixels)
{
    const vx_rays *rays = &pixels->shader->rays;
    ray_component components[3];
    set_components(components, rays, STEPS, pixels->row);
    float start[3];
    uint32_t origin[3];
    EACH_AXIS
    {
        const double whole = floor(rays->origin.at[axis]);
        start[axis] = (float)((rays->origin.at[axis] - whole) * STEPS);
        origin[axis] = (uint32_t)(int64_t)vx_clamp(whole, -0x1p62, 0x1p62);
    }
    for (int i = 0; i < pixels->count; i++) {
        const pixel_vector at = pixels->vectors[i];
        cell_points points;
        EACH_AXIS
        {
            const ints steps = round_to_ints(
                offset_at(&components[axis], at, pixels->depths[i], rays->orthographic) +
                start[axis]);
            points.cell[axis] = (ints)((uints)(steps >> STEP_BITS) + origin[axis]);
            points.shares[axis] = twice((steps & (STEPS - 1)) << (16 - STEP_BITS));
        }
        pixels->lamp_light[i] = unpack_pixels(all_ints(0));
        VX_TRY(light_points(pixels->shader, &points, at.lanes, &pixels->lamp_light[i],
                            &pixels->has_lamp_light));
    }
    return VX_OK;
}
