#include "render/world/shape.h"

#include <assert.h>

#include "render/world/shape_models.h"

enum { X, Y, Z, FULL = 16, QUARTERS = 4 };

enum {
    EAST = 1 << VX_FACE_EAST,
    WEST = 1 << VX_FACE_WEST,
    UP = 1 << VX_FACE_UP,
    DOWN = 1 << VX_FACE_DOWN,
    SOUTH = 1 << VX_FACE_SOUTH,
    NORTH = 1 << VX_FACE_NORTH,
    AROUND = NORTH | EAST | SOUTH | WEST
};

typedef struct part_list {
    vx_shape_part *parts;
    size_t count;
} part_list;

const char *vx_shape_name(vx_shape_kind kind)
{
    return vx_shape_model_of(kind)->name;
}

bool vx_shape_has_level(vx_shape_kind kind)
{
    return vx_shape_model_of(kind)->usual_level != 0;
}

bool vx_shape_opens(vx_shape_kind kind)
{
    return vx_shape_model_of(kind)->rule == VX_RULE_OPENS;
}

bool vx_shape_is_liquid(vx_shape shape)
{
    return shape.kind == VX_SHAPE_LIQUID;
}

bool vx_shape_is_valid(vx_shape shape)
{
    bool mounted_twice = (shape.variant & VX_SHAPE_HANGING) && (shape.variant & VX_SHAPE_TIPPED);
    return shape.kind < VX_SHAPE_KINDS && shape.turns < QUARTERS && !mounted_twice &&
           (shape.variant & VX_SHAPE_LEVEL) <= FULL && shape.joins < 2 * VX_JOINS_STATED;
}

vx_face vx_face_after_turns(unsigned turns)
{
    static const vx_face compass[] = {VX_FACE_NORTH, VX_FACE_EAST, VX_FACE_SOUTH, VX_FACE_WEST};
    return compass[turns % QUARTERS];
}

static unsigned side_after_turns(unsigned turns)
{
    return 1u << vx_face_after_turns(turns);
}

vx_shape vx_shape_turned(vx_shape shape, int turns)
{
    if (shape.kind == VX_SHAPE_CUBE)
        return shape;
    unsigned by = (unsigned)turns % QUARTERS, joins = shape.joins & ~(unsigned)AROUND;
    for (unsigned side = 0; side < QUARTERS; side++)
        if (shape.joins & side_after_turns(side))
            joins |= side_after_turns(side + by);
    shape.joins = (uint8_t)joins;
    shape.turns = (uint8_t)((shape.turns + by) % QUARTERS);
    return shape;
}

static vx_shape_part mirrored(vx_shape_part part, int axis)
{
    uint8_t low = part.low[axis];
    part.low[axis] = FULL - part.high[axis];
    part.high[axis] = FULL - low;
    return part;
}

/* Returns a part after the quarter turn that takes +from to -to. */
static vx_shape_part rotated(vx_shape_part part, int from, int to)
{
    vx_shape_part swapped = part;
    swapped.low[from] = part.low[to];
    swapped.high[from] = part.high[to];
    swapped.low[to] = part.low[from];
    swapped.high[to] = part.high[from];
    return mirrored(swapped, to);
}

static vx_shape_part turned(vx_shape_part part, unsigned turns)
{
    while (turns-- > 0)
        part = rotated(part, Z, X);
    return part;
}

static void add_all(part_list *list, const vx_shape_part *parts, unsigned turns)
{
    for (; parts->high[X] != 0; parts++) {
        assert(list->count < VX_MAX_SHAPE_PARTS);
        list->parts[list->count++] = turned(*parts, turns);
    }
}

static void add_arms(part_list *list, const vx_shape_model *model, unsigned joins)
{
    add_all(list, model->body, 0);
    for (unsigned side = 0; side < QUARTERS; side++)
        if (joins & side_after_turns(side))
            add_all(list, model->other, side);
}

/* A straight run is one box, because a joint inside glass would show. */
static void add_pane(part_list *list, vx_shape_part core, unsigned joins)
{
    int along = joins & (NORTH | SOUTH) ? Z : X;
    vx_shape_part run = core, arm = core;
    if (joins & (along == Z ? NORTH : WEST))
        run.low[along] = 0;
    if (joins & (along == Z ? SOUTH : EAST))
        run.high[along] = FULL;
    list->parts[list->count++] = run;

    arm.low[X] = 0;
    arm.high[X] = core.low[X];
    if (along == Z && joins & WEST)
        list->parts[list->count++] = arm;
    if (along == Z && joins & EAST)
        list->parts[list->count++] = mirrored(arm, X);
}

