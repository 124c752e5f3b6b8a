/* Seeded worlds, views and whole frames for the pipeline's property tests. */
#ifndef VX_TESTS_SUPPORT_RANDOM_SCENE_H
#define VX_TESTS_SUPPORT_RANDOM_SCENE_H

#include "tests/support/picture.h"

/* Whole chunks of one material, caves, loose voxels and a block of noise. */
void random_voxels(dense *model);

/* Somewhere within `reach` of the origin, turned toward the model's middle, rolled, with any
 * lens, and of a size that fills no whole number of vectors or tiles. */
vx_view random_view(double reach, bool orthographic);

/* Turned, and scaled unevenly by up to `size`; every other one mirrors. */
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
