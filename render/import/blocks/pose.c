#include "render/import/blocks/pose.h"

#include <assert.h>

#include "render/import/blocks/compose.h"

static const vx_color SPROUT = VX_HEX(0x5c9a2c), SNOW = VX_HEX(0xf2f6f8),
                      LAMPLIGHT = VX_HEX(0xf8cc80), EMBERS = VX_HEX(0xf89428),
                      DOOR_LIGHTS = VX_HEX(0x44505a), SIGNAL = VX_HEX(0xff3018), BLACK = VX_HEX(0);

void vx_pose_mount(vx_pose *pose, unsigned mount)
{
    unsigned rest = pose->shape.variant & ~(unsigned)(VX_SHAPE_HANGING | VX_SHAPE_TIPPED);
    pose->shape.variant = (uint8_t)(rest | mount);
}

void vx_pose_set_level(vx_pose *pose, int sixteenths)
{
    int level = sixteenths < 1 ? 1 : sixteenths > 16 ? 16 : sixteenths;
    pose->shape.variant = (uint8_t)((pose->shape.variant & ~VX_SHAPE_LEVEL) | level);
}

void vx_pose_face(vx_pose *pose, int turns)
{
    assert(turns >= 0);
    pose->shape.turns = (uint8_t)(turns % 4);
}

static void put_on_wall(vx_pose *pose)
{
    switch (pose->shape.kind) {
    case VX_SHAPE_CUBE:
        pose->shape.kind = VX_SHAPE_WALL;
        break;
    case VX_SHAPE_TORCH:
        pose->shape.kind = VX_SHAPE_WALL_TORCH;
        break;
    case VX_SHAPE_SIGN:
        pose->shape.kind = VX_SHAPE_WALL_SIGN;
        break;
    case VX_SHAPE_BANNER:
        pose->shape.kind = VX_SHAPE_WALL_BANNER;
        break;
    case VX_SHAPE_KNOB:
    case VX_SHAPE_TUFT:
        vx_pose_mount(pose, VX_SHAPE_TIPPED);
        break;
    default:
        break;
    }
}

vx_pose vx_pose_from_name(const vx_parsed_name *parsed, vx_shape shape)
{
    vx_pose pose = {.shape = shape,
                    .foot = vx_has_modifier(parsed, VX_MODIFIER_BOTTOM),
                    .lit = vx_has_modifier(parsed, VX_MODIFIER_LIT),
                    .age = -1};
    if (vx_has_modifier(parsed, VX_MODIFIER_WALL))
        put_on_wall(&pose);
    if (shape.kind == VX_SHAPE_SLAB && vx_has_modifier(parsed, VX_MODIFIER_TOP))
        vx_pose_mount(&pose, VX_SHAPE_HANGING);
    if (shape.kind == VX_SHAPE_SLAB && vx_has_modifier(parsed, VX_MODIFIER_DOUBLE))
        pose.shape.kind = VX_SHAPE_CUBE;
    if (shape.kind == VX_SHAPE_DOOR && vx_has_modifier(parsed, VX_MODIFIER_TOP)) {
        pose.upper = true;
        pose.shape.joins = 1 << VX_FACE_DOWN;
    }
    if (vx_shape_opens(shape.kind) && vx_has_modifier(parsed, VX_MODIFIER_OPEN))
        pose.shape.variant |= VX_SHAPE_OPEN;
    return pose;
}

/* A material has one texture for all four sides, so a lying log gets bark on its ends too. */
static void lay_down(vx_material *material)
{
    vx_surface flank = material->surfaces[VX_SIDE_SIDE];
    if (flank.pattern == VX_PATTERN_BARK || flank.pattern == VX_PATTERN_RIBS)
        flank.pattern = VX_PATTERN_BARK_ACROSS;
    for (int side = 0; side < VX_SIDES; side++)
        material->surfaces[side] = flank;
}