static vx_shape_part with_width(vx_shape_part part, unsigned width)
{
    part.low[X] = part.low[Z] = (uint8_t)((FULL - width) / 2);
    part.high[X] = part.high[Z] = (uint8_t)(part.low[X] + width);
    return part;
}

static void add_wall(part_list *list, const vx_shape_model *model, unsigned joins)
{
    const vx_shape_part *arm = model->other;
    if (joins == (NORTH | SOUTH) || joins == (EAST | WEST))
        add_pane(list, with_width(*arm, (unsigned)(arm->high[X] - arm->low[X])), joins);
    else
        add_arms(list, model, joins);
}

static void add_track(part_list *list, const vx_shape_model *model, unsigned joins)
{
    for (unsigned side = 0; side < QUARTERS; side++)
        if (joins == (side_after_turns(side) | side_after_turns(side + 1))) {
            add_all(list, vx_shape_model_of(VX_SHAPE_RAIL_CURVE)->body, side);
            return;
        }
    bool across = joins & (EAST | WEST) && (joins & (NORTH | SOUTH)) != (NORTH | SOUTH);
    add_all(list, model->body, across);
}

/* A gate is joined at its two ends only, and not where one walks through it. */
static unsigned sides_with_gates(const vx_shape_neighbours *neighbours)
{
    unsigned sides = 0;
    for (unsigned side = 0; side < QUARTERS; side++) {
        vx_shape other = neighbours->beside[vx_face_after_turns(side)];
        if (other.kind == VX_SHAPE_GATE && other.turns % 2 != side % 2)
            sides |= side_after_turns(side);
    }
    return sides;
}

/* Returns the sides that have something for the shape to join. */
static unsigned offered_sides(vx_shape shape, const vx_shape_neighbours *neighbours)
{
    switch (shape.kind) {
    case VX_SHAPE_VINE:
        return neighbours->solid;
    case VX_SHAPE_RAIL:
    case VX_SHAPE_WIRE:
        return neighbours->same_kind;
    case VX_SHAPE_FENCE:
    case VX_SHAPE_WALL:
        return sides_with_gates(neighbours) | neighbours->solid | neighbours->same_kind;
    default:
        return neighbours->solid | neighbours->same_kind;
    }
}

/* Returns how many quarter turns the stairs on that side are from these, or 2 if there are none. */
static unsigned turns_to_stairs(vx_shape stairs, const vx_shape_neighbours *neighbours,
                                unsigned side)
{
    vx_shape other = neighbours->beside[vx_face_after_turns(stairs.turns + side)];
    if (other.kind != VX_SHAPE_STAIRS || other.variant != stairs.variant)
        return 2;
    return (unsigned)(other.turns + QUARTERS - stairs.turns) % QUARTERS;
}

/* Stairs that run into a crossing flight become its corner, unless their own flight goes on. */
static unsigned corner_of(vx_shape stairs, const vx_shape_neighbours *neighbours)
{
    unsigned ahead = turns_to_stairs(stairs, neighbours, 0);
    unsigned behind = turns_to_stairs(stairs, neighbours, 2);
    if (ahead % 2 && turns_to_stairs(stairs, neighbours, ahead + 2) != 0)
        return ahead == 1 ? VX_OUTER_RIGHT : VX_OUTER_LEFT;
    if (behind % 2 && turns_to_stairs(stairs, neighbours, behind) != 0)
        return behind == 1 ? VX_INNER_RIGHT : VX_INNER_LEFT;
    return VX_STRAIGHT;
}

/* Gives either half of a door the direction of the lower half and the hinge of the upper. */
static unsigned case_of_door(vx_shape half, const vx_shape_neighbours *neighbours)
{
    bool is_upper = half.joins & DOWN;
    vx_shape lower = is_upper ? neighbours->beside[VX_FACE_DOWN] : half;
    vx_shape upper = is_upper ? half : neighbours->beside[VX_FACE_UP];
    if (lower.kind != VX_SHAPE_DOOR || upper.kind != VX_SHAPE_DOOR)
        lower = upper = half;
    return lower.turns | (lower.variant & VX_SHAPE_OPEN ? VX_DOOR_OPEN : 0u) |
           (upper.joins & VX_JOINS_RIGHT_HINGE ? VX_DOOR_HINGED_RIGHT : 0u);
}

