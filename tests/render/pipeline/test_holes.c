/* Texels with an alpha of 25 or less are holes, for colour, depth and shadows. */
#include "render/image/encode.h"
#include "render/image/texture.h"
#include "tests/support/random_scene.h"

enum { SIDE = 16 };

static const vx_color green = VX_HEX(0x00c000);
static const block blue_floor = {{{-8, 0, -8}, {23, 0, 23}},
                                 {"floor", {{.color = VX_HEX(0x0000ff)}}, .opacity = 1}};

/* A green material with black holes in random places, from a PNG as users bring it. The caller
 * drops its picture. */
static vx_material random_net(void)
{
    vx_color texels[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++) {
        bool hole = random_int(0, 1), barely = random_int(0, 1);
        texels[i] = hole ? (vx_color){0, 0, 0, barely ? VX_HOLE_ALPHA : 0}
                         : (vx_color){0, green.g, 0, barely ? VX_HOLE_ALPHA + 1 : 255};
    }
    vx_buffer file = {0};
    vx_texture *texture = NULL;
    assert_ok(vx_encode_color_png(context, &(vx_image){SIDE, SIDE, texels}, NULL, &file));
    assert_ok(vx_texture_decode(context, (vx_bytes){file.data, file.size}, &texture));
    vx_buffer_free(&file);
    vx_material net = paint(0x00c000ff);
    for (int side = 0; side < VX_SIDES; side++)
        net.surfaces[side].picture = texture;
    return net;
}

static bool is_hole(const vx_material *net, int x, int y)
{
    return net->surfaces[0].picture->texels[y % SIDE * SIDE + x % SIDE].a <= VX_HOLE_ALPHA;
}

/* Each texel of the top is one pixel. The net is a cube on the floor, a slab, translucent, a voxel
 * actor and a triangle actor. */
START_TEST(what_lies_behind_a_hole_is_seen)
{
    vx_material net = random_net();
    net.shape.kind = _i == 1 ? VX_SHAPE_SLAB : VX_SHAPE_CUBE;
    net.opacity = _i == 2 ? 0.99f : 1;
    block cube = {{{0, 1, 0}, {0, 1, 0}}, net};
    vx_actor actor = box_actor(vx_vec(0, 1, 0), vx_vec(1, 2, 1), net);
    if (_i == 3)
        actor = (vx_actor){.world = WORLD_OF(cube), .placement = vx_mat4_identity()};
    const vx_world *world = _i < 3 ? WORLD_OF(blue_floor, cube) : WORLD_OF(blue_floor);
    vx_frame frame = plain_frame(world, plan_view(1, SIDE), VX_STANDARD);
    frame.actors = &actor, frame.actor_count = _i >= 3;
    frame.look.lighting = false;
    picture image = draw(&frame);
    FOR_PIXELS(image) {
        bool hole = is_hole(&net, x, y);
        ck_assert_float_eq_tol(depth_at(image, x, y), hole ? 99 : _i == 1 ? 98.5f : 98, 1e-3f);
        if (hole || _i != 2)
            assert_color(color_at(image, x, y), hole ? (vx_color)VX_HEX(0x0000ff) : green, 1);
    }
    free_picture(image);
    vx_drop(actor.world), vx_drop(world), vx_drop(net.surfaces[0].picture);
}
END_TEST

/* The same picture with its holes painted red tells where shading believes them to be. Both are
 * seen from close by, on each face, while the texture drifts. */
