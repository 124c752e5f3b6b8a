/* A chunk keeps its mesh from world to world, so it must notice all that its neighbours change. */
#include "tests/support/picture.h"

enum { LOW = VX_CHUNK_SIDE - 2, HIGH = VX_CHUNK_SIDE + 1, EDITS = 150, SIDE = 64 };

static vx_material_id add_shaped(vx_builder *builder, uint32_t rgba, uint8_t kind)
{
    vx_material material = paint(rgba);
    material.shape.kind = kind;
    vx_material_id id;
    assert_ok(vx_builder_material(builder, &material, &id));
    return id;
}

START_TEST(edits_where_eight_chunks_meet_leave_no_stale_face)
{
    vx_builder *builder = vx_builder_new(context, NULL);
    const vx_material_id fence = add_shaped(builder, 0xa06030ff, VX_SHAPE_FENCE);
    const vx_material_id pane = add_shaped(builder, 0xf0404080, VX_SHAPE_PANE);
    const vx_material_id gate = add_shaped(builder, 0x906030ff, VX_SHAPE_GATE);
    const vx_material_id ids[] = {VX_AIR,  VX_AIR,   VX_WATER, VX_WATER, VX_WATER, VX_STONE,
                                  VX_LAVA, VX_GLASS, fence,    pane,     gate};
    assert_ok(vx_builder_fill(builder, (vx_box){{LOW, LOW, LOW}, {HIGH, HIGH, HIGH}}, VX_WATER));
    const vx_world *world = finish_world(builder);

    const vx_vec3 middle = vx_vec(VX_CHUNK_SIDE, VX_CHUNK_SIDE, VX_CHUNK_SIDE);
    for (int round = 0; round < EDITS; round++) {
        vx_edit edit = {VX_EDIT_SET, .material = ids[random_int(0, VX_COUNT(ids) - 1)]};
        vx_vec3 eye = middle;
        for (int axis = 0; axis < 3; axis++) {
            edit.at[axis] = random_int(LOW, HIGH);
            eye.at[axis] += random_real(3, 5) * (random_int(0, 1) ? 1 : -1);
        }
        const vx_world *base = world;
        world = edited_world(base, edit);
        vx_drop(base);

        vx_frame frame = plain_frame(world, perspective_view(eye, middle, SIDE, SIDE), VX_STANDARD);
        frame.look.shadows = false;
        picture warm = draw(&frame);
        vx_world_forget_drawing(world);
        picture cold = draw(&frame);
        assert_same_picture(warm, cold);
        free_picture(warm);
        free_picture(cold);
    }
    vx_drop(world);
}
END_TEST

void tests(TCase *all)
{
    tcase_add_test(all, edits_where_eight_chunks_meet_leave_no_stale_face);
}
