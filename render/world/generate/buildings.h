/* What a village is made of. Each stands about its plot's origin, with the ground just below it,
 * and faces the plot's own north. */
#ifndef VX_WORLD_GENERATE_BUILDINGS_H
#define VX_WORLD_GENERATE_BUILDINGS_H

#include "render/world/generate/worksite.h"

enum { VX_TOWER_REACH = 6, VX_BRIDGE_REACH = 2 };

/* The walls are `half_width` and `half_depth` from the origin, and the eaves one more. */
typedef struct vx_house {
    int half_width, half_depth, storeys;
    unsigned roof;
    bool gable_in_front;
} vx_house;

void vx_build_house(vx_plot plot, const vx_house *house);
void vx_build_tower(vx_plot plot, int height);
/* Runs `half_length` north and south, and arches over the middle. */
void vx_build_bridge(vx_plot plot, int half_length);
void vx_build_field(vx_plot plot, int half_width, int half_depth);
void vx_build_lamp_post(vx_plot plot);

#endif
