/* Computes texture coordinates for a run's pixels, chooses mipmap levels, and finds the texels'
 * indices. */
#include "render/pipeline/kernels/run.h"

/* Coordinates are rounded to 12 bits within a texture, which leaves 19 to count its repeats. */
#define STEPS_A_TEXTURE 4096.0

enum {
    STRETCH = 5
}; /* Fewer vectors of one surface than this are not worth a loop of their own. */

/* Returns how far animated textures have moved. */
INLINE halves drift_of(const vx_shader *shader)
{
    return all_halves(0, vx_texture_drift(shader->prepared->frame.light.ticks));
}

INLINE halves point_of(floats across, floats down)
{
    return halves_of(round_to_ints(across) & 0xffff, round_to_ints(down)) << 4;
}

/* Returns the bits that mirror a face's coordinates into its texture's. */
INLINE uint32_t flips_of(int face)
{
    return (vx_texture_signs[0][face] < 0 ? 0xffffu : 0) |
           (vx_texture_signs[1][face] < 0 ? 0xffff0000u : 0);
}

/* Returns the position of the rays' origin within its voxel. */
INLINE float start_along(const vx_rays *rays, int axis)
{
    return (float)((rays->origin.at[axis] - floor(rays->origin.at[axis])) * STEPS_A_TEXTURE);
}

INLINE floats side_of_texture(ints entry)
{
    return (floats)(((entry & VX_ENTRY_SIDE_MASK) + 127) << 23);
}

/* Returns the index of a point's texel in the mipmap level with this side. A point is two shares:
 * of the texture's width, and of its height. */
INLINE ints texel_index(ints entry, halves point, floats side)
{
    ints whole_side = to_ints(side);
    halves rows = halves_of(all_ints(0), whole_side);
    return (ints)((uints)entry >> VX_ENTRY_TEXEL_SHIFT) +
           sum_of_products(part_of(point, twice(whole_side)) + rows, rows | all_halves(1, 0));
}

/* A slanted face gets a sharper mipmap level than its slant calls for, or it would be too blurred
 * across the slant. */
#define SLANT_SHARPNESS 1.75f

/* Returns how many texels across a texture should be for each to cover about one pixel. */
INLINE floats texels_wanted(floats facing, floats key, float per_pixel, bool parallel)
{
    return lesser(magnitude(facing), all(1)) * (parallel ? all(per_pixel) : key * per_pixel);
}

/* Two levels are blended only over half of the way between them, which spares the other pixels a
 * second texel. This factor puts that half in the middle. */
#define BLEND_LEAD 1.2f

/* Finds the texels. With mipmaps, it takes one from each of the two levels nearest to `wanted`
 * texels across. */
INLINE void aim_at_texels(run *pixels, int i, ints entry, halves point, halves drift, floats wanted,
                          bool filtered)
{
    floats full = side_of_texture(entry);
    point -= (halves)only(having(entry, VX_ENTRY_ANIMATED), (ints)drift);
    pixels->entries[i] = entry;
    if (!filtered) {
        pixels->texels[i] = texel_index(entry, point, full);
        return;
    }
    wanted = lesser(greater(wanted * BLEND_LEAD, all(1)), full);
    floats coarse = power_of_two_below(wanted);
    pixels->texels[i] = texel_index(entry, point, coarse);
    pixels->finer_texels[i] = texel_index(entry, point, lesser(coarse + coarse, full));
    /* The mantissa says where `wanted` lies between the levels. */
    const halves late = excess(twice((ints)wanted >> 7 & 0xffff), all_halves(1 << 15, 1 << 15));
    pixels->finer_shares[i] = late + late;
}

INLINE int32_t traits_of(ints entries)
{
    return (bits_of(having(entries, VX_ENTRY_EMISSIVE)) ? VX_ENTRY_EMISSIVE : 0) |
           (bits_of(having(entries, VX_ENTRY_ANIMATED)) ? VX_ENTRY_ANIMATED : 0);
}

