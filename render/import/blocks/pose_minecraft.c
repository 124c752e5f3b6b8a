/* Reads a pose from the state of a Minecraft block. Java and Bedrock have no key in common that
 * means different things, so one reader serves both. */
#include "render/import/blocks/pose.h"

#include <stdio.h>

#include "render/base/status.h"
#include "render/model/states/state.h"

enum { UP = 4, DOWN = 5, NOWHERE = -1 }; /* These follow the four compass directions. */

#define DIRECTIONS "north east south west up down"

static int pick(const int *choices, size_t count, int index)
{
    return index >= 0 && (size_t)index < count ? choices[index] : NOWHERE;
}

#define PICK(choices, index) pick(choices, VX_COUNT(choices), index)

/* Bedrock numbers the directions in three ways, depending on the kind of block. */
static int numbered_facing(const char *state, vx_shape_kind kind)
{
    static const int all_six[] = {DOWN, UP, VX_NORTH, VX_SOUTH, VX_WEST, VX_EAST};
    static const int of_stairs[] = {VX_EAST, VX_WEST, VX_SOUTH, VX_NORTH};
    static const int clockwise[] = {VX_SOUTH, VX_WEST, VX_NORTH, VX_EAST};
    if (vx_state_value(state, "weirdo_direction"))
        return PICK(of_stairs, vx_state_number(state, "weirdo_direction"));
    if (vx_state_value(state, "facing_direction"))
        return PICK(all_six, vx_state_number(state, "facing_direction"));
    int direction = vx_state_number(state, "direction");
    return kind == VX_SHAPE_TRAPDOOR ? PICK(of_stairs, direction) : PICK(clockwise, direction);
}

static int facing(const char *state, vx_shape_kind kind)
{
    static const char *const named[] = {"facing",     "cardinal_direction", "facing_direction",
                                        "block_face", "vertical_direction", "lever_direction"};
    static const char *const in_sixteenths[] = {"rotation", "ground_sign_direction"};
    for (size_t i = 0; i < VX_COUNT(named); i++)
        if (vx_state_is(state, named[i], DIRECTIONS))
            return vx_state_choice(state, named[i], DIRECTIONS);
    for (size_t i = 0; i < VX_COUNT(in_sixteenths); i++)
        if (vx_state_number(state, in_sixteenths[i]) >= 0)
            return (VX_SOUTH + (vx_state_number(state, in_sixteenths[i]) + 2) / 4) % 4;
    int wall = vx_state_choice(state, "torch_facing_direction", "south west north east");
    return wall >= 0 ? wall : numbered_facing(state, kind);
}

static bool is_upside_down(const char *state, vx_shape_kind kind)
{
    return vx_state_is(state, "half", "top") || vx_state_is(state, "type", "top") ||
           vx_state_is(state, "vertical_half", "top") || vx_state_is_on(state, "top_slot_bit") ||
           vx_state_is_on(state, "upside_down_bit") || vx_state_is(state, "face", "ceiling") ||
           (vx_state_is_on(state, "hanging") && kind != VX_SHAPE_HANGING_SIGN);
}

static bool lies_along(const char *state, const char *axes)
{
    return vx_state_is(state, "axis", axes) || vx_state_is(state, "pillar_axis", axes);
}

/* Rods, crystals and buttons stand on the face that they point away from. */
static void pose_rod(vx_pose *pose, const char *state, int toward)
{
    if (pose->lying)
        toward = lies_along(state, "x") ? VX_EAST : VX_NORTH;
    /* A wide block, such as a pot, only turns. */
    bool is_wide = (pose->shape.variant & VX_SHAPE_LEVEL) > 2;
    if (toward == NOWHERE || is_wide || vx_state_value(state, "face"))
        return;
    vx_pose_mount(pose, toward == UP ? 0 : toward == DOWN ? VX_SHAPE_HANGING : VX_SHAPE_TIPPED);
    vx_pose_face(pose, toward < UP ? toward : VX_NORTH);
}

