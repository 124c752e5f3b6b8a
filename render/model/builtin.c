#include "render/model/builtin.h"

#include <string.h>

#include "render/base/hash.h"
#include "render/base/shared.h"
#include "render/base/word_list.h"
#include "render/model/block_table.h"
#include "render/model/states/java_block.h"
#include "render/model/states/state.h"
#include "render/world/pattern.h"

#define SURFACE(pattern, rgb, accent)                           \
    {                                                           \
        VX_HEX(rgb), VX_HEX(accent), VX_PATTERN_##pattern, NULL \
    }

/* The table's paints that do not depend on the material. Besides these, "t", "s" and "b" are the
 * material's top, side and bottom. "f" is the row's front, "l" the side with holes, and "c", "j"
 * and "d" are cobble, ribs and a darker shade in the side's colour. */
static const struct {
    char letter;
    float emissive;
    vx_surface surface;
} fixed_paints[] = {
    {'A', 0, SURFACE(ARROW, 0x585858, 0x909090)}, {'C', 0, SURFACE(GRAVEL, 0x787878, 0)},
    {'F', 1, SURFACE(PLAIN, 0xffc84a, 0)},        {'I', 0, SURFACE(SMOOTH, 0x3c4048, 0)},
    {'K', 0, SURFACE(SMOOTH, 0x7a5c34, 0)},       {'L', 0, SURFACE(SMOOTH, 0xd4d2cc, 0)},
    {'M', 0, SURFACE(GRAIN, 0x6ca458, 0)},        {'P', 0, SURFACE(POLISHED, 0x9e9e9e, 0)},
    {'R', 1, SURFACE(PLAIN, 0xff3820, 0)},        {'V', 0.5f, SURFACE(CRYSTAL, 0x9454dc, 0)},
    {'W', 0, SURFACE(PLANKS, 0xa2824e, 0)},       {'o', 0, SURFACE(MOUTH, 0x585858, 0x8c2018)},
    {'r', 0, SURFACE(PLAIN, 0x6c1c14, 0)},
};

/* A material with the paints of its sides, while its model is being made. */
typedef struct painter {
    vx_model_builder *builder;
    const vx_material *material;
    int sides[VX_SIDES];
    int holed; /* VX_NO_PAINT until it is needed */
} painter;

/* Returns the material's side with about a quarter of its texels cut out, in pairs. */
static int holed_paint(painter *self)
{
    enum { SIDE = VX_PATTERN_SIDE, TEXELS = SIDE * SIDE };
    vx_model_builder *builder = self->builder;
    if (self->holed != VX_NO_PAINT || builder->status != VX_OK)
        return self->holed;
    vx_paint paint = builder->model->paints[self->sides[VX_SIDE_SIDE]];
    if (paint.surface.picture || paint.surface.pattern == VX_PATTERN_PLAIN)
        return self->sides[VX_SIDE_SIDE];
    vx_texture *picture =
        vx_new(builder->context, sizeof *picture + TEXELS * sizeof(vx_color), NULL);
    if (!picture) {
        builder->status = VX_NO_MEMORY;
        return VX_NO_PAINT;
    }
    picture->side = SIDE;
    picture->has_holes = true;
    vx_pattern_paint(&paint.surface, picture->texels);
    for (unsigned i = 0; i < TEXELS; i++)
        picture->texels[i].a = vx_hash_mix(0, (i + i / SIDE) / 2) % 4 ? 255 : 0;
    paint.surface.picture = picture;
    self->holed = vx_model_add_paint(builder, &paint);
    vx_drop(picture);
    return self->holed;
}

static int paint_of_letter(painter *self, const vx_block_row *row, char letter)
{
    static const char sides[] = "tsb";
    if (letter == '-')
        return VX_NO_PAINT;
    if (letter == 'l')
        return holed_paint(self);
    if (strchr(sides, letter))
        return self->sides[strchr(sides, letter) - sides];
    vx_paint paint = vx_paint_of(self->material, VX_SIDE_SIDE);
    vx_color *color = &paint.surface.color;
    if (letter >= 'a' && self->material->block.overrides & VX_OVERRIDES_PAINT)
        return self->sides[VX_SIDE_SIDE];
    paint.surface = (vx_surface){.color = *color,
                                 .pattern = letter == 'c'   ? VX_PATTERN_COBBLE
                                            : letter == 'j' ? VX_PATTERN_RIBS
                                            : letter == 'd' ? VX_PATTERN_SMOOTH
                                                            : row->front};
    const vx_color dark = {(uint8_t)(color->r * 2 / 3), (uint8_t)(color->g * 2 / 3),
                           (uint8_t)(color->b * 2 / 3), 255};
    if (letter == 'd')
        *color = dark;
    if (letter == 'f')
        paint.surface.accent = row->accent ? (vx_color)VX_HEX(row->accent) : dark;
    for (size_t i = 0; i < VX_COUNT(fixed_paints); i++)
        if (fixed_paints[i].letter == letter) {
            paint.surface = fixed_paints[i].surface;
            paint.emissive = fixed_paints[i].emissive;
        }
    return vx_model_add_paint(self->builder, &paint);
}

