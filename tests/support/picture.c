#include "tests/support/picture.h"

#include <stdlib.h>
#include <string.h>

static void *stale_block(size_t size)
{
    void *block = malloc(size);
    ck_assert_ptr_nonnull(block);
    return memset(block, 0x5a, size);
}

picture blank_picture(const vx_frame *frame)
{
    vx_window window = vx_frame_window(frame);
    size_t pixels = (size_t)window.width * window.height;
    return (picture){.width = (int)window.width,
                     .height = (int)window.height,
                     .buffers = {.color = stale_block(pixels * sizeof(vx_color)),
                                 .depth = stale_block(pixels * sizeof(float)),
                                 .normals = stale_block(pixels * 3 * sizeof(float)),
                                 .hits = stale_block(pixels * VX_HIT_FIELDS * sizeof(int32_t))}};
}

void free_picture(picture image)
{
    free(image.buffers.color);
    free(image.buffers.depth);
    free(image.buffers.normals);
    free(image.buffers.hits);
}

static picture draw_with_worker(const vx_frame *frame)
{
    picture image = blank_picture(frame);
    assert_ok(vx_frame_draw(context, frame, &image.buffers, &image.report));
    return image;
}

picture draw_on(vx_isa isa, const vx_frame *frame)
{
    vx_worker *before = context->worker;
    context->worker = vx_worker_new(context, isa);
    ck_assert_ptr_nonnull(context->worker);
    picture image = draw_with_worker(frame);
    vx_worker_free(context->worker);
    context->worker = before;
    return image;
}

picture draw(const vx_frame *frame)
{
    return context->worker ? draw_with_worker(frame) : draw_on(vx_isa_choose(VX_ISAS - 1), frame);
}

static size_t place_of(picture image, int x, int y)
{
    if (x < 0 || y < 0 || x >= image.width || y >= image.height)
        ck_abort_msg("there is no pixel (%d, %d)", x, y);
    return (size_t)y * (size_t)image.width + (size_t)x;
}

void forget_meshes_and_shadows(const vx_frame *frame)
{
    vx_world_forget_drawing(frame->world);
    for (size_t i = 0; i < frame->actor_count; i++)
        if (frame->actors[i].world)
            vx_world_forget_drawing(frame->actors[i].world);
}

typedef struct attempt {
    vx_frame frame;
    picture expected;
} attempt;

static vx_status draw_twice(void *argument)
{
    const attempt *self = argument;
    context->worker = vx_worker_new(context, vx_isa_choose(VX_ISAS - 1));
    vx_status status = context->worker ? VX_OK : VX_NO_MEMORY;
    for (int turn = 0; turn < 2 && status == VX_OK; turn++) {
        picture image = blank_picture(&self->frame);
        status = vx_frame_draw(context, &self->frame, &image.buffers, &image.report);
        if (status == VX_OK)
            assert_same_picture(image, self->expected);
        free_picture(image);
    }
    vx_worker_free(context->worker);
    context->worker = NULL;
    forget_meshes_and_shadows(&self->frame);
    return status;
}

void assert_draws_or_fails_cleanly(vx_frame frame)
{
    attempt self = {frame, draw(&frame)};
    forget_meshes_and_shadows(&frame);
    fail_each_allocation(draw_twice, &self);
    free_picture(self.expected);
}

vx_color color_at(picture image, int x, int y)
{
    return image.buffers.color[place_of(image, x, y)];
}

float depth_at(picture image, int x, int y)
{
    return image.buffers.depth[place_of(image, x, y)];
}

vx_vec3 normal_at(picture image, int x, int y)
{
    const float *normal = &image.buffers.normals[3 * place_of(image, x, y)];
    return vx_vec(normal[0], normal[1], normal[2]);
}

const int32_t *hit_at(picture image, int x, int y)
{
    return &image.buffers.hits[VX_HIT_FIELDS * place_of(image, x, y)];
}

vx_color color_toward(picture image, const vx_view *view, vx_vec3 point)
{
    vx_vec3 offset = vx_sub(point, view->position);
    double spread = view->orthographic ? 1 : vx_dot(offset, view->forward);
    return color_at(
        image, (int)floor(view->center_x + view->scale_x * vx_dot(offset, view->right) / spread),
        (int)floor(view->center_y - view->scale_y * vx_dot(offset, view->up) / spread));
}

int brightness(vx_color color)
{
    return color.r + color.g + color.b;
}

int color_distance(vx_color a, vx_color b)
{
    const int differences[] = {abs(a.r - b.r), abs(a.g - b.g), abs(a.b - b.b), abs(a.a - b.a)};
    int largest = 0;
    for (size_t i = 0; i < VX_COUNT(differences); i++)
        largest = differences[i] > largest ? differences[i] : largest;
    return largest;
}

bool same_color(vx_color a, vx_color b)
{
    return color_distance(a, b) == 0;
}

void assert_color(vx_color actual, vx_color expected, int tolerance)
{
    if (color_distance(actual, expected) > tolerance)
        ck_abort_msg("#%02x%02x%02x%02x is not within %d of #%02x%02x%02x%02x", actual.r, actual.g,
                     actual.b, actual.a, tolerance, expected.r, expected.g, expected.b, expected.a);
}

