#include "render/scene/silhouette.h"

#include "render/world/part.h"

enum { REMEMBERED_MODELS = 64 };

#define SLACK 1e-6 /* Without it, rounding would make a flat side worth searching all over. */

typedef struct search {
    vx_context *context;
    const vx_silhouette *scene;
    const vx_bearing *bearing;
    double sideways; /* the length of the direction's level part */
    double best;     /* how far `point` lies in the direction */
    vx_vec3 point;
    /* The model that is being searched. `to_center` maps its space to that around the centre. */
    const vx_world *world;
    vx_mat4 to_center;
    struct {
        vx_material_id material;
        const vx_block_model *model;
    } models[REMEMBERED_MODELS];
} search;

static void consider(search *self, vx_vec3 own)
{
    const vx_vec3 direction = self->bearing->direction;
    vx_vec3 point = vx_mat4_point(&self->to_center, own);
    if (self->bearing->spinning) {
        double radius = vx_length(vx_vec(point.x, 0, point.z));
        double stretch = self->sideways > 0 ? radius / self->sideways : 0;
        point = vx_vec(direction.x * stretch, point.y, direction.z * stretch);
    }
    if (vx_dot(point, direction) > self->best) {
        self->best = vx_dot(point, direction);
        self->point = point;
    }
}

/* Returns a distance in the direction that no point of a box exceeds. */
static double limit_of(const search *self, vx_bounds box)
{
    const vx_vec3 direction = self->bearing->direction;
    const vx_vec3 half = vx_scale(vx_sub(box.high, box.low), 0.5);
    const vx_vec3 middle = vx_mat4_point(&self->to_center, vx_add(box.low, half));
    vx_vec3 spread = vx_vec(0, 0, 0);
    double along = vx_dot(middle, direction);
    for (int axis = 0; axis < 3; axis++) {
        vx_vec3 edge = vx_scale(vx_mat4_column(&self->to_center, axis), half.at[axis]);
        along += fabs(vx_dot(edge, direction));
        spread = vx_add(spread, vx_vec(fabs(edge.x), fabs(edge.y), fabs(edge.z)));
    }
    if (!self->bearing->spinning)
        return along;
    double radius = vx_length(vx_vec(fabs(middle.x) + spread.x, 0, fabs(middle.z) + spread.z));
    return self->sideways * radius + direction.y * middle.y + fabs(direction.y) * spread.y;
}

static bool may_win(const search *self, vx_box box)
{
    return limit_of(self, vx_bounds_of_box(box)) > self->best + SLACK;
}

static void forget_models(search *self)
{
    for (size_t i = 0; i < REMEMBERED_MODELS; i++) {
        vx_drop(self->models[i].model);
        self->models[i].model = NULL;
    }
}

static vx_status find_model(search *self, vx_material_id id, const vx_block_model **model)
{
    const size_t slot = id % REMEMBERED_MODELS;
    if (!self->models[slot].model || self->models[slot].material != id) {
        vx_drop(self->models[slot].model);
        self->models[slot].model = NULL;
        self->models[slot].material = id;
        VX_TRY(vx_model_of(self->context, self->scene->packs, &self->world->materials[id],
                           &self->models[slot].model));
    }
    *model = self->models[slot].model;
    return VX_OK;
}

/* Searches a box that one material fills. A model counts as it stands alone, and as far as it lies
 * in its cell, so that the result does not depend on which cells were skipped. */
