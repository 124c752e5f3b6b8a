/* Reads a pose from Luanti's param2. A map does not say what param2 means for a node, so the node's
 * shape decides. Luanti's +z is north here. */
#include "render/import/blocks/pose.h"

enum { FACEDIR_BITS = 31, WALLMOUNTED_BITS = 7, LEVEL_BITS = 7 };

/* A facedir value holds the direction of the node's top, and the quarter turns about that axis. */
enum { TOP_UP, TOP_NORTH, TOP_SOUTH, TOP_EAST, TOP_WEST, TOP_DOWN };

static bool is_stairs(vx_shape_kind kind)
{
    return kind == VX_SHAPE_STAIRS || kind == VX_SHAPE_INNER_STAIRS ||
           kind == VX_SHAPE_OUTER_STAIRS;
}

static void tip_over(vx_pose *pose, int top, int spin)
{
    /* For each top, these give its direction, and the spin that puts the node's back on the
     * floor. */
    static const int toward[] = {0, VX_NORTH, VX_SOUTH, VX_EAST, VX_WEST};
    static const int back_down[] = {0, 0, 2, 1, 3};
    int from_floor = (spin + 4 - back_down[top]) % 4;
    if (is_stairs(pose->shape.kind) && from_floor % 2 == 0) {
        vx_pose_mount(pose, from_floor == 0 ? 0 : VX_SHAPE_HANGING);
        vx_pose_face(pose, toward[top] + 2);
    } else {
        vx_pose_mount(pose, VX_SHAPE_TIPPED);
        vx_pose_face(pose, toward[top]);
    }
}

static void apply_facedir(vx_pose *pose, int facedir, int extra_turns)
{
    int top = facedir / 4, spin = facedir % 4;
    if (top == TOP_DOWN) {
        /* Luanti rolls the node over and we mirror it, so a corner piece needs one more turn. */
        bool corner = is_stairs(pose->shape.kind) && pose->shape.kind != VX_SHAPE_STAIRS;
        vx_pose_mount(pose, VX_SHAPE_HANGING);
        vx_pose_face(pose, 4 - spin + extra_turns + corner);
    } else if (top == TOP_UP || top > TOP_DOWN) {
        vx_pose_face(pose, spin + extra_turns);
    } else {
        tip_over(pose, top, spin);
        pose->lying = true;
    }
}

static void apply_wallmounted(vx_pose *pose, int wall)
{
    static const int away_from[] = {VX_WEST, VX_EAST, VX_SOUTH, VX_NORTH};
    const vx_shape_kind kind = pose->shape.kind;
    if (wall >= 2 && wall < 6) {
        vx_pose_face(pose, away_from[wall - 2]);
        return;
    }
    /* What is made for a wall gets the flat shape that is most like it. */
    if (kind == VX_SHAPE_LADDER)
        pose->shape = (vx_shape){VX_SHAPE_RAIL, .joins = VX_JOINS_STATED};
    else if (kind == VX_SHAPE_WALL_SIGN || kind == VX_SHAPE_VINE)
        pose->shape = (vx_shape){.kind = VX_SHAPE_PLATE};
    if (kind != VX_SHAPE_WALL_TORCH && wall % 2 == 0)
        vx_pose_mount(pose, VX_SHAPE_HANGING);
}

static void flatten_pane(vx_pose *pose, int facedir)
{
    pose->shape.joins = VX_JOINS_STATED | 1 << VX_FACE_EAST | 1 << VX_FACE_WEST;
    pose->shape = vx_shape_turned(pose->shape, facedir % 2);
}

void vx_pose_add_param2(vx_pose *pose, const vx_parsed_name *parsed, uint8_t param2)
{
    int facedir = param2 & FACEDIR_BITS;
    pose->age = parsed->number ? parsed->number : -1;
    switch (pose->shape.kind) {
    case VX_SHAPE_LIQUID:
        if (!vx_has_modifier(parsed, VX_MODIFIER_FLOWING))
            break;
        vx_pose_set_level(pose, ((param2 & LEVEL_BITS) + 1) * 14 / 8);
        break;
    case VX_SHAPE_TORCH:
    case VX_SHAPE_WALL_TORCH:
    case VX_SHAPE_WALL_SIGN:
    case VX_SHAPE_LADDER:
    case VX_SHAPE_VINE:
        apply_wallmounted(pose, param2 & WALLMOUNTED_BITS);
        break;
    case VX_SHAPE_PANE:
    case VX_SHAPE_BARS:
        if (!vx_has_modifier(parsed, VX_MODIFIER_FLAT))
            break;
        flatten_pane(pose, facedir);
        break;
    case VX_SHAPE_CUBE:
        if (!parsed->terms[VX_ROLE_PART] || parsed->terms[VX_ROLE_PART]->detail != VX_PART_LOG)
            break;
        apply_facedir(pose, facedir, 0);
        break;
    case VX_SHAPE_TRAPDOOR:
    case VX_SHAPE_CHEST:
        apply_facedir(pose, facedir, 2);
        break;
    case VX_SHAPE_STAIRS:
        pose->shape.joins = VX_JOINS_STATED; /* In Luanti, corners are nodes of their own. */
        apply_facedir(pose, facedir, 0);
        break;
    case VX_SHAPE_SLAB:
    case VX_SHAPE_INNER_STAIRS:
    case VX_SHAPE_OUTER_STAIRS:
    case VX_SHAPE_DOOR:
    case VX_SHAPE_GATE:
    case VX_SHAPE_BED:
        apply_facedir(pose, facedir, 0);
        break;
    default:
        break;
    }
}
