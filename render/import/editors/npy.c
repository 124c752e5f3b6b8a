/* Reads NumPy arrays, indexed [x, y, z]. A cell holds a material's number, or an RGB(A) colour
 * along a fourth axis. */
#include <inttypes.h>

#include "render/import/editors/npy_header.h"
#include "render/import/reader/format.h"

/* Up to this value, a label is also its material's number. That costs some unused materials. */
enum { MAX_KEPT_NUMBER = 4095 };

static uint64_t value_at(const vx_npy *array, size_t index)
{
    const uint8_t *item = array->data + index * array->item_size;
    switch (array->item_size) { /* With a constant size, each case compiles to a single load. */
    case 1:
        return *item;
    case 2:
        return vx_load_number(item, 2, array->big_endian);
    case 4:
        return vx_load_number(item, 4, array->big_endian);
    default:
        return vx_load_number(item, 8, array->big_endian);
    }
}

static vx_status find_highest(vx_context *context, const vx_npy *array, uint64_t *highest)
{
    enum { BETWEEN_POLLS = 1 << 20 };
    uint64_t most = 0;
    for (size_t start = 0; start < array->count; start += BETWEEN_POLLS) {
        size_t end = array->count - start < BETWEEN_POLLS ? array->count : start + BETWEEN_POLLS;
        for (size_t i = start; i < end; i++) {
            uint64_t value = value_at(array, i);
            most = value > most ? value : most;
        }
        VX_TRY(vx_poll(context));
    }
    if (array->is_signed && most >> (8 * array->item_size - 1))
        return vx_fail(context, VX_INVALID,
                       "it holds negative values, but 0 is empty and materials count up from 1: "
                       "save array.clip(min=0), or array + 1");
    *highest = most;
    return VX_OK;
}

/* Lets the builder read the low byte of each item in place, as a material's number. */
static vx_status place_low_bytes(const vx_import_job *job, const vx_npy *array, size_t materials)
{
    vx_material_id numbers[UINT8_MAX + 1];
    for (size_t i = 0; i < materials; i++)
        numbers[i] = (vx_material_id)i;
    vx_grid grid = {.cells = array->data + (array->big_endian ? array->item_size - 1 : 0),
                    .cell_size = 1,
                    .palette = numbers,
                    .palette_size = materials};
    for (int axis = 0; axis < 3; axis++) {
        grid.size[axis] = (int64_t)array->shape[axis];
        grid.strides[axis] = (int64_t)(array->strides[axis] * array->item_size);
    }
    return vx_builder_grid(job->builder, &grid);
}

typedef vx_status cell_reader(vx_colors *colors, const vx_npy *array, size_t index,
                              vx_material_id *id);

static vx_status read_label(vx_colors *colors, const vx_npy *array, size_t index,
                            vx_material_id *id)
{
    uint64_t value = value_at(array, index);
    if (value >= VX_BUILTIN_MATERIALS)
        return vx_colors_material(colors, vx_label_color(value), id);
    *id = (vx_material_id)value;
    return VX_OK;
}

static vx_status read_color(vx_colors *colors, const vx_npy *array, size_t index,
                            vx_material_id *id)
{
    uint8_t rgba[4] = {0, 0, 0, 255};
    for (size_t channel = 0; channel < array->shape[3]; channel++)
        rgba[channel] = (uint8_t)value_at(array, index + channel * array->strides[3]);
    *id = VX_AIR;
    if (array->shape[3] == 4 ? rgba[3] == 0 : (rgba[0] | rgba[1] | rgba[2]) == 0)
        return VX_OK;
    return vx_colors_material(colors, (vx_color){rgba[0], rgba[1], rgba[2], rgba[3]}, id);
}

static vx_status place_chunk(const vx_import_job *job, const vx_npy *array, cell_reader *read,
                             const size_t corner[3])
{
    vx_material_id cells[VX_CHUNK_CELLS];
    vx_grid grid = {
        .cells = cells, .cell_size = sizeof *cells, .strides = {1, VX_CHUNK_ROWS, VX_CHUNK_SIDE}};
    size_t first = 0;
    for (int axis = 0; axis < 3; axis++) {
        size_t left = array->shape[axis] - corner[axis];
        grid.origin[axis] = (int64_t)corner[axis];
        grid.size[axis] = left < VX_CHUNK_SIDE ? (int64_t)left : VX_CHUNK_SIDE;
        first += corner[axis] * array->strides[axis];
    }
    const size_t *strides = array->strides;
    for (unsigned x = 0; x < grid.size[0]; x++)
        for (unsigned y = 0; y < grid.size[1]; y++)
            for (unsigned z = 0; z < grid.size[2]; z++)
                VX_TRY(read(job->colors, array,
                            first + x * strides[0] + y * strides[1] + z * strides[2],
                            &cells[vx_cell_index(x, y, z)]));
    VX_TRY(vx_builder_grid(job->builder, &grid));
    return vx_poll(job->context);
}

static vx_status place_cells(const vx_import_job *job, const vx_npy *array, cell_reader *read)
{
    size_t at[3];
    for (at[0] = 0; at[0] < array->shape[0]; at[0] += VX_CHUNK_SIDE)
        for (at[1] = 0; at[1] < array->shape[1]; at[1] += VX_CHUNK_SIDE)
            for (at[2] = 0; at[2] < array->shape[2]; at[2] += VX_CHUNK_SIDE)
                VX_TRY(place_chunk(job, array, read, at));
    return VX_OK;
}

static vx_status place_numbers(const vx_import_job *job, const vx_npy *array)
{
    /* Most arrays are bytes of built-in materials, which the builder takes without a first pass. If
     * it meets a higher value, the general path below places everything again. */
    if (array->item_size == 1) {
        vx_status status = place_low_bytes(job, array, VX_BUILTIN_MATERIALS);
        if (status != VX_INVALID)
            return status;
    }
    uint64_t highest = 0;
    VX_TRY(find_highest(job->context, array, &highest));
    for (uint64_t value = VX_BUILTIN_MATERIALS; highest <= MAX_KEPT_NUMBER && value <= highest;
         value++)
        VX_TRY(vx_colors_material(job->colors, vx_label_color(value), &(vx_material_id){0}));
    return highest <= UINT8_MAX ? place_low_bytes(job, array, highest + 1)
                                : place_cells(job, array, read_label);
}

static vx_status place_colors(const vx_import_job *job, const vx_npy *array)
{
    uint64_t highest = 0;
    VX_TRY(find_highest(job->context, array, &highest));
    if (highest > UINT8_MAX)
        return vx_fail(job->context, VX_INVALID,
                       "colour channels run from 0 to 255, but it holds %" PRIu64
                       ": scale them, and save them as uint8",
                       highest);
    return place_cells(job, array, read_color);
}

static vx_status read_npy(const vx_import_job *job)
{
    vx_npy array;
    VX_TRY(vx_npy_parse(job->context, job->bytes, &array));
    if (array.count == 0)
        return VX_OK;
    return array.shape[3] == 1 ? place_numbers(job, &array) : place_colors(job, &array);
}

static bool is_npy(vx_bytes head)
{
    return vx_bytes_start_with(head, VX_NPY_SIGNATURE);
}

const vx_format vx_format_npy = {
    .name = "npy",
    .title = "NumPy .npy file",
    .extensions = {".npy", ".npz"},
    .recognizes = is_npy,
    .read = read_npy,
};
