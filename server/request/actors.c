/* Reads `scene.actors`: each actor's mesh or model, its placement and its material. */
#include "server/request/document.h"

enum { DEFAULT_BOB_PERIOD = 100 };

typedef struct mesh_description {
    vx_list vertices, normals, uvs;
    cJSON *triangles;
} mesh_description;

typedef struct description {
    vx_actor actor;
    vx_vec3 position, scale;
    vx_quat rotation;
    vx_color color;
    vx_found_material found;
    bool has_matrix;
} description;

static vx_status read_floats(vx_reader *reader, cJSON *node, const vx_key *key, void *value)
{
    static const vx_key number = {.read = vx_read_float};
    const vx_key tuple = {.keys = &number, .count = key->count, .size = sizeof(float)};
    return vx_read_tuple(reader, node, &tuple, value);
}

static vx_status read_normal(vx_reader *reader, cJSON *node, const vx_key *key, void *value)
{
    vx_vec3 normal;
    VX_TRY(vx_read_direction(reader, node, key, &normal));
    normal = vx_normalize(normal);
    for (int axis = 0; axis < 3; axis++)
        ((float *)value)[axis] = (float)normal.at[axis];
    return VX_OK;
}

/* `key->count` is the number of vertices. */
static vx_status read_index(vx_reader *reader, cJSON *node, const vx_key *key, void *value)
{
    VX_TRY(vx_read_int32(reader, node, key, value));
    if (*(uint32_t *)value >= key->count)
        return vx_reject(reader, node, "there is no vertex %u: the mesh has %zu, counted from 0",
                         *(uint32_t *)value, key->count);
    return VX_OK;
}

static vx_status read_triangles(vx_reader *reader, cJSON *node, vx_triangle_mesh *mesh)
{
    const vx_key index = {.read = read_index, .max = INT32_MAX, .count = mesh->vertex_count};
    const vx_key triangle = {
        .read = vx_read_tuple, .keys = &index, .count = 3, .size = sizeof(uint32_t)};
    vx_list list;
    VX_TRY(vx_read_list(reader, node, &(vx_key){.keys = &triangle, .size = sizeof(uint32_t[3])},
                        &list));
    mesh->triangles = list.items;
    mesh->triangle_count = list.count;
    return VX_OK;
}

static vx_status read_mesh(vx_reader *reader, cJSON *node, const vx_key *key, void *value)
{
    (void)key;
    static const char *const names[] = {"box", NULL};
    static const vx_key vertex = {.read = vx_read_reals, .count = 3};
    static const vx_key normal = {.read = read_normal}, uv = {.read = read_floats, .count = 2};
    static const vx_key keys[] = {
        {"vertices", vx_read_list, offsetof(mesh_description, vertices), .keys = &vertex,
         .size = sizeof(double[3]), .needed = VX_ALWAYS},
        {"triangles", vx_read_later, offsetof(mesh_description, triangles), .needed = VX_ALWAYS},
        {"normals", vx_read_list, offsetof(mesh_description, normals), .keys = &normal,
         .size = sizeof(float[3])},
        {"uvs", vx_read_list, offsetof(mesh_description, uvs), .keys = &uv,
         .size = sizeof(float[2])},
        {0},
    };
    if (vx_text_of(node)) /* The only named mesh is the box, which is the default. */
        return vx_read_choice(reader, node, &(vx_key){"mesh", .names = names}, &(int){0});
    mesh_description given = {0};
    VX_TRY(vx_read_members(reader, node, keys, &given));
    size_t count = given.vertices.count;
    bool normals_fit = !given.normals.items || given.normals.count == count;
    if (!normals_fit || (given.uvs.items && given.uvs.count != count))
        return vx_reject(reader,
                         cJSON_GetObjectItemCaseSensitive(node, normals_fit ? "uvs" : "normals"),
                         "give one for each vertex: the mesh has %zu", count);
    *(vx_triangle_mesh *)value = (vx_triangle_mesh){.vertex_count = count,
                                                    .vertices = given.vertices.items,
                                                    .normals = given.normals.items,
                                                    .uvs = given.uvs.items};
    return read_triangles(reader, given.triangles, value);
}

