#include "render/import/packs/luanti/drawtypes.h"

#include "render/import/packs/luanti/mesh_file.h"
#include "render/math3d/angle.h"

enum { X, Y, Z, SIDES = 4, CASES = 1 << SIDES, MAX_BOXES = 1024 };

/* The values of a wallmounted param2, by what the node is fixed to. */
enum { CEILING, FLOOR, EAST, WEST, NORTH, SOUTH, CEILING_TURNED, FLOOR_TURNED };

/* For each side from north to west, the cases of a shape that join it. */
static const uint16_t joining[SIDES] = {0xaaaa, 0xcccc, 0xf0f0, 0xff00};

/* Two opposite corners, in voxels from the node's centre on voxshot's axes. */
typedef struct node_box {
    vx_vec3 a, b;
} node_box;

static const node_box whole_cell = {{.at = {-0.5, -0.5, -0.5}}, {.at = {0.5, 0.5, 0.5}}};

static unsigned param2_of(const vx_node_job *job)
{
    return job->material->block.param2;
}

static unsigned wall_of(const vx_node_job *job)
{
    return vx_node_has(job, "paramtype2", "*wallmounted") ? param2_of(job) % 8 : FLOOR;
}

static double scale_of(const vx_node_job *job)
{
    return vx_number_within(vx_member(job->definition, "visual_scale"), 0, 100, 1);
}

/* Returns the degrees by which the node is turned anticlockwise. */
static double degrees_of(const vx_node_job *job)
{
    if (vx_node_has(job, "paramtype2", "degrotate"))
        return param2_of(job) % 240 * 1.5;
    return vx_node_has(job, "paramtype2", "colordegrotate") ? param2_of(job) % 32 % 24 * 15.0 : 0;
}

static void set_turns(const vx_node_job *job, unsigned x, unsigned y, unsigned z)
{
    memcpy(job->builder->placement.turns, (uint8_t[]){(uint8_t)x, (uint8_t)y, (uint8_t)z}, 3);
}

/* A facedir spins the node clockwise, and then points its top up, north, south, east, west or
 * down. */
static void face_as_param2_says(const vx_node_job *job)
{
    static const unsigned of_wall[] = {20, 0, 17, 15, 8, 6, 21, 1}, rolls[] = {0, 0, 0, 1, 3, 2};
    unsigned facedir = of_wall[wall_of(job)];
    if (vx_node_has(job, "paramtype2", "*facedir"))
        facedir = param2_of(job) % 32 % 24;
    else if (vx_node_has(job, "paramtype2", "*4dir"))
        facedir = param2_of(job) % 4;
    const unsigned top = facedir / 4, spin = facedir % 4;
    if (top == 1)
        set_turns(job, 1, 0, 4 - spin);
    else if (top == 2)
        set_turns(job, 3, 0, spin);
    else
        set_turns(job, 0, spin, rolls[top]);
}

/* The built-in shape that the node's name suggests decides whether its neighbours are known. Their
 * sides are the world's, so an edit's turn must not turn them again. */
static bool begin_joining(const vx_node_job *job)
{
    const vx_shape shape = job->material->shape;
    job->builder->placement = VX_UNPLACED;
    return vx_shape_cases(shape) == CASES && shape.kind != VX_SHAPE_DOOR;
}

/* Loads the tiles in the order of vx_face. With `only` from 0 on, all are that tile. */
static vx_status load_faces(const vx_node_job *job, int only, vx_node_tile tiles[VX_FACES])
{
    static const int of_face[VX_FACES] = {2, 3, 0, 1, 5, 4};
    for (int face = 0; face < VX_FACES; face++)
        VX_TRY(vx_node_tile_add(job, only < 0 ? of_face[face] : only, &tiles[face]));
    return VX_OK;
}

static void add_box(const vx_node_job *job, node_box box, const vx_node_tile tiles[VX_FACES])
{
    float from[3], to[3];
    for (int axis = 0; axis < 3; axis++) {
        from[axis] = (float)(vx_min(box.a.at[axis], box.b.at[axis]) * 16 + 8);
        to[axis] = (float)(vx_max(box.a.at[axis], box.b.at[axis]) * 16 + 8);
    }
    for (int aligned = 0; aligned < 2; aligned++) {
        vx_element element = vx_element_of_box(from, to, (int[VX_SIDES]){0});
        for (int face = 0; face < VX_FACES; face++) {
            element.faces[face].paint = tiles[face].paint;
            element.faces[face].shown = tiles[face].world_aligned == aligned;
        }
        job->builder->placement.uvlock = aligned;
        vx_model_add_element(job->builder, &element);
    }
}

