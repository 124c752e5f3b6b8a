#include "render/trace/scene/cell_looks.h"

#include "render/base/hash.h"
#include "render/base/memory.h"
#include "render/base/shared.h"

#define TOLERANCE 1e-3f
/* A game's lamp shows its plain colour, yet lights a whole room. So a cube of it casts this many
 * times the light that it shows, and a smaller lamp more still. A liquid's area is large already.
 */
#define STOCK_LAMP_GAIN 7.0f
#define STOCK_LIQUID_GAIN 2.0f
/* Water is much clearer than a material of its opacity would be. */
#define WATER_CLARITY 0.3f

static vx_float3 point_of(const float at[3])
{
    return (vx_float3){at[0], at[1], at[2], 0};
}

static vx_float3 uv_of(const float uv[2])
{
    return (vx_float3){uv[0], uv[1], 0, 0};
}

static bool is_small(vx_float3 difference)
{
    return vx_dotf(difference, difference) < TOLERANCE * TOLERANCE;
}

static void include(vx_float3 *low, vx_float3 *high, vx_float3 point)
{
    for (int axis = 0; axis < 3; axis++) {
        (*low)[axis] = vx_minf((*low)[axis], point[axis]);
        (*high)[axis] = vx_maxf((*high)[axis], point[axis]);
    }
}

static uint8_t face_of(vx_float3 corner, vx_float3 normal)
{
    unsigned face = vx_nearest_face(vx_vec3_of(normal));
    bool lies_in_it = is_small(normal - vx_face_normal(face)) &&
                      fabsf(corner[face / 2] - (face % 2 ? 0.0f : 1.0f)) < TOLERANCE;
    return (uint8_t)(lies_in_it ? face : VX_FACES);
}

/* Adds the patch that starts at a quad's corner and has its edges toward two others. Returns its
 * area. */
static float add_patch(vx_cell_look *look, const vx_model_quad *quad, const int at[3],
                       bool is_triangle)
{
    vx_float3 corner = point_of(quad->corners[at[0]]), uv = uv_of(quad->uvs[at[0]]);
    vx_float3 first = point_of(quad->corners[at[1]]) - corner;
    vx_float3 second = point_of(quad->corners[at[2]]) - corner;
    vx_float3 across = vx_crossf(first, second), normal = vx_normalizef(across);
    float squared = vx_dotf(across, across);
    if (squared < 1e-14f)
        return 0;
    look->patches[look->patch_count++] = (vx_traced_patch){
        .corner = corner,
        .normal = normal,
        .to_edges = {vx_crossf(second, across) / squared, vx_crossf(across, first) / squared},
        .uv = uv,
        .uv_steps = {uv_of(quad->uvs[at[1]]) - uv, uv_of(quad->uvs[at[2]]) - uv},
        .surface = &look->surfaces[quad->paint],
        .cases = quad->cases,
        .first_pick = quad->first_pick,
        .last_pick = quad->last_pick,
        .cull = quad->cull,
        .face = face_of(corner, normal),
        .is_triangle = is_triangle,
    };
    return sqrtf(squared) * (is_triangle ? 0.5f : 1);
}

static float add_quad(vx_cell_look *look, const vx_model_quad *quad)
{
    vx_float3 skew = {0}, uv_skew = {0};
    for (int i = 0; i < 4; i++) {
        include(&look->low, &look->high, point_of(quad->corners[i]));
        skew += point_of(quad->corners[i]) * (i % 2 ? -1.0f : 1.0f);
        uv_skew += uv_of(quad->uvs[i]) * (i % 2 ? -1.0f : 1.0f);
    }
    if (is_small(skew) && is_small(uv_skew))
        return add_patch(look, quad, (int[]){0, 1, 3}, false);
    float area = add_patch(look, quad, (int[]){0, 1, 2}, true);
    return area + add_patch(look, quad, (int[]){0, 2, 3}, true);
}

