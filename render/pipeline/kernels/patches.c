/* Rasterises the patches of block models, which may lie at any angle and show any part of a
 * texture. A patch's texel is found here, because its holes need it, and is left in the layer for
 * shading. */
#include "render/math3d/kernels/moves.h"
#include "render/pipeline/kernels/kernels.h"
#include "render/pipeline/kernels/peel.h"

#define EDGE_SLACK 2e-5f  /* of a patch's size, so that two that meet leave no crack */
#define PIXEL_SLACK 0.02  /* covers that, and the rounding of a projected corner */
#define TEXEL_SLACK 0.01f /* keeps a point on the edge out of the next texel */
#define SHARPNESS 1.5     /* a mipmap level is used until its texels are this many to a pixel */

/* One cell as the rays see it. Projected points are as vx_rays_project gives them. */
typedef struct cell_view {
    vx_vec3 corner, axes[3]; /* projected */
    vx_vec3 eye;             /* from the corner; with parallel rays, the direction to the eye */
    vx_rect pixels;
    double pixel_size; /* in voxels */
    uint32_t place;    /* see VX_PATCH_SHIFT */
} cell_view;

/* A linear function of the pixel, from the first pixel of the cell's rectangle. */
typedef struct linear {
    float first, across, down;
} linear;

/* In perspective, s and t are multiplied by the key. */
typedef struct patch_setup {
    linear key, s, t;
    vx_rect pixels;
    float side, least[2], most[2]; /* of the mipmap level, and the patch's bounds in its texels */
    int32_t side_bits, first_texel;
} patch_setup;

/* Finds the pixel centres within these bounds. Returns false if there are none. */
INLINE bool pixels_within(const double low[2], const double high[2], vx_rect limit, vx_rect *pixels)
{
    if (!(low[0] - PIXEL_SLACK <= limit.right && high[0] + PIXEL_SLACK >= limit.left &&
          low[1] - PIXEL_SLACK <= limit.bottom && high[1] + PIXEL_SLACK >= limit.top))
        return false;
    /* Conversion rounds positive values down, so the first pixel is counted back from the end. */
    *pixels =
        (vx_rect){VX_TILE_SIDE - (int)(VX_TILE_SIDE - vx_max(low[0] - PIXEL_SLACK, limit.left)),
                  VX_TILE_SIDE - (int)(VX_TILE_SIDE - vx_max(low[1] - PIXEL_SLACK, limit.top)),
                  (int)vx_min(high[0] + PIXEL_SLACK, limit.right),
                  (int)vx_min(high[1] + PIXEL_SLACK, limit.bottom)};
    return pixels->left <= pixels->right && pixels->top <= pixels->bottom;
}

INLINE unsigned open_within(const vx_rasterizer *raster, vx_rect pixels, int column, int row)
{
    const int x = column * VX_STAMP_SIDE, y = row * VX_STAMP_SIDE, last = VX_STAMP_SIDE - 1;
    return raster->open.stamps[row * VX_STAMP_STRIDE + column] &
           vx_stamp_columns(pixels.left > x ? pixels.left - x : 0,
                            pixels.right < x + last ? pixels.right - x : last) &
           vx_stamp_rows(pixels.top > y ? pixels.top - y : 0,
                         pixels.bottom < y + last ? pixels.bottom - y : last);
}

INLINE bool any_open(const vx_rasterizer *raster, vx_rect pixels)
{
    for (int row = pixels.top >> 2; row <= pixels.bottom >> 2; row++)
        for (int column = pixels.left >> 2; column <= pixels.right >> 2; column++)
            if (open_within(raster, pixels, column, row))
                return true;
    return false;
}

INLINE vx_vec3 along_axes(const vx_vec3 axes[3], double x, double y, double z)
{
    return vx_add(vx_add(vx_scale(axes[0], x), vx_scale(axes[1], y)), vx_scale(axes[2], z));
}

