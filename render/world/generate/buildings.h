/* The buildings of the village generator. Each is built around the origin of a local space, stands
 * on the ground just below that origin, and faces the space's north. */
#ifndef VX_WORLD_GENERATE_BUILDINGS_H
#define VX_WORLD_GENERATE_BUILDINGS_H

#include "render/world/generate/landscape.h"

enum { VX_TOWER_REACH = 6, VX_BRIDGE_REACH = 2 };

/* The walls are `half_width` and `half_depth` from the origin, and the eaves reach one voxel
 * farther. */
typedef struct vx_house {
    int half_width, half_depth, storeys;
    unsigned roof;
    bool gable_in_front;
} vx_house;

void vx_build_house(vx_local_space space, const vx_house *house);
void vx_build_tower(vx_local_space space, int height);
/* Builds a bridge that runs `half_length` to the north and to the south, and arches in the
 * middle. */
void vx_build_bridge(vx_local_space space, int half_length);
void vx_build_field(vx_local_space space, int half_width, int half_depth);
void vx_build_lamp_post(vx_local_space space);

#endif
