#include "render/import/packs/luanti/mesh_file.h"

#include <stdlib.h>

#include "render/base/cursor.h"
#include "render/base/memory.h"
#include "render/base/word_list.h"

enum { MAX_NESTING = 32, FARTHEST = 1024, CHUNK_HEADER = 8 };

typedef struct vectors {
    vx_vec3 *items;
    size_t count, capacity;
} vectors;

typedef struct mesh_reader {
    vx_context *context;
    vx_mesh_face_sink *sink;
    void *owner;
    vectors points, uvs;
    size_t groups; /* that have faces so far */
} mesh_reader;

static vx_status refuse(const mesh_reader *self, const char *what)
{
    return vx_fail(self->context, VX_INVALID, "%s", what);
}

static vx_status append(const mesh_reader *self, vectors *list, vx_vec3 vector)
{
    for (int axis = 0; axis < 3; axis++)
        if (!(fabs(vector.at[axis]) <= FARTHEST))
            return refuse(self, "a coordinate is out of range");
    VX_TRY(
        vx_reserve(self->context, &list->items, &list->capacity, list->count + 1, sizeof vector));
    list->items[list->count++] = vector;
    return VX_OK;
}

/* An index of SIZE_MAX gives no UV. */
static vx_status set_corner(const mesh_reader *self, vx_model_quad *face, int corner, size_t point,
                            size_t uv)
{
    if (point >= self->points.count || (uv != SIZE_MAX && uv >= self->uvs.count))
        return refuse(self, "a face names a vertex that does not exist");
    for (int i = 0; i < 3; i++)
        face->corners[corner][i] = (float)self->points.items[point].at[i];
    for (int i = 0; i < 2; i++)
        face->uvs[corner][i] = uv == SIZE_MAX ? 0 : (float)self->uvs.items[uv].at[i];
    return VX_OK;
}

static void copy_corner(vx_model_quad *face, int from, int to)
{
    memcpy(face->corners[to], face->corners[from], sizeof *face->corners);
    memcpy(face->uvs[to], face->uvs[from], sizeof *face->uvs);
}

static vx_status emit(const mesh_reader *self, vx_model_quad face, int corners)
{
    if (corners == 3)
        copy_corner(&face, 2, 3);
    VX_TRY(vx_poll(self->context));
    return self->sink(self->owner, &face, self->groups - 1);
}

/* An .obj counts from 1, or backwards from the end. */
static size_t take_index(char **text, const vectors *list)
{
    const long number = strtol(*text, text, 10);
    return number < 0 ? list->count + (size_t)number : (size_t)number - 1;
}

/* Splits a polygon into a fan of quads. */
static vx_status read_obj_face(const mesh_reader *self, char *line)
{
    vx_model_quad face = {0};
    int corners = 0;
    for (char *word; (word = strtok_r(NULL, " \t", &line));) {
        const size_t point = take_index(&word, &self->points);
        const bool has_uv = *word == '/';
        word += has_uv;
        VX_TRY(set_corner(self, &face, corners++, point,
                          has_uv ? take_index(&word, &self->uvs) : SIZE_MAX));
        if (corners < 4)
            continue;
        VX_TRY(emit(self, face, corners));
        copy_corner(&face, 3, 1);
        corners = 2;
    }
    return corners == 3 ? emit(self, face, corners) : VX_OK;
}

static vx_vec3 read_numbers(char *text)
{
    vx_vec3 vector;
    for (int axis = 0; axis < 3; axis++)
        vector.at[axis] = strtod(text, &text);
    return vector;
}

/* The engine mirrors an .obj's x, and voxshot the engine's z. The engine starts a new part at each
 * group, and at each material within a group. */
static vx_status read_obj(mesh_reader *self, char *text)
{
    bool in_group = false, starts_part = true;
    while (text) {
        char *line = strsep(&text, "\r\n"), *rest;
        line[strcspn(line, "#")] = '\0';
        const char *keyword = strtok_r(line, " \t", &rest);
        if (!keyword)
            continue;
        in_group |= strcmp(keyword, "g") == 0;
        starts_part |= in_group && vx_name_matches(keyword, "g usemtl");
        if (strcmp(keyword, "v") == 0) {
            const vx_vec3 point = read_numbers(rest);
            VX_TRY(append(self, &self->points, vx_vec(-point.x, point.y, -point.z)));
        } else if (strcmp(keyword, "vt") == 0) {
            const vx_vec3 uv = read_numbers(rest);
            VX_TRY(append(self, &self->uvs, vx_vec(uv.x, 1 - uv.y, 0)));
        } else if (strcmp(keyword, "f") == 0) {
            self->groups += starts_part;
            starts_part = false;
            VX_TRY(read_obj_face(self, rest));
        }
    }
    return VX_OK;
}

/* A node of a .b3d file places what it holds within its parent. */
typedef struct joint {
    const struct joint *parent;
    vx_vec3 position, scale, axis; /* `axis` and `w` are a quaternion */
    double w;
} joint;

static uint32_t word_at(vx_bytes bytes, size_t index)
{
    return (uint32_t)vx_load_number(bytes.data + 4 * index, 4, false);
}