START_TEST(holes_lie_where_the_texture_shows_them)
{
    vx_material net = random_net(), marked = net;
    net.animated = marked.animated = true;
    vx_texture *red = vx_new(context, sizeof *red + sizeof(vx_color[SIDE][SIDE]), NULL);
    red->side = SIDE;
    for (int i = 0; i < SIDE * SIDE; i++)
        red->texels[i] = is_hole(&net, i % SIDE, i / SIDE) ? (vx_color)VX_HEX(0xff0000) : green;
    for (int side = 0; side < VX_SIDES; side++)
        marked.surfaces[side].picture = red;
    const vx_box box = {{37, -5, 9}, {37, -5, 9}};
    const vx_world *worlds[] = {WORLD_OF({box, net}), WORLD_OF({box, marked})};
    vx_vec3 middle = vx_vec(37.5, -4.5, 9.5), eye = vx_add(middle, random_vector(-0.3, 0.3));
    eye.at[_i / 2] += _i % 2 ? -2 : 2;
    vx_frame frame = plain_frame(worlds[1], perspective_view(eye, middle, 150, 150), VX_STANDARD);
    frame.look.lighting = false;
    frame.light.ticks = random_int(0, 99);
    picture expected = draw(&frame);
    frame.world = worlds[0];
    picture first = draw_on(VX_ISA_BASELINE, &frame), image = draw(&frame);
    assert_same_picture(image, first);
    int misplaced = 0;
    FOR_PIXELS(image) {
        misplaced += (depth_at(image, x, y) > 0) != (color_at(expected, x, y).g > 100);
        if (depth_at(image, x, y) > 0)
            assert_color(color_at(image, x, y), green, 1);
    }
    ck_assert_int_gt(image.report.covered_pixels, 2000);
    ck_assert_int_lt(misplaced, 40);
    free_picture(first), free_picture(image), free_picture(expected);
    vx_drop(worlds[0]), vx_drop(worlds[1]), vx_drop(red), vx_drop(net.surfaces[0].picture);
}
END_TEST

/* The camera is inside a body that fills whole nodes of the octree. */
START_TEST(a_body_with_holes_has_faces_inside)
{
    vx_material net = random_net();
    const vx_world *world = WORLD_OF({{{-128, -128, -128}, {127, 127, 127}}, net});
    vx_view view = perspective_view(vx_vec(5.3, 5.4, 5.5), vx_vec(9, 8, 7), 40, 40);
    vx_frame frame = plain_frame(world, view, VX_STANDARD);
    frame.look.shadows = false;
    picture image = draw(&frame);
    FOR_PIXELS(image)
        ck_assert(depth_at(image, x, y) > 0 && depth_at(image, x, y) < 40);
    free_picture(image);
    vx_drop(world), vx_drop(net.surfaces[0].picture);
}
END_TEST

/* The camera looks down from under a roof. Later frames must follow the texture as it drifts. */
START_TEST(the_sun_shines_through_holes)
{
    vx_material net = random_net();
    net.animated = true;
    vx_actor roof = box_actor(vx_vec(0, 5, 0), vx_vec(1, 6, 1), net);
    for (int side = VX_SIDE_SIDE; side < VX_SIDES; side++)
        net.surfaces[side].picture = NULL;
    roof.mesh.triangles += 12, roof.mesh.triangle_count = 2; /* its top alone */
    const vx_world *world =
        _i ? WORLD_OF(blue_floor) : WORLD_OF(blue_floor, {{{0, 5, 0}, {0, 5, 0}}, net});
    vx_view view = plan_view(1, 8 * SIDE);
    view.near = 97;
    vx_frame frame = plain_frame(world, view, VX_STANDARD);
    frame.actors = &roof, frame.actor_count = (size_t)_i;
    for (int rows = 0; rows < SIDE; rows += SIDE / 4) {
        frame.light.ticks = rows * 100 / SIDE;
        picture image = draw(&frame);
        for (int y = 0; y < SIDE; y++)
            for (int x = 0; x < SIDE; x++)
                ck_assert_int_eq(color_at(image, 8 * x + 4, 8 * y + 4).b > 200,
                                 is_hole(&net, x, y + SIDE - rows));
        free_picture(image);
    }
    vx_drop(world), vx_drop(net.surfaces[0].picture);
}
END_TEST

void tests(TCase *all)
{
    tcase_add_loop_test(all, what_lies_behind_a_hole_is_seen, 0, 5);
    tcase_add_loop_test(all, holes_lie_where_the_texture_shows_them, 0, VX_FACES);
    tcase_add_test(all, a_body_with_holes_has_faces_inside);
    tcase_add_loop_test(all, the_sun_shines_through_holes, 0, 2);
}
