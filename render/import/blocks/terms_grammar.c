/* The terms that modify a thing: its colour, its finish and its form. */
#include "render/import/blocks/rows.h"

enum { OAK = 0xa2824e, IRON = 0x8e9094, STICK = 0x7a5c34, FLAME = 0xffc84a };

static const vx_term dyes[] = {
    {"white", DYE(0xe9ecec, 0xd2b2a0)},
    {"light_gray", DYE(0x8e8e88, 0x876a60)},
    {"gray", DYE(0x444a4e, 0x3a2a24)},
    {"black", DYE(0x1a1b20, 0x261812)},
    {"brown", DYE(0x72482a, 0x4e3424)},
    {"red", DYE(0xa42a24, 0x903e2e)},
    {"orange", DYE(0xf07818, 0xa25426)},
    {"yellow", DYE(0xf6c62a, 0xba8424)},
    {"lime", DYE(0x70ba1c, 0x687634)},
    {"green", DYE(0x546e1e, 0x4c542a)},
    {"cyan", DYE(0x1a8a92, 0x565c5c)},
    {"light_blue", DYE(0x3cacda, 0x726c8a)},
    {"blue", DYE(0x363c9e, 0x4a3c5c)},
    {"purple", DYE(0x7a2cac, 0x764656)},
    {"magenta", DYE(0xbe46b4, 0x96586c)},
    {"pink", DYE(0xec8cac, 0xa24e4e)},

    /* The ages of copper, the kinds of coral and the colours of flames work like dyes. */
    {"exposed", TOP(PLAIN, 0x9e7c66)},
    {"weathered", TOP(PLAIN, 0x6c966e)},
    {"oxidized", TOP(PLAIN, 0x529e82)},
    {"tube", TOP(PLAIN, 0x3258ce)},
    {"brain", TOP(PLAIN, 0xce5a9e)},
    {"bubble", TOP(PLAIN, 0xa41ca2)},
    {"fiery", TOP(PLAIN, 0xa6262e)},
    {"horn", TOP(PLAIN, 0xd6c442)},
    {"dead", TOP(PLAIN, 0x847c78)},
    {"soul", TOP(PLAIN, 0x58c8d0)},
    {"verdant", TOP(PLAIN, 0xb8e8b4)},
    {"ochre", TOP(PLAIN, 0xf8eec0)},
    {"pearlescent", TOP(PLAIN, 0xf2e4ee)},
};

static const vx_term finishes[] = {
    {"chiseled", TOP(CARVED, 0x7a7a7a), .dim = 4},
    {"tile", TOP(TILES, 0x9a9a9a), .dim = 22},
    {"brick", TOP(BRICK, 0x9a5644, 0xa69a90), .dim = 4},
    {"pillar", TOP(CARVED, 0xe8e2da), SIDE(RIBS, 0xe8e2da)},
    {"cobbled", TOP(COBBLE, 0x7e7e7e)},
    {"cut", TOP(POLISHED, 0x9a9a9a)},
    {"polished", TOP(POLISHED, 0x9a9a9a)},
    {"smooth", TOP(SMOOTH, 0x9e9e9e)},
    {"raw", TOP(GRAVEL, 0xa6886c), .dim = 14},
    {"grate", TOP(WINDOW, IRON, 0x3a302c)},
    {"bulb", TOP(LAMP, 0x9c583a), .dim = 16},
    {"mosaic", TOP(TILES, 0xbeaa4e)},
};

/* A form with a NAMED paint keeps its own patterns and takes the thing's colour. Any other form
 * shows the thing's textures. */