static vx_status add_one_box(const vx_node_job *job, node_box box, int only)
{
    vx_node_tile tiles[VX_FACES];
    VX_TRY(load_faces(job, only, tiles));
    add_box(job, box, tiles);
    return VX_OK;
}

static vx_status add_cube(const vx_node_job *job)
{
    face_as_param2_says(job);
    return add_one_box(job, whole_cell, -1);
}

static vx_status add_glass(const vx_node_job *job)
{
    job->builder->model->merges = true;
    return add_one_box(job, whole_cell, 0);
}

static vx_status add_leaves(const vx_node_job *job)
{
    job->builder->model->foliage = true;
    return add_one_box(job, whole_cell, 0);
}

static vx_status add_liquid(const vx_node_job *job)
{
    const bool flows = vx_node_has(job, "drawtype", "flowingliquid");
    node_box box = whole_cell;
    if (flows)
        box.b.y = (param2_of(job) % 8 * 2 + 1) / 16.0 - 0.5;
    job->builder->placement = VX_UNPLACED;
    job->builder->placement.fluid = true;
    return add_one_box(job, box, flows ? VX_SPECIAL_TILE : 0);
}

/* Reads six numbers on the engine's axes. */
static node_box read_box(const cJSON *number)
{
    node_box box;
    for (int i = 0; i < 6; i++, number = number ? number->next : NULL) {
        const double value = vx_number_within(number, -1.5, 1.5, i < 3 ? -0.5 : 0.5);
        (i < 3 ? &box.a : &box.b)->at[i % 3] = i % 3 == Z ? -value : value;
    }
    return box;
}

/* Adds the box or the list of boxes under a key of `node_box`, in those cases. */
static vx_status add_boxes(const vx_node_job *job, const char *key, unsigned cases,
                           const vx_node_tile tiles[VX_FACES])
{
    const cJSON *shape = vx_member(job->definition, "node_box"), *list = vx_member(shape, key);
    if (!cJSON_IsArray(list) || !list->child || !(uint16_t)cases)
        return VX_OK;
    if (cJSON_GetArraySize(list) > MAX_BOXES)
        return vx_fail(job->context, VX_TOO_LARGE, "a node has more than %d boxes", MAX_BOXES);
    const char *type = cJSON_GetStringValue(vx_member(shape, "type"));
    double level = vx_number_within(vx_member(job->definition, "leveled"), 0, 127, 0);
    if (vx_node_has(job, "paramtype2", "leveled") && param2_of(job) % 128)
        level = param2_of(job) % 128;
    job->builder->placement.cases = (uint16_t)cases;
    const bool single = !cJSON_IsArray(list->child);
    for (const cJSON *each = single ? list : list->child; each; each = single ? NULL : each->next) {
        node_box box = read_box(each->child);
        if (type && strcmp(type, "leveled") == 0)
            box.b.y = level / 64 - 0.5;
        add_box(job, box, tiles);
        VX_TRY(vx_poll(job->context));
    }
    return VX_OK;
}

static vx_status add_connected(const vx_node_job *job, const vx_node_tile tiles[VX_FACES])
{
    static const char *const joined[SIDES] = {"connect_back", "connect_right", "connect_front",
                                              "connect_left"};
    static const char *const apart[SIDES] = {"disconnected_back", "disconnected_right",
                                             "disconnected_front", "disconnected_left"};
    static const char *const always[] = {"fixed", "disconnected_top", "disconnected_bottom"};
    const bool joins = begin_joining(job);
    for (size_t i = 0; i < VX_COUNT(always); i++)
        VX_TRY(add_boxes(job, always[i], VX_EVERY_CASE, tiles));
    for (int side = 0; side < SIDES; side++) {
        const unsigned cases = joins ? joining[side] : 0;
        VX_TRY(add_boxes(job, joined[side], cases, tiles));
        VX_TRY(add_boxes(job, apart[side], ~cases, tiles));
    }
    VX_TRY(add_boxes(job, "disconnected", joins ? 1 : VX_EVERY_CASE, tiles));
    return add_boxes(job, "disconnected_sides", joins ? 1 : VX_EVERY_CASE, tiles);
}

