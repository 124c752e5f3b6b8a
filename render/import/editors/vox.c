/* Reads MagicaVoxel .vox files. Their z is up, so a cell (x, y, z) becomes (x, z, -1 - y). */
#include <inttypes.h>
#include <stdio.h>

#include "render/base/memory.h"
#include "render/import/editors/vox_dictionary.h"
#include "render/import/editors/vox_graph.h"
#include "render/import/editors/vox_palette.h"
#include "render/import/reader/format.h"
#include "render/import/reader/unpack.h"
#include "render/math3d/rotation.h"

enum { VOXEL_SIZE = 4, MAX_SIDE = 1 << 16 };

typedef struct model {
    uint32_t size[3];
    vx_bytes list; /* Each voxel is four bytes: x, y, z and a colour index. */
    /* A Teardown model has a colour index for every cell, in `grids`. */
    size_t grid_at, grid_cells;
} model;

typedef struct vox_file {
    const vx_import_job *job;
    uint32_t next_size[3];
    model *models;
    size_t model_count, model_capacity;
    vx_buffer grids;
    vx_vox_palette palette;
    vx_vox_graph graph;
    uint64_t
        expanded_size; /* The size that the models would have with every instance written out. */
} vox_file;

static void read_size(vx_cursor *chunk, uint32_t size[3])
{
    for (int axis = 0; axis < 3; axis++) {
        size[axis] = vx_cursor_u32(chunk);
        if (size[axis] > MAX_SIDE)
            vx_cursor_fail(chunk, "a model cannot be %" PRIu32 " voxels long", size[axis]);
    }
}

static vx_status add_model(vox_file *file, const model *made)
{
    VX_TRY(vx_reserve(file->job->context, &file->models, &file->model_capacity,
                      file->model_count + 1, sizeof *made));
    file->models[file->model_count++] = *made;
    return VX_OK;
}

static vx_status read_list_model(vox_file *file, vx_cursor *chunk)
{
    model made = {.list = vx_cursor_take(chunk, vx_cursor_u32(chunk), VOXEL_SIZE)};
    memcpy(made.size, file->next_size, sizeof made.size);
    VX_TRY(chunk->status);
    return add_model(file, &made);
}

/* Teardown flushes its zlib stream but never ends it. So this reads the raw deflate data and
 * appends an empty last block, which a complete stream never reaches. */
static vx_status inflate_unended(vx_context *context, vx_bytes stream, size_t expected,
                                 vx_buffer *into)
{
    static const uint8_t last_block[] = {0x01, 0x00, 0x00, 0xff, 0xff};
    vx_buffer ended = {0};
    vx_status status = vx_buffer_append(context, &ended, stream.data, stream.size);
    if (status == VX_OK)
        status = vx_buffer_append(context, &ended, last_block, sizeof last_block);
    if (status == VX_OK)
        status = vx_inflate(context, VX_WRAP_NONE, vx_buffer_bytes(&ended), expected, into, NULL);
    vx_buffer_free(&ended);
    return status;
}

static vx_status read_grid_model(vox_file *file, vx_cursor *chunk)
{
    vx_context *context = file->job->context;
    model made = {.grid_at = file->grids.size};
    read_size(chunk, made.size);
    vx_cursor_u16(chunk); /* Skip the zlib header. */
    vx_bytes stream = vx_cursor_take(chunk, vx_cursor_left(chunk), 1);
    VX_TRY(chunk->status);
    made.grid_cells = (size_t)made.size[0] * made.size[1] * made.size[2];
    VX_TRY(vx_check_unpacked(context, made.grid_at + made.grid_cells));
    VX_TRY(inflate_unended(context, stream, made.grid_cells, &file->grids));
    if (file->grids.size - made.grid_at < made.grid_cells)
        return vx_cursor_fail(chunk, "it holds fewer cells than its size says");
    return add_model(file, &made);
}

