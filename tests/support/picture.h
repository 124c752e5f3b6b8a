/* Frames and what is drawn of them, for the tests of the pipeline. */
#ifndef VX_TESTS_SUPPORT_PICTURE_H
#define VX_TESTS_SUPPORT_PICTURE_H

#include "render/pipeline/frame.h"
#include "render/pipeline/worker.h"
#include "tests/support/dense.h"
#include "tests/support/geometry.h"

/* Owns its buffers, which are not charged to the budget. */
typedef struct picture {
    int width, height;
    vx_buffers buffers;
    vx_frame_report report;
} picture;

/* Declares x and y. */
#define FOR_PIXELS(image)                    \
    for (int y = 0; y < (image).height; y++) \
        for (int x = 0; x < (image).width; x++)

/* All four buffers of the frame's window, full of what no frame would write. */
picture blank_picture(const vx_frame *frame);
void free_picture(picture image);

/* With the context's worker, or else with a fresh one on the best code path. */
picture draw(const vx_frame *frame);
picture draw_on(vx_isa isa, const vx_frame *frame);

void forget_meshes_and_shadows(const vx_frame *frame);
/* Fails each allocation of the frame's first two drawings in turn. */
void assert_draws_or_fails_cleanly(vx_frame frame);

vx_color color_at(picture image, int x, int y);
float depth_at(picture image, int x, int y);
vx_vec3 normal_at(picture image, int x, int y);
const int32_t *hit_at(picture image, int x, int y);
/* Of the pixel in which the view shows a point of the world. */
vx_color color_toward(picture image, const vx_view *view, vx_vec3 point);

int brightness(vx_color color); /* the sum of red, green and blue */
bool same_color(vx_color a, vx_color b);
/* The largest difference of a channel. */
int color_distance(vx_color a, vx_color b);
void assert_color(vx_color actual, vx_color expected, int tolerance);
int count_changed_colors(picture a, picture b);
/* Depth, normals and hits. */
bool same_geometry(picture a, picture b);
/* Every value of `part` is that of `whole`, in which it starts at (left, top). */
void assert_part_of(picture part, picture whole, int left, int top);
#define assert_same_picture(a, b) assert_part_of(a, b, 0, 0)

/* Worked out here, from what view.h says, and not by the cameras of render/scene. */
vx_view perspective_view(vx_vec3 position, vx_vec3 target, int width, int height);
vx_view orthographic_view(vx_vec3 position, vx_vec3 target, double pixels_a_voxel, int width,
                          int height);
/* Straight down on the ground from (0, 0) to (side, side), from the height 100, with north up. */
vx_view plan_view(int side, int pixels_a_voxel);

/* Under a white sun straight above and a grey ambient light, whatever the default light is, and
 * against a transparent background. */
vx_frame plain_frame(const vx_world *world, vx_view view, vx_quality quality);

/* A plain material of the colour 0xRRGGBBAA. */
vx_material paint(uint32_t rgba);

typedef struct block {
    vx_box box; /* both corners are in it */
    vx_material material;
} block;

void add_block(vx_builder *builder, block added);
/* A later block replaces an earlier one. */
const vx_world *world_of_blocks(const block *blocks, size_t count);
#define WORLD_OF(...) world_of_blocks((block[]){__VA_ARGS__}, VX_COUNT(((block[]){__VA_ARGS__})))

/* The built-in box, stretched from `low` to `high`. */
vx_actor box_actor(vx_vec3 low, vx_vec3 high, vx_material material);

#endif
