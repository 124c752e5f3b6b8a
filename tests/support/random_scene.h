/* Seeded worlds, views and whole frames for the pipeline's property tests. */
#ifndef VX_TESTS_SUPPORT_RANDOM_SCENE_H
#define VX_TESTS_SUPPORT_RANDOM_SCENE_H

#include "tests/support/picture.h"

/* Fills the model with whole chunks of one material, caves, single voxels and a block of noise. */
void random_voxels(dense *model);

/* Returns a view from within `reach` of the origin toward the model's middle, with a random roll
 * and projection. Its size is not a whole number of vectors or tiles. */
vx_view random_view(double reach, bool orthographic);

/* Returns a random rotation with an uneven scale of up to `size`. About half of them mirror. */
vx_mat4 random_placement(double reach, double size);

/* A frame with some of everything: shapes, water, glass, lamps, each kind of actor, sky and fog. */
typedef struct busy_scene {
    vx_frame frame;
    vx_actor actors[5];
} busy_scene;

/* The frame points into the scene, which therefore must not move. */
void make_busy_scene(busy_scene *scene, vx_quality quality, bool orthographic);
void release_busy_scene(busy_scene *scene);

#endif