/* Looks up the atlas entries. Most vectors show only one or two surfaces, and so need no gather. */
INLINE ints entries_of(const uint32_t *entries, const uint32_t *ids, unsigned lanes)
{
    ints surfaces = load_ints(ids) & VX_SURFACE_MASK;
    uint32_t first = ids[__builtin_ctz(lanes)] & VX_SURFACE_MASK;
    mask as_first = equal(surfaces, all_ints((int32_t)first));
    unsigned others = lanes & ~bits_of(as_first);
    if (!others)
        return all_ints((int32_t)entries[first]);
    uint32_t second = ids[31 - __builtin_clz(others)] & VX_SURFACE_MASK;
    if (others & ~bits_of(equal(surfaces, all_ints((int32_t)second))))
        return gather(entries, only(mask_of(lanes, 0), surfaces));
    return choose_ints(as_first, all_ints((int32_t)entries[first]),
                       all_ints((int32_t)entries[second]));
}

/* What the pixels of a run share, when they look for their texels. */
typedef struct texturing {
    ray_component components[3];
    float start[3], per_pixel, per_slant;
    uint32_t flips[VX_LIGHT_DIRECTIONS];
    halves drift;
    const vx_stamp *stamps; /* of the run's row */
} texturing;

INLINE floats load_pixels(run *pixels, int i, const vx_stamp *stamp, ints id, bool parallel)
{
    const floats key = load_floats(stamp->keys + pixels->vectors[i].first);
    pixels->ids[i] = id;
    pixels->depths[i] = depth_of_keys(key, parallel);
    return key;
}

/* Handles a vector whatever its pixels show, and returns their entries. */
INLINE ints texture_mixed(run *pixels, int i, const texturing *with, bool parallel, bool filtered)
{
    const pixel_vector at = pixels->vectors[i];
    const vx_stamp *stamp = &with->stamps[at.column];
    const ints id = load_ints(stamp->ids + at.first);
    const floats key = load_pixels(pixels, i, stamp, id, parallel), depth = pixels->depths[i];
    floats offset[3], ray[3];
    EACH_AXIS offset[axis] =
        offset_at(&with->components[axis], at, depth, parallel) + with->start[axis];
    EACH_AXIS ray[axis] = ray_at(&with->components[axis], at, parallel);
    mask level = having(id, VX_FACE_UP << VX_QUAD_FACE_SHIFT);
    mask along_x = having(id, (VX_FACE_UP | VX_FACE_SOUTH) << VX_QUAD_FACE_SHIFT);
    halves point =
        point_of(choose(along_x, offset[0], offset[2]), choose(level, offset[2], offset[1])) ^
        (halves)pick(with->flips, faces_of(id));
    floats facing = choose(level, ray[1], choose(along_x, ray[2], ray[0]));
    floats wanted = texels_wanted(facing * with->per_slant, key, with->per_pixel, parallel);
    ints entry = entries_of(pixels->atlas_entries, stamp->ids + at.first, at.lanes);
    aim_at_texels(pixels, i, entry, point, with->drift, wanted, filtered);
    return entry;
}

INLINE bool shows_only(ints ids, unsigned lanes, uint32_t attributes)
{
    return !(lanes & ~bits_of(equal(ids & VX_ID_ATTRIBUTES, all_ints((int32_t)attributes))));
}

/* Does the same, with the same results, for as many vectors from the `i`th on as show only the face
 * and the surface of these attributes. Returns the number of the next. */
INLINE int texture_alike(run *pixels, int i, const texturing *with, uint32_t attributes,
                         bool parallel, bool filtered)
{
    const unsigned face = attributes >> VX_QUAD_FACE_SHIFT;
    const int normal = face & VX_FACE_UP ? 1 : face & VX_FACE_SOUTH ? 2 : 0;
    const int u = vx_u_axis(normal), v = vx_v_axis(normal);
    const ints entry = all_ints((int32_t)pixels->atlas_entries[attributes & VX_SURFACE_MASK]);
    const halves flips = (halves)all_ints((int32_t)with->flips[face]), drift = with->drift;
    const floats start[2] = {all(with->start[u]), all(with->start[v])};
    const vx_stamp *stamps = with->stamps;
    for (const int count = pixels->count; i < count; i++) {
        const pixel_vector at = pixels->vectors[i];
        const ints id = load_ints(stamps[at.column].ids + at.first);
        if (!shows_only(id, at.lanes, attributes))
            break;
        const floats key = load_pixels(pixels, i, &stamps[at.column], id, parallel),
                     depth = pixels->depths[i];
        const halves point =
            point_of(offset_at(&with->components[u], at, depth, parallel) + start[0],
                     offset_at(&with->components[v], at, depth, parallel) + start[1]) ^
            flips;
        const floats facing = ray_at(&with->components[normal], at, parallel);
        aim_at_texels(pixels, i, entry, point, drift,
                      texels_wanted(facing * with->per_slant, key, with->per_pixel, parallel),
                      filtered);
    }
    return i;
}