int count_changed_colors(picture a, picture b)
{
    int count = 0;
    FOR_PIXELS(a)
        count += !same_color(color_at(a, x, y), color_at(b, x, y));
    return count;
}

/* Bytes are compared, because a file tells 0 from -0 too. */
static bool same_bytes(const void *a, const void *b, size_t size)
{
    return memcmp(a, b, size) == 0;
}

/* Returns the name of the first buffer that differs at the two places, or NULL. */
static const char *geometry_difference(const vx_buffers *a, size_t i, const vx_buffers *b, size_t j)
{
    if (!same_bytes(&a->depth[i], &b->depth[j], sizeof(float)))
        return "depth";
    if (!same_bytes(&a->normals[3 * i], &b->normals[3 * j], 3 * sizeof(float)))
        return "normal";
    if (!same_bytes(&a->hits[VX_HIT_FIELDS * i], &b->hits[VX_HIT_FIELDS * j],
                    VX_HIT_FIELDS * sizeof(int32_t)))
        return "hit";
    return NULL;
}

bool same_geometry(picture a, picture b)
{
    FOR_PIXELS(a)
        if (geometry_difference(&a.buffers, place_of(a, x, y), &b.buffers, place_of(b, x, y)))
            return false;
    return true;
}

void assert_part_of(picture part, picture whole, int left, int top)
{
    FOR_PIXELS(part) {
        size_t i = place_of(part, x, y), j = place_of(whole, left + x, top + y);
        vx_color a = part.buffers.color[i], b = whole.buffers.color[j];
        const char *what = geometry_difference(&part.buffers, i, &whole.buffers, j);
        if (what || !same_color(a, b))
            ck_abort_msg("the %s of (%d, %d) differs: #%02x%02x%02x%02x at %.9g, and "
                         "#%02x%02x%02x%02x at %.9g",
                         what ? what : "colour", left + x, top + y, a.r, a.g, a.b, a.a,
                         part.buffers.depth[i], b.r, b.g, b.b, b.a, whole.buffers.depth[j]);
    }
}

vx_view perspective_view(vx_vec3 position, vx_vec3 target, int width, int height)
{
    vx_vec3 forward = vx_normalize(vx_sub(target, position));
    vx_vec3 right = forward.x == 0 && forward.z == 0
                        ? vx_vec(1, 0, 0)
                        : vx_normalize(vx_cross(forward, vx_vec(0, 1, 0)));
    return (vx_view){.position = position,
                     .right = right,
                     .up = vx_cross(right, forward),
                     .forward = forward,
                     .scale_x = height,
                     .scale_y = height,
                     .center_x = width / 2.0,
                     .center_y = height / 2.0,
                     .near = 0.08,
                     .far = INFINITY,
                     .width = (uint32_t)width,
                     .height = (uint32_t)height};
}

vx_view orthographic_view(vx_vec3 position, vx_vec3 target, double pixels_a_voxel, int width,
                          int height)
{
    vx_view view = perspective_view(position, target, width, height);
    view.orthographic = true;
    view.scale_x = view.scale_y = pixels_a_voxel;
    return view;
}

vx_view plan_view(int side, int pixels_a_voxel)
{
    return orthographic_view(vx_vec(side / 2.0, 100, side / 2.0), vx_vec(side / 2.0, 0, side / 2.0),
                             pixels_a_voxel, side * pixels_a_voxel, side * pixels_a_voxel);
}

vx_frame plain_frame(const vx_world *world, vx_view view, vx_quality quality)
{
    vx_frame frame = {.world = world,
                      .view = view,
                      .look = vx_look_of(quality),
                      .light = {.sun_direction = vx_vec(0, 1, 0), .sun = {0.6f, 0.6f, 0.6f}}};
    frame.look.sky = false;
    for (int face = 0; face < VX_FACES; face++)
        frame.light.ambient[face] = (vx_rgb){0.3f, 0.3f, 0.3f};
    return frame;
}

vx_material paint(uint32_t rgba)
{
    vx_color color = VX_HEX(rgba >> 8);
    color.a = (uint8_t)rgba;
    return vx_plain_material("paint", color);
}

void add_block(vx_builder *builder, block added)
{
    vx_material_id id = VX_AIR;
    assert_ok(vx_builder_material(builder, &added.material, &id));
    assert_ok(vx_builder_fill(builder, added.box, id));
}

const vx_world *world_of_blocks(const block *blocks, size_t count)
{
    vx_builder *builder = vx_builder_new(context, NULL);
    for (size_t i = 0; i < count; i++)
        add_block(builder, blocks[i]);
    return finish_world(builder);
}

vx_actor box_actor(vx_vec3 low, vx_vec3 high, vx_material material)
{
    vx_vec3 base = vx_vec((low.x + high.x) / 2, low.y, (low.z + high.z) / 2);
    return (vx_actor){.mesh = vx_actor_box(),
                      .material = material,
                      .placement = vx_mat4_compose(base, vx_quat_from_axis(vx_vec(0, 1, 0), 0),
                                                   vx_scale(vx_sub(high, low), 1 / 0.8))};
}
