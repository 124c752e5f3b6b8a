#include "render/model/builder.h"

#include <assert.h>
#include <string.h>

#include "render/base/memory.h"
#include "render/base/shared.h"
#include "render/math3d/angle.h"
#include "render/math3d/vector.h"

enum { X, Y, Z, QUARTERS = 4 };

#define SIXTEENTH (1.0f / 16)

static void release_model(void *object)
{
    vx_block_model *model = object;
    for (size_t i = 0; i < model->paint_count; i++) {
        vx_drop(model->paints[i].surface.picture);
        vx_drop(model->paints[i].flipbook);
    }
    vx_free(model->paints);
    vx_free(model->quads);
}

vx_status vx_model_begin(vx_context *context, vx_model_builder *builder)
{
    *builder = (vx_model_builder){.context = context, .placement = VX_UNPLACED};
    builder->model = vx_new(context, sizeof *builder->model, release_model);
    return builder->model ? VX_OK : VX_NO_MEMORY;
}

vx_status vx_model_end(vx_model_builder *builder, vx_status status, const vx_block_model **model)
{
    if (status == VX_OK)
        status = builder->status;
    if (status == VX_OK)
        *model = builder->model;
    else
        vx_drop(builder->model);
    return status;
}

static bool same_color(vx_color a, vx_color b)
{
    return memcmp(&a, &b, sizeof a) == 0;
}

static bool same_paint(const vx_paint *a, const vx_paint *b)
{
    return a->surface.picture == b->surface.picture && a->flipbook == b->flipbook &&
           a->surface.pattern == b->surface.pattern &&
           same_color(a->surface.color, b->surface.color) &&
           same_color(a->surface.accent, b->surface.accent) && same_color(a->tint, b->tint) &&
           a->opacity == b->opacity && a->emissive == b->emissive &&
           a->translucent == b->translucent && a->drifts == b->drifts;
}

static bool make_room(vx_model_builder *builder, void *array, size_t *capacity, size_t count,
                      size_t size)
{
    if (builder->status == VX_OK && count == VX_MAX_MODEL_QUADS)
        builder->status = vx_fail(builder->context, VX_TOO_LARGE,
                                  "a block's model has more than %d faces", VX_MAX_MODEL_QUADS);
    if (builder->status == VX_OK)
        builder->status = vx_reserve(builder->context, array, capacity, count + 1, size);
    return builder->status == VX_OK;
}

int vx_model_add_paint(vx_model_builder *builder, const vx_paint *paint)
{
    vx_block_model *model = builder->model;
    const vx_paint copy = *paint; /* it may lie in the array that is about to move */
    for (size_t i = 0; i < model->paint_count; i++)
        if (same_paint(&model->paints[i], &copy))
            return (int)i;
    if (!make_room(builder, &model->paints, &builder->paint_capacity, model->paint_count,
                   sizeof copy))
        return VX_NO_PAINT;
    vx_keep(copy.surface.picture);
    vx_keep(copy.flipbook);
    model->paints[model->paint_count] = copy;
    return (int)model->paint_count++;
}

/* Turns a point about the cell's centre. */
static void turn_point(const uint8_t turns[3], float point[3])
{
    for (int axis = 0; axis < 3; axis++)
        for (int turn = 0; turn < turns[axis] % QUARTERS; turn++) {
            int a = (axis + 1) % 3, b = (axis + 2) % 3;
            float old = point[a];
            point[a] = point[b];
            point[b] = 1 - old;
        }
}

static unsigned turned_face(const uint8_t turns[3], unsigned face)
{
    float middle[3] = {0.5f, 0.5f, 0.5f};
    middle[face / 2] = face % 2 ? 0 : 1;
    turn_point(turns, middle);
    unsigned axis = middle[X] != 0.5f ? X : middle[Y] != 0.5f ? Y : Z;
    return 2 * axis + (middle[axis] == 0);
}

