/* Helpers for the pipeline's tests, which build small worlds, views and frames, draw them, and
 * inspect the pixels. */
#ifndef VX_TESTS_SUPPORT_PICTURE_H
#define VX_TESTS_SUPPORT_PICTURE_H

#include "render/pipeline/frame.h"
#include "render/pipeline/worker.h"
#include "tests/support/dense.h"
#include "tests/support/geometry.h"

/* A drawn frame. It owns its buffers, which are not charged to the budget. */
typedef struct picture {
    int width, height;
    vx_buffers buffers;
    vx_frame_report report;
} picture;

/* Loops over all pixels, and declares x and y. */
#define FOR_PIXELS(image)                    \
    for (int y = 0; y < (image).height; y++) \
        for (int x = 0; x < (image).width; x++)

/* Allocates all four buffers for the frame's window, filled with values that no frame would
 * write. */
picture blank_picture(const vx_frame *frame);
void free_picture(picture image);

/* Draws with the context's worker, or else with a new one for the best instruction set. */
picture draw(const vx_frame *frame);
picture draw_on(vx_isa isa, const vx_frame *frame);

void forget_meshes_and_shadows(const vx_frame *frame);
/* Fails each allocation of the frame's first two drawings in turn. */
void assert_draws_or_fails_cleanly(vx_frame frame);

vx_color color_at(picture image, int x, int y);
float depth_at(picture image, int x, int y);
vx_vec3 normal_at(picture image, int x, int y);
const int32_t *hit_at(picture image, int x, int y);
/* Returns the colour of the pixel in which the view shows a point of the world. */
vx_color color_toward(picture image, const vx_view *view, vx_vec3 point);

int brightness(vx_color color); /* the sum of red, green and blue */
bool same_color(vx_color a, vx_color b);
/* Returns the largest difference in any channel. */
int color_distance(vx_color a, vx_color b);
void assert_color(vx_color actual, vx_color expected, int tolerance);
int count_changed_colors(picture a, picture b);
/* Returns whether depth, normals and hits are all equal. */
bool same_geometry(picture a, picture b);
/* Asserts that `part` equals the rectangle of `whole` that starts at (left, top). */
void assert_part_of(picture part, picture whole, int left, int top);
#define assert_same_picture(a, b) assert_part_of(a, b, 0, 0)

/* These views are computed here from the definition in view.h, independently of render/scene. */
vx_view perspective_view(vx_vec3 position, vx_vec3 target, int width, int height);
vx_view orthographic_view(vx_vec3 position, vx_vec3 target, double pixels_a_voxel, int width,
                          int height);
/* Returns a view straight down on the ground from (0, 0) to (side, side), from the height 100, with
 * north up. */
vx_view plan_view(int side, int pixels_a_voxel);

/* Returns a frame with a white sun straight above, grey ambient light and a transparent background.
 * It does not depend on the default light. */
vx_frame plain_frame(const vx_world *world, vx_view view, vx_quality quality);

/* Returns a plain material of the colour 0xRRGGBBAA. */
vx_material paint(uint32_t rgba);

typedef struct block {
    vx_box box; /* both corners are in it */
    vx_material material;
} block;

void add_block(vx_builder *builder, block added);
/* Builds a world of boxes. A later one replaces an earlier one where they overlap. */
const vx_world *world_of_blocks(const block *blocks, size_t count);
#define WORLD_OF(...) world_of_blocks((block[]){__VA_ARGS__}, VX_COUNT(((block[]){__VA_ARGS__})))

/* Returns the built-in box actor, stretched from `low` to `high`. */
vx_actor box_actor(vx_vec3 low, vx_vec3 high, vx_material material);

#endif
