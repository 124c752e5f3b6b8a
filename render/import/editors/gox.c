/* Reads Goxel .gox files. This file parses the chunks, and gox_layers.c draws the layers. */
#include <inttypes.h>
#include <stdio.h>

#include "render/base/memory.h"
#include "render/import/editors/gox_layers.h"

enum { GOXEL_FOV = 20 }; /* The editor has one lens, so its files do not name it. */

/* Reads one entry of a dictionary. Returns false at its end, which is an empty key or the chunk's
 * end. */
static bool next_entry(vx_cursor *chunk, vx_bytes *key, vx_cursor *value)
{
    if (vx_cursor_left(chunk) == 0)
        return false;
    *key = vx_cursor_take(chunk, vx_cursor_u32(chunk), 1);
    if (key->size == 0)
        return false;
    *value = (vx_cursor){.bytes = vx_cursor_take(chunk, vx_cursor_u32(chunk), 1)};
    return chunk->status == VX_OK;
}

/* Returns a zero matrix, which cannot be inverted, if any number is missing or not finite. */
static vx_mat4 read_matrix(vx_cursor *value)
{
    vx_mat4 matrix;
    for (size_t i = 0; i < VX_COUNT(matrix.at); i++) {
        matrix.at[i] = vx_cursor_f32(value);
        if (!isfinite(matrix.at[i]) || value->status != VX_OK)
            return (vx_mat4){0};
    }
    return matrix;
}

static void read_layer_entry(vx_gox_layer *layer, vx_bytes key, vx_cursor *value)
{
    if (vx_bytes_are(key, "mat"))
        layer->matrix = read_matrix(value);
    else if (vx_bytes_are(key, "id"))
        layer->id = vx_cursor_i32(value);
    else if (vx_bytes_are(key, "base_id"))
        layer->base_id = vx_cursor_i32(value);
    else if (vx_bytes_are(key, "visible"))
        layer->visible = vx_cursor_u8(value) != 0;
    else if (vx_bytes_are(key, "mode"))
        layer->mode = vx_cursor_u32(value);
    else if (vx_bytes_are(key, "shape"))
        layer->shape = value->bytes;
    else if (vx_bytes_are(key, "color") && value->bytes.size >= 3)
        memcpy(&layer->color, value->bytes.data, 3);
}

static vx_status read_layer(vx_gox *file, vx_cursor *chunk)
{
    vx_gox_layer layer = {.placements =
                              vx_cursor_take(chunk, vx_cursor_u32(chunk), VX_GOX_PLACEMENT_SIZE),
                          .matrix = vx_mat4_identity(),
                          .color = VX_HEX(0xffffff),
                          .visible = true};
    vx_bytes key;
    for (vx_cursor value; next_entry(chunk, &key, &value);)
        read_layer_entry(&layer, key, &value);
    VX_TRY(chunk->status);

    for (size_t at = 0; at < layer.placements.size; at += VX_GOX_PLACEMENT_SIZE) {
        uint64_t number = vx_load_number(layer.placements.data + at, 4, false);
        if (number >= file->block_count)
            return vx_cursor_fail(chunk, "it needs block %" PRIu64 ", which is missing", number);
        file->blocks[number].used = true;
    }
    VX_TRY(vx_reserve(chunk->context, &file->layers, &file->layer_capacity, file->layer_count + 1,
                      sizeof layer));
    file->layers[file->layer_count++] = layer;
    return VX_OK;
}

static vx_status read_block(vx_gox *file, vx_cursor *chunk)
{
    VX_TRY(vx_reserve(chunk->context, &file->blocks, &file->block_capacity, file->block_count + 1,
                      sizeof *file->blocks));
    file->blocks[file->block_count++] =
        (vx_gox_block){.png = vx_cursor_take(chunk, vx_cursor_left(chunk), 1)};
    return VX_OK;
}

static vx_status read_image(vx_gox *file, vx_cursor *chunk)
{
    vx_bytes key;
    for (vx_cursor value; next_entry(chunk, &key, &value);)
        if (vx_bytes_are(key, "box"))
            file->box = read_matrix(&value);
    return chunk->status;
}

/* The matrix takes the camera's axes to the file's. Early files have none, and their cameras are
 * left out. */