/* Rotates a vector anticlockwise about x, then y, then z. */
static vx_vec3 rotated(vx_vec3 vector, const double angles[3])
{
    for (int axis = 0; axis < 3; axis++) {
        if (angles[axis] == 0)
            continue;
        int a = (axis + 1) % 3, b = (axis + 2) % 3;
        double sine = vx_sin(angles[axis]), cosine = vx_cos(angles[axis]), old = vector.at[a];
        vector.at[a] = old * cosine - vector.at[b] * sine;
        vector.at[b] = old * sine + vector.at[b] * cosine;
    }
    return vector;
}

static vx_vec3 corner_of(const vx_model_quad *quad, int corner)
{
    return vx_vec(quad->corners[corner][X], quad->corners[corner][Y], quad->corners[corner][Z]);
}

static void place(const vx_model_placement *placement, vx_model_quad *quad)
{
    const vx_vec3 centre = vx_vec(0.5, 0.5, 0.5);
    const uint8_t last_turns[] = {0, placement->last_turns, 0};
    for (int corner = 0; corner < 4; corner++) {
        turn_point(placement->turns, quad->corners[corner]);
        turn_point(last_turns, quad->corners[corner]);
        vx_vec3 point = corner_of(quad, corner);
        if (placement->yaw != 0)
            point =
                vx_add(centre, rotated(vx_sub(point, centre), (double[]){0, -placement->yaw, 0}));
        for (int axis = 0; axis < 3; axis++)
            quad->corners[corner][axis] = (float)vx_clamp(point.at[axis], -1, 2);
    }
    if (placement->yaw != 0)
        quad->cull = VX_NEVER_CULLED;
    if (quad->cull != VX_NEVER_CULLED)
        quad->cull = (uint8_t)turned_face(last_turns, turned_face(placement->turns, quad->cull));
    quad->cases = placement->cases;
    quad->first_pick = placement->first_pick;
    quad->last_pick = placement->last_pick;
    quad->fluid = placement->fluid;
}

static bool same_but_for_cases(const vx_model_quad *a, const vx_model_quad *b)
{
    bool same = a->paint == b->paint && a->first_pick == b->first_pick &&
                a->last_pick == b->last_pick && a->cull == b->cull && a->unshaded == b->unshaded &&
                a->fluid == b->fluid;
    for (int corner = 0; same && corner < 4; corner++)
        same = a->corners[corner][X] == b->corners[corner][X] &&
               a->corners[corner][Y] == b->corners[corner][Y] &&
               a->corners[corner][Z] == b->corners[corner][Z] &&
               a->uvs[corner][0] == b->uvs[corner][0] && a->uvs[corner][1] == b->uvs[corner][1];
    return same;
}

void vx_model_add_quad(vx_model_builder *builder, vx_model_quad quad)
{
    vx_block_model *model = builder->model;
    if (builder->status != VX_OK)
        return;
    assert(quad.paint < model->paint_count && quad.cull <= VX_NEVER_CULLED);
    place(&builder->placement, &quad);
    vx_vec3 area = vx_cross(vx_sub(corner_of(&quad, 2), corner_of(&quad, 0)),
                            vx_sub(corner_of(&quad, 3), corner_of(&quad, 1)));
    if (!(vx_dot(area, area) > 1e-14))
        return;
    /* A fence's post, for example, is the same in all cases. */
    for (size_t i = 0; quad.cases != VX_EVERY_CASE && i < model->quad_count; i++)
        if (!(model->quads[i].cases & quad.cases) && same_but_for_cases(&model->quads[i], &quad)) {
            model->quads[i].cases |= quad.cases;
            return;
        }
    if (make_room(builder, &model->quads, &builder->quad_capacity, model->quad_count, sizeof quad))
        model->quads[model->quad_count++] = quad;
}

/* The corners run from the texture's top left, down its left side and up its right. */
static bool is_right(int corner)
{
    return corner % 4 >= 2;
}

static bool is_lower(int corner)
{
    return corner % 4 == 1 || corner % 4 == 2;
}

