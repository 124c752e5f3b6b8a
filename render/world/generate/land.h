/* Nature: the ground, with a river from west to east and mountains behind it, and what grows. */
#ifndef VX_WORLD_GENERATE_LAND_H
#define VX_WORLD_GENERATE_LAND_H

#include "render/world/generate/worksite.h"

enum { VX_RIVER_HALF_WIDTH = 7 }; /* on average, at a scale of 1 */

typedef struct vx_river {
    double middle, half_width; /* along z */
} vx_river;

vx_river vx_river_at(const vx_worksite *site, int x);

/* Fills in the plan. The ground is about level for `plain` voxels beyond each bank. */
void vx_land_plan(vx_worksite *site, double plain);
/* Turns the plan into ground and water. */
void vx_land_raise(vx_worksite *site);

/* On grass that is not taken. `density` is about the share of it that is wooded. */
void vx_plant_trees(vx_worksite *site, double density);
void vx_plant_flowers(vx_worksite *site);

#endif