/* Such a box is given as it lies in the world, on the west wall for a side. The tiles turn with the
 * node, so the box is first turned back to where it would lie on the floor. */
static void add_wallmounted(const vx_node_job *job, const vx_node_tile tiles[VX_FACES])
{
    const unsigned wall = wall_of(job);
    const bool above = wall == CEILING || wall == CEILING_TURNED;
    const bool beside = wall >= EAST && wall <= SOUTH;
    const cJSON *given = vx_member(vx_member(job->definition, "node_box"), beside  ? "wall_side"
                                                                           : above ? "wall_top"
                                                                                   : "wall_bottom");
    node_box box = {whole_cell.a, vx_vec(0.5, -7 / 16.0, 0.5)};
    if (cJSON_IsArray(given)) {
        box = read_box(given->child);
        vx_vec3 *const corners[] = {&box.a, &box.b};
        for (size_t i = 0; i < VX_COUNT(corners); i++) {
            const vx_vec3 at = *corners[i];
            *corners[i] = beside  ? vx_vec(-at.z, at.x, -at.y)
                          : above ? vx_vec(-at.x, -at.y, at.z)
                                  : at;
        }
    }
    add_box(job, box, tiles);
}

static vx_status add_node_box(const vx_node_job *job)
{
    const char *type =
        cJSON_GetStringValue(vx_member(vx_member(job->definition, "node_box"), "type"));
    if (!type || strcmp(type, "regular") == 0)
        return add_cube(job);
    vx_node_tile tiles[VX_FACES];
    VX_TRY(load_faces(job, -1, tiles));
    if (strcmp(type, "connected") == 0)
        return add_connected(job, tiles);
    face_as_param2_says(job);
    if (strcmp(type, "wallmounted") != 0)
        return add_boxes(job, "fixed", VX_EVERY_CASE, tiles);
    add_wallmounted(job, tiles);
    return VX_OK;
}

static vx_status add_fence(const vx_node_job *job)
{
    const double post = 1 / 8.0, bar = 1 / 16.0;
    vx_node_tile tiles[VX_FACES];
    VX_TRY(load_faces(job, 0, tiles));
    const bool joins = begin_joining(job);
    add_box(job, (node_box){vx_vec(-post, -0.5, -post), vx_vec(post, 0.5, post)}, tiles);
    for (unsigned i = 0; joins && i < 2 * SIDES; i++) {
        const double y = i % 2 ? 0.25 : -0.25;
        job->builder->placement.cases = joining[i / 2];
        set_turns(job, 0, i / 2, 0);
        add_box(job, (node_box){vx_vec(-bar, y - bar, -0.5), vx_vec(bar, y + bar, -post)}, tiles);
    }
    return VX_OK;
}

/* Turns a face anticlockwise about the node's centre, and adds it with its back too if asked. */
static void add_face(const vx_node_job *job, vx_model_quad face, double degrees, bool two_sided)
{
    const double sine = vx_sin(degrees), cosine = vx_cos(degrees);
    for (int i = 0; i < 4; i++) {
        float *at = face.corners[i];
        const double x = at[X], z = at[Z];
        at[X] = (float)(0.5 + x * cosine + z * sine);
        at[Y] += 0.5f;
        at[Z] = (float)(0.5 + z * cosine - x * sine);
    }
    face.cull = VX_NEVER_CULLED;
    vx_model_add_quad(job->builder, face);
    const bool triangle = face.corners[2][X] == face.corners[3][X] &&
                          face.corners[2][Y] == face.corners[3][Y] &&
                          face.corners[2][Z] == face.corners[3][Z];
    vx_model_quad back = face;
    for (int i = 1; i < 4; i++) {
        const int from = triangle ? (i == 1 ? 2 : 1) : 4 - i;
        memcpy(back.corners[i], face.corners[from], sizeof *face.corners);
        memcpy(back.uvs[i], face.uvs[from], sizeof *face.uvs);
    }
    if (two_sided)
        vx_model_add_quad(job->builder, back);
}

