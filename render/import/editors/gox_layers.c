/* In Goxel z is up, so a cell (x, y, z) of the file becomes (x, z, -1 - y). */
#include "render/import/editors/gox_layers.h"

#include <assert.h>
#include <inttypes.h>

#include "render/base/memory.h"
#include "render/image/decode.h"
#include "render/import/reader/unpack.h"

enum {
    SIDE = 16,
    CELLS = SIDE * SIDE * SIDE,
    SOLID_ALPHA = 127,
    MAX_CLONE_DEPTH = 16,
    CELLS_A_POLL = 256
};

static vx_status convert_block(vx_gox *file, const vx_png *png, vx_gox_block *block)
{
    vx_context *context = file->job->context;
    if ((uint64_t)png->width * png->height != CELLS)
        return vx_fail(context, VX_INVALID, "it is not 64 x 64 pixels");
    block->cells = vx_alloc_zeroed(context, CELLS, sizeof *block->cells);
    if (!block->cells)
        return VX_NO_MEMORY;
    for (size_t i = 0; i < CELLS; i++) {
        vx_color color = vx_png_color(png, i);
        /* Soft brushes leave a faint fringe, which Goxel does not show. */
        if (color.a < SOLID_ALPHA)
            continue;
        color.a = 255;
        VX_TRY(vx_colors_material(file->job->colors, color, &block->cells[i]));
    }
    return VX_OK;
}

static vx_status decode_block(vx_gox *file, uint32_t number)
{
    assert(number < file->block_count);
    vx_gox_block *block = &file->blocks[number];
    if (block->cells)
        return VX_OK;
    vx_png png;
    vx_status status = vx_png_decode(file->job->context, block->png, &png);
    if (status == VX_OK) {
        status = convert_block(file, &png, block);
        vx_png_free(&png);
    }
    if (status == VX_INVALID)
        vx_explain(file->job->context, "block %" PRIu32, number);
    return status;
}

/* A few bytes can describe any number of cells, so the cells count as unpacked bytes. */
static vx_status count_cells(vx_gox *file, double cells)
{
    file->expanded_size += (uint64_t)vx_min(cells, 0x1p62);
    VX_TRY(vx_check_unpacked(file->job->context, file->expanded_size));
    return vx_poll(file->job->context);
}

static vx_status place_block(vx_gox *file, const vx_material_id *cells, const int64_t corner[3])
{
    VX_TRY(count_cells(file, CELLS));
    vx_grid grid = {.cells = cells + (SIDE - 1) * SIDE,
                    .cell_size = sizeof *cells,
                    .origin = {corner[0], corner[2], -corner[1] - SIDE},
                    .size = {SIDE, SIDE, SIDE},
                    .strides = {1, SIDE * SIDE, -SIDE}};
    return vx_builder_grid(file->job->builder, &grid);
}

/* Returns the cells that the cube from -1 to 1 may touch after the matrix has moved it. */
static vx_box cells_under(const vx_mat4 *matrix, double margin)
{
    vx_box box;
    for (int axis = 0; axis < 3; axis++) {
        const double *row = &matrix->at[axis];
        double reach = fabs(row[0]) + fabs(row[4]) + fabs(row[8]) + margin;
        box.from[axis] = (int32_t)vx_clamp(floor(row[12] - reach + 0.5), INT32_MIN, INT32_MAX);
        box.to[axis] = (int32_t)vx_clamp(floor(row[12] + reach - 0.5), INT32_MIN, INT32_MAX);
    }
    return box;
}

/* The content of the cube from -1 to 1: a shape of one material, or the cells of a block. */
typedef struct solid solid;
struct solid {
    vx_material_id (*sample)(const solid *self, vx_vec3 point);
    vx_material_id id;
    const vx_material_id *cells;
};

static vx_material_id sample_cube(const solid *self, vx_vec3 point)
{
    return fabs(point.x) <= 1 && fabs(point.y) <= 1 && fabs(point.z) <= 1 ? self->id : VX_AIR;
}

static vx_material_id sample_sphere(const solid *self, vx_vec3 point)
{
    return vx_dot(point, point) <= 1 ? self->id : VX_AIR;
}

