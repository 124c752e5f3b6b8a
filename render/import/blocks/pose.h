/* How one block stands, whichever game said so, and what that does to its material. */
#ifndef VX_IMPORT_BLOCKS_POSE_H
#define VX_IMPORT_BLOCKS_POSE_H

#include "render/import/blocks/name.h"

/* As vx_shape counts its turns. */
enum { VX_NORTH, VX_EAST, VX_SOUTH, VX_WEST };

typedef struct vx_pose {
    vx_shape shape;
    bool lying;     /* a log or a pillar on its side */
    bool upper;     /* half of a door */
    bool foot;      /* half of a bed */
    bool lit;       /* a lamp or a furnace */
    bool snowy;     /* soil under snow */
    bool submerged; /* so slight that the water around it is drawn instead */
    int age;        /* of a crop, or -1 */
} vx_pose;

/* What the name alone says: "wall_torch", "double_slab", "lit_furnace". */
vx_pose vx_pose_from_name(const vx_parsed_name *parsed, vx_shape shape);

typedef enum vx_state_dialect {
    VX_STATES_JAVA,
    VX_STATES_OLD_JAVA,
    VX_STATES_BEDROCK
} vx_state_dialect;

/* Adds what a Minecraft state says. */
void vx_pose_add_state(vx_pose *pose, const char *state, vx_state_dialect dialect);

/* Adds what a Luanti node's name and param2 say, and returns the bits of param2 that count. */
uint8_t vx_pose_add_param2(vx_pose *pose, const vx_parsed_name *parsed, uint8_t param2);

void vx_pose_apply(const vx_pose *pose, const vx_parsed_name *parsed, vx_material *material);

/* `mount` is 0, VX_SHAPE_HANGING or VX_SHAPE_TIPPED. */
void vx_pose_mount(vx_pose *pose, unsigned mount);
void vx_pose_set_level(vx_pose *pose, int sixteenths);
/* `turns` is any number that is not negative. */
void vx_pose_face(vx_pose *pose, int turns);

#endif