static void pose_joints(vx_pose *pose, const char *state)
{
    static const char *const sides[] = {"north", "east", "south", "west"};
    for (unsigned turns = 0; turns < VX_COUNT(sides); turns++) {
        char bedrock_key[32];
        snprintf(bedrock_key, sizeof bedrock_key, "wall_connection_type_%s", sides[turns]);
        const char *key = vx_state_value(state, sides[turns]) ? sides[turns] : bedrock_key;
        if (!vx_state_value(state, key))
            continue;
        pose->shape.joins |= VX_JOINS_STATED;
        if (!vx_state_is(state, key, "false none"))
            pose->shape.joins |= (uint8_t)(1u << vx_face_after_turns(turns));
    }
}

static void pose_vine(vx_pose *pose, const char *state)
{
    int bits = vx_state_number(state, "vine_direction_bits");
    for (unsigned bit = 0; bits > 0 && bit < 4; bit++)
        if (bits >> bit & 1)
            pose->shape.joins |=
                (uint8_t)(VX_JOINS_STATED | 1u << vx_face_after_turns(VX_SOUTH + bit));
    pose_joints(pose, state);
    bool overhead = vx_state_is_on(state, "up"), underfoot = vx_state_is_on(state, "down");
    if (pose->shape.joins == VX_JOINS_STATED && (overhead || underfoot))
        pose->shape =
            (vx_shape){.kind = VX_SHAPE_WIRE, .variant = underfoot ? 0 : VX_SHAPE_HANGING};
}

static void pose_stairs(vx_pose *pose, const char *state)
{
    const char *key = vx_state_value(state, "shape") ? "shape" : "corner";
    int corner = vx_state_choice(state, key, "inner_left inner_right outer_left outer_right");
    if (vx_state_value(state, key))
        pose->shape.joins = VX_JOINS_STATED;
    if (corner < 0)
        return;
    pose->shape.kind = corner < 2 ? VX_SHAPE_INNER_STAIRS : VX_SHAPE_OUTER_STAIRS;
    vx_pose_face(pose, pose->shape.turns + corner % 2);
}

static void pose_rail(vx_pose *pose, const char *state)
{
    static const int turns[] = {VX_NORTH, VX_EAST, VX_EAST,  VX_WEST, VX_NORTH,
                                VX_SOUTH, VX_EAST, VX_SOUTH, VX_WEST, VX_NORTH};
    int track = vx_state_choice(state, "shape",
                                "north_south east_west ascending_east ascending_west "
                                "ascending_north ascending_south south_east south_west "
                                "north_west north_east");
    if (track < 0)
        track = vx_state_number(state, "rail_direction");
    if (PICK(turns, track) == NOWHERE)
        return;
    pose->shape.kind = track < 2   ? VX_SHAPE_RAIL
                       : track < 6 ? VX_SHAPE_RAIL_SLOPE
                                   : VX_SHAPE_RAIL_CURVE;
    pose->shape.joins = VX_JOINS_STATED;
    vx_pose_face(pose, turns[track]);
}

static void pose_door(vx_pose *pose, const char *state, int toward, vx_state_dialect dialect)
{
    if (dialect == VX_STATES_BEDROCK) /* Bedrock names the direction along the door. */
        vx_pose_face(pose, pose->shape.turns + 3);
    bool right = vx_state_is(state, "hinge", "right") || vx_state_is_on(state, "door_hinge_bit");
    /* In Bedrock, and in Java before 1.13, each half holds only a part of the door's state. The
     * mesher then combines the two halves. */
    bool partial = dialect != VX_STATES_JAVA || toward == NOWHERE;
    if (partial && pose->upper)
        pose->shape.joins = 1 << VX_FACE_DOWN | (right ? VX_JOINS_RIGHT_HINGE : 0);
    if (partial || !vx_state_value(state, "hinge"))
        return;
    pose->shape.joins = VX_JOINS_STATED;
    if (right && pose->shape.variant & VX_SHAPE_OPEN)
        vx_pose_face(pose, pose->shape.turns + 2);
}

static void pose_liquid(vx_pose *pose, const char *state)
{
    int drop = vx_state_number(state, vx_state_value(state, "level") ? "level" : "liquid_depth");
    if (drop > 0 && drop < 8) /* A level of 8 or more is falling liquid, which fills its cell. */
        vx_pose_set_level(pose, (8 - drop) * 14 / 8);
}

