/* A look-up has four steps: translate an old name, parse the name into terms, compose a material
 * from them, and apply the block's pose. */
#include "render/import/blocks/look_up.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>

#include "render/base/status.h"
#include "render/base/word_list.h"
#include "render/import/blocks/compose.h"
#include "render/import/blocks/mineclone.h"
#include "render/import/blocks/pose.h"
#include "render/model/states/java_block.h"
#include "render/model/states/state.h"

enum { NAME_SIZE = 96 }; /* The rest of a longer name is ignored. */

enum { JAVA = 1 << VX_GAME_JAVA, BEDROCK = 1 << VX_GAME_BEDROCK, LUANTI = 1 << VX_GAME_LUANTI };

/* In some games these whole names mean something else than their terms do. */
static const struct {
    unsigned games;
    const char *name, *terms;
} special_names[] = {
    {JAVA | BEDROCK | LUANTI, "bamboo", "bamboo_stalk"},
    {JAVA | BEDROCK, "light", "light_block"},
    {LUANTI, "hidden", "top_planks_door"}, /* This is the upper half of any door. */
};

static bool is_listed(const char *word, const char *const *list, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (strcmp(word, list[i]) == 0)
            return true;
    return false;
}

static bool is_air(vx_game game, const char *space, const char *name)
{
    /* FastAsyncWorldEdit writes "__reserved__" where a mask left a block out. */
    static const char *const minecraft[] = {"air", "cave_air", "void_air", "structure_void",
                                            "__reserved__"};
    static const char *const luanti[] = {"air", "ignore"};
    if (game == VX_GAME_LUANTI)
        return space[0] ? strcmp(space, "mcl_core") == 0 && strcmp(name, "void") == 0
                        : is_listed(name, luanti, VX_COUNT(luanti));
    return (!space[0] || strcmp(space, "minecraft") == 0) &&
           is_listed(name, minecraft, VX_COUNT(minecraft));
}

static bool is_vanilla(vx_game game, const char *space)
{
    static const char *const minetest_game[] = {
        "beds",  "bones",     "butterflies", "carts",  "default", "doors",   "farming", "fire",
        "walls", "fireflies", "flowers",     "stairs", "tnt",     "vessels", "wool",    "xpanes"};
    if (game == VX_GAME_LUANTI)
        return is_listed(space, minetest_game, VX_COUNT(minetest_game)) ||
               vx_is_mineclone_mod(space);
    return !space[0] || strcmp(space, "minecraft") == 0;
}

static const char *terms_of_name(const vx_block *block, const char *name)
{
    for (size_t i = 0; i < VX_COUNT(special_names); i++)
        if (special_names[i].games >> block->game & 1 && strcmp(name, special_names[i].name) == 0)
            return special_names[i].terms;
    return name;
}

/* Mods of 1.12 have one name for many blocks, and a property that tells them apart. */
static void read_minecraft_name(vx_parsed_name *parsed, const vx_block *block,
                                const vx_java_block *java)
{
    const char *kind = vx_state_value(java->state, "color");
    kind = kind ? kind : vx_state_value(java->state, "variant");
    if (kind && !is_vanilla(block->game, java->space)) {
        char words[NAME_SIZE];
        snprintf(words, sizeof words, "%.*s", (int)strcspn(kind, ","), kind);
        vx_parse_name(parsed, words);
    }
    vx_parse_name(parsed, terms_of_name(block, java->name));
}

/* A mod's name often says what its nodes are, as in "wool:red" and "walls:cobble". */
static void read_luanti_name(vx_parsed_name *parsed, const char *space, const char *name)
{
    const bool mineclone = vx_is_mineclone_mod(space);
    const char *prefix_end = mineclone ? strchr(space, '_') : NULL;
    parsed->luanti_first = !mineclone;
    vx_parsed_name hinted = *parsed;
    vx_parse_name(&hinted, prefix_end ? prefix_end : space);
    if (!hinted.has_unknown_word)
        *parsed = hinted;
    vx_parse_name(parsed, name);
    if (mineclone && strstr(name, "wood")) /* In Luanti, "wood" means planks. */
        vx_parse_name(parsed, "planks");
}

/* Makes a lower-case copy, splits it at its colon, and returns the part after the colon. */
static char *split_name(const char *full, char copy[NAME_SIZE], const char **space)
{
    snprintf(copy, NAME_SIZE, "%s", full);
    for (char *c = copy; *c; c++)
        if (*c >= 'A' && *c <= 'Z')
            *c += 'a' - 'A';
    char *colon = strchr(copy, ':');
    *space = colon ? copy : "";
    if (!colon)
        return copy;
    *colon = '\0';
    return colon + 1;
}

static vx_state_dialect dialect_of(const vx_block *block)
{
    if (block->game == VX_GAME_BEDROCK)
        return VX_STATES_BEDROCK;
    return block->old_names ? VX_STATES_OLD_JAVA : VX_STATES_JAVA;
}

static bool is_waterlogged(const vx_java_block *java, const vx_material *material)
{
    return !vx_shape_is_liquid(material->shape) && !material->hidden &&
           (vx_state_is_on(java->state, "waterlogged") ||
            vx_name_matches(java->name, "kelp kelp_plant *seagrass"));
}

vx_block_look vx_block_look_up(const vx_block *block)
{
    char copy[NAME_SIZE];
    const char *space, *name = split_name(block->name, copy, &space);
    if (is_air(block->game, space, name))
        return (vx_block_look){
            .material = *vx_builtin_material(VX_AIR), .air = true, .known = true};

    vx_parsed_name parsed = {0};
    vx_java_block java;
    vx_translate_block(block->name,
                       &(vx_block_state){block->state, .game = (uint8_t)block->game,
                                         .old_names = block->old_names},
                       &java);
    const char *state = java.state;
    vx_block placed = *block;
    if (block->game != VX_GAME_LUANTI)
        read_minecraft_name(&parsed, block, &java);
    else if (!vx_parse_mineclone_name(&parsed, block->name))
        read_luanti_name(&parsed, space, terms_of_name(block, name));
    if (block->game == VX_GAME_LUANTI)
        placed.biome = vx_mineclone_biome(block);

    vx_block_look look = {.known = is_vanilla(block->game, space) && !parsed.has_unknown_word};
    vx_block_compose(&placed, &parsed, &look);
    vx_pose pose = vx_pose_from_name(&parsed, look.material.shape);
    if (block->game == VX_GAME_LUANTI) {
        vx_pose_add_param2(&pose, &parsed, block->param2);
        look.param2_mask = UINT8_MAX;
    } else {
        vx_pose_add_state(&pose, state, dialect_of(block));
        look.material.block.waterlogged = is_waterlogged(&java, &look.material);
        /* Packs tint these, though their built-in looks have a fixed colour. */
        look.tinted |=
            look.material.block.waterlogged ||
            vx_name_matches(java.name, "sugar_cane water_cauldron leaf_litter potted_fern "
                                       "pink_petals wildflowers");
    }
    vx_pose_apply(&pose, &parsed, &look.material);
    assert(vx_shape_is_valid(look.material.shape));
    return look;
}