/* A liquid becomes a box as high as its highest corner. */
static void add_liquid_quad(vx_cell_look *look, const vx_model_quad *quad)
{
    vx_float3 corner = point_of(quad->corners[0]);
    vx_float3 normal =
        vx_crossf(point_of(quad->corners[1]) - corner, point_of(quad->corners[2]) - corner);
    for (vx_side side = 0; side < VX_SIDES; side++)
        if (!look->sides[side] || side == vx_side_of(vx_nearest_face(vx_vec3_of(normal))))
            look->sides[side] = &look->surfaces[quad->paint];
    for (int i = 0; i < 4; i++)
        look->level = vx_maxf(look->level, vx_minf(quad->corners[i][1], 1));
    look->is_liquid = true;
}

static void set_medium(vx_cell_look *look, const vx_traced_surface *surface, bool is_clear)
{
    look->medium = vx_opaque_medium;
    if (!is_clear)
        return;
    const vx_material *material = look->material;
    const vx_finish finish = surface->finish;
    const bool is_water = look->is_liquid || material->animated;
    uint32_t name = (uint32_t)vx_hash_bytes(0, material->name, strlen(material->name));
    look->medium.key = is_water ? VX_WATER_CELL : name | VX_MIXED_CELL;
    look->medium.roughness = finish.roughness;
    if (finish.ior == 0)
        return;
    look->medium.ior = finish.ior;
    float opacity = surface->has_holes ? 0 : (float)surface->texels->colors[0].a / 255;
    if (surface->texels->side > 1 && !surface->has_holes && !material->block.waterlogged)
        opacity = material->opacity;
    vx_float3 through = vx_transmittance(surface->texels->mean, opacity);
    for (int channel = 0; channel < 3; channel++)
        look->medium.absorption[channel] =
            -vx_log2(through[channel]) * (is_water ? WATER_CLARITY : 1);
}

/* The share of a model's variants that a quad belongs to. */
static float share_of(const vx_model_quad *quad)
{
    return (float)(quad->last_pick - quad->first_pick + 1) / (VX_LAST_PICK + 1);
}

static void add_quads(const vx_block_model *model, vx_cell_look *look, float *glowing_area)
{
    float covered[VX_FACES + 1] = {0}, closed[VX_FACES + 1] = {0};
    for (const vx_model_quad *quad = model->quads; quad < model->quads + model->quad_count;
         quad++) {
        const vx_traced_surface *surface = &look->surfaces[quad->paint];
        if (quad->fluid) {
            add_liquid_quad(look, quad);
            continue;
        }
        float area = add_quad(look, quad) * share_of(quad);
        if (area == 0)
            continue;
        unsigned face =
            quad->cases == VX_EVERY_CASE ? look->patches[look->patch_count - 1].face : VX_FACES;
        covered[face] += area;
        closed[face] += surface->translucent || surface->has_holes ? 0 : area;
        for (int i = 0; i < 4 && surface->emission > 0 && !surface->translucent; i++) {
            include(&look->glow_low, &look->glow_high, point_of(quad->corners[i]));
            look->glow =
                vx_maxf(look->glow, vx_luminance(surface->texels->mean) * surface->emission);
            *glowing_area += area / 4;
        }
    }
    bool is_closed = !vx_cell_look_overhangs(look), is_cube = is_closed && covered[VX_FACES] == 0;
    for (int face = 0; face < VX_FACES; face++) {
        is_closed &= closed[face] > 1 - TOLERANCE;
        is_cube &= covered[face] > 1 - TOLERANCE;
    }
    bool is_clear = is_cube && look->material->opacity < 1;
    if (is_closed || is_clear) {
        look->level = 1;
        look->is_liquid = false;
        memset((void *)look->sides, 0, sizeof look->sides);
        set_medium(look, look->patches[0].surface, !is_closed);
    } else if (look->is_liquid) {
        set_medium(look, look->sides[VX_SIDE_TOP], look->sides[VX_SIDE_TOP]->translucent);
    }
}

static vx_status add_surfaces(vx_context *context, const vx_surface_maker *maker,
                              const vx_paint *paints, size_t count, vx_finish finish,
                              vx_cell_look *look)
{
    look->surfaces = vx_alloc(context, count + 1, sizeof *look->surfaces);
    if (!look->surfaces)
        return VX_NO_MEMORY;
    for (; look->surface_count < count; look->surface_count++)
        VX_TRY(vx_surface_make(context, maker, &paints[look->surface_count], finish,
                               &look->surfaces[look->surface_count]));
    return VX_OK;
}

