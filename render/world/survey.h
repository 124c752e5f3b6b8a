/* What can be learned of a paged world (paged.h) only by reading all of it. These functions take
 * any world, and give one that is not paged back as it is. They warn as vx_world_warn does, and
 * fail if nothing but damage was found. */
#ifndef VX_WORLD_SURVEY_H
#define VX_WORLD_SURVEY_H

#include "render/world/world.h"

typedef enum vx_survey {
    VX_SURVEY_NOTHING,
    VX_SURVEY_BOUNDS,
    /* Also its materials and their counts. They follow the request's own, ordered by name. */
    VX_SURVEY_ALL,
} vx_survey;

/* Gives the caller a reference to a world with the same voxels, which knows this much about them.
 * `world` keeps it too, so asking again costs nothing. */
vx_status vx_world_survey(vx_context *context, const vx_world *world, vx_survey survey,
                          const vx_world **surveyed);

/* Returns how many voxels of a material a fully surveyed, paged world holds. */
uint64_t vx_surveyed_voxels(const vx_world *world, size_t material);

/* Gives the caller a reference to the whole world in memory, numbered as a survey does. Returns
 * VX_TOO_LARGE above half of the budget, saying "too large to" and `deed`, such as "store". */
vx_status vx_world_whole(vx_context *context, const vx_world *world, const char *deed,
                         const vx_world **whole);

#endif