static void pose_layers(vx_pose *pose, const char *state)
{
    if (vx_state_number(state, "layers") > 0)
        vx_pose_set_level(pose, 2 * vx_state_number(state, "layers"));
    else if (vx_state_number(state, "height") >= 0)
        vx_pose_set_level(pose, 2 * vx_state_number(state, "height") + 2);
}

static void shape_by_kind(vx_pose *pose, const char *state, int toward, vx_state_dialect dialect)
{
    switch (pose->shape.kind) {
    case VX_SHAPE_SLAB:
        if (vx_state_is(state, "type", "double"))
            pose->shape.kind = VX_SHAPE_CUBE;
        break;
    case VX_SHAPE_STAIRS:
        pose_stairs(pose, state);
        break;
    case VX_SHAPE_LAYER:
        pose_layers(pose, state);
        break;
    case VX_SHAPE_LIQUID:
        pose_liquid(pose, state);
        break;
    case VX_SHAPE_WALL:
        pose_joints(pose, state);
        if (vx_state_is_on(state, "up") || vx_state_is_on(state, "wall_post_bit"))
            pose->shape.joins |= 1 << VX_FACE_UP;
        break;
    case VX_SHAPE_FENCE:
    case VX_SHAPE_PANE:
    case VX_SHAPE_BARS:
    case VX_SHAPE_WIRE:
        pose_joints(pose, state);
        break;
    case VX_SHAPE_VINE:
        pose_vine(pose, state);
        break;
    case VX_SHAPE_DOOR:
        pose_door(pose, state, toward, dialect);
        break;
    case VX_SHAPE_RAIL:
        pose_rail(pose, state);
        break;
    case VX_SHAPE_TORCH:
        if (toward >= 0 && toward < UP)
            pose->shape.kind = VX_SHAPE_WALL_TORCH;
        break;
    case VX_SHAPE_POST:
    case VX_SHAPE_SPIKE:
    case VX_SHAPE_BUTTON:
    case VX_SHAPE_PLATE:
        pose_rod(pose, state, toward);
        break;
    case VX_SHAPE_TUFT:
    case VX_SHAPE_BUSH:
        if (vx_state_is(state, "half", "lower") || vx_state_is(state, "upper_block_bit", "0 false"))
            vx_pose_set_level(pose, 16);
        break;
    default:
        break;
    }
}

/* Before 1.13 the game worked out corners and joints while drawing. It saved all stairs as straight
 * and all fences as standing alone, so such a state leaves the choice to the neighbours. */
static void ignore_default_joints(vx_pose *pose)
{
    vx_shape_kind kind = pose->shape.kind;
    bool has_joints = kind == VX_SHAPE_STAIRS || kind == VX_SHAPE_FENCE || kind == VX_SHAPE_WALL ||
                      kind == VX_SHAPE_PANE || kind == VX_SHAPE_BARS || kind == VX_SHAPE_WIRE;
    if (has_joints && pose->shape.joins == VX_JOINS_STATED)
        pose->shape.joins = 0;
}

void vx_pose_add_state(vx_pose *pose, const char *state, vx_state_dialect dialect)
{
    if (!state[0])
        return;
    vx_shape_kind kind = pose->shape.kind;
    int toward = facing(state, kind);
    if (toward >= 0 && toward < UP)
        vx_pose_face(pose, toward);
    if (is_upside_down(state, kind))
        vx_pose_mount(pose, VX_SHAPE_HANGING);
    else if (vx_state_is(state, "face", "wall"))
        vx_pose_mount(pose, VX_SHAPE_TIPPED);
    if (vx_shape_opens(kind) &&
        (vx_state_is_on(state, "open") || vx_state_is_on(state, "open_bit")))
        pose->shape.variant |= VX_SHAPE_OPEN;

    pose->lying = lies_along(state, "x z");
    pose->upper = vx_state_is(state, "half", "upper") || vx_state_is_on(state, "upper_block_bit");
    pose->foot =
        vx_state_is(state, "part", "foot") || vx_state_is(state, "head_piece_bit", "0 false");
    pose->lit |= vx_state_is_on(state, "lit");
    pose->snowy = vx_state_is_on(state, "snowy");
    pose->age = vx_state_number(state, dialect == VX_STATES_BEDROCK ? "growth" : "age");
    shape_by_kind(pose, state, toward, dialect);
    if (dialect == VX_STATES_OLD_JAVA)
        ignore_default_joints(pose);
}