/* Finds the pixels of a box, from its projected middle and its reach along each projected axis. */
INLINE bool pixels_of_box(const vx_rays *rays, vx_vec3 middle, vx_vec3 reach, bool parallel,
                          vx_rect *pixels)
{
    const vx_rect tile = {0, 0, rays->width - 1, rays->height - 1};
    double low[2] = {middle.x - reach.x, middle.y - reach.y};
    double high[2] = {middle.x + reach.x, middle.y + reach.y};
    const double nearest = middle.z - reach.z, farthest = middle.z + reach.z;
    if (farthest < rays->near || nearest > rays->far)
        return false;
    if (!parallel) {
        const double widest = 1 / vx_max(nearest, rays->near), narrowest = 1 / farthest;
        for (int i = 0; i < 2; i++) {
            low[i] *= low[i] < 0 ? widest : narrowest;
            high[i] *= high[i] > 0 ? widest : narrowest;
        }
    }
    return pixels_within(low, high, tile, pixels);
}

INLINE bool pixels_of_patch(const cell_view *cell, vx_vec3 origin, const vx_vec3 edges[2],
                            bool parallel, vx_rect *pixels)
{
    const vx_vec3 far_edge = vx_add(origin, edges[1]);
    const vx_vec3 corners[] = {origin, vx_add(origin, edges[0]), far_edge,
                               vx_add(far_edge, edges[0])};
    double low[2] = {INFINITY, INFINITY}, high[2] = {-INFINITY, -INFINITY};
    for (int corner = 0; corner < 4; corner++) {
        if (!parallel && corners[corner].z < 1e-3) {
            *pixels = cell->pixels;
            return true;
        }
        const double scale = parallel ? 1 : 1 / corners[corner].z;
        for (int i = 0; i < 2; i++) {
            low[i] = vx_min(corners[corner].at[i] * scale, low[i]);
            high[i] = vx_max(corners[corner].at[i] * scale, high[i]);
        }
    }
    return pixels_within(low, high, cell->pixels, pixels);
}

/* `function` is dotted with (x, y, 1). */
INLINE linear linear_from(vx_vec3 function, double scale, vx_rect pixels)
{
    return (linear){
        (float)((function.x * pixels.left + function.y * pixels.top + function.z) * scale),
        (float)(function.x * scale), (float)(function.y * scale)};
}

INLINE bool set_up(const cell_view *cell, const vx_patch *patch, bool parallel, patch_setup *made)
{
    const float *at = patch->origin, (*edge)[3] = patch->edges;
    const vx_vec3 to_eye = parallel ? cell->eye : vx_sub(cell->eye, vx_vec(at[0], at[1], at[2]));
    if (vx_dot(to_eye, vx_vec(patch->normal[0], patch->normal[1], patch->normal[2])) <= 1e-7)
        return false;
    vx_vec3 origin = vx_add(cell->corner, along_axes(cell->axes, at[0], at[1], at[2]));
    vx_vec3 edges[] = {along_axes(cell->axes, edge[0][0], edge[0][1], edge[0][2]),
                       along_axes(cell->axes, edge[1][0], edge[1][1], edge[1][2])};
    if (!pixels_of_patch(cell, origin, edges, parallel, &made->pixels))
        return false;

    const vx_vec3 depths = vx_vec(origin.z, edges[0].z, edges[1].z);
    if (parallel)
        origin.z = 1, edges[0].z = edges[1].z = 0;
    vx_vec3 key = vx_cross(edges[0], edges[1]);
    const vx_vec3 s = vx_cross(edges[1], origin), t = vx_cross(origin, edges[0]);
    const double scale = 1 / vx_dot(origin, key);
    if (parallel)
        key = along_axes((vx_vec3[]){key, s, t}, -depths.x, -depths.y, -depths.z);
    made->key = linear_from(key, scale, cell->pixels);
    made->s = linear_from(s, scale, cell->pixels);
    made->t = linear_from(t, scale, cell->pixels);
    return true;
}

/* Chooses the mipmap level. It is never so coarse that a texel is larger than the patch's part of
 * the texture, or the parts beside that would show. */