static void lay_out_face(const vx_element *element, unsigned face, vx_model_quad *quad)
{
    const int axis = (int)face / 2, u = vx_u_axis(axis), v = vx_v_axis(axis);
    const vx_element_face *given = &element->faces[face];
    float upright[4][2];
    for (int corner = 0; corner < 4; corner++) {
        float *point = quad->corners[corner];
        bool high_u = is_right(corner) == (vx_texture_signs[0][face] > 0);
        bool high_v = is_lower(corner) == (vx_texture_signs[1][face] > 0);
        point[axis] = (face % 2 ? element->from : element->to)[axis] * SIXTEENTH;
        point[u] = (high_u ? element->to : element->from)[u] * SIXTEENTH;
        point[v] = (high_v ? element->to : element->from)[v] * SIXTEENTH;
        vx_upright_uv(face, point, upright[corner]);
    }
    for (int corner = 0; corner < 4; corner++) {
        int source = (corner + given->turns) % 4;
        quad->uvs[corner][0] =
            given->has_uv ? given->uv[is_right(source) ? 2 : 0] * SIXTEENTH : upright[source][0];
        quad->uvs[corner][1] =
            given->has_uv ? given->uv[is_lower(source) ? 3 : 1] * SIXTEENTH : upright[source][1];
    }
}

/* Moves texture coordinates as the turn moves the points that have them on an upright face. */
static void lock_uvs(const uint8_t turns[3], unsigned face, vx_model_quad *quad)
{
    const int axis = (int)face / 2;
    for (int corner = 0; corner < 4; corner++) {
        float *uv = quad->uvs[corner], point[3];
        point[axis] = 0;
        point[vx_u_axis(axis)] = vx_texture_signs[0][face] > 0 ? uv[0] : 1 - uv[0];
        point[vx_v_axis(axis)] = vx_texture_signs[1][face] > 0 ? uv[1] : 1 - uv[1];
        turn_point(turns, point);
        vx_upright_uv(turned_face(turns, face), point, uv);
    }
}

static void rotate_corners(const vx_element *element, vx_model_quad *quad)
{
    vx_vec3 axes[3];
    for (int axis = 0; axis < 3; axis++) {
        axes[axis] = rotated(vx_vec(axis == X, axis == Y, axis == Z), element->angles);
        if (element->rescale)
            axes[axis] = vx_scale(axes[axis], 1 / vx_largest_part(axes[axis]));
    }
    const vx_vec3 origin =
        vx_scale(vx_vec(element->origin[X], element->origin[Y], element->origin[Z]), SIXTEENTH);
    for (int corner = 0; corner < 4; corner++) {
        vx_vec3 offset = vx_sub(corner_of(quad, corner), origin), point = origin;
        for (int axis = 0; axis < 3; axis++)
            point = vx_add(point, vx_scale(axes[axis], offset.at[axis]));
        for (int axis = 0; axis < 3; axis++)
            quad->corners[corner][axis] = (float)point.at[axis];
    }
}

void vx_model_add_element(vx_model_builder *builder, const vx_element *element)
{
    const double *angles = element->angles;
    for (unsigned face = 0; face < VX_FACES; face++) {
        const vx_element_face *given = &element->faces[face];
        if (!given->shown)
            continue;
        vx_model_quad quad = {
            .paint = given->paint, .cull = given->cull, .unshaded = element->unshaded};
        lay_out_face(element, face, &quad);
        if (builder->placement.uvlock)
            lock_uvs(builder->placement.turns, face, &quad);
        if (angles[X] != 0 || angles[Y] != 0 || angles[Z] != 0)
            rotate_corners(element, &quad);
        vx_model_add_quad(builder, quad);
    }
}

vx_element vx_element_of_box(const float from[3], const float to[3], const int paints[VX_SIDES])
{
    vx_element element = {.from = {from[X], from[Y], from[Z]}, .to = {to[X], to[Y], to[Z]}};
    for (unsigned face = 0; face < VX_FACES; face++) {
        bool on_border = face % 2 ? from[face / 2] == 0 : to[face / 2] == 16;
        element.faces[face] =
            (vx_element_face){.shown = paints[vx_side_of(face)] != VX_NO_PAINT,
                              .paint = (uint16_t)paints[vx_side_of(face)],
                              .cull = (uint8_t)(on_border ? face : VX_NEVER_CULLED)};
    }
    return element;
}