/* The angles are pitch, yaw and roll, and the first two run against voxshot's. */
static vx_status read_camera(const vox_file *file, vx_cursor *chunk)
{
    vx_cursor_u32(chunk); /* Skip its number: the slots are written in order. */
    vx_bytes keys = vx_vox_dictionary(chunk);
    VX_TRY(chunk->status);
    vx_vec3 focus = {{0, 0, 0}}, angles = {{0, 0, 0}};
    vx_saved_camera camera = {.fov = 45};
    vx_vox_numbers(keys, "_focus", focus.at, 3);
    vx_vox_numbers(keys, "_angle", angles.at, 3);
    vx_vox_numbers(keys, "_radius", &camera.distance, 1);
    vx_vox_numbers(keys, "_fov", &camera.fov, 1);
    const vx_basis basis = vx_basis_from_angles(-angles.y, -angles.x, angles.z);
    const vx_bytes mode = vx_vox_text(keys, "_mode");
    camera.focus = vx_from_z_up(focus);
    camera.forward = vx_scale(basis.z, -1);
    camera.up = basis.y;
    camera.orthographic = vx_bytes_are(mode, "orth") || vx_bytes_are(mode, "iso");
    camera.is_blank =
        vx_largest_part(focus) == 0 && vx_largest_part(angles) == 0 && camera.distance <= 1;
    return vx_builder_camera(file->job->builder, &camera);
}

static vx_status read_content(vox_file *file, vx_bytes name, vx_cursor *chunk)
{
    if (vx_bytes_are(name, "XYZI"))
        return read_list_model(file, chunk);
    if (vx_bytes_are(name, "TDCZ"))
        return read_grid_model(file, chunk);
    if (vx_bytes_are(name, "rCAM"))
        return read_camera(file, chunk);
    if (vx_bytes_are(name, "SIZE"))
        read_size(chunk, file->next_size);
    else if (vx_bytes_are(name, "RGBA"))
        file->palette.rgba = vx_cursor_take(chunk, vx_cursor_left(chunk) / 4, 4);
    else if (vx_bytes_are(name, "MATL"))
        vx_vox_read_material(&file->palette, chunk);
    else if (vx_bytes_are(name, "MATT"))
        vx_vox_read_old_material(&file->palette, chunk);
    else
        return vx_vox_graph_read(&file->graph, name, chunk);
    return chunk->status;
}

/* A chunk's children follow it in the file, and are read like its siblings. */
static vx_status read_chunk(vox_file *file, vx_cursor *cursor)
{
    vx_bytes name = vx_cursor_take(cursor, 4, 1);
    uint32_t size = vx_cursor_u32(cursor);
    vx_cursor_u32(cursor);
    VX_TRY(cursor->status);
    char part[sizeof "the NAME chunk"];
    snprintf(part, sizeof part, "the %.4s chunk", (const char *)name.data);
    vx_cursor chunk = vx_cursor_part(cursor, size, part);
    VX_TRY(chunk.status);
    return read_content(file, name, &chunk);
}

static bool whole_chunk_follows(vx_cursor cursor)
{
    cursor.context = NULL;
    vx_cursor_u32(&cursor);
    uint32_t size = vx_cursor_u32(&cursor);
    vx_cursor_u32(&cursor);
    return vx_cursor_expect(&cursor, size, 1);
}

static vx_status read_chunks(vox_file *file)
{
    vx_context *context = file->job->context;
    vx_cursor cursor = {.context = context, .bytes = file->job->bytes, .part = "the header"};
    vx_cursor_take(&cursor, 2, 4); /* Skip the signature and the version. */
    if (!vx_bytes_are(vx_cursor_take(&cursor, 4, 1), "MAIN"))
        return vx_cursor_fail(&cursor, "the MAIN chunk is missing");
    uint32_t own_size = vx_cursor_u32(&cursor), children_size = vx_cursor_u32(&cursor);
    vx_cursor_take(&cursor, own_size, 1);
    VX_TRY(cursor.status);

    /* Some exporters leave chunks out of the stated length. */
    size_t end = cursor.at + children_size;
    cursor.part = "the MAIN chunk";
    while (cursor.at < end || whole_chunk_follows(cursor)) {
        VX_TRY(read_chunk(file, &cursor));
        VX_TRY(vx_poll(context));
    }
    return VX_OK;
}

/* The transform `moved` already includes the model's pivot. */
static vx_status place_voxel(vox_file *file, const vx_vox_transform *moved, const uint32_t cell[3],
                             uint8_t index)
{
    vx_builder *builder = file->job->builder;
    if (index == 0)
        return VX_OK;
    if (file->palette.ids[index] == VX_AIR)
        VX_TRY(vx_vox_make_material(&file->palette, builder, index));
    int64_t at[3];
    for (int row = 0; row < 3; row++)
        at[row] = moved->translation[row] + moved->signs[row] * (int64_t)cell[moved->columns[row]];
    return vx_builder_set(builder, at[0], at[2], -1 - at[1], file->palette.ids[index]);
}