static vx_status read_yaw(vx_reader *reader, cJSON *node, const vx_key *key, void *value)
{
    double yaw;
    VX_TRY(vx_read_real(reader, node, key, &yaw));
    *(vx_quat *)value = vx_quat_from_yaw(yaw);
    return VX_OK;
}

static vx_status read_scale(vx_reader *reader, cJSON *node, const vx_key *key, void *value)
{
    vx_vec3 *scale = value;
    if (vx_is_number(node)) {
        VX_TRY(vx_read_real(reader, node, key, &scale->x));
        scale->y = scale->z = scale->x;
    } else {
        VX_TRY(vx_read_reals(reader, node, key, scale));
    }
    vx_mat4 matrix = vx_mat4_compose(vx_vec(0, 0, 0), VX_NO_ROTATION, *scale), inverse;
    if (!vx_mat4_invert(&matrix, &inverse))
        return vx_reject(reader, node, "a scale of 0 leaves nothing of the actor: use another");
    return VX_OK;
}

static vx_status read_matrix(vx_reader *reader, cJSON *node, const vx_key *key, void *value)
{
    VX_TRY(vx_read_reals(reader, node, key, value));
    vx_mat4 inverse;
    if (!vx_mat4_is_affine(value))
        return vx_reject(reader, node,
                         "the matrix's bottom row must be 0, 0, 0, 1: list it column by column, "
                         "with the translation as numbers 13 to 15");
    if (!vx_mat4_invert(value, &inverse))
        return vx_reject(reader, node, "the matrix is singular: its three axes must span space");
    return VX_OK;
}

static vx_status read_solid(vx_reader *reader, cJSON *node, const vx_key *key, void *value)
{
    VX_TRY(vx_read_material(reader, node, key, value));
    if (reader->loading && !((vx_found_material *)value)->material)
        return vx_reject(reader, node, "an actor cannot be of air: remove the actor instead");
    return VX_OK;
}

#define AT(member) .offset = offsetof(description, member)

enum { FORM = 1, LOOK = 2, PLACE = 4, TURN = 8, SIZE = 16 };

static const vx_key bob_keys[] = {
    {"height", vx_read_real, AT(actor.bob_height), .max = INT32_MAX, .needed = VX_ALWAYS},
    {"period", vx_read_real, AT(actor.bob_period), .min = 0.001, .max = VX_FARTHEST},
    {0},
};

static const vx_key actor_keys[] = {
    {"mesh", read_mesh, AT(actor.mesh), .conflicts = FORM},
    {"world", vx_read_model, AT(actor.world), .conflicts = FORM | LOOK},
    {"material", read_solid, AT(found), .conflicts = LOOK},
    {"color", vx_read_color, AT(color), .conflicts = LOOK},
    {"position", vx_read_reals, AT(position), .count = 3, .conflicts = PLACE},
    {"yaw", read_yaw, AT(rotation), VX_ANY_SIZE, .conflicts = TURN},
    {"rotation", vx_read_rotation, AT(rotation), .conflicts = TURN},
    {"scale", read_scale, AT(scale), .count = 3, .conflicts = SIZE},
    {"matrix", read_matrix, AT(actor.placement), .count = 16, .conflicts = PLACE | TURN | SIZE,
     .given = VX_GIVEN(description, has_matrix)},
    {"bob", vx_read_object, .keys = bob_keys},
    {0},
};

vx_status vx_read_actor(vx_reader *reader, cJSON *node, const vx_key *key, void *value)
{
    (void)key;
    description given = {.actor = {.mesh = vx_actor_box(), .bob_period = DEFAULT_BOB_PERIOD},
                         .scale = vx_vec(1, 1, 1),
                         .rotation = VX_NO_ROTATION,
                         .color = VX_HEX(0xc8c8c8)};
    VX_TRY(vx_read_members(reader, node, actor_keys, &given));
    vx_actor *actor = value;
    *actor = given.actor;
    if (!given.has_matrix)
        actor->placement = vx_mat4_compose(given.position, given.rotation, given.scale);
    actor->material =
        given.found.material ? *given.found.material : vx_plain_material("actor", given.color);
    actor->material_id = given.found.id;
    return VX_OK;
}
