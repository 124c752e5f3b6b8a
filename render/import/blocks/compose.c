#include "render/import/blocks/compose.h"

#include <string.h>

#include "render/base/hash.h"

enum {
    MOSS = 0x5e7a3c,
    FLOWER_POT = 0x7c4636,
    /* This is in percent. Dyed glass must be more opaque to show its colour. */
    DYED_TRANSPARENCY = 45,
};

static vx_color color_of(uint32_t rgb)
{
    return rgb ? (vx_color)VX_HEX(rgb) : (vx_color){0};
}

static uint8_t mix(int from, int to, int percent)
{
    return (uint8_t)(from + (to - from) * percent / 100);
}

vx_color vx_color_blend(vx_color from, vx_color to, int percent)
{
    return (vx_color){mix(from.r, to.r, percent), mix(from.g, to.g, percent),
                      mix(from.b, to.b, percent), from.a};
}

static vx_color dimmed(vx_color color, int percent)
{
    return vx_color_blend(color, (vx_color){0}, percent);
}

/* Returns a copy of a term with all three paints filled in. */
static vx_term with_all_paints(const vx_term *term)
{
    vx_term whole = *term;
    for (int side = VX_SIDE_SIDE; side < VX_SIDES; side++)
        if (whole.paints[side].color == 0)
            whole.paints[side] = whole.paints[VX_SIDE_TOP];
    return whole;
}

static vx_term painted(vx_term_paint top, vx_term_paint side, vx_term_paint bottom)
{
    return (vx_term){.paints = {top, side, bottom}};
}

static vx_term_paint plain_paint(vx_pattern pattern, uint32_t color)
{
    return (vx_term_paint){.pattern = (uint8_t)pattern, .color = color};
}

static const vx_term *term_for(const vx_parsed_name *parsed, const char *word, vx_role role)
{
    vx_parsed_name other = {.luanti_first = parsed->luanti_first};
    vx_parse_name(&other, word);
    return other.terms[role];
}

static vx_term part_of_tree(const vx_parsed_name *parsed)
{
    const vx_term *tree = parsed->terms[VX_ROLE_TREE], *part = parsed->terms[VX_ROLE_PART];
    if (!tree)
        tree = term_for(parsed, "oak", VX_ROLE_TREE);
    vx_term_paint planks = tree->paints[VX_PAINT_PLANKS], leaves = tree->paints[VX_PAINT_LEAVES];
    vx_term_paint bark = vx_has_modifier(parsed, VX_MODIFIER_STRIPPED)
                             ? plain_paint(VX_PATTERN_RIBS, planks.color)
                             : tree->paints[VX_PAINT_BARK];
    vx_term_paint rings = {
        .pattern = VX_PATTERN_RINGS, .color = planks.color, .accent = bark.color};
    vx_term sapling = painted(leaves, leaves, bark);
    sapling.shape = VX_SHAPE_SAPLING;

    switch (part ? part->detail : VX_PART_PLANKS) {
    case VX_PART_LOG:
        return painted(rings, bark, rings);
    case VX_PART_BARK:
        return painted(bark, bark, bark);
    case VX_PART_LEAVES:
        return painted(leaves, leaves, leaves);
    case VX_PART_SAPLING:
        return sapling;
    default:
        return painted(planks, planks, planks);
    }
}

static vx_term ore(const vx_parsed_name *parsed)
{
    const vx_term *stone = term_for(parsed, "stone", VX_ROLE_THING);
    const vx_term *host = parsed->host ? parsed->host : stone;
    const vx_term *mineral = parsed->terms[VX_ROLE_THING];
    if (!mineral || mineral->generic)
        mineral = term_for(parsed, "raw_iron", VX_ROLE_THING);
    vx_term_paint paint = plain_paint(VX_PATTERN_ORE, host->paints[VX_SIDE_TOP].color);
    paint.accent = mineral->paints[VX_SIDE_TOP].color;
    return painted(paint, paint, paint);
}

/* Finds what the block is made of. Returns false if the name does not say. */
static bool find_base_term(const vx_parsed_name *parsed, vx_term *base)
{
    const vx_term *thing = parsed->terms[VX_ROLE_THING], *part = parsed->terms[VX_ROLE_PART];
    bool shaped_of_planks = thing && thing->shape && part && part->detail == VX_PART_PLANKS;
    if (vx_has_modifier(parsed, VX_MODIFIER_ORE) && !part)
        *base = ore(parsed);
    else if ((part && !shaped_of_planks) || (!thing && parsed->terms[VX_ROLE_TREE]))
        *base = part_of_tree(parsed);
    else if (thing || parsed->terms[VX_ROLE_FINISH])
        *base = with_all_paints(thing ? thing : parsed->terms[VX_ROLE_FINISH]);
    else
        return false;
    return true;
}

static void apply_finish(vx_term *base, const vx_term *finish)
{
    vx_term patterns = with_all_paints(finish);
    for (int side = 0; side < VX_SIDES; side++) {
        vx_term_paint paint = patterns.paints[side];
        /* Only clay bricks are small and have pale mortar. Other bricks are drawn as masonry. */
        if (paint.pattern == VX_PATTERN_BRICK)
            paint = plain_paint(VX_PATTERN_MASONRY, 0);
        base->paints[side].pattern = paint.pattern;
        base->paints[side].accent = paint.accent;
    }
    base->dim = finish->dim;
}