static vx_status place_model(vox_file *file, const model *shown, const vx_vox_transform *moved)
{
    vx_context *context = file->job->context;
    for (size_t at = 0; at < shown->list.size; at += VOXEL_SIZE) {
        const uint8_t *voxel = shown->list.data + at;
        VX_TRY(place_voxel(file, moved, (uint32_t[]){voxel[0], voxel[1], voxel[2]}, voxel[3]));
        if (at % (1 << 18) == 0)
            VX_TRY(vx_poll(context));
    }
    uint32_t cell[3];
    size_t at = shown->grid_at;
    for (cell[2] = 0; shown->grid_cells > 0 && cell[2] < shown->size[2]; cell[2]++) {
        for (cell[1] = 0; cell[1] < shown->size[1]; cell[1]++) {
            for (cell[0] = 0; cell[0] < shown->size[0]; cell[0]++)
                VX_TRY(place_voxel(file, moved, cell, file->grids.data[at++]));
            VX_TRY(vx_poll(context));
        }
    }
    return VX_OK;
}

/* A model rotates about the cell corner nearest to its middle. Mirroring takes cell p to -1 - p. */
static vx_status place_instance(void *argument, uint32_t number, const vx_vox_transform *placement)
{
    vox_file *file = argument;
    const model *shown = &file->models[number];
    vx_vox_transform moved = *placement;
    for (int row = 0; row < 3; row++) {
        int64_t pivot = shown->size[moved.columns[row]] / 2;
        moved.translation[row] += moved.signs[row] > 0 ? -pivot : pivot - 1;
    }
    return place_model(file, shown, &moved);
}

static vx_status check_instance(void *argument, uint32_t number, const vx_vox_transform *placement)
{
    (void)placement;
    vox_file *file = argument;
    if (number >= file->model_count)
        return vx_fail(file->job->context, VX_INVALID,
                       "its scene graph needs model %" PRIu32 ", but it has only %zu", number,
                       file->model_count);
    file->expanded_size += file->models[number].list.size + file->models[number].grid_cells;
    return vx_check_unpacked(file->job->context, file->expanded_size);
}

static vx_status place_scene(vox_file *file)
{
    vx_context *context = file->job->context;
    vx_vox_graph *graph = &file->graph;
    VX_TRY(vx_vox_graph_walk(context, graph, check_instance, file));
    if (graph->frame > graph->last_frame && !graph->loops)
        vx_warn(context, "`frame` is %" PRIu32 ", but nothing moves after frame %" PRIu32,
                graph->frame, graph->last_frame);
    return vx_vox_graph_walk(context, graph, place_instance, file);
}

/* Without a scene graph, the models are the frames of an animation. */
static vx_status place_frame(vox_file *file)
{
    uint32_t frame = file->graph.frame;
    if (file->model_count == 0)
        return VX_OK;
    if (frame >= file->model_count)
        return vx_fail(file->job->context, VX_INVALID,
                       "`frame` is %" PRIu32 ", but its frames run from 0 to %zu", frame,
                       file->model_count - 1);
    return place_model(file, &file->models[frame], &vx_vox_identity);
}

static vx_status read_vox(const vx_import_job *job)
{
    vox_file file = {.job = job, .graph.frame = job->options->frame};
    vx_status status = read_chunks(&file);
    if (status == VX_OK)
        status = file.graph.node_count > 0 ? place_scene(&file) : place_frame(&file);
    if (job->options->frame_count)
        *job->options->frame_count =
            file.graph.node_count > 0 ? file.graph.last_frame + 1 : (uint32_t)file.model_count;
    vx_vox_graph_free(&file.graph);
    vx_buffer_free(&file.grids);
    vx_free(file.models);
    return status;
}

static bool is_vox(vx_bytes head)
{
    return vx_bytes_start_with(head, "VOX ");
}

const vx_format vx_format_vox = {
    .name = "vox",
    .title = "MagicaVoxel .vox file",
    .extensions = {".vox"},
    .animated = true,
    .recognizes = is_vox,
    .read = read_vox,
};