static const vx_term forms[] = {
    {"slab", TOP(POLISHED, 0x9e9e9e), SHAPE(SLAB)},
    {"stair", TOP(ROCK, 0x8a8a8a), SHAPE(STAIRS)},
    {"fence", TOP(PLANKS, OAK), SHAPE(FENCE)},
    {"gate", TOP(PLANKS, OAK), SHAPE(GATE)},
    {"pane", TOP(GLASS, 0xb4d6de, 0xdcecf0), SHAPE(PANE), .clear = 75},
    {"bar", TOP(SMOOTH, IRON, BY(NAMED)), SHAPE(BARS), .dim = 12},
    {"chain", TOP(BRICK, 0x3c4250, BY(NAMED)), SIZED(POST, 2), .dim = 12},
    {"door", TOP(PANEL, OAK, BY(NAMED)), SIDE(PANEL, OAK, BY(NAMED)), SHAPE(DOOR)},
    {"trapdoor", TOP(PANEL, OAK, BY(NAMED)), SHAPE(TRAPDOOR)},
    {"ladder", TOP(SMOOTH, 0x7e6238, BY(NAMED)), SHAPE(LADDER)},
    {"carpet", TOP(CLOTH, 0xe9ecec), SHAPE(CARPET)},
    {"button", TOP(SMOOTH, OAK), SHAPE(BUTTON)},
    {"pressure_plate", TOP(PLANKS, OAK), SHAPE(PLATE)},
    {"sign", TOP(PLANKS, OAK), SHAPE(SIGN)},
    {"hanging_sign", TOP(PLANKS, OAK), SHAPE(HANGING_SIGN)},
    {"shelf", TOP(PANEL, OAK, BY(NAMED)), SIZED(LAYER, 5 | VX_SHAPE_TIPPED)},
    {"banner", TOP(CLOTH, 0xe9ecec, BY(NAMED)), BASE(SMOOTH, OAK), SHAPE(BANNER)},
    {"bed", TOP(CLOTH, 0xa42a24, BY(NAMED)), SIDE(SMOOTH, OAK), BASE(CLOTH, 0xe8e8e4), SHAPE(BED)},
    {"chest", TOP(PANEL, 0xa47834, 0x5e4424, BY(NAMED)), BASE(SMOOTH, 0xc4c4c4), SHAPE(CHEST)},
    {"candle", TOP(SMOOTH, 0xe8ca98, BY(NAMED)), BASE(PLAIN, FLAME), SHAPE(CANDLE)},
    {"torch", TOP(SMOOTH, FLAME, BY(NAMED)), SIDE(SMOOTH, STICK), SHAPE(TORCH), .glow = 100},
    {"lantern", TOP(METAL, 0x5a5458), SIDE(LAMP, 0xf8c468, 0x6a5040, BY(NAMED)), SHAPE(LANTERN),
     .glow = 100},
    {"spike", TOP(ROCK, 0x846a5a), SHAPE(SPIKE)},
    {"cluster", TOP(CRYSTAL, 0xa27ece), SHAPE(SPIKE)},
    {"bud", TOP(CRYSTAL, 0xa27ece), SHAPE(BUTTON)},
    {"statue", TOP(ROCK, 0x8a8a8a), SIZED(KNOB, 16)},
    {"table", TOP(PLANKS, OAK), SHAPE(SCAFFOLD)},
    {"post", TOP(PLANKS, OAK), SHAPE(POST)},
};

static const vx_term modifiers[] = {
    {"stripped", .detail = VX_MODIFIER_STRIPPED}, {"mossy", .detail = VX_MODIFIER_MOSSY},
    {"ore", .detail = VX_MODIFIER_ORE},           {"potted", .detail = VX_MODIFIER_POTTED},
    {"wall", .detail = VX_MODIFIER_WALL},         {"double", .detail = VX_MODIFIER_DOUBLE},
    {"top", .detail = VX_MODIFIER_TOP},           {"bottom", .detail = VX_MODIFIER_BOTTOM},
    {"flat", .detail = VX_MODIFIER_FLAT},         {"open", .detail = VX_MODIFIER_OPEN},
    {"lit", .detail = VX_MODIFIER_LIT},           {"flowing", .detail = VX_MODIFIER_FLOWING},
};

static const vx_term synonyms[] = {
    {"grey", MEANS("gray")},
    {"silver", MEANS("light_gray")},
    {"violet", MEANS("purple")},
    {"carved", MEANS("chiseled")},
    {"heiroglyphs", MEANS("chiseled")}, /* Bedrock spells it so. */
    {"lines", MEANS("pillar")},
    {"fence_gate", MEANS("gate")},
    {"iron_chain", MEANS("chain")},
    {"iron_bar", MEANS("bar")},
    {"light_weighted", MEANS("gold")},
    {"heavy_weighted", MEANS("iron")},
    {"copper_torch", MEANS("verdant_torch")},
    {"copper_wall_torch", MEANS("verdant_wall_torch")},
    {"fire_coral", MEANS("fiery_coral")},
    {"fire_coral_block", MEANS("fiery_coral_block")},
    {"hatch", MEANS("trapdoor")},
    {"bench", MEANS("planks_slab")},
    {"roof", MEANS("stair")},
};

/* These words are ignored, because they change nothing that shows from a few steps away. */
static const vx_term ignored_words[] = {
    {.words = "block"},    {.words = "waxed"},     {.words = "infested"},   {.words = "cracked"},
    {.words = "stained"},  {.words = "petrified"}, {.words = "suspicious"}, {.words = "budding"},
    {.words = "trapped"},  {.words = "chipped"},   {.words = "damaged"},    {.words = "reinforced"},
    {.words = "attached"}, {.words = "small"},     {.words = "medium"},     {.words = "large"},
    {.words = "short"},    {.words = "tall"},      {.words = "closed"},     {.words = "standing"},
    {.words = "normal"},   {.words = "default"},   {.words = "undyed"},     {.words = "unlit"},
    {.words = "powered"},  {.words = "unpowered"}, {.words = "inverted"},   {.words = "calibrated"},
    {.words = "golem"},    {.words = "rough"},     {.words = "hard"},       {.words = "underwater"},
    {.words = "wet"},      {.words = "source"},    {.words = "colored"},    {.words = "deprecated"},
};

const vx_term_table vx_grammar_terms[] = {TABLE(DYE, dyes),
                                          TABLE(FINISH, finishes),
                                          TABLE(FORM, forms),
                                          TABLE(MODIFIER, modifiers),
                                          TABLE(SYNONYM, synonyms),
                                          TABLE(SYNONYM, ignored_words),
                                          NO_MORE_TABLES};
