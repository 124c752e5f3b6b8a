#include "render/model/states/java_block.h"

#include <stdio.h>
#include <string.h>

#include "render/base/word_list.h"
#include "render/model/states/bedrock.h"
#include "render/model/states/old_names.h"
#include "render/model/states/state.h"

static const struct {
    const char *former, *today;
} renamed[] = {
    {"grass", "short_grass"}, {"grass_path", "dirt_path"},    {"chain", "iron_chain"},
    {"sign", "oak_sign"},     {"wall_sign", "oak_wall_sign"}, {"cauldron", "water_cauldron"},
};

/* A file leaves out a state that is its block's default. The first row that matches counts. */
static const struct {
    const char *names, *state;
} defaults[] = {
    {"*_button lever grindstone", "face=wall,facing=north"},
    {"*_coral_wall_fan", "waterlogged=true,facing=north"},
    {"*_coral *_coral_fan sea_pickle conduit", "waterlogged=true"},
    {"*wall_torch", "lit=true,facing=north"},
    {"redstone_torch *campfire", "lit=true"},
    {"end_rod *shulker_box *amethyst_bud amethyst_cluster *lightning_rod", "facing=up"},
    {"hopper", "facing=down"},
    {"observer", "facing=south"},
    {"nether_portal", "axis=x"},
    {"water_cauldron powder_snow_cauldron", "level=1"},
    {"lava_cauldron", "level=3"},
    {"light", "level=15"},
    {"*rail", "shape=north_south"},
    {"*_door", ""},
    {"sunflower lilac rose_bush peony tall_grass large_fern tall_seagrass pitcher_* small_dripleaf",
     "half=lower"},
    {"piston_head moving_piston", "type=normal,facing=north"},
    {"*_bed", "part=foot"},
    {"*mushroom_block mushroom_stem",
     "north=true,east=true,south=true,west=true,up=true,down=true"},
    {"pale_moss_carpet", "bottom=true"},
    {"*_wall_*", "facing=north"},
    {"*_sign *_banner", "rotation=8"},
    {"*_skull *_head", "rotation=0"},
    {"structure_block", "mode=load"},
    {"test_block", "mode=start"},
    {"wheat carrots potatoes beetroots nether_wart *_stem *_crop sweet_berry_bush cocoa", "age=0"},
};

/* What every other block has. */
static const char usual[] =
    "facing=north,axis=y,half=bottom,type=bottom,shape=straight,hinge=left,age=0,stage=0,level=0,"
    "power=0,moisture=0,layers=1,bites=0,delay=1,mode=compare,eggs=1,hatch=0,pickles=1,candles=1,"
    "leaves=none,attachment=floor,orientation=north_up,honey_level=0,charges=0,dusted=0,note=0,"
    "instrument=harp,hydration=0,flower_amount=1,segment_amount=1,tilt=none,thickness=tip,tip=true,"
    "vertical_direction=up,enabled=true,side_chain=unconnected,sculk_sensor_phase=inactive,"
    "trial_spawner_state=inactive,vault_state=inactive,creaking_heart_state=uprooted,"
    "copper_golem_pose=standing,distance=7";

static const char *const compass[] = {"north", "east", "south", "west"};

const char *vx_former_name(const char *name)
{
    for (size_t i = 0; i < VX_COUNT(renamed); i++)
        if (strcmp(name, renamed[i].today) == 0)
            return renamed[i].former;
    return NULL;
}

static void set_name(vx_java_block *java, const char *name)
{
    snprintf(java->name, sizeof java->name, "%s", name);
}

static void split_name(const char *name, vx_java_block *java)
{
    const char *colon = strchr(name, ':');
    snprintf(java->space, sizeof java->space, "%.*s", colon ? (int)(colon - name) : 9,
             colon ? name : "minecraft");
    set_name(java, colon ? colon + 1 : name);
    for (char *letter = java->name; *letter; letter++)
        if (*letter >= 'A' && *letter <= 'Z')
            *letter += 'a' - 'A';
}

static void translate_java(const vx_block_state *block, vx_java_block *java)
{
    const char *name, *implied;
    vx_java_block_add(java, "%s", block->state);
    if (vx_translate_old_name(java->name, block->state, block->old_names, &name, &implied)) {
        set_name(java, name);
        vx_java_block_add(java, "%s", implied);
    }
}

static void follow_renaming(vx_java_block *java)
{
    bool is_empty_cauldron =
        !strcmp(java->name, "cauldron") && vx_state_number(java->state, "level") < 1;
    for (size_t i = 0; i < VX_COUNT(renamed) && !is_empty_cauldron; i++)
        if (strcmp(java->name, renamed[i].former) == 0)
            set_name(java, renamed[i].today);
}

/* Before 1.13 and in Bedrock, a block entity holds the colour of a bed or a banner, the kind of a
 * head and the plant in a pot. Its reader has put that into the state as `kind`. */
