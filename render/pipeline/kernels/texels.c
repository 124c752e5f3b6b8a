/* Finds the texels that a run's pixels show. A point of a texture is two shares: of its width,
 * and of its height. */
#include "render/pipeline/kernels/run.h"
#include "render/pipeline/shade/triangle_point.h"

enum { ANIMATION_PERIOD = 100 };

/* Points are rounded to 12 bits below the voxel, which leaves 19 for their distance. */
#define STEPS_A_VOXEL 4096.0

/* A slanted face is blurred less than it should be along the slant, or it would be mush. */
#define SLANT_SHARPNESS 1.75f

/* What animated textures have moved by. */
static halves drift_of(const run *pixels)
{
    int64_t ticks = pixels->shader->stage->frame.light.ticks;
    int64_t tick = (ticks % ANIMATION_PERIOD + ANIMATION_PERIOD) % ANIMATION_PERIOD;
    return all_halves(0, (uint32_t)(tick * 65536 / ANIMATION_PERIOD));
}

/* In the copy of the texture with this side. */
INLINE ints texel_index(ints place, halves point, floats side)
{
    ints whole_side = to_ints(side);
    halves rows = halves_of(all_ints(0), whole_side);
    return (ints)((uints)place >> VX_PLACE_TEXEL_SHIFT) +
           sum_of_products(part_of(point, twice(whole_side)) + rows, rows | all_halves(1, 0));
}

/* Filtering blends the two copies that are nearest to `wanted` texels across. */
INLINE void aim_at_texels(run *pixels, int i, ints place, halves point, halves drift, floats wanted,
                          bool filtered)
{
    floats full = (floats)(((place & VX_PLACE_SIDE_MASK) + 127) << 23);
    point -= (halves)only(having(place, VX_PLACE_ANIMATED), (ints)drift);
    pixels->places[i] = place;
    if (!filtered) {
        pixels->texels[i] = texel_index(place, point, full);
        return;
    }
    wanted = lesser(greater(wanted, all(1)), full);
    floats coarse = power_of_two_below(wanted);
    pixels->texels[i] = texel_index(place, point, coarse);
    pixels->finer_texels[i] = texel_index(place, point, lesser(coarse + coarse, full));
    pixels->finer_shares[i] = twice((ints)wanted >> 7 & 0xffff); /* the mantissa */
}

INLINE int32_t traits_of(ints places)
{
    return (bits_of(having(places, VX_PLACE_EMISSIVE)) ? VX_PLACE_EMISSIVE : 0) |
           (bits_of(having(places, VX_PLACE_ANIMATED)) ? VX_PLACE_ANIMATED : 0);
}

/* Most vectors show one surface or two, and are spared the gather. */
INLINE ints places_of(const uint32_t *places, const uint32_t *ids, unsigned lanes)
{
    ints surfaces = load_ints(ids) & VX_SURFACE_MASK;
    uint32_t first = ids[__builtin_ctz(lanes)] & VX_SURFACE_MASK;
    mask as_first = equal(surfaces, all_ints((int32_t)first));
    unsigned others = lanes & ~bits_of(as_first);
    uint32_t second = ids[31 - __builtin_clz(others ? others : lanes)] & VX_SURFACE_MASK;
    if (others & ~bits_of(equal(surfaces, all_ints((int32_t)second))))
        return gather(places, only(mask_of(lanes, 0), surfaces));
    return choose_ints(as_first, all_ints((int32_t)places[first]),
                       all_ints((int32_t)places[second]));
}