static vx_status search_cells(search *self, vx_box cells, vx_material_id id)
{
    const vx_material *material = &self->world->materials[id];
    const vx_bounds box = vx_bounds_of_box(cells);
    if (material->hidden)
        return VX_OK;
    if (!self->scene->shapes || vx_is_plain_cube(material)) {
        for (int corner = 0; corner < VX_CORNERS; corner++)
            consider(self, vx_bounds_corner(box, corner));
        return VX_OK;
    }
    const vx_block_model *model;
    VX_TRY(find_model(self, id, &model));
    const unsigned alone = vx_shape_case(material->shape, &(vx_shape_neighbours){0});
    const vx_bounds origins = {box.low, vx_sub(box.high, vx_vec(1, 1, 1))};
    const int cell_count = vx_length(vx_sub(origins.high, origins.low)) > 0 ? VX_CORNERS : 1;
    for (size_t i = 0; i < 4 * model->quad_count; i++) {
        const vx_model_quad *quad = &model->quads[i / 4];
        const float *at = quad->corners[i % 4];
        vx_vec3 inside =
            vx_vec(vx_clamp(at[0], 0, 1), vx_clamp(at[1], 0, 1), vx_clamp(at[2], 0, 1));
        for (int cell = 0; cell < cell_count && quad->cases >> alone & 1; cell++)
            consider(self, vx_add(vx_bounds_corner(origins, cell), inside));
    }
    return VX_OK;
}

/* Halves a box of a chunk's cells until one is left, and tries the more promising half first. */
static vx_status search_chunk(search *self, const vx_chunk *chunk, vx_box box)
{
    const unsigned first = vx_voxel_cell(box.from[0], box.from[1], box.from[2]);
    unsigned filled = 0;
    for (int64_t y = 0; y < vx_box_side(box, 1); y++)
        for (int64_t z = 0; z < vx_box_side(box, 2); z++)
            filled |= chunk->filled[first / VX_CHUNK_SIDE + y * VX_CHUNK_SIDE + z];
    filled = filled >> first % VX_CHUNK_SIDE & ((1u << vx_box_side(box, 0)) - 1);
    if (!filled || !may_win(self, box))
        return VX_OK;
    int axis = 0;
    for (int other = 1; other < 3; other++)
        axis = vx_box_side(box, other) > vx_box_side(box, axis) ? other : axis;
    if (vx_box_side(box, axis) == 1)
        return search_cells(self, box, vx_chunk_cell(chunk, first));
    vx_box halves[2] = {box, box};
    halves[1].from[axis] = (int32_t)(box.from[axis] + vx_box_side(box, axis) / 2);
    halves[0].to[axis] = halves[1].from[axis] - 1;
    const bool high_first =
        limit_of(self, vx_bounds_of_box(halves[1])) > limit_of(self, vx_bounds_of_box(halves[0]));
    VX_TRY(search_chunk(self, chunk, halves[high_first]));
    return search_chunk(self, chunk, halves[!high_first]);
}

static vx_status search_node(search *self, const vx_node *node, const int32_t corner[3], int level)
{
    const vx_box box = vx_tight_box(node, corner);
    if (!may_win(self, box))
        return VX_OK;
    VX_TRY(vx_poll(self->context));
    if (node->chunk)
        return node->chunk->bits == 0 ? search_cells(self, box, node->chunk->palette[0])
                                      : search_chunk(self, node->chunk, box);
    int32_t corners[8][3];
    double limits[8];
    for (unsigned child = 0; child < 8; child++) {
        const vx_node *part = node->children[child];
        vx_child_corner(corner, level, child, corners[child]);
        limits[child] =
            part ? limit_of(self, vx_bounds_of_box(vx_tight_box(part, corners[child]))) : -INFINITY;
    }
    for (;;) {
        unsigned next = 0;
        for (unsigned child = 1; child < 8; child++)
            next = limits[child] > limits[next] ? child : next;
        if (!(limits[next] > self->best))
            return VX_OK;
        limits[next] = -INFINITY;
        VX_TRY(search_node(self, node->children[next], corners[next], level - 1));
    }
}

static vx_status search_world(search *self, const vx_world *world)
{
    self->world = world;
    vx_status status =
        world->root ? search_node(self, world->root, VX_ALL_SPACE.from, VX_ROOT_LEVEL) : VX_OK;
    forget_models(self);
    return status;
}