static vx_material_id sample_cylinder(const solid *self, vx_vec3 point)
{
    return point.x * point.x + point.y * point.y <= 1 && fabs(point.z) <= 1 ? self->id : VX_AIR;
}

static vx_material_id sample_block(const solid *self, vx_vec3 point)
{
    size_t index = 0;
    for (int axis = 2; axis >= 0; axis--) {
        double cell = (point.at[axis] + 1) * SIDE / 2;
        if (!(cell >= 0 && cell < SIDE))
            return VX_AIR;
        index = index * SIDE + (size_t)cell;
    }
    return self->cells[index];
}

static vx_status copy_material(const vx_material *materials, vx_builder *to, vx_material_id *id)
{
    return vx_builder_material(to, &materials[*id], id);
}

/* Sets one voxel of the current layer, unless a mask above removes it. A mask may also paint it. */
static vx_status put_voxel(vx_gox *file, const int32_t at[3], vx_material_id id)
{
    vx_builder *builder = file->job->builder;
    if (file->mask_builder) {
        VX_TRY(copy_material(vx_builder_materials(builder, &(size_t){0}), file->mask_builder, &id));
        return vx_builder_set(file->mask_builder, at[0], at[1], at[2], id);
    }
    for (const vx_gox_layer *above = file->current->mask_above; above; above = above->mask_above) {
        vx_material_id covering = vx_world_voxel(above->mask, at);
        bool subtracts = above->mode == VX_GOX_SUBTRACT || above->mode == VX_GOX_SUBTRACT_CLAMPED;
        if (covering == VX_AIR ? above->mode >= VX_GOX_INTERSECT : subtracts)
            return VX_OK;
        if (covering != VX_AIR &&
            (above->mode == VX_GOX_PAINT || above->mode == VX_GOX_INTERSECT_AND_PAINT)) {
            id = covering;
            VX_TRY(copy_material(above->mask->materials, builder, &id));
        }
    }
    return vx_builder_set(builder, at[0], at[1], at[2], id);
}

/* Maps each cell's centre back through the matrix, so that rotating or scaling leaves no holes. */
static vx_status draw_solid(vx_gox *file, const solid *what, const vx_mat4 *matrix, vx_box clip)
{
    vx_mat4 inverse;
    vx_box box = vx_box_intersection(cells_under(matrix, 0.5), clip);
    if (!vx_mat4_invert(matrix, &inverse) || vx_box_is_empty(box))
        return VX_OK;
    VX_TRY(count_cells(file, vx_box_volume(box)));
    for (int64_t z = box.from[2]; z <= box.to[2]; z++) {
        for (int64_t y = box.from[1]; y <= box.to[1]; y++) {
            for (int64_t x = box.from[0]; x <= box.to[0]; x++) {
                vx_vec3 centre = vx_vec((double)x + 0.5, (double)y + 0.5, (double)z + 0.5);
                vx_material_id id = what->sample(what, vx_mat4_point(&inverse, centre));
                if (id != VX_AIR)
                    VX_TRY(put_voxel(file, (int32_t[]){(int32_t)x, (int32_t)z, (int32_t)(-1 - y)},
                                     id));
                if ((x - box.from[0]) % CELLS_A_POLL == 0)
                    VX_TRY(vx_poll(file->job->context));
            }
        }
    }
    return VX_OK;
}

static vx_status draw_shape(vx_gox *file, const vx_gox_layer *layer, const vx_mat4 *moved)
{
    solid shape = {.sample = vx_bytes_start_with(layer->shape, "sphere")     ? sample_sphere
                             : vx_bytes_start_with(layer->shape, "cylinder") ? sample_cylinder
                                                                             : sample_cube};
    VX_TRY(vx_colors_material(file->job->colors, layer->color, &shape.id));
    if (moved) {
        vx_mat4 matrix = vx_mat4_product(moved, &layer->matrix);
        return draw_solid(file, &shape, &matrix, VX_ALL_SPACE);
    }
    vx_box clip = vx_mat4_is_affine(&file->box) ? cells_under(&file->box, 0) : VX_ALL_SPACE;
    return draw_solid(file, &shape, &layer->matrix, clip);
}

