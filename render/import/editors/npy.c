/* Reads NumPy arrays, indexed [x, y, z]. npy_reading.h decides what a cell's value means. */
#include "render/base/memory.h"
#include "render/import/editors/npy_reading.h"
#include "render/import/reader/format.h"
#include "render/math3d/vector.h"
#include "render/world/label.h"

/* Up to this value, a label is also its material's number. That costs some unused materials. */
enum { MAX_KEPT_NUMBER = 4095, LABEL_SLOTS = 16381 };

typedef struct cell_source {
    const vx_import_job *job;
    const vx_npy_reading *reading;
    struct known_label {
        uint64_t label;
        vx_material_id id; /* This is VX_AIR while the slot is free. */
    } * labels;
} cell_source;

/* Finds the highest bits of an array without gaps. Those of a negative number are high too. */
static vx_status find_highest(vx_context *context, const vx_npy *array, uint64_t *highest)
{
    enum { BETWEEN_POLLS = 1 << 20 };
    uint64_t most = 0;
    for (size_t start = 0; start < array->count; start += BETWEEN_POLLS) {
        size_t end = array->count - start < BETWEEN_POLLS ? array->count : start + BETWEEN_POLLS;
        for (size_t i = start; i < end; i++) {
            uint64_t value = vx_npy_bits(array, i);
            most = value > most ? value : most;
        }
        VX_TRY(vx_poll(context));
    }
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

static vx_status label_material(const cell_source *source, uint64_t label, vx_material_id *id)
{
    vx_colors *colors = source->job->colors;
    if (colors->levels != VX_EXACT_LEVELS) /* There are more labels than a world has materials. */
        return vx_colors_material(colors, vx_label_color(label), id);
    struct known_label *slot = &source->labels[label % LABEL_SLOTS];
    if (slot->id == VX_AIR || slot->label != label) {
        const vx_label_name name = vx_name_of_label(label);
        const vx_material material = vx_plain_material(name.text, vx_label_color(label));
        const vx_status status = vx_builder_material(source->job->builder, &material, &slot->id);
        colors->overflowed = status == VX_TOO_LARGE;
        VX_TRY(status);
        slot->label = label;
    }
    *id = slot->id;
    return VX_OK;
}

static bool keeps_numbers(const vx_npy_reading *reading)
{
    return reading->options.meaning == VX_ARRAY_MATERIALS && reading->array.shape[3] == 1 &&
           reading->high <= MAX_KEPT_NUMBER;
}

/* Returns the channel with the highest score. */
static size_t best_class(const vx_npy *array, size_t index)
{
    size_t best = 0;
    for (size_t channel = 1; channel < array->shape[3]; channel++)
        if (vx_npy_number(array, index + channel * array->strides[3]) >
            vx_npy_number(array, index + best * array->strides[3]))
            best = channel;
    return best;
}

static vx_status read_color(const cell_source *source, size_t index, vx_material_id *id)
{
    const vx_npy *array = &source->reading->array;
    const double scale = array->is_float && source->reading->high <= 1 ? UINT8_MAX : 1;
    uint8_t rgba[4] = {0, 0, 0, 255};
    for (size_t channel = 0; channel < array->shape[3]; channel++) {
        const double value = vx_npy_number(array, index + channel * array->strides[3]);
        if (isnan(value))
            return VX_OK;
        rgba[channel] = (uint8_t)vx_clamp(value * scale + 0.5, 0, UINT8_MAX);
    }
    if (array->shape[3] == 4 ? rgba[3] == 0 : (rgba[0] | rgba[1] | rgba[2]) == 0)
        return VX_OK;
    return vx_colors_material(source->job->colors, (vx_color){rgba[0], rgba[1], rgba[2], rgba[3]},
                              id);
}

static vx_color color_of_value(const vx_npy_reading *reading, double value)
{
    /* The halves keep the difference of any two doubles finite. */
    const double span = reading->high / 2 - reading->low / 2;
    return vx_colormap_color(reading->options.colormap,
                             span > 0 ? (value / 2 - reading->low / 2) / span : 0.5);
}

static vx_status read_cell(const cell_source *source, size_t index, vx_material_id *id)
{
    const vx_npy_reading *reading = source->reading;
    const vx_npy *array = &reading->array;
    const vx_array_meaning meaning = reading->options.meaning;
    *id = VX_AIR;
    if (meaning == VX_ARRAY_COLORS)
        return read_color(source, index, id);
    const bool has_scores = array->shape[3] > 1;
    const double value =
        has_scores ? (double)best_class(array, index) : vx_npy_number(array, index);
    if (!vx_npy_is_solid(&reading->options, value))
        return VX_OK;
    if (meaning == VX_ARRAY_OCCUPANCY)
        return vx_colors_material(source->job->colors, (vx_color)VX_HEX(0xb4b9c2), id);
    if (meaning == VX_ARRAY_VALUES)
        return vx_colors_material(source->job->colors, color_of_value(reading, value), id);
    if (value < 0 || (array->is_float && value >= 0x1p64))
        return VX_OK;
    /* A double cannot hold every label of 64 bits. */
    const uint64_t label =
        array->is_float || has_scores ? (uint64_t)value : vx_npy_bits(array, index);
    if (meaning == VX_ARRAY_LABELS || (label >= VX_BUILTIN_MATERIALS && !keeps_numbers(reading)))
        return label_material(source, label, id);
    *id = (vx_material_id)label;
    return VX_OK;
}

static vx_status place_chunk(const cell_source *source, const size_t corner[3])
{
    const vx_import_job *job = source->job;
    const vx_npy *array = &source->reading->array;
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
                VX_TRY(read_cell(source, first + x * strides[0] + y * strides[1] + z * strides[2],
                                 &cells[vx_cell_index(x, y, z)]));
    VX_TRY(vx_builder_grid(job->builder, &grid));
    return vx_poll(job->context);
}

static vx_status place_chunks(const cell_source *source)
{
    const size_t *shape = source->reading->array.shape;
    size_t at[3];
    for (at[0] = 0; at[0] < shape[0]; at[0] += VX_CHUNK_SIDE)
        for (at[1] = 0; at[1] < shape[1]; at[1] += VX_CHUNK_SIDE)
            for (at[2] = 0; at[2] < shape[2]; at[2] += VX_CHUNK_SIDE)
                VX_TRY(place_chunk(source, at));
    return VX_OK;
}

static vx_status add_numbered_materials(const vx_import_job *job, uint64_t highest)
{
    for (uint64_t value = VX_BUILTIN_MATERIALS; value <= highest; value++)
        VX_TRY(vx_colors_material(job->colors, vx_label_color(value), &(vx_material_id){0}));
    return VX_OK;
}

static vx_status place_cells(const vx_import_job *job, vx_npy_reading *reading)
{
    VX_TRY(vx_npy_interpret(job->context, reading));
    if (keeps_numbers(reading))
        VX_TRY(add_numbered_materials(job, (uint64_t)vx_max(reading->high, 0)));
    const cell_source source = {job, reading,
                                vx_alloc_zeroed(job->context, LABEL_SLOTS, sizeof *source.labels)};
    const vx_status status = source.labels ? place_chunks(&source) : VX_NO_MEMORY;
    vx_free(source.labels);
    return status;
}

/* Most arrays hold small numbers of materials, which the builder reads in place. */
static vx_status place_numbers(const vx_import_job *job, vx_npy_reading *reading)
{
    const vx_npy *array = &reading->array;
    /* Bytes need no first pass. If one is no built-in material, everything is placed again. */
    if (array->item_size == 1) {
        vx_status status = place_low_bytes(job, array, VX_BUILTIN_MATERIALS);
        if (status != VX_INVALID)
            return status;
    }
    uint64_t highest = 0;
    VX_TRY(find_highest(job->context, array, &highest));
    if (highest > (array->is_signed && array->item_size == 1 ? INT8_MAX : UINT8_MAX))
        return place_cells(job, reading);
    VX_TRY(add_numbered_materials(job, highest));
    return place_low_bytes(job, array, highest + 1);
}

static vx_status read_npy(const vx_import_job *job)
{
    vx_npy saved = {0};
    vx_npy_reading reading;
    VX_TRY(vx_npy_parse(job->context, job->bytes, &saved));
    VX_TRY(vx_npy_arrange(job->context, &saved, &job->options->array, &reading));
    if (saved.count == 0)
        return VX_OK;
    const bool plain = !saved.is_float && reading.array.shape[3] == 1 && !reading.options.given;
    return plain ? place_numbers(job, &reading) : place_cells(job, &reading);
}

static bool is_npy(vx_bytes head)
{
    return vx_bytes_start_with(head, VX_NPY_SIGNATURE);
}

const vx_format vx_format_npy = {
    .name = "npy",
    .title = "NumPy .npy file",
    .extensions = {".npy", ".npz"},
    .is_array = true,
    .recognizes = is_npy,
    .read = read_npy,
};