/* Returns a rectangle from its texture's top left corner and its two edges. */
static vx_model_quad rectangle(const vx_node_tile *tile, vx_vec3 start, vx_vec3 across,
                               vx_vec3 down)
{
    vx_model_quad quad = {.uvs = {{0, 0}, {0, 1}, {1, 1}, {1, 0}}, .paint = tile->paint};
    for (int i = 0; i < 4; i++)
        for (int axis = 0; axis < 3; axis++)
            quad.corners[i][axis] = (float)(start.at[axis] + across.at[axis] * quad.uvs[i][0] +
                                            down.at[axis] * quad.uvs[i][1]);
    return quad;
}

/* Upright planes, evenly turned about the node. `foot` and `head` are how far north of its centre
 * their lower and upper edges are. */
typedef struct plant_style {
    int planes;
    double first, step, foot, head;
} plant_style;

static void add_planes(const vx_node_job *job, const vx_node_tile *tile, plant_style style,
                       double floor)
{
    const bool enlarged = vx_node_has(job, "paramtype2", "meshoptions") && param2_of(job) & 16;
    const double width = vx_clamp(scale_of(job) * (enlarged ? 1.41421 : 1), 0.01, 3);
    const double repeats = vx_node_has(job, "paramtype2", "leveled") ? param2_of(job) / 16.0 : 1;
    const double height = vx_min(width * repeats, 1.5 - floor); /* A model ends in the next cell. */
    vx_model_quad quad =
        rectangle(tile, vx_vec(-width / 2, floor + height, -style.head), vx_vec(width, 0, 0),
                  vx_vec(0, -height, style.head - style.foot));
    quad.uvs[0][1] = quad.uvs[3][1] = (float)(1 - height / width);
    quad.unshaded = true;
    for (int i = 0; i < style.planes; i++)
        add_face(job, quad, style.first + i * style.step + degrees_of(job), true);
}

static const plant_style plant_styles[] = {{2, 45, 90, 0, 0},
                                           {2, 0, 90, 0, 0},
                                           {3, 0, 120, 0, 0},
                                           {4, 0, 90, 0.25, 0.25},
                                           {4, 0, 90, 0, -0.5}};

static vx_status add_plant(const vx_node_job *job)
{
    const bool rooted = vx_node_has(job, "drawtype", "plantlike_rooted");
    const unsigned style = vx_node_has(job, "paramtype2", "meshoptions") ? param2_of(job) % 8 : 0;
    vx_node_tile tile;
    if (rooted)
        VX_TRY(add_one_box(job, whole_cell, -1));
    VX_TRY(vx_node_tile_add(job, rooted ? VX_SPECIAL_TILE : 0, &tile));
    if (vx_node_has(job, "paramtype2", "*wallmounted"))
        face_as_param2_says(job);
    add_planes(job, &tile, plant_styles[style < VX_COUNT(plant_styles) ? style : 0],
               rooted ? 0.5 : -0.5);
    return VX_OK;
}

static vx_status add_fire(const vx_node_job *job)
{
    vx_node_tile tile;
    VX_TRY(vx_node_tile_add(job, 0, &tile));
    add_planes(job, &tile, plant_styles[0], -0.5);
    add_planes(job, &tile, (plant_style){4, 0, 90, 0.4, 0.23}, -0.5);
    return VX_OK;
}

/* Signs and torches are made for the east wall. These quarter turns take them to each other one. */
static const unsigned from_east[8] = {
    [WEST] = 2, [NORTH] = 3, [SOUTH] = 1, [CEILING_TURNED] = 1, [FLOOR_TURNED] = 1};

static vx_status add_sign(const vx_node_job *job)
{
    const unsigned wall = wall_of(job);
    const double size = scale_of(job);
    vx_node_tile tile;
    VX_TRY(vx_node_tile_add(job, 0, &tile));
    if (wall >= EAST && wall <= SOUTH)
        set_turns(job, 0, from_east[wall], 0);
    else
        set_turns(job, from_east[wall], 0, wall % 2 ? 1 : 3);
    add_face(job,
             rectangle(&tile, vx_vec(7 / 16.0, size / 2, -size / 2), vx_vec(0, 0, size),
                       vx_vec(0, -size, 0)),
             0, true);
    return VX_OK;
}

