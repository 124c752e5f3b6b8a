/* A look-up has four steps: translate an old name, parse the name into terms, compose a material
 * from them, and apply the block's pose. */
#include "render/import/blocks/look_up.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>

#include "render/base/status.h"
#include "render/import/blocks/compose.h"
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
    {JAVA, "light", "light_block"},
    {BEDROCK, "grass", "grass_block"},
    {BEDROCK, "snow", "snow_block"},
    {BEDROCK, "stone_stairs", "cobblestone_stairs"},
    {BEDROCK, "yellow_flower", "dandelion"},
    {BEDROCK, "red_flower", "flower"},
    {BEDROCK, "double_stone_slab", "double_smooth_stone_slab"},
    {LUANTI, "hidden", "top_planks_door"}, /* This is the upper half of any door. */
};

/* Before each kind of a block had a name of its own, one of these properties told the kind. */
static const char *const kind_keys[] = {"color",
                                        "variant",
                                        "wood_type",
                                        "old_log_type",
                                        "new_log_type",
                                        "old_leaf_type",
                                        "new_leaf_type",
                                        "sapling_type",
                                        "stone_type",
                                        "stone_brick_type",
                                        "sand_type",
                                        "sand_stone_type",
                                        "dirt_type",
                                        "chisel_type",
                                        "flower_type",
                                        "double_plant_type",
                                        "coral_color",
                                        "tall_grass_type",
                                        "monster_egg_stone_type",
                                        "wall_block_type",
                                        "stone_slab_type",
                                        "stone_slab_type_2",
                                        "stone_slab_type_3",
                                        "stone_slab_type_4",
                                        "prismarine_block_type"};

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
        return is_listed(space, minetest_game, VX_COUNT(minetest_game));
    return !space[0] || strcmp(space, "minecraft") == 0;
}

static const char *terms_of_name(const vx_block *block, const char *name)
{
    if (vx_state_is(block->state, "huge_mushroom_bits", "10 15"))
        return "mushroom_stem";
    for (size_t i = 0; i < VX_COUNT(special_names); i++)
        if (special_names[i].games >> block->game & 1 && strcmp(name, special_names[i].name) == 0)
            return special_names[i].terms;
    return name;
}

static const char *kind_in_state(const char *state, const char *name)
{
    for (size_t i = 0; state[0] && i < VX_COUNT(kind_keys); i++) {
        const char *kind = vx_state_value(state, kind_keys[i]);
        if (kind)
            return kind;
    }
    return strcmp(name, "flower") == 0 ? vx_state_value(state, "type") : NULL;
}

static void read_minecraft_name(vx_parsed_name *parsed, const char *name, const char *state)
{
    if (vx_state_is_on(state, "stripped_bit"))
        vx_parse_name(parsed, "stripped");
    if (vx_state_is_on(state, "dead_bit") && strstr(name, "coral"))
        vx_parse_name(parsed, "dead");
    const char *kind = kind_in_state(state, name);
    if (!kind) {
        vx_parse_name(parsed, name);
        return;
    }
    /* With such a property, "stone_slab" and "cobblestone_wall" were slabs and walls of any
     * stone. */
    if (strstr(name, "_slab"))
        name = strstr(name, "double") ? "double_slab" : "slab";
    else if (strstr(name, "_wall"))
        name = "wall";
    char words[2 * NAME_SIZE];
    snprintf(words, sizeof words, "%.*s_%s", (int)strcspn(kind, ","), kind, name);
    vx_parse_name(parsed, words);
}

/* A mod's name often says what its nodes are, as in "wool:red" and "walls:cobble". */
static void read_luanti_name(vx_parsed_name *parsed, const char *space, const char *name)
{
    /* The mods of Mineclonia and VoxeLibre start so. */
    static const char like_minecraft[] = "mcl_";
    bool mineclone = strncmp(space, like_minecraft, strlen(like_minecraft)) == 0;
    parsed->luanti_first = !mineclone;
    vx_parsed_name hinted = *parsed;
    vx_parse_name(&hinted, mineclone ? space + strlen(like_minecraft) : space);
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
    if (block->game == VX_GAME_LUANTI)
        read_luanti_name(&parsed, space, terms_of_name(block, name));
    else if (strcmp(java.name, name) != 0)
        vx_parse_name(&parsed, java.name);
    else
        read_minecraft_name(&parsed, terms_of_name(block, name), state);

    vx_block_look look = {.known = is_vanilla(block->game, space) && !parsed.has_unknown_word};
    vx_block_compose(block, &parsed, &look);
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
