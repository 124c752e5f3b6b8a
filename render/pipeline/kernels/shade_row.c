/* Sorts the drawn pixels of a row of stamps into runs by their model, and takes each run through
 * the steps of shading. */
#include "render/pipeline/kernels/run.h"

vx_status VX_KERNEL(vx_finish_run)(run *pixels)
{
    const vx_shader *shader = pixels->shader;
    const vx_frame *frame = &shader->prepared->frame;
    if (shader->sun_count)
        VX_TRY(VX_KERNEL(vx_find_shadows)(pixels));
    pixels->has_lamp_light = false;
    if (shader->lamp_map)
        VX_TRY(VX_KERNEL(vx_find_lamp_light)(pixels));
    VX_KERNEL(vx_light_texels)(pixels);
    if (pixels->layer != shader->opaque && pixels->traits & VX_ENTRY_ANIMATED &&
        frame->look.lighting)
        VX_KERNEL(vx_add_water)(pixels);
    if (frame->light.fog_end > frame->light.fog_start)
        VX_KERNEL(vx_add_fog)(pixels);
    if (shader->prepared->immersion.depth > 0)
        VX_KERNEL(vx_immerse_run)(pixels);
    pixels->count = 0;
    return VX_OK;
}

static vx_status shade_voxels(run *pixels, const vx_model *model)
{
    if (pixels->count == 0)
        return VX_OK;
    const vx_rays *rays = &pixels->shader->rays;
    pixels->atlas_texels = model->atlas->texels;
    pixels->atlas_entries = model->atlas->entries;
    pixels->face_lights = &model->face_lights;
    pixels->emissions = model->atlas->emissions;
    vx_rays own;
    if (model->actor) {
        own = vx_rays_within(rays, &model->inverse);
        rays = &own;
    }
    VX_KERNEL(vx_find_voxel_texels)(pixels, rays);
    if (model->atlas->offsets)
        VX_KERNEL(vx_vary_texels)(pixels, rays, model->atlas);
    if (model->tree->appearance->patch_count)
        VX_KERNEL(vx_take_patch_texels)(pixels);
    return VX_KERNEL(vx_finish_run)(pixels);
}

/* Each pixel of a smooth triangle has its own normal, so a run holds only as many as a
 * vx_face_lights does. */
static vx_status shade_smoothly(run *pixels, const vx_facet *facet, pixel_vector at,
                                vx_face_lights *face_lights)
{
    const vx_shader *shader = pixels->shader;
    pixels->vectors[0] = at;
    pixels->count = 1;
    VX_KERNEL(vx_find_facet_texels)(pixels, facet);
    for (unsigned rest = at.lanes; rest; rest &= rest - 1) {
        int lane = __builtin_ctz(rest), pixel = at.first + lane;
        vx_vec3 offset = vx_rays_offset(
            &shader->rays, at.column * VX_STAMP_SIDE + pixel % VX_STAMP_SIDE,
            pixels->row * VX_STAMP_SIDE + pixel / VX_STAMP_SIDE, pixels->depths[0][lane]);
        vx_face_lights_set(face_lights, lane % VX_LIGHT_DIRECTIONS, &shader->prepared->frame.light,
                           vx_facet_normal_at(facet, vx_add(shader->rays.origin, offset)),
                           facet->normal);
    }
    return VX_KERNEL(vx_finish_run)(pixels);
}

static vx_status shade_facet(run *pixels, const vx_facet *facet, vx_face_lights *face_lights)
{
    if (!facet->model->actor->mesh.normals) {
        vx_face_lights_set(face_lights, 0, &pixels->shader->prepared->frame.light, facet->normal,
                           facet->normal);
        VX_KERNEL(vx_find_facet_texels)(pixels, facet);
        return VX_KERNEL(vx_finish_run)(pixels);
    }
    for (int i = 0, count = pixels->count; i < count; i++) {
        pixel_vector whole = pixels->vectors[i];
        for (int first = 0; first < LANES; first += VX_LIGHT_DIRECTIONS) {
            pixel_vector part = {whole.column, whole.first,
                                 whole.lanes & ((1u << VX_LIGHT_DIRECTIONS) - 1) << first};
            if (part.lanes)
                VX_TRY(shade_smoothly(pixels, facet, part, face_lights));
        }
    }
    return VX_OK;
}

/* The actor, and the triangle if it has any, that a run shows. */
typedef struct run_source {
    uint32_t actor, triangle;
} run_source;