static vx_status add_torch(const vx_node_job *job)
{
    const unsigned wall = wall_of(job);
    const bool beside = wall >= EAST && wall <= SOUTH, below = wall % 2;
    const double size = scale_of(job);
    vx_node_tile tile;
    VX_TRY(vx_node_tile_add(job, beside ? 2 : !below, &tile));
    const vx_vec3 start =
        beside ? vx_vec(0.5 - size, size / 2, 0) : vx_vec(-size / 2, below ? size - 0.5 : 0.5, 0);
    set_turns(job, 0, from_east[wall], 0);
    add_face(job, rectangle(&tile, start, vx_vec(size, 0, 0), vx_vec(0, -size, 0)),
             beside  ? 0
             : below ? 45
                     : -45,
             true);
    return VX_OK;
}

static vx_status add_rail(const vx_node_job *job)
{
    /* By the sides that it joins: the straight, curved, forked or crossing tile, and its turns. */
    static const uint8_t pieces[CASES][2] = {{0, 0}, {0, 0}, {0, 1}, {1, 3}, {0, 0}, {0, 0},
                                             {1, 0}, {2, 0}, {0, 1}, {1, 2}, {0, 1}, {2, 3},
                                             {1, 1}, {2, 2}, {2, 1}, {3, 0}};
    const bool joins = begin_joining(job);
    for (unsigned each = 0; each < (joins ? CASES : 1); each++) {
        vx_node_tile tile;
        VX_TRY(vx_node_tile_add(job, pieces[each][0], &tile));
        job->builder->placement.cases = (uint16_t)(joins ? 1u << each : VX_EVERY_CASE);
        set_turns(job, 0, pieces[each][1], 0);
        add_face(
            job,
            rectangle(&tile, vx_vec(-0.5, 1 / 64.0 - 0.5, -0.5), vx_vec(1, 0, 0), vx_vec(0, 0, 1)),
            0, true);
    }
    return VX_OK;
}

typedef struct mesh_job {
    const vx_node_job *node;
    vx_node_tile tile;
    size_t group; /* that `tile` is of */
} mesh_job;

static vx_status add_mesh_face(void *owner, vx_model_quad *face, size_t group)
{
    mesh_job *mesh = owner;
    group = group < VX_NODE_TILES ? group : VX_NODE_TILES - 1;
    if (group != mesh->group)
        VX_TRY(vx_node_tile_add(mesh->node, (int)group, &mesh->tile));
    mesh->group = group;
    const float scale = (float)scale_of(mesh->node);
    for (int i = 0; i < 12; i++)
        face->corners[i / 3][i % 3] *= scale;
    face->paint = mesh->tile.paint;
    add_face(mesh->node, *face, degrees_of(mesh->node), !mesh->tile.one_sided);
    return mesh->node->builder->status;
}

static vx_status add_mesh(const vx_node_job *job)
{
    const char *name = cJSON_GetStringValue(vx_member(job->definition, "mesh"));
    if (!name)
        return vx_fail(job->context, VX_INVALID, "%.80s names no mesh", job->material->name);
    vx_buffer file = {0};
    face_as_param2_says(job);
    vx_status status = vx_catalog_read(job->context, job->catalog, name, VX_MAX_MESH_FILE, &file);
    if (status == VX_OK)
        status = vx_read_mesh_file(job->context, name, &file, add_mesh_face,
                                   &(mesh_job){.node = job, .group = SIZE_MAX});
    vx_buffer_free(&file);
    return status;
}

vx_status vx_add_node_model(const vx_node_job *job)
{
    static const struct {
        const char *drawtypes;
        vx_status (*add)(const vx_node_job *job);
    } rows[] = {{"nodebox", add_node_box}, {"glasslike*", add_glass}, {"allfaces*", add_leaves},
                {"*liquid", add_liquid},   {"plantlike*", add_plant}, {"firelike", add_fire},
                {"signlike", add_sign},    {"torchlike", add_torch},  {"raillike", add_rail},
                {"fencelike", add_fence},  {"mesh", add_mesh}};
    job->builder->placement.last_turns = job->material->block.turns;
    for (size_t i = 0; i < VX_COUNT(rows); i++)
        if (vx_node_has(job, "drawtype", rows[i].drawtypes))
            return rows[i].add(job);
    return vx_node_has(job, "drawtype", "airlike") ? VX_OK : add_cube(job);
}
