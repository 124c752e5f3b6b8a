/* The natural part of a generated landscape: the ground, a river from west to east with mountains
 * behind it, trees and flowers. The terrain and village generators share it. */
#ifndef VX_WORLD_GENERATE_TERRAIN_H
#define VX_WORLD_GENERATE_TERRAIN_H

#include "render/world/generate/landscape.h"

enum { VX_RIVER_HALF_WIDTH = 7 }; /* on average, at a scale of 1 */

typedef struct vx_river {
    double middle, half_width; /* along z */
} vx_river;

vx_river vx_river_at(const vx_landscape *landscape, int x);

/* Computes the height map. The ground is nearly level for `plain` voxels beyond each bank. */
void vx_terrain_plan(vx_landscape *landscape, double plain);
/* Turns the height map into voxels of ground and water. */
void vx_terrain_raise(vx_landscape *landscape);

/* These plant on grass that is still free. `density` is roughly the share of it that gets trees. */
void vx_plant_trees(vx_landscape *landscape, double density);
void vx_plant_flowers(vx_landscape *landscape);

#endif