static vx_status draw_moved_block(vx_gox *file, const vx_material_id *cells,
                                  const int64_t corner[3], const vx_mat4 *moved)
{
    vx_mat4 in_place = vx_mat4_identity();
    for (int axis = 0; axis < 3; axis++) {
        in_place.at[5 * axis] = SIDE / 2.0;
        in_place.at[12 + axis] = (double)corner[axis] + SIDE / 2.0;
    }
    vx_mat4 matrix = vx_mat4_product(moved, &in_place);
    return draw_solid(file, &(solid){.sample = sample_block, .cells = cells}, &matrix,
                      VX_ALL_SPACE);
}

/* A layer's own matrix is not applied to its blocks, because they are saved already moved. */
static vx_status draw_blocks(vx_gox *file, const vx_gox_layer *layer, const vx_mat4 *moved)
{
    const vx_mat4 identity = vx_mat4_identity();
    if (!moved && (file->mask_builder || file->current->mask_above))
        moved = &identity; /* Masks work voxel by voxel, so whole blocks cannot be copied. */
    for (vx_cursor list = {.bytes = layer->placements}; vx_cursor_left(&list) > 0;) {
        uint32_t number = vx_cursor_u32(&list);
        int64_t corner[3];
        for (int axis = 0; axis < 3; axis++)
            corner[axis] = (int64_t)vx_cursor_i32(&list) + file->block_offset;
        vx_cursor_u32(&list);
        VX_TRY(decode_block(file, number));
        const vx_material_id *cells = file->blocks[number].cells;
        VX_TRY(moved ? draw_moved_block(file, cells, corner, moved)
                     : place_block(file, cells, corner));
    }
    return VX_OK;
}

static const vx_gox_layer *find_layer(const vx_gox *file, int32_t id)
{
    for (size_t i = 0; i < file->layer_count; i++)
        if (file->layers[i].id == id)
            return &file->layers[i];
    return NULL;
}

static vx_status draw_layer(vx_gox *file, const vx_gox_layer *layer)
{
    file->current = layer;
    vx_mat4 matrix = vx_mat4_identity();
    const vx_mat4 *moved = NULL;
    for (int depth = 0; layer->base_id != 0; depth++) {
        VX_TRY(count_cells(file, (double)file->layer_count));
        const vx_gox_layer *base = find_layer(file, layer->base_id);
        if (!base || depth == MAX_CLONE_DEPTH)
            return vx_fail(file->job->context, VX_INVALID,
                           "layer %" PRId32 " is a clone of itself or of a layer that is missing",
                           layer->id);
        matrix = vx_mat4_product(&matrix, &layer->matrix);
        moved = &matrix;
        layer = base;
    }
    return layer->shape.size > 0 ? draw_shape(file, layer, moved) : draw_blocks(file, layer, moved);
}

static bool is_mask(const vx_gox_layer *layer)
{
    return layer->mode != VX_GOX_ADD && layer->mode != VX_GOX_MAXIMUM &&
           layer->mode <= VX_GOX_MULTIPLY_ALPHA;
}

/* Draws the masks from the top down, and links every layer to the masks that apply to it. */
static vx_status draw_masks(vx_gox *file)
{
    const vx_gox_layer *nearest = NULL;
    for (size_t i = file->layer_count; i-- > 0;) {
        vx_gox_layer *layer = &file->layers[i];
        layer->mask_above = nearest;
        if (!layer->visible || !is_mask(layer))
            continue;
        file->mask_builder = vx_builder_new(file->job->context, NULL);
        vx_status status = file->mask_builder ? draw_layer(file, layer) : VX_NO_MEMORY;
        status = vx_builder_end(file->mask_builder, status, NULL, &layer->mask);
        file->mask_builder = NULL;
        VX_TRY(status);
        VX_TRY(vx_poll(file->job->context));
        nearest = layer;
    }
    return VX_OK;
}

vx_status vx_gox_draw_layers(vx_gox *file)
{
    vx_status status = draw_masks(file);
    for (size_t i = 0; i < file->layer_count && status == VX_OK; i++)
        if (file->layers[i].visible && !is_mask(&file->layers[i]))
            status = draw_layer(file, &file->layers[i]);
    for (size_t i = 0; i < file->layer_count; i++)
        vx_drop(file->layers[i].mask);
    return status;
}