static void add_block_part(painter *self, const vx_block_row *row, const vx_block_part *part)
{
    vx_element box = vx_element_of_box(part->box, part->box + 3, (int[VX_SIDES]){0});
    const size_t letters = strlen(part->paints);
    for (unsigned face = 0; face < VX_FACES; face++) {
        size_t which = letters == VX_FACES ? face : letters == VX_SIDES ? vx_side_of(face) : 0;
        int paint = paint_of_letter(self, row, part->paints[which]);
        box.faces[face].shown = paint != VX_NO_PAINT;
        box.faces[face].paint = (uint16_t)paint;
        if (part->tilt != 0)
            box.faces[face].cull = VX_NEVER_CULLED;
    }
    /* A head's face lies in the lower half of its pattern, wherever the head is. */
    if (row->front == VX_PATTERN_SMALL_FACE && letters == VX_FACES) {
        box.faces[VX_FACE_NORTH].has_uv = true;
        memcpy(box.faces[VX_FACE_NORTH].uv, (float[]){4, 8, 12, 16}, sizeof box.faces->uv);
    }
    box.angles[0] = part->tilt;
    box.origin[1] = part->pivot[0];
    box.origin[2] = part->pivot[1];
    vx_model_placement *placement = &self->builder->placement;
    placement->last_turns = (uint8_t)(self->material->block.turns + part->turns);
    vx_model_add_element(self->builder, &box);
}

static const vx_block_row *find_row(const vx_material *material, const vx_java_block *java)
{
    static const vx_block_row *const tables[] = {vx_machine_rows, vx_furnishing_rows};
    static const vx_block_part cube[] = {CUBE("tsb"), {0}};
    static const vx_block_row pillar = {"*", VX_ALONG_Y, .parts = cube};
    for (size_t i = 0; i < VX_COUNT(tables); i++)
        for (const vx_block_row *row = tables[i]; row->names; row++)
            if (vx_name_matches(java->name, row->names) &&
                (!row->when || vx_state_holds(java->state, row->when)))
                return row;
    return material->shape.kind == VX_SHAPE_CUBE && vx_state_is(java->state, "axis", "x z")
               ? &pillar
               : NULL;
}

/* Returns false if the table has no model for the material. */
static bool add_block(painter *self)
{
    const vx_material *material = self->material;
    if (!material->block.state || material->block.game == VX_GAME_LUANTI ||
        material->block.overrides & VX_OVERRIDES_SHAPE)
        return false;
    vx_java_block java;
    vx_java_block_of(material, 0, &java);
    const vx_block_row *row = find_row(material, &java);
    const unsigned cases = row ? vx_shape_cases(material->shape) : 0;
    for (unsigned each = 0; each < cases; each++) {
        if (each > 0)
            vx_java_block_of(material, each, &java);
        self->builder->placement.cases = (uint16_t)(cases > 1 ? 1u << each : VX_EVERY_CASE);
        vx_mount(&self->builder->placement, row->mounting, java.state);
        for (const vx_block_part *part = row->parts; part->paints; part++)
            if (vx_state_holds(java.state, part->when))
                add_block_part(self, row, part);
    }
    return row != NULL;
}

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
    painter self = {builder, material, .holed = VX_NO_PAINT};
    for (unsigned side = 0; side < VX_SIDES; side++) {
        const vx_paint own = vx_paint_of(material, side);
        self.sides[side] =
            given[side] != VX_NO_PAINT ? given[side] : vx_model_add_paint(builder, &own);
    }
    builder->model->merges |= material->opacity < 1 && !vx_shape_is_liquid(material->shape);
    if (material->block.state && material->shape.kind == VX_SHAPE_CUBE &&
        material->surfaces[VX_SIDE_SIDE].pattern == VX_PATTERN_LEAVES &&
        vx_name_matches(material->name, "*leaves* *needles*")) {
        builder->model->foliage = true;
        self.sides[VX_SIDE_TOP] = self.sides[VX_SIDE_BOTTOM] = holed_paint(&self);
        self.sides[VX_SIDE_SIDE] = self.sides[VX_SIDE_TOP];
    }
    /* A state that the game does not have may match no part. */
    const size_t quads_before = builder->model->quad_count;
    if (!add_block(&self) || builder->model->quad_count == quads_before)
        add_shape(builder, material->shape, self.sides);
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