static vx_status read_camera(const vx_gox *file, vx_cursor *chunk)
{
    vx_saved_camera camera = {.fov = GOXEL_FOV};
    vx_mat4 matrix = {0};
    vx_bytes key;
    for (vx_cursor value; next_entry(chunk, &key, &value);)
        if (vx_bytes_are(key, "mat"))
            matrix = read_matrix(&value);
        else if (vx_bytes_are(key, "dist"))
            camera.distance = vx_cursor_f32(&value);
        else if (vx_bytes_are(key, "ortho"))
            camera.orthographic = vx_cursor_u8(&value) != 0;
    vx_basis basis;
    if (chunk->status != VX_OK || !isfinite(camera.distance) ||
        !vx_basis_look_along(vx_from_z_up(vx_scale(vx_mat4_column(&matrix, 2), -1)),
                             vx_from_z_up(vx_mat4_column(&matrix, 1)), &basis))
        return chunk->status;
    camera.forward = vx_scale(basis.z, -1);
    camera.up = basis.y;
    camera.focus =
        vx_add(vx_from_z_up(vx_mat4_column(&matrix, 3)), vx_scale(camera.forward, camera.distance));
    return vx_builder_camera(file->job->builder, &camera);
}

static vx_status read_chunk(vx_gox *file, vx_cursor *cursor, vx_bytes *name)
{
    *name = vx_cursor_take(cursor, 4, 1);
    uint32_t size = vx_cursor_u32(cursor);
    VX_TRY(cursor->status);
    char part[sizeof "the NAME chunk"];
    snprintf(part, sizeof part, "the %.4s chunk", (const char *)name->data);
    vx_cursor chunk = vx_cursor_part(cursor, size, part);
    vx_cursor_u32(cursor); /* Skip the checksum, which writers leave at 0. */
    VX_TRY(cursor->status);

    if (vx_bytes_are(*name, "BL16"))
        return read_block(file, &chunk);
    if (vx_bytes_are(*name, "CAMR"))
        return read_camera(file, &chunk);
    if (vx_bytes_are(*name, "LAYR"))
        return read_layer(file, &chunk);
    return vx_bytes_are(*name, "IMG ") ? read_image(file, &chunk) : VX_OK;
}

static bool has_unused_block(const vx_gox *file)
{
    for (size_t i = 0; i < file->block_count; i++)
        if (!file->blocks[i].used)
            return true;
    return false;
}

static vx_status read_chunks(vx_gox *file)
{
    vx_context *context = file->job->context;
    vx_cursor cursor = {.context = context, .bytes = file->job->bytes, .part = "the header"};
    vx_cursor_u32(&cursor); /* Skip the signature. */
    /* Version 1 stored blocks' centres. */
    file->block_offset = vx_cursor_u32(&cursor) == 1 ? -8 : 0;
    cursor.part = "the list of chunks";
    vx_bytes last = {0};
    while (vx_cursor_left(&cursor) > 0) {
        VX_TRY(read_chunk(file, &cursor, &last));
        VX_TRY(vx_poll(context));
    }
    /* The file does not state its length, so these are the only signs that it was cut between
     * chunks. */
    if (file->layer_count == 0)
        return vx_cursor_fail(&cursor, "it has no layer, so it is cut off; get a whole copy of it");
    if (vx_bytes_are(last, "LAYR") && has_unused_block(file))
        vx_warn(context, "the .gox file has blocks that no layer uses, so it may be cut off");
    return VX_OK;
}

static vx_status read_gox(const vx_import_job *job)
{
    vx_gox file = {.job = job};
    vx_status status = read_chunks(&file);
    if (status == VX_OK)
        status = vx_gox_draw_layers(&file);
    for (size_t i = 0; i < file.block_count; i++)
        vx_free(file.blocks[i].cells);
    vx_free(file.blocks);
    vx_free(file.layers);
    return status;
}

static bool is_gox(vx_bytes head)
{
    return vx_bytes_start_with(head, "GOX ");
}

const vx_format vx_format_gox = {
    .name = "gox",
    .title = "Goxel .gox file",
    .extensions = {".gox"},
    .recognizes = is_gox,
    .read = read_gox,
};
