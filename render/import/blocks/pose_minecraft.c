/* Reads a pose from the state of a Minecraft block, in the words of Java Edition. */
#include "render/import/blocks/pose.h"

#include "render/base/status.h"
#include "render/model/states/state.h"

enum { UP = 4, DOWN = 5, NOWHERE = -1 }; /* These follow the four compass directions. */

#define DIRECTIONS "north east south west up down"

static int pick(const int *choices, size_t count, int index)
{
    return index >= 0 && (size_t)index < count ? choices[index] : NOWHERE;
}

#define PICK(choices, index) pick(choices, VX_COUNT(choices), index)

static int facing(const char *state)
{
    const int rotation = vx_state_number(state, "rotation");
    if (vx_state_is(state, "facing", DIRECTIONS))
        return vx_state_choice(state, "facing", DIRECTIONS);
    if (rotation >= 0)
        return (VX_SOUTH + (rotation + 2) / 4) % 4;
    return vx_state_choice(state, "vertical_direction", DIRECTIONS);
}

static bool is_upside_down(const char *state, vx_shape_kind kind)
{
    return vx_state_is(state, "half", "top") || vx_state_is(state, "type", "top") ||
           vx_state_is(state, "face", "ceiling") ||
           (vx_state_is_on(state, "hanging") && kind != VX_SHAPE_HANGING_SIGN);
}

/* Rods, crystals and buttons stand on the face that they point away from. */
static void pose_rod(vx_pose *pose, const char *state, int toward)
{
    if (vx_state_is(state, "axis", "x z"))
        toward = vx_state_is(state, "axis", "x") ? VX_EAST : VX_NORTH;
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
        const char *key = sides[turns];
        if (!vx_state_value(state, key))
            continue;
        pose->shape.joins |= VX_JOINS_STATED;
        if (!vx_state_is(state, key, "false none"))
            pose->shape.joins |= (uint8_t)(1u << vx_face_after_turns(turns));
    }
}

static void pose_stairs(vx_pose *pose, const char *state)
{
    const char *key = "shape";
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
    bool right = vx_state_is(state, "hinge", "right");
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
    int drop = vx_state_number(state, "level");
    if (drop > 0 && drop < 8) /* A level of 8 or more is falling liquid, which fills its cell. */
        vx_pose_set_level(pose, (8 - drop) * 14 / 8);
}

static void pose_layers(vx_pose *pose, const char *state)
{
    if (vx_state_number(state, "layers") > 0)
        vx_pose_set_level(pose, 2 * vx_state_number(state, "layers"));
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
        if (vx_state_is_on(state, "up"))
            pose->shape.joins |= 1 << VX_FACE_UP;
        break;
    case VX_SHAPE_FENCE:
    case VX_SHAPE_PANE:
    case VX_SHAPE_BARS:
    case VX_SHAPE_WIRE:
    case VX_SHAPE_VINE:
        pose_joints(pose, state);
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
        if (vx_state_is(state, "half", "lower"))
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
    int toward = facing(state);
    if (toward >= 0 && toward < UP)
        vx_pose_face(pose, toward);
    if (is_upside_down(state, kind))
        vx_pose_mount(pose, VX_SHAPE_HANGING);
    else if (vx_state_is(state, "face", "wall"))
        vx_pose_mount(pose, VX_SHAPE_TIPPED);
    if (vx_shape_opens(kind) && vx_state_is_on(state, "open"))
        pose->shape.variant |= VX_SHAPE_OPEN;

    pose->upper = vx_state_is(state, "half", "upper");
    pose->foot = vx_state_is(state, "part", "foot");
    pose->lit |= vx_state_is_on(state, "lit") || vx_state_is_on(state, "berries");
    pose->unlit = vx_state_is(state, "lit", "false") || vx_state_is(state, "berries", "false");
    pose->snowy = vx_state_is_on(state, "snowy");
    pose->wet = vx_state_number(state, "moisture") == 7;
    pose->age = vx_state_number(state, "age");
    pose->power = vx_state_is_on(state, "powered") ? 15 : vx_state_number(state, "power");
    shape_by_kind(pose, state, toward, dialect);
    if (dialect == VX_STATES_OLD_JAVA)
        ignore_default_joints(pose);
}