static vx_status shade_source(run *pixels, run_source shown)
{
    const vx_prepared_frame *prepared = pixels->shader->prepared;
    const vx_model *model = &prepared->actors[shown.actor];
    if (model->tree || pixels->count == 0)
        return shade_voxels(pixels, model);
    vx_facet facet = vx_facet_of(model, shown.triangle);
    vx_face_lights face_lights = {0};
    pixels->atlas_texels = prepared->triangle_atlas->texels;
    pixels->atlas_entries = prepared->triangle_atlas->entries + (size_t)shown.actor * VX_SIDES;
    pixels->emissions = prepared->triangle_atlas->emissions + (size_t)shown.actor * VX_SIDES;
    pixels->face_lights = &face_lights;
    vx_status status = shade_facet(pixels, &facet, &face_lights);
    pixels->face_lights = NULL;
    return status;
}

INLINE unsigned lanes_having(const run *pixels, pixel_vector at, int32_t flag)
{
    const uint32_t *ids = pixels->layer->stamps[stamp_of(pixels, at)].ids + at.first;
    return at.lanes & bits_of(having(load_ints(ids), flag));
}

/* Keeps only the lanes whose word equals that of the first lane, and returns that word. */
INLINE uint32_t narrow_to_first(const uint32_t *words, unsigned *lanes)
{
    uint32_t first = words[__builtin_ctz(*lanes)];
    *lanes &= bits_of(equal(load_ints(words), all_ints((int32_t)first)));
    return first;
}

/* A run is ended whenever the actor or the triangle changes. */
static vx_status shade_actors(run *pixels, const pixel_vector *vectors, const pixel_vector *end)
{
    const vx_layer *layer = pixels->layer;
    run_source current = {0, 0};
    for (; vectors < end; vectors++) {
        size_t stamp = stamp_of(pixels, *vectors);
        for (unsigned rest = vectors->lanes; rest;) {
            pixel_vector own = {vectors->column, vectors->first, rest};
            run_source shown = {
                narrow_to_first(layer->extras->actors[stamp] + own.first, &own.lanes), 0};
            if (!pixels->shader->prepared->actors[shown.actor].tree)
                shown.triangle =
                    narrow_to_first(layer->extras->details[stamp] + own.first, &own.lanes);
            if (shown.actor != current.actor || shown.triangle != current.triangle ||
                pixels->count == RUN_VECTORS)
                VX_TRY(shade_source(pixels, current));
            current = shown;
            pixels->vectors[pixels->count++] = own;
            rest &= ~own.lanes;
        }
    }
    return shade_source(pixels, current);
}

INLINE vx_status shade_row(const vx_shader *shader, const vx_layer *layer, int row, strip *stamps,
                           bool has_actors)
{
    run pixels; /* too large to be zeroed */
    pixels.shader = shader, pixels.layer = layer, pixels.row = row, pixels.stamps = stamps;
    pixel_vector on_actors[VX_TILE_STAMPS * VX_STAMP_PIXELS / LANES], *actors_end = on_actors;

    const uint16_t *drawn = &layer->drawn.stamps[row * VX_STAMP_STRIDE];
    for (uint64_t columns = stamps_touched(drawn); columns;) {
        int count = 0;
        for (; columns && count <= RUN_VECTORS - VX_STAMP_PIXELS / LANES; columns &= columns - 1) {
            const int column = __builtin_ctzll(columns);
            const unsigned own = drawn[column];
#pragma GCC unroll 4
            for (int first = 0; first < VX_STAMP_PIXELS; first += LANES) {
                pixel_vector at = {(uint16_t)column, (uint16_t)first, own >> first & EVERY_LANE};
                if (has_actors && at.lanes) {
                    *actors_end =
                        (pixel_vector){at.column, at.first, lanes_having(&pixels, at, VX_ID_ACTOR)};
                    at.lanes &= ~actors_end->lanes;
                    actors_end += actors_end->lanes != 0;
                }
                pixels.vectors[count] = at;
                count += at.lanes != 0;
            }
        }
        pixels.count = count;
        VX_TRY(shade_voxels(&pixels, &shader->prepared->world));
    }
    return actors_end > on_actors ? shade_actors(&pixels, on_actors, actors_end) : VX_OK;
}

vx_status VX_KERNEL(vx_shade_row)(const vx_shader *shader, const vx_layer *layer, int row,
                                  strip *stamps)
{
    return shader->prepared->actors ? shade_row(shader, layer, row, stamps, true)
                                    : shade_row(shader, layer, row, stamps, false);
}