static void name_by_block_entity(vx_java_block *java)
{
    static const struct {
        const char *names, *before, *after;
    } forms[] = {{"*_bed", "", "_bed"},          {"*_wall_banner", "", "_wall_banner"},
                 {"*_banner", "", "_banner"},    {"flower_pot", "potted_", ""},
                 {"*_wall_skull", "", "_wall_"}, {"*_skull", "", "_"}};
    const char *kind = vx_state_value(java->state, "kind");
    for (size_t i = 0; kind && i < VX_COUNT(forms); i++)
        if (vx_name_matches(java->name, forms[i].names)) {
            const int length = (int)(strcspn(kind, ",") % 64);
            const char *head = !strstr(forms[i].names, "skull") ? ""
                               : vx_state_is(java->state, "kind", "skeleton wither_skeleton")
                                   ? "skull"
                                   : "head";
            snprintf(java->name, sizeof java->name, "%s%.*s%s%s", forms[i].before, length, kind,
                     forms[i].after, head);
            return;
        }
}

void vx_translate_block(const char *name, const vx_block_state *block, vx_java_block *java)
{
    split_name(name, java);
    java->state[0] = '\0';
    if (strcmp(java->space, "minecraft") != 0 || block->game == VX_GAME_LUANTI) {
        vx_java_block_add(java, "%s", block->state);
        return;
    }
    if (block->game == VX_GAME_BEDROCK) {
        vx_translate_bedrock_name(block->state, java);
        vx_translate_bedrock_state(block->state, java);
    } else {
        translate_java(block, java);
    }
    follow_renaming(java);
    name_by_block_entity(java);
    for (size_t i = 0; i < VX_COUNT(defaults); i++)
        if (vx_name_matches(java->name, defaults[i].names)) {
            vx_java_block_add(java, "%s", defaults[i].state);
            break;
        }
}

/* Adds the sides that a fence, a wall, a wire or the like joins, from a bit for each. */
static void add_joins(vx_java_block *java, vx_shape_kind kind, unsigned sides)
{
    const bool is_wall = kind == VX_SHAPE_WALL, is_wire = !strcmp(java->name, "redstone_wire");
    if (kind == VX_SHAPE_VINE && sides == 0)
        sides = 4;
    if (is_wire && __builtin_popcount(sides) == 1) /* A wire's end runs on through its cell. */
        sides |= sides << 2 | sides >> 2;
    for (unsigned side = 0; side < 4; side++) {
        const char *yes = is_wall ? "low" : is_wire ? "side" : "true";
        vx_java_block_add(java, "%s=%s", compass[side],
                          sides >> side & 1    ? yes
                          : is_wall || is_wire ? "none"
                                               : "false");
    }
    if (is_wall)
        vx_java_block_add(java, "up=%s", sides == 5 || sides == 10 ? "false" : "true");
}

/* A shape's cases are in the world's directions, and the state is in those before any edit. */
static void add_case(const vx_material *material, unsigned which, vx_java_block *java)
{
    static const char *const corners[] = {"straight", "outer_left", "outer_right", "inner_left",
                                          "inner_right"};
    const unsigned back = (4u - material->block.turns) % 4;
    if (material->shape.kind == VX_SHAPE_STAIRS)
        vx_java_block_add(java, "shape=%s", corners[which]);
    else if (material->shape.kind == VX_SHAPE_DOOR)
        vx_java_block_add(java, "facing=%s,open=%s,hinge=%s", compass[(which + back) % 4],
                          which & VX_DOOR_OPEN ? "true" : "false",
                          which & VX_DOOR_HINGED_RIGHT ? "right" : "left");
    else
        add_joins(java, material->shape.kind, (which << back | which >> (4 - back)) & 15);
}

void vx_java_block_of(const vx_material *material, unsigned which, vx_java_block *java)
{
    vx_java_block stated;
    vx_translate_block(material->name, &material->block, &stated);
    *java = stated;
    java->state[0] = '\0';
    if (vx_shape_cases(material->shape) > 1)
        add_case(material, which, java);
    /* Until 1.16 a wall's sides were true or false. */
    for (unsigned side = 0; material->shape.kind == VX_SHAPE_WALL && side < 4; side++)
        if (vx_state_is(stated.state, compass[side], "true false"))
            vx_java_block_add(java, "%s=%s", compass[side],
                              vx_state_is_on(stated.state, compass[side]) ? "low" : "none");
    vx_java_block_add(java, "%s", stated.state);
    if (vx_name_matches(java->name, "*_door *chest"))
        vx_java_block_add(java, "half=lower,type=single");
    if (vx_name_matches(java->name, "*_wall pale_moss_carpet redstone_wire"))
        vx_java_block_add(java, "north=none,east=none,south=none,west=none");
    if (vx_name_matches(java->name, "*_wall"))
        vx_java_block_add(java, "up=true");
    vx_java_block_add(java, "%s", usual);
}