static double float_at(vx_bytes bytes, size_t index)
{
    const uint32_t bits = word_at(bytes, index);
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static vx_vec3 vector_at(vx_bytes bytes, size_t index)
{
    return vx_vec(float_at(bytes, index), float_at(bytes, index + 1), float_at(bytes, index + 2));
}

static vx_vec3 placed(const joint *node, vx_vec3 point)
{
    for (; node; node = node->parent) {
        for (int axis = 0; axis < 3; axis++)
            point.at[axis] *= node->scale.at[axis];
        const vx_vec3 twist = vx_scale(vx_cross(point, node->axis), 2);
        point = vx_add(point, vx_add(vx_scale(twist, node->w), vx_cross(twist, node->axis)));
        point = vx_add(point, node->position);
    }
    return vx_vec(point.x, point.y, -point.z);
}

static vx_status read_vertices(mesh_reader *self, const joint *node, vx_bytes chunk)
{
    if (chunk.size < 12 || word_at(chunk, 1) > 8 || word_at(chunk, 2) > 4)
        return refuse(self, "its vertices are damaged");
    const uint32_t flags = word_at(chunk, 0), uv_words = word_at(chunk, 1) * word_at(chunk, 2);
    const size_t uv_at = 3 + (flags & 1 ? 3u : 0) + (flags & 2 ? 4u : 0);
    const size_t size = 4 * (uv_at + uv_words);
    self->points.count = self->uvs.count = 0;
    for (chunk = vx_bytes_from(chunk, 12); chunk.size >= size; chunk = vx_bytes_from(chunk, size)) {
        VX_TRY(append(self, &self->points, placed(node, vector_at(chunk, 0))));
        VX_TRY(append(self, &self->uvs,
                      uv_words < 2
                          ? vx_vec(0, 0, 0)
                          : vx_vec(float_at(chunk, uv_at), float_at(chunk, uv_at + 1), 0)));
    }
    return VX_OK;
}

/* The file's triangles run clockwise. */
static vx_status read_triangles(mesh_reader *self, vx_bytes chunk)
{
    self->groups++;
    for (chunk = vx_bytes_from(chunk, 4); chunk.size >= 12; chunk = vx_bytes_from(chunk, 12)) {
        vx_model_quad face = {0};
        for (size_t i = 0; i < 3; i++)
            VX_TRY(set_corner(self, &face, 2 - (int)i, word_at(chunk, i), word_at(chunk, i)));
        VX_TRY(emit(self, face, 3));
    }
    return VX_OK;
}

static vx_status read_chunks(mesh_reader *self, const joint *parent, int depth, vx_bytes bytes);

static vx_status read_joint(mesh_reader *self, const joint *parent, int depth, vx_bytes chunk)
{
    const size_t numbers = 10 * sizeof(float);
    chunk = vx_bytes_from(chunk, strnlen((const char *)chunk.data, chunk.size) + 1);
    if (chunk.size < numbers)
        return refuse(self, "it is cut short");
    const joint node = {parent, vector_at(chunk, 0), vector_at(chunk, 3), vector_at(chunk, 7),
                        float_at(chunk, 6)};
    return read_chunks(self, &node, depth, vx_bytes_from(chunk, numbers));
}

static vx_status read_chunks(mesh_reader *self, const joint *parent, int depth, vx_bytes bytes)
{
    if (depth > MAX_NESTING)
        return refuse(self, "its parts are nested too deeply");
    while (bytes.size >= CHUNK_HEADER) {
        const vx_bytes chunk = {bytes.data + CHUNK_HEADER, word_at(bytes, 1)};
        if (chunk.size > bytes.size - CHUNK_HEADER)
            return refuse(self, "it is cut short");
        if (vx_bytes_start_with(bytes, "BB3D") || vx_bytes_start_with(bytes, "MESH"))
            VX_TRY(read_chunks(self, parent, depth + 1, vx_bytes_from(chunk, 4)));
        else if (vx_bytes_start_with(bytes, "NODE"))
            VX_TRY(read_joint(self, parent, depth + 1, chunk));
        else if (vx_bytes_start_with(bytes, "VRTS"))
            VX_TRY(read_vertices(self, parent, chunk));
        else if (vx_bytes_start_with(bytes, "TRIS"))
            VX_TRY(read_triangles(self, chunk));
        bytes = vx_bytes_from(bytes, CHUNK_HEADER + chunk.size);
    }
    return VX_OK;
}

vx_status vx_read_mesh_file(vx_context *context, const char *name, vx_buffer *file,
                            vx_mesh_face_sink *sink, void *owner)
{
    mesh_reader self = {.context = context, .sink = sink, .owner = owner};
    const vx_bytes bytes = vx_buffer_bytes(file);
    vx_status status;
    if (vx_bytes_start_with(bytes, "BB3D"))
        status = read_chunks(&self, NULL, 0, bytes);
    else if (vx_name_matches(name, "*.obj"))
        status = read_obj(&self, (char *)vx_without_mark(bytes).data);
    else
        status = refuse(&self, "only .obj and .b3d meshes are read");
    if (status == VX_OK && self.groups == 0)
        status = refuse(&self, "it has no faces");
    if (status == VX_INVALID || status == VX_TOO_LARGE)
        vx_explain(context, "%.60s", name);
    vx_free(self.points.items);
    vx_free(self.uvs.items);
    return status;
}
