/* Sorts a row's drawn pixels into runs by their model, and takes each through the steps. */
#include "render/pipeline/kernels/run.h"

enum { EVERY_LANE = (1 << LANES) - 1 };

static vx_status finish(run *pixels)
{
    const vx_shader *shader = pixels->shader;
    const vx_frame *frame = &shader->stage->frame;
    if (shader->sunlight)
        VX_TRY(VX_KERNEL(vx_find_shadows)(pixels));
    VX_KERNEL(vx_light_texels)(pixels);
    if (pixels->layer != shader->opaque && pixels->traits & VX_PLACE_ANIMATED &&
        frame->look.lighting)
        VX_KERNEL(vx_add_water)(pixels);
    if (frame->light.fog_end > frame->light.fog_start)
        VX_KERNEL(vx_add_fog)(pixels);
    pixels->count = 0;
    return VX_OK;
}

static vx_status shade_voxels(run *pixels, const vx_model *model)
{
    if (pixels->count == 0)
        return VX_OK;
    const vx_rays *rays = &pixels->shader->rays;
    pixels->atlas_texels = model->atlas->texels;
    pixels->atlas_places = model->atlas->places;
    pixels->facings = &model->facings;
    if (model->actor) {
        vx_rays own = vx_rays_within(rays, &model->inverse);
        VX_KERNEL(vx_find_voxel_texels)(pixels, &own);
    } else {
        VX_KERNEL(vx_find_voxel_texels)(pixels, rays);
    }
    return finish(pixels);
}

/* Each pixel of a triangle faces its own way, so few make a run. */
static vx_status shade_triangles(run *pixels, uint32_t actor, spot at)
{
    vx_facings facings = {0};
    const vx_stage *stage = pixels->shader->stage;
    pixels->atlas_texels = stage->triangle_atlas->texels;
    pixels->atlas_places = stage->triangle_atlas->places + (size_t)actor * VX_PLACES_A_MATERIAL;
    pixels->facings = &facings;
    vx_status status = VX_OK;
    for (int first = 0; first < LANES && status == VX_OK; first += VX_FACINGS) {
        pixels->spots[0] =
            (spot){at.column, at.first, at.lanes & ((1u << VX_FACINGS) - 1) << first};
        if (!pixels->spots[0].lanes)
            continue;
        pixels->count = 1;
        VX_KERNEL(vx_find_triangle_texels)(pixels, &stage->actors[actor], &facings);
        status = finish(pixels);
    }
    pixels->facings = NULL;
    return status;
}

INLINE unsigned lanes_having(const run *pixels, spot at, int32_t flag)
{
    const uint32_t *ids = pixels->layer->cells[cell_of(pixels, at)].ids + at.first;
    return at.lanes & bits_of(having(load_ints(ids), flag));
}

/* A run lasts for as long as its actor does. */
static vx_status shade_actors(run *pixels, const spot *spots, const spot *end)
{
    const vx_model *actors = pixels->shader->stage->actors;
    uint32_t current = 0;
    for (; spots < end; spots++) {
        const uint32_t *indices = pixels->layer->actors[cell_of(pixels, *spots)] + spots->first;
        for (unsigned rest = spots->lanes; rest;) {
            uint32_t actor = indices[__builtin_ctz(rest)];
            if (actor != current || pixels->count == RUN_VECTORS)
                VX_TRY(shade_voxels(pixels, &actors[current]));
            current = actor;
            spot own = *spots;
            own.lanes = rest & bits_of(equal(load_ints(indices), all_ints((int32_t)actor)));
            rest &= ~own.lanes;
            if (actors[actor].tree)
                pixels->spots[pixels->count++] = own;
            else
                VX_TRY(shade_triangles(pixels, actor, own));
        }
    }
    return shade_voxels(pixels, &actors[current]);
}

vx_status VX_KERNEL(vx_shade_row)(const vx_shader *shader, const vx_layer *layer, int row,
                                  vx_rect rect, strip *cells)
{
    run pixels; /* too large to be zeroed */
    pixels.shader = shader, pixels.layer = layer, pixels.row = row, pixels.cells = cells;
    spot on_actors[VX_TILE_CELLS * VX_CELL_PIXELS / LANES], *actors_end = on_actors;
    const bool has_actors = shader->stage->actors;
    const uint16_t *drawn = &layer->drawn.cells[row * VX_CELL_STRIDE];
    for (int column = rect.left / VX_CELL_SIDE; column <= rect.right / VX_CELL_SIDE;) {
        int count = 0;
        for (int end = column + RUN_VECTORS * LANES / VX_CELL_PIXELS;
             column < end && column <= rect.right / VX_CELL_SIDE; column++)
#pragma GCC unroll 4
            for (int first = 0; first < VX_CELL_PIXELS; first += LANES) {
                spot at = {(uint16_t)column, (uint16_t)first, drawn[column] >> first & EVERY_LANE};
                if (has_actors && at.lanes) {
                    *actors_end =
                        (spot){at.column, at.first, lanes_having(&pixels, at, VX_ID_ACTOR)};
                    at.lanes &= ~actors_end->lanes;
                    actors_end += actors_end->lanes != 0;
                }
                pixels.spots[count] = at;
                count += at.lanes != 0;
            }
        pixels.count = count;
        VX_TRY(shade_voxels(&pixels, &shader->stage->world));
    }
    return actors_end > on_actors ? shade_actors(&pixels, on_actors, actors_end) : VX_OK;
}