static vx_status add_model(vx_context *context, const vx_surface_maker *maker,
                           const vx_block_model *model, vx_finish finish, vx_cell_look *look,
                           float *glowing_area)
{
    VX_TRY(add_surfaces(context, maker, model->paints, model->paint_count, finish, look));
    for (size_t i = 0; i < model->quad_count && look->material->block.waterlogged; i++)
        if (model->quads[i].fluid)
            look->surfaces[model->quads[i].paint].finish = VX_WATER_FINISH;
    look->patches = vx_alloc(context, 2 * model->quad_count + 1, sizeof *look->patches);
    if (!look->patches)
        return VX_NO_MEMORY;
    look->merges = model->merges;
    add_quads(model, look, glowing_area);
    return VX_OK;
}

static bool has_holes(const vx_surface_maker *maker, const vx_material *material)
{
    return maker->textured && vx_has_holes(material);
}

static vx_status add_plain_cube(vx_context *context, const vx_surface_maker *maker,
                                vx_finish finish, vx_cell_look *look)
{
    vx_paint paints[VX_SIDES];
    for (vx_side side = 0; side < VX_SIDES; side++)
        paints[side] = vx_paint_of(look->material, side);
    VX_TRY(add_surfaces(context, maker, paints, VX_SIDES, finish, look));
    for (vx_side side = 0; side < VX_SIDES; side++)
        look->sides[side] = &look->surfaces[side];
    look->level = 1;
    set_medium(look, look->sides[VX_SIDE_SIDE], look->material->opacity < 1);
    return VX_OK;
}

static void finish_glow(vx_cell_look *look, float area, bool is_stock)
{
    const vx_traced_surface *side = look->sides[VX_SIDE_SIDE];
    if (side && look->medium.key == VX_OPAQUE_CELL && side->emission > 0) {
        look->glow_low = vx_float3_all(0);
        look->glow_high = (vx_float3){1, look->level, 1, 0};
        look->glow = vx_luminance(side->texels->mean) * side->emission;
        area = VX_FACES;
    }
    for (int axis = 0; axis < 3; axis++) {
        look->glow_low[axis] = vx_maxf(look->glow_low[axis], 0);
        look->glow_high[axis] = vx_minf(look->glow_high[axis], 1);
    }
    if (!is_stock || look->glow == 0)
        return;
    float gain = look->material->animated
                     ? STOCK_LIQUID_GAIN
                     : STOCK_LAMP_GAIN * VX_FACES / vx_minf(vx_maxf(area, 0.75f), VX_FACES);
    for (size_t i = 0; i < look->surface_count; i++)
        look->surfaces[i].cast *= gain;
    look->glow *= gain;
}

vx_status vx_cell_look_make(vx_context *context, const vx_surface_maker *maker,
                            const vx_packs *packs, const vx_material *material, bool is_stock,
                            vx_cell_look *look)
{
    const vx_float3 none = vx_float3_all(INFINITY);
    *look = (vx_cell_look){.material = material,
                           .medium = vx_air_medium,
                           .low = none,
                           .high = -none,
                           .glow_low = none,
                           .glow_high = -none};
    if (material->hidden)
        return VX_OK;
    const vx_finish finish = vx_finish_of(material, is_stock);
    float glowing_area = 0;
    if (vx_is_plain_cube(material) && !has_holes(maker, material)) {
        VX_TRY(add_plain_cube(context, maker, finish, look));
    } else {
        const vx_block_model *model;
        VX_TRY(vx_model_of(context, packs, material, &model));
        vx_status status = add_model(context, maker, model, finish, look, &glowing_area);
        look->model = model;
        VX_TRY(status);
    }
    finish_glow(look, glowing_area, is_stock);
    return VX_OK;
}

void vx_cell_look_free(vx_cell_look *look)
{
    for (size_t i = 0; i < look->surface_count; i++)
        vx_drop(look->surfaces[i].texels);
    vx_free(look->surfaces);
    vx_free(look->patches);
    vx_drop(look->model);
}

bool vx_cell_look_overhangs(const vx_cell_look *look)
{
    return vx_largestf(-look->low) > TOLERANCE || vx_largestf(look->high) > 1 + TOLERANCE;
}