INLINE void choose_level(const cell_view *cell, const vx_patch *patch, uint32_t entry,
                         patch_setup *made)
{
    const float narrowest = (float)vx_min(patch->most_uv[0] - patch->least_uv[0],
                                          patch->most_uv[1] - patch->least_uv[1]);
    const double wanted = SHARPNESS * patch->texture_size;
    int32_t bits = entry & VX_ENTRY_SIDE_MASK;
    while (bits > 0 && (1 << bits) * cell->pixel_size > wanted &&
           (float)(1 << (bits - 1)) * narrowest > 0.99f)
        bits--;
    made->side_bits = bits;
    made->side = (float)(1 << bits);
    made->first_texel = (int32_t)(entry >> VX_ENTRY_TEXEL_SHIFT) + (1 << 2 * bits);
    for (int i = 0; i < 2; i++) {
        made->least[i] = patch->least_uv[i] * made->side + TEXEL_SLACK;
        made->most[i] = (float)vx_max(patch->most_uv[i] * made->side - TEXEL_SLACK, made->least[i]);
    }
}

INLINE floats value_at(linear function, floats x, floats y)
{
    return (x * function.across + y * function.down) + function.first;
}

INLINE ints texel_at(const vx_patch *patch, const patch_setup *setup, floats s, floats t)
{
    ints place[2];
#pragma GCC unroll 2
    for (int i = 0; i < 2; i++) {
        floats along = (s * patch->uv_edges[0][i] + t * patch->uv_edges[1][i]) + patch->uv[i];
        place[i] =
            to_ints(round_down(clamp(along * setup->side, setup->least[i], setup->most[i]))) &
            (int32_t)((1u << setup->side_bits) - 1);
    }
    return setup->first_texel + (place[1] << setup->side_bits) + place[0];
}

/* All that stays the same from one stamp of a patch to the next. */
typedef struct patch_job {
    const vx_patch *patch;
    patch_setup setup;
    const vx_color *texels;
    vx_rect cell_pixels;
    uint32_t id, number;
} patch_job;

INLINE void fill_stamp(vx_rasterizer *raster, const patch_job *job, int column, int row,
                       unsigned open, bool parallel)
{
    const vx_patch *patch = job->patch;
    const size_t stamp = (size_t)row * VX_STAMP_STRIDE + (size_t)column;
    vx_layer *layer = raster->layer;
    float *keys = layer->stamps[stamp].keys;
    const float *floor_keys = vx_rasterizer_floor(raster, stamp);
    const bool peeling = raster->peel.opaque;
    if (!raster->visited[stamp])
        memcpy(keys, floor_keys, sizeof layer->stamps[stamp].keys);
    raster->visited[stamp] = true;

    unsigned met = 0, newly = 0;
#pragma GCC unroll 4
    for (int first = 0; first < VX_STAMP_PIXELS; first += LANES) {
        if (LANES < VX_STAMP_PIXELS && !(open >> first & EVERY_LANE))
            continue;
        floats x = to_floats((lane_numbers() & 3) + (column * 4 - job->cell_pixels.left));
        floats y = to_floats(((lane_numbers() + first) >> 2) + (row * 4 - job->cell_pixels.top));
        floats key = value_at(job->setup.key, x, y), depth = parallel ? all(1) : 1 / key;
        floats s = value_at(job->setup.s, x, y) * depth, t = value_at(job->setup.t, x, y) * depth;
        floats old = load_floats(keys + first);
        /* Of two equal keys the later wins, as a model's overlays need. */
        mask front = below(load_floats(floor_keys + first), key), wins = at_most(old, key);
        mask counts = mask_of(open, first) & front & at_most(all(-EDGE_SLACK), lesser(s, t)) &
                      at_most(patch->triangle ? s + t : greater(s, t), all(1 + EDGE_SLACK)) &
                      at_most(key, peel_ceiling(raster, stamp, first, parallel));
        if (!peeling)
            counts &= wins;
        if (!bits_of(counts))
            continue;
        ints texel = texel_at(patch, &job->setup, s, t);
        if (patch->cutout)
            counts &= having((ints)((uints)gather(job->texels, texel) >> 24), 255);
        wins &= counts;
        store_floats(keys + first, choose(wins, key, old));
        store_only(wins, layer->stamps[stamp].ids + first, all_ints((int32_t)job->id));
        store_only(wins, layer->extras->details[stamp] + first, texel);
        if (raster->notes_patches)
            store_only(wins, layer->extras->patches[stamp] + first, all_ints((int32_t)job->number));
        if (raster->actor != VX_THE_WORLD)
            store_only(wins, layer->extras->actors[stamp] + first, all_ints(raster->actor));
        met |= bits_of(counts) << first;
        newly |= bits_of(wins) << first;
    }
    if (peeling) {
        raster->peel.deeper.stamps[stamp] |= (uint16_t)(met & layer->drawn.stamps[stamp]);
        raster->peel.met |= met != 0;
    }
    layer->drawn.stamps[stamp] |= (uint16_t)newly;
}

