#include "render/model/builtin.h"

static unsigned plane_of(const vx_shape_part *part, unsigned face)
{
    return face % 2 ? part->low[face / 2] : part->high[face / 2];
}

static bool is_covered(const vx_shape_part *part, unsigned face, const vx_shape_part *parts,
                       size_t count)
{
    int u = vx_u_axis((int)face / 2), v = vx_v_axis((int)face / 2);
    for (const vx_shape_part *other = parts; other < parts + count; other++)
        if (plane_of(other, face ^ 1) == plane_of(part, face) && other->low[u] <= part->low[u] &&
            other->high[u] >= part->high[u] && other->low[v] <= part->low[v] &&
            other->high[v] >= part->high[v])
            return true;
    return false;
}

static void add_parts(vx_model_builder *builder, vx_shape shape, const int paints[VX_SIDES])
{
    vx_shape_part parts[VX_MAX_SHAPE_PARTS];
    size_t count = vx_shape_parts(shape, parts);
    for (const vx_shape_part *part = parts; part < parts + count; part++) {
        int own[VX_SIDES];
        for (int side = 0; side < VX_SIDES; side++)
            own[side] = paints[part->side < VX_SIDES ? part->side : side];
        vx_element box =
            vx_element_of_box((float[]){part->low[0], part->low[1], part->low[2]},
                              (float[]){part->high[0], part->high[1], part->high[2]}, own);
        for (unsigned face = 0; face < VX_FACES; face++)
            box.faces[face].shown &= !is_covered(part, face, parts, count);
        vx_model_add_element(builder, &box);
    }
}

static void add_shape(vx_model_builder *builder, vx_shape shape, const int paints[VX_SIDES])
{
    const unsigned cases = vx_shape_cases(shape);
    builder->placement.fluid = vx_shape_is_liquid(shape);
    for (unsigned each = 0; each < cases; each++) {
        builder->placement.cases = (uint16_t)(cases > 1 ? 1u << each : VX_EVERY_CASE);
        add_parts(builder, vx_shape_in_case(shape, each), paints);
    }
}

void vx_add_builtin_model(vx_model_builder *builder, const vx_material *material,
                          const int given[VX_SIDES])
{
    int paints[VX_SIDES];
    for (unsigned side = 0; side < VX_SIDES; side++) {
        const vx_paint own = vx_paint_of(material, side);
        paints[side] = given[side] != VX_NO_PAINT ? given[side] : vx_model_add_paint(builder, &own);
    }
    builder->model->merges |= material->opacity < 1 && !vx_shape_is_liquid(material->shape);
    add_shape(builder, material->shape, paints);
}

vx_material vx_water_around(const vx_material *block)
{
    const vx_surface surface = {
        .color = vx_biome_recolor((vx_color)VX_HEX(VX_GAME_WATER), &block->block, VX_BIOME_WATER),
        .pattern = VX_PATTERN_WATER};
    vx_material water = {
        "minecraft:water",         {surface, surface, surface},
        {.kind = VX_SHAPE_LIQUID}, .opacity = (float)(100 - VX_GAME_WATER_CLEARNESS) / 100,
        .animated = true,          .block = block->block};
    water.block.state = "";
    water.block.waterlogged = false;
    water.block.overrides = 0;
    return water;
}
