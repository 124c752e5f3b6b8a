/* A pose says how one block is placed: where it faces, and whether it is open, lit or grown. It is
 * read from the block's name and from Minecraft's state or Luanti's param2, and is then applied to
 * the block's material. */
#ifndef VX_IMPORT_BLOCKS_POSE_H
#define VX_IMPORT_BLOCKS_POSE_H

#include "render/import/blocks/name.h"

/* The directions, numbered as the `turns` of a vx_shape. */
enum { VX_NORTH, VX_EAST, VX_SOUTH, VX_WEST };

typedef struct vx_pose {
    vx_shape shape;
    bool lying; /* A log or a pillar lies on its side, in Luanti. */
    bool upper; /* This is the upper half of a door. */
    bool foot;  /* This is the foot of a bed. */
    bool lit;   /* A lamp or a furnace is lit. */
    bool unlit; /* A torch or a fire is out, or a vine has no berries. */
    bool wet;   /* Farmland is moist. */
    int power;  /* A redstone signal up to 15. */
    bool snowy; /* The soil is covered with snow. */
    int age;    /* The age of a crop, or -1. */
} vx_pose;

/* Returns the pose that the name implies, as in "wall_torch", "double_slab" or "lit_furnace". */
vx_pose vx_pose_from_name(const vx_parsed_name *parsed, vx_shape shape);

/* The editions and ages of Minecraft, which record some states differently. */
typedef enum vx_state_dialect {
    VX_STATES_JAVA,
    VX_STATES_OLD_JAVA,
    VX_STATES_BEDROCK
} vx_state_dialect;

/* Applies the properties of a Minecraft block to the pose. */
void vx_pose_add_state(vx_pose *pose, const char *state, vx_state_dialect dialect);

/* Applies a Luanti node's param2 to the pose. */
void vx_pose_add_param2(vx_pose *pose, const vx_parsed_name *parsed, uint8_t param2);

/* Gives a material the pose's shape, and the textures that go with its state. */
void vx_pose_apply(const vx_pose *pose, const vx_parsed_name *parsed, vx_material *material);

/* Sets where the block's base is. `mount` is 0 for the floor, VX_SHAPE_HANGING or
 * VX_SHAPE_TIPPED. */
void vx_pose_mount(vx_pose *pose, unsigned mount);

/* Sets the shape's height, clamped to between 1 and 16. */
void vx_pose_set_level(vx_pose *pose, int sixteenths);
/* Makes the block face so many quarter turns clockwise from north. `turns` is not negative. */
void vx_pose_face(vx_pose *pose, int turns);

#endif