INLINE void find_voxel_texels(run *pixels, const vx_rays *rays, bool parallel, bool filtered)
{
    texturing with;
    set_components(with.components, rays, STEPS_A_TEXTURE, pixels->row);
    EACH_AXIS with.start[axis] = start_along(rays, axis);
#pragma GCC unroll 8
    for (int face = 0; face < VX_LIGHT_DIRECTIONS; face++)
        with.flips[face] = flips_of(face);
    with.per_pixel = filtered ? (float)(1 / vx_rays_pixel_size(rays)) : 0;
    with.per_slant =
        filtered ? (float)(SLANT_SHARPNESS / STEPS_A_TEXTURE * vx_length(rays->to_depth)) : 0;
    with.drift = drift_of(pixels->shader);
    with.stamps = &pixels->layer->stamps[pixels->row * VX_STAMP_STRIDE];
    ints all_entries = all_ints(0);
    for (int i = 0, count = pixels->count; i < count;) {
        /* A stretch is tried if its two ends show the same. Else a few vectors are taken as mixed.
         */
        const int last = i + STRETCH < count ? i + STRETCH : count - 1;
        const pixel_vector at = pixels->vectors[i], end = pixels->vectors[last];
        const uint32_t *ids = with.stamps[at.column].ids + at.first;
        const uint32_t attributes = ids[__builtin_ctz(at.lanes)] & VX_ID_ATTRIBUTES;
        if (shows_only(load_ints(ids), at.lanes, attributes) &&
            shows_only(load_ints(with.stamps[end.column].ids + end.first), end.lanes, attributes)) {
            i = texture_alike(pixels, i, &with, attributes, parallel, filtered);
            all_entries |= (int32_t)pixels->atlas_entries[attributes & VX_SURFACE_MASK];
        } else {
            for (; i <= last; i++)
                all_entries |= texture_mixed(pixels, i, &with, parallel, filtered);
        }
    }
    pixels->traits = traits_of(all_entries);
}

void VX_KERNEL(vx_find_voxel_texels)(run *pixels, const vx_rays *rays)
{
    bool filtered = pixels->shader->prepared->frame.look.mipmaps;
    if (rays->orthographic)
        filtered ? find_voxel_texels(pixels, rays, true, true)
                 : find_voxel_texels(pixels, rays, true, false);
    else
        filtered ? find_voxel_texels(pixels, rays, false, true)
                 : find_voxel_texels(pixels, rays, false, false);
}

/* Returns the coordinates of the cells that pixels show, along one axis. They wrap round, as they
 * do in vx_model_pick. */
INLINE uints cells_along(const vx_rays *rays, int axis, floats offset, ints face)
{
    const int32_t half = (int32_t)STEPS_A_TEXTURE / 2;
    ints inward = only(equal(face >> 1, all_ints(axis)), (face & 1) * (2 * half) - half);
    uints steps = (uints)round_to_ints(offset + start_along(rays, axis)) + (uints)inward;
    double origin = vx_clamp(floor(rays->origin.at[axis]), -0x1p62, 0x1p62);
    return (uints)((ints)steps >> 12) + (uint32_t)(int64_t)origin;
}

