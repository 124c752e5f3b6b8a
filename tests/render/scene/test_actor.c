#include "render/base/shared.h"
#include "render/scene/actor.h"
#include "render/world/builder.h"
#include "tests/support/geometry.h"

START_TEST(the_box_faces_outward)
{
    vx_triangle_mesh box = vx_actor_box();
    double volume = 0;
    for (size_t i = 0; i < box.triangle_count; i++) {
        vx_vec3 corners[3];
        for (int j = 0; j < 3; j++) {
            const double *at = &box.vertices[3 * box.triangles[3 * i + j]];
            corners[j] = vx_vec(at[0], at[1] - 0.4, at[2]);
        }
        volume += vx_dot(corners[0], vx_cross(corners[1], corners[2])) / 6;
    }
    ck_assert_double_eq_tol(volume, 0.8 * 0.8 * 0.8, 1e-12);
}
END_TEST

START_TEST(bounds_hold_an_actor_wherever_it_bobs)
{
    const vx_world *empty;
    vx_builder *builder = vx_builder_new(context, NULL);
    assert_ok(vx_builder_finish(builder, NULL, &empty));
    vx_builder_free(builder);
    vx_actor actor = {.mesh = vx_actor_box(),
                      .placement =
                          vx_mat4_compose(vx_vec(5, 1, 0), vx_quat_from_yaw(90), vx_vec(10, 1, 1)),
                      .bob_height = 2,
                      .bob_period = 40};
    ck_assert_double_eq(vx_actor_placement(&actor, 10).at[13], 3);
    ck_assert_double_eq(vx_actor_placement(&actor, -10).at[13], -1);
    ck_assert_double_eq(vx_actor_placement(&actor, 4000000000).at[13], 1);
    vx_bounds bounds = vx_scene_bounds(empty, &actor, 1);
    assert_near(bounds.low, vx_vec(4.6, -1, -4), 1e-12);
    assert_near(bounds.high, vx_vec(5.4, 3.8, 4), 1e-12);

    actor.world = empty;
    ck_assert(vx_bounds_are_empty(vx_scene_bounds(empty, &actor, 1)));
    vx_drop(empty);
}
END_TEST

void tests(TCase *all)
{
    tcase_add_test(all, the_box_faces_outward);
    tcase_add_test(all, bounds_hold_an_actor_wherever_it_bobs);
}