INLINE void find_voxel_texels(run *pixels, const vx_rays *rays, bool parallel, bool filtered)
{
    beam beams[3];
    float start[3];
    uint32_t flips[VX_FACINGS];
    set_beams(beams, rays, STEPS_A_VOXEL, pixels->row);
    EACH_AXIS start[axis] =
        (float)((rays->origin.at[axis] - floor(rays->origin.at[axis])) * STEPS_A_VOXEL);
#pragma GCC unroll 8
    for (int face = 0; face < VX_FACINGS; face++)
        flips[face] = (vx_texture_signs[0][face] < 0 ? 0xffffu : 0) |
                      (vx_texture_signs[1][face] < 0 ? 0xffff0000u : 0);
    const float per_pixel = filtered ? (float)(1 / pixel_size(rays)) : 0;
    const float per_slant =
        filtered ? (float)(SLANT_SHARPNESS / STEPS_A_VOXEL * vx_length(rays->to_depth)) : 0;
    const halves drift = drift_of(pixels);
    const vx_cell *cells = &pixels->layer->cells[pixels->row * VX_CELL_STRIDE];
    const uint32_t *places = pixels->atlas_places;
    ints all_places = all_ints(0);

    for (int i = 0, count = pixels->count; i < count; i++) {
        spot at = pixels->spots[i];
        const vx_cell *cell = &cells[at.column];
        ints id = load_ints(cell->ids + at.first);
        floats key = load_floats(cell->keys + at.first), depth = depth_of_keys(key, parallel);
        pixels->ids[i] = id;
        pixels->depths[i] = depth;

        floats offset[3], ray[3];
        EACH_AXIS offset[axis] = offset_at(&beams[axis], at, depth, parallel) + start[axis];
        EACH_AXIS ray[axis] = ray_at(&beams[axis], at, parallel);
        mask level = having(id, VX_FACE_UP << VX_PAINT_FACE_SHIFT);
        mask along_x = having(id, (VX_FACE_UP | VX_FACE_SOUTH) << VX_PAINT_FACE_SHIFT);
        ints u = round_to_ints(choose(along_x, offset[0], offset[2]));
        ints v = round_to_ints(choose(level, offset[2], offset[1]));
        halves point = halves_of(u & 0xffff, v) << 4 ^ (halves)pick(flips, faces_of(id));

        floats facing = magnitude(choose(level, ray[1], choose(along_x, ray[2], ray[0])));
        floats wanted =
            lesser(facing * per_slant, all(1)) * (parallel ? all(per_pixel) : key * per_pixel);
        ints place = places_of(places, cell->ids + at.first, at.lanes);
        aim_at_texels(pixels, i, place, point, drift, wanted, filtered);
        all_places |= place;
    }
    pixels->traits = traits_of(all_places);
}

void VX_KERNEL(vx_find_voxel_texels)(run *pixels, const vx_rays *rays)
{
    bool filtered = pixels->shader->stage->frame.look.quality > VX_DRAFT;
    if (rays->orthographic)
        filtered ? find_voxel_texels(pixels, rays, true, true)
                 : find_voxel_texels(pixels, rays, true, false);
    else
        filtered ? find_voxel_texels(pixels, rays, false, true)
                 : find_voxel_texels(pixels, rays, false, false);
}

static int32_t share_within_unit(double value)
{
    return (int32_t)vx_clamp((value - floor(value)) * 65536, 0, 65535);
}

/* Its ids are made up: the face is the lane's entry in `facings`. */
void VX_KERNEL(vx_find_triangle_texels)(run *pixels, const vx_model *model, vx_facings *facings)
{
    const vx_stage *stage = pixels->shader->stage;
    const vx_rays *rays = &pixels->shader->rays;
    const vx_layer *layer = pixels->layer;
    spot at = pixels->spots[0];
    int cell = cell_of(pixels, at);
    floats depth =
        depth_of_keys(load_floats(layer->cells[cell].keys + at.first), rays->orthographic);
    double per_pixel = 1 / pixel_size(rays);
    ints id = all_ints(0), place = all_ints(0), u = all_ints(0), v = all_ints(0);
    floats wanted = all(0);
    for (unsigned rest = at.lanes; rest; rest &= rest - 1) {
        int lane = __builtin_ctz(rest), pixel = at.first + lane;
        vx_vec3 offset =
            vx_rays_offset(rays, at.column * VX_CELL_SIDE + pixel % VX_CELL_SIDE,
                           pixels->row * VX_CELL_SIDE + pixel / VX_CELL_SIDE, depth[lane]);
        vx_triangle_point point = vx_triangle_point_at(model, layer->triangles[cell][pixel],
                                                       vx_add(rays->origin, offset));
        vx_facings_set(facings, lane % VX_FACINGS, &stage->frame.light, point.normal,
                       point.flat_normal);
        id[lane] = (int32_t)point.side | lane % VX_FACINGS << VX_PAINT_FACE_SHIFT;
        place[lane] = (int32_t)pixels->atlas_places[point.side];
        u[lane] = share_within_unit(point.u);
        v[lane] = share_within_unit(point.v);

        double per_depth = rays->orthographic ? 1 : 1.0 / depth[lane];
        vx_vec3 ray = rays->orthographic ? rays->forward : vx_scale(offset, per_depth);
        double slant = vx_min(fabs(vx_dot(point.flat_normal, ray)) * SLANT_SHARPNESS, 1);
        wanted[lane] = (float)(point.texture_size * slant * per_pixel * per_depth);
    }
    pixels->ids[0] = id;
    pixels->depths[0] = depth;
    pixels->traits = traits_of(place);
    aim_at_texels(pixels, 0, place, halves_of(u, v), drift_of(pixels), wanted,
                  stage->frame.look.quality > VX_DRAFT);
}