/* Moves each texel into the variant of its surface that its cell picks. */
void VX_KERNEL(vx_vary_texels)(run *pixels, const vx_rays *rays, const vx_atlas *atlas)
{
    const bool filtered = pixels->shader->prepared->frame.look.mipmaps;
    ray_component components[3];
    set_components(components, rays, STEPS_A_TEXTURE, pixels->row);
    for (int i = 0; i < pixels->count; i++) {
        pixel_vector at = pixels->vectors[i];
        const uint32_t *ids = pixels->layer->stamps[stamp_of(pixels, at)].ids + at.first;
        ints table = entries_of(atlas->varied, ids, at.lanes);
        if (!(bits_of(having(table, INT32_MAX)) & at.lanes))
            continue;
        uints cell[3];
        EACH_AXIS cell[axis] = cells_along(
            rays, axis, offset_at(&components[axis], at, pixels->depths[i], rays->orthographic),
            faces_of(pixels->ids[i]) & 7);
        uints seed = VX_PICK_SEED(cell[0], cell[1], cell[2]);
        ints offset =
            gather(atlas->offsets, table + (ints)(VX_PICK_OF_SEED(seed) >> VX_PICK_SLOT_SHIFT));
        pixels->texels[i] += offset;
        if (filtered)
            pixels->finer_texels[i] += offset;
    }
}

/* The rasteriser has found the texels of patches already. */
void VX_KERNEL(vx_take_patch_texels)(run *pixels)
{
    const bool filtered = pixels->shader->prepared->frame.look.mipmaps;
    for (int i = 0; i < pixels->count; i++) {
        pixel_vector at = pixels->vectors[i];
        mask lanes = mask_of(at.lanes, 0) & having(pixels->ids[i], VX_ID_PATCH);
        if (!bits_of(lanes))
            continue;
        ints texels = load_ints(pixels->layer->extras->details[stamp_of(pixels, at)] + at.first);
        pixels->texels[i] = choose_ints(lanes, texels, pixels->texels[i]);
        if (filtered)
            pixels->finer_texels[i] = choose_ints(lanes, texels, pixels->finer_texels[i]);
    }
}

/* Triangles have no ids in the layer, so they are made up here. On a smooth triangle an id's face
 * is the lane's number, so that each pixel is lit separately. */
void VX_KERNEL(vx_find_facet_texels)(run *pixels, const vx_facet *facet)
{
    const vx_rays *rays = &pixels->shader->rays;
    const bool parallel = rays->orthographic;
    const bool filtered = pixels->shader->prepared->frame.look.mipmaps;
    ray_component components[2], facing;
    float start[2], least[2], most[2];
    for (int i = 0; i < 2; i++) {
        set_component(&components[i], rays, vx_scale(facet->to_uv[i], STEPS_A_TEXTURE),
                      pixels->row);
        double at_origin =
            facet->uv[i] + vx_dot(vx_sub(rays->origin, facet->corner), facet->to_uv[i]);
        double whole = floor(at_origin);
        start[i] = (float)((at_origin - whole) * STEPS_A_TEXTURE);
        /* Rounding must not carry a point at the texture's edge round to the other. */
        least[i] = (float)((facet->least_uv[i] - whole) * STEPS_A_TEXTURE);
        most[i] = (float)vx_max((facet->most_uv[i] - whole) * STEPS_A_TEXTURE - 1, least[i]);
    }
    set_component(&facing, rays, vx_scale(facet->normal, SLANT_SHARPNESS), pixels->row);
    const float per_pixel = (float)(facet->texture_size / vx_rays_pixel_size(rays));
    const halves drift = drift_of(pixels->shader);
    const ints entry = all_ints((int32_t)pixels->atlas_entries[facet->side]);
    const ints face =
        facet->model->actor->mesh.normals ? lane_numbers() % VX_LIGHT_DIRECTIONS : all_ints(0);

    for (int i = 0; i < pixels->count; i++) {
        pixel_vector at = pixels->vectors[i];
        floats key = load_floats(pixels->layer->stamps[stamp_of(pixels, at)].keys + at.first);
        floats depth = depth_of_keys(key, parallel);
        pixels->ids[i] = face << VX_QUAD_FACE_SHIFT | (int32_t)facet->side;
        pixels->depths[i] = depth;
        halves point = point_of(
            clamp(offset_at(&components[0], at, depth, parallel) + start[0], least[0], most[0]),
            clamp(offset_at(&components[1], at, depth, parallel) + start[1], least[1], most[1]));
        floats wanted = texels_wanted(ray_at(&facing, at, parallel), key, per_pixel, parallel);
        aim_at_texels(pixels, i, entry, point, drift, wanted, filtered);
    }
    pixels->traits = traits_of(entry);
}