/* The part of a paged world that lies beyond some distance in the direction. */
typedef struct far_side {
    const search *search;
    vx_box bounds;
    double start;
} far_side;

static bool lies_beyond(const void *argument, vx_box box)
{
    const far_side *side = argument;
    box = vx_box_intersection(box, side->bounds);
    return !vx_box_is_empty(box) && limit_of(side->search, vx_bounds_of_box(box)) >= side->start;
}

/* Searches a far side in one part, or in halves if it would not fit in memory. */
static vx_status search_side(search *self, const vx_world *world, far_side side)
{
    const vx_world *part;
    VX_TRY(vx_world_part(self->context, world, &(vx_interest){lies_beyond, .argument = &side},
                         vx_part_limit(self->context) / 2, &part));
    if (part) {
        vx_status status = search_world(self, part);
        vx_drop(part);
        return status;
    }
    const int axis = vx_box_side(side.bounds, 0) > vx_box_side(side.bounds, 2) ? 0 : 2;
    if (vx_box_side(side.bounds, axis) == 1)
        return vx_fail(self->context, VX_TOO_LARGE,
                       "one column of this world does not fit in memory: raise --max-memory");
    far_side high = side;
    high.bounds.from[axis] = (int32_t)(side.bounds.from[axis] + vx_box_side(side.bounds, axis) / 2);
    side.bounds.to[axis] = high.bounds.from[axis] - 1;
    VX_TRY(search_side(self, world, side));
    high.start = vx_max(high.start, self->best + SLACK);
    return search_side(self, world, high);
}

/* Reads an ever deeper layer from the far side, until it holds a point. */
static vx_status search_pages(search *self, const vx_world *world)
{
    far_side side = {self, vx_world_visible_bounds(world), INFINITY};
    if (vx_box_is_empty(side.bounds))
        return VX_OK;
    const vx_bounds bounds = vx_bounds_of_box(side.bounds);
    const double length = vx_length(self->bearing->direction), limit = limit_of(self, bounds);
    const double size = vx_length(vx_sub(bounds.high, bounds.low));
    for (int64_t depth = VX_CHUNK_SIDE; self->best < side.start && (double)depth < 4 * size + 32;
         depth *= 2) {
        side.start = vx_max(limit - (double)depth * length, self->best);
        VX_TRY(search_side(self, world, side));
    }
    return VX_OK;
}

static void place(search *self, vx_mat4 placement, double lift)
{
    self->to_center = placement;
    for (int axis = 0; axis < 3; axis++)
        self->to_center.at[12 + axis] += (axis == 1 ? lift : 0) - self->bearing->center.at[axis];
}

static vx_status search_actor(search *self, const vx_actor *actor)
{
    const double bob = fabs(actor->bob_height);
    place(self, actor->placement, self->bearing->direction.y < 0 ? -bob : bob);
    if (actor->world)
        return search_world(self, actor->world);
    for (size_t i = 0; i < 3 * actor->mesh.triangle_count && !actor->material.hidden; i++) {
        const double *at = &actor->mesh.vertices[3 * (size_t)actor->mesh.triangles[i]];
        consider(self, vx_vec(at[0], at[1], at[2]));
    }
    return vx_poll(self->context);
}

vx_status vx_farthest_point(vx_context *context, const vx_silhouette *scene,
                            const vx_bearing *bearing, vx_vec3 *point)
{
    const vx_vec3 level = vx_vec(bearing->direction.x, 0, bearing->direction.z);
    search self = {context, scene, bearing, vx_length(level), .best = -INFINITY};
    place(&self, vx_mat4_identity(), 0);
    VX_TRY(scene->world->pages ? search_pages(&self, scene->world)
                               : search_world(&self, scene->world));
    for (size_t i = 0; i < scene->actor_count; i++)
        VX_TRY(search_actor(&self, &scene->actors[i]));
    *point = self.point;
    return VX_OK;
}