static bool takes_color(vx_term_paint paint)
{
    return paint.tint == VX_TINT_NAMED || paint.tint == VX_TINT_FIRED;
}

static bool has_named_paint(const vx_term *term)
{
    return takes_color(term->paints[VX_SIDE_TOP]) || takes_color(term->paints[VX_SIDE_SIDE]) ||
           takes_color(term->paints[VX_SIDE_BOTTOM]);
}

/* Recolours the paints that take a named colour, or all paints if none does. */
static void recolor(vx_term *term, uint32_t color, uint32_t on_clay)
{
    bool all = !has_named_paint(term);
    for (vx_term_paint *paint = term->paints; paint < term->paints + VX_SIDES; paint++) {
        if (!all && !takes_color(*paint))
            continue;
        paint->color = paint->tint == VX_TINT_FIRED && on_clay ? on_clay : color;
        if (paint->pattern == VX_PATTERN_GLASS)
            paint->accent = color;
        else if (paint->pattern == VX_PATTERN_PANEL)
            paint->accent = 0;
        if (all)
            paint->tint = VX_TINT_NONE;
    }
}

static vx_term apply_form(const vx_term *form, vx_term base)
{
    vx_term own = with_all_paints(form);
    if (has_named_paint(form) && !base.clear) {
        recolor(&own, base.paints[VX_SIDE_TOP].color, 0);
        return own;
    }
    base.shape = form->shape;
    base.variant = form->variant;
    return base;
}

/* Gives an unknown block a muted colour of its own, so that two of them can be told apart. */
static vx_term unknown_block_term(const char *name)
{
    uint32_t bits = (uint32_t)vx_hash_bytes(0, name, strlen(name));
    uint32_t color = 0x606860 + 0x010101 * (bits >> 26) + (bits & 0x1f0f0f);
    vx_term_paint paint = plain_paint(VX_PATTERN_POLISHED, color);
    return painted(paint, paint, paint);
}

static void apply_modifiers(vx_term *term, const vx_parsed_name *parsed)
{
    if (vx_has_modifier(parsed, VX_MODIFIER_MOSSY))
        for (int side = 0; side < VX_SIDES; side++)
            term->paints[side].accent = MOSS;
    if (vx_has_modifier(parsed, VX_MODIFIER_POTTED)) {
        term->paints[VX_SIDE_BOTTOM] = term->paints[VX_SIDE_TOP];
        term->paints[VX_SIDE_TOP] = plain_paint(VX_PATTERN_SMOOTH, FLOWER_POT);
        term->shape = VX_SHAPE_POT;
        term->variant = 0;
    }
}

static vx_block_state state_of(const vx_block *block)
{
    const vx_climate *climate = block->climate ? block->climate : vx_climate_of(block->biome);
    vx_block_state state = {.state = block->state,
                            .biome = block->biome ? climate->name : "",
                            .game = (uint8_t)block->game,
                            .param2 = block->param2,
                            .old_names = block->old_names};
    for (unsigned which = 0; which < VX_BIOME_COLORS; which++)
        state.biome_colors[which] = vx_climate_color(climate, which, NULL);
    return state;
}

static vx_material material_of(const vx_term *term, const vx_block *block, bool *tinted)
{
    vx_material material = {.name = block->name,
                            .shape = {.kind = term->shape, .variant = term->variant},
                            .opacity = (float)(100 - term->clear) / 100,
                            .emissive = (float)term->glow / 100,
                            .animated = term->shape == VX_SHAPE_LIQUID,
                            .hidden = term->hidden,
                            .block = state_of(block)};
    for (int side = 0; side < VX_SIDES; side++) {
        vx_term_paint paint = term->paints[side];
        vx_surface *surface = &material.surfaces[side];
        surface->pattern = paint.pattern;
        surface->color = dimmed(color_of(paint.color), term->dim);
        surface->accent = color_of(paint.accent);
        vx_color *growth = paint.pattern == VX_PATTERN_TURF ? &surface->accent : &surface->color;
        if (paint.tint >= VX_TINT_GRASS && paint.tint <= VX_TINT_WATER) {
            *growth = vx_biome_recolor(*growth, &material.block, paint.tint - VX_TINT_GRASS);
            *tinted = true;
        }
    }
    return material;
}

void vx_block_compose(const vx_block *block, const vx_parsed_name *parsed, vx_block_look *look)
{
    const vx_term *form = parsed->terms[VX_ROLE_FORM], *finish = parsed->terms[VX_ROLE_FINISH];
    const vx_term *dye = parsed->terms[VX_ROLE_DYE];
    vx_term term;
    if (find_base_term(parsed, &term)) {
        if (finish && term.words != finish->words)
            apply_finish(&term, finish);
        if (form)
            term = apply_form(form, term);
    } else {
        term = form ? with_all_paints(form) : unknown_block_term(block->name);
        look->known &= form != NULL;
    }
    /* In the name of a cake with a candle, the dye belongs to the candle. */
    if (dye && term.paints[VX_SIDE_TOP].pattern != VX_PATTERN_SPOTS) {
        recolor(&term, dye->paints[VX_SIDE_TOP].color, dye->paints[VX_SIDE_SIDE].color);
        if (term.clear > DYED_TRANSPARENCY)
            term.clear = DYED_TRANSPARENCY;
    }
    apply_modifiers(&term, parsed);
    look->material = material_of(&term, block, &look->tinted);
}