static void light(vx_material *material)
{
    for (vx_surface *each = material->surfaces; each < material->surfaces + VX_SIDES; each++)
        if (each->pattern == VX_PATTERN_HEARTH) {
            each->accent = EMBERS;
        } else if (each->pattern == VX_PATTERN_LAMP && material->emissive == 0) {
            each->accent = each->color;
            each->color = vx_color_blend(each->color, LAMPLIGHT, 70);
        }
    if (material->surfaces[VX_SIDE_TOP].pattern == VX_PATTERN_LAMP)
        material->emissive = 1;
    else if (material->emissive == 0)
        material->emissive = 0.3f;
}

static void put_out(vx_material *material)
{
    vx_surface *top = &material->surfaces[VX_SIDE_TOP];
    material->emissive = 0;
    if (material->shape.kind == VX_SHAPE_TORCH || material->shape.kind == VX_SHAPE_WALL_TORCH)
        top->color = vx_color_blend(top->color, BLACK, 55);
    for (int side = 0; material->shape.kind == VX_SHAPE_REEDS && side < VX_SIDES; side++)
        material->surfaces[side].accent = (vx_color){0};
}

static void show_signal(vx_material *material, int power)
{
    const bool is_wire = material->shape.kind == VX_SHAPE_WIRE;
    const bool is_rail =
        material->shape.kind == VX_SHAPE_RAIL || material->shape.kind == VX_SHAPE_RAIL_SLOPE;
    for (int side = 0; side < (is_wire ? VX_SIDES : is_rail); side++) {
        vx_color *color = &material->surfaces[side].color;
        *color = vx_color_blend(*color, SIGNAL, (power > 15 ? 15 : power) * (is_wire ? 6 : 3));
    }
}

static void grow(vx_material *material, int age, int ripe)
{
    if (age < 0 || age >= ripe)
        return;
    vx_pose young = {.shape = material->shape};
    int level = young.shape.variant & VX_SHAPE_LEVEL;
    vx_pose_set_level(&young, 2 + ((level ? level : 14) - 2) * age / ripe);
    material->shape = young.shape;
    for (vx_surface *each = material->surfaces; each < material->surfaces + VX_SIDES; each++)
        each->color = vx_color_blend(SPROUT, each->color, 100 * age / ripe);
}

void vx_pose_apply(const vx_pose *pose, const vx_parsed_name *parsed, vx_material *material)
{
    vx_surface *surfaces = material->surfaces;
    material->shape = pose->shape.kind == VX_SHAPE_CUBE ? (vx_shape){0} : pose->shape;
    if (pose->lying && pose->shape.kind == VX_SHAPE_CUBE)
        lay_down(material);
    if (pose->upper && surfaces[VX_SIDE_SIDE].pattern == VX_PATTERN_PANEL) {
        surfaces[VX_SIDE_SIDE].pattern = VX_PATTERN_WINDOW;
        surfaces[VX_SIDE_SIDE].accent = DOOR_LIGHTS;
    }
    if (pose->foot && pose->shape.kind == VX_SHAPE_BED) {
        surfaces[VX_SIDE_BOTTOM] = surfaces[VX_SIDE_TOP];
        material->shape = vx_shape_turned(material->shape, 2);
    }
    if (pose->snowy && surfaces[VX_SIDE_SIDE].pattern == VX_PATTERN_TURF) {
        surfaces[VX_SIDE_TOP] = (vx_surface){.color = SNOW, .pattern = VX_PATTERN_SMOOTH};
        surfaces[VX_SIDE_SIDE].accent = SNOW;
    }
    if (pose->lit)
        light(material);
    if (pose->unlit)
        put_out(material);
    if (pose->power > 0)
        show_signal(material, pose->power);
    if (pose->wet)
        surfaces[VX_SIDE_TOP].color = vx_color_blend(surfaces[VX_SIDE_TOP].color, BLACK, 35);
    if (parsed->terms[VX_ROLE_THING] && vx_shape_has_level(material->shape.kind))
        grow(material, pose->age, parsed->terms[VX_ROLE_THING]->detail);
}