unsigned vx_shape_cases(vx_shape shape)
{
    const unsigned most = 1 << QUARTERS;
    if (shape.joins & VX_JOINS_STATED)
        return 1;
    if (vx_shape_model_of(shape.kind)->rule >= VX_RULE_ARMS)
        return most;
    if (shape.variant & VX_SHAPE_TIPPED)
        return 1;
    return shape.kind == VX_SHAPE_STAIRS ? VX_STAIRS_CASES : shape.kind == VX_SHAPE_DOOR ? most : 1;
}

unsigned vx_shape_case(vx_shape shape, const vx_shape_neighbours *neighbours)
{
    if (vx_shape_cases(shape) == 1)
        return 0;
    if (shape.kind == VX_SHAPE_STAIRS)
        return corner_of(shape, neighbours);
    if (shape.kind == VX_SHAPE_DOOR)
        return case_of_door(shape, neighbours);
    unsigned offered = offered_sides(shape, neighbours), which = 0;
    for (unsigned side = 0; side < QUARTERS; side++)
        which |= (offered & side_after_turns(side) ? 1u : 0u) << side;
    return which;
}

vx_shape vx_shape_in_case(vx_shape shape, unsigned which)
{
    assert(which < vx_shape_cases(shape));
    if (vx_shape_cases(shape) == 1)
        return shape;
    shape.joins = VX_JOINS_STATED;
    if (shape.kind == VX_SHAPE_STAIRS) {
        if (which != VX_STRAIGHT)
            shape.kind = which < VX_INNER_LEFT ? VX_SHAPE_OUTER_STAIRS : VX_SHAPE_INNER_STAIRS;
        return vx_shape_turned(shape, which == VX_OUTER_RIGHT || which == VX_INNER_RIGHT);
    }
    if (shape.kind == VX_SHAPE_DOOR) {
        bool open = which & VX_DOOR_OPEN;
        shape.turns = which % QUARTERS;
        shape.variant = (uint8_t)((shape.variant & ~VX_SHAPE_OPEN) | (open ? VX_SHAPE_OPEN : 0));
        return vx_shape_turned(shape, open && which & VX_DOOR_HINGED_RIGHT ? 2 : 0);
    }
    for (unsigned side = 0; side < QUARTERS; side++)
        if (which >> side & 1)
            shape.joins |= (uint8_t)side_after_turns(side);
    return shape;
}

static void add_model(part_list *list, vx_shape shape)
{
    const vx_shape_model *model = vx_shape_model_of(shape.kind);
    unsigned level = shape.variant & VX_SHAPE_LEVEL;
    if (level == 0)
        level = model->usual_level;
    /* The boxes are turned afterwards, so they need the sides in the shape's own frame. */
    unsigned joins = vx_shape_turned(shape, -shape.turns).joins & (AROUND | UP);

    switch (model->rule) {
    case VX_RULE_FIXED:
        add_all(list, model->body, 0);
        break;
    case VX_RULE_HEIGHT:
        add_all(list, model->body, 0);
        for (vx_shape_part *part = list->parts; part < list->parts + list->count; part++)
            part->high[Y] = (uint8_t)((part->high[Y] * level + FULL - 1) / FULL);
        break;
    case VX_RULE_WIDTH:
        list->parts[list->count++] = with_width(*model->body, level);
        break;
    case VX_RULE_OPENS:
        add_all(list, shape.variant & VX_SHAPE_OPEN ? model->other : model->body, 0);
        break;
    case VX_RULE_ARMS:
        add_arms(list, model, joins);
        break;
    case VX_RULE_CLINGS:
        add_arms(list, model, joins & AROUND ? joins : SOUTH);
        break;
    case VX_RULE_PANE:
        add_pane(list, *model->body, joins);
        break;
    case VX_RULE_TRACK:
        add_track(list, model, joins);
        break;
    case VX_RULE_WALL:
        add_wall(list, model, joins);
        break;
    }
}

size_t vx_shape_parts(vx_shape shape, vx_shape_part parts[VX_MAX_SHAPE_PARTS])
{
    part_list list = {parts, 0};
    add_model(&list, shape);
    for (size_t i = 0; i < list.count; i++) {
        if (shape.variant & VX_SHAPE_HANGING)
            parts[i] = mirrored(parts[i], Y);
        if (shape.variant & VX_SHAPE_TIPPED)
            parts[i] = rotated(parts[i], Y, Z);
        parts[i] = turned(parts[i], shape.turns);
    }
    return list.count;
}