INLINE void draw_patch(vx_rasterizer *raster, const vx_atlas *atlas, const cell_view *cell,
                       const vx_patch *patch, uint32_t number, bool parallel)
{
    patch_job job;
    if (!set_up(cell, patch, parallel, &job.setup))
        return;
    choose_level(cell, patch, atlas->entries[patch->id & VX_SURFACE_MASK], &job.setup);
    job.patch = patch;
    job.texels = atlas->texels;
    job.cell_pixels = cell->pixels;
    job.id = patch->id | VX_ID_PATCH | (raster->actor == VX_THE_WORLD ? 0u : VX_ID_ACTOR);
    job.number = number << VX_PATCH_SHIFT | cell->place;
    const vx_rect pixels = job.setup.pixels;
    for (int row = pixels.top >> 2; row <= pixels.bottom >> 2; row++)
        for (int column = pixels.left >> 2; column <= pixels.right >> 2; column++) {
            unsigned open = open_within(raster, pixels, column, row);
            if (open)
                fill_stamp(raster, &job, column, row, open, parallel);
        }
}

INLINE void draw_instances(vx_rasterizer *raster, const vx_instance_batch *batch, bool parallel)
{
    const vx_rays *rays = &raster->rays;
    const vx_appearance *appearance = batch->appearance;
    const int32_t *corner = batch->corner;
    const vx_vec3 chunk = vx_vec(corner[0], corner[1], corner[2]);
    const vx_vec3 start = vx_rays_project(rays, chunk), eye = vx_sub(rays->origin, chunk);
    const double pixel_size = vx_rays_pixel_size(rays), half = batch->overhanging ? 1.5 : 0.502;
    const bool peeling = raster->peel.opaque;
    cell_view cell = {.eye = vx_scale(vx_normalize(rays->forward), -1), .pixel_size = pixel_size};
    vx_vec3 reach = vx_vec(0, 0, 0);
    for (int axis = 0; axis < 3; axis++) {
        vx_vec3 step = vx_vec(rays->to_x.at[axis], rays->to_y.at[axis], rays->to_depth.at[axis]);
        cell.axes[axis] = step;
        reach = vx_add(reach, vx_scale(vx_vec(fabs(step.x), fabs(step.y), fabs(step.z)), half));
    }
    const vx_vec3 to_middle = along_axes(cell.axes, 0.5, 0.5, 0.5);

    for (const vx_instance *each = batch->instances; each < batch->instances + batch->count;
         each++) {
        const int x = each->cell & 15, y = each->cell >> 8, z = each->cell >> 4 & 15;
        cell.corner = vx_add(start, along_axes(cell.axes, x, y, z));
        const vx_vec3 middle = vx_add(cell.corner, to_middle);
        if (!pixels_of_box(rays, middle, reach, parallel, &cell.pixels) ||
            !any_open(raster, cell.pixels))
            continue;
        if (!parallel) {
            cell.eye = vx_sub(eye, vx_vec(x, y, z));
            cell.pixel_size = pixel_size * middle.z;
        }
        cell.place = (uint32_t)((x & 3) | (y & 3) << 2 | (z & 3) << 4);
        const unsigned pick = vx_model_pick(corner[0] + x, corner[1] + y, corner[2] + z);
        const vx_traits *traits = &appearance->traits[each->material];
        for (uint32_t i = 0; i < traits->patch_count; i++) {
            const vx_patch *patch = &appearance->patches[traits->first_patch + i];
            if (patch->translucent == peeling && patch->overhangs == batch->overhanging &&
                vx_is_present(patch->when, each->which, pick, each->hidden))
                draw_patch(raster, batch->atlas, &cell, patch, i, parallel);
        }
    }
}

void VX_KERNEL(vx_draw_instances)(vx_rasterizer *raster, const vx_instance_batch *batch)
{
    if (raster->rays.orthographic)
        draw_instances(raster, batch, true);
    else
        draw_instances(raster, batch, false);
}
