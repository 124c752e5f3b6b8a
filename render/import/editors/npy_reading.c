#include "render/import/editors/npy_reading.h"

#include "render/math3d/vector.h"

enum { CHANNELS = 3 /* the axis */, ITEMS_A_POLL = 1 << 17 };

static void drop_axis(vx_npy *array, size_t axis)
{
    array->axes--;
    for (; axis < array->axes; axis++) {
        array->shape[axis] = array->shape[axis + 1];
        array->strides[axis] = array->strides[axis + 1];
    }
}

static void append_axis(vx_npy *array, size_t length, size_t stride)
{
    array->shape[array->axes] = length;
    array->strides[array->axes++] = stride;
}

static bool could_be_colors(size_t length)
{
    return length == 3 || length == 4;
}

static vx_status pick_from_batch(vx_context *context, vx_npy *array, uint32_t index)
{
    if (array->axes <= 3 || index >= array->shape[0])
        return vx_fail(context, VX_INVALID,
                       "its shape is %s, which has no array %u: array.index counts from 0 along "
                       "the first of four or more axes",
                       array->shape_text, index);
    if (array->count > 0)
        array->data += index * array->strides[0] * array->item_size;
    array->count /= array->shape[0];
    drop_axis(array, 0);
    return VX_OK;
}

static void drop_single_axes(vx_npy *array, const vx_array_options *options)
{
    while (array->axes > 3 && array->shape[array->axes - 1] == 1 &&
           (array->axes > 4 || !options->has_channels))
        array->axes--;
    for (size_t axis = 0; axis < array->axes && array->axes > 3;) {
        const bool has_channels = options->has_channels || could_be_colors(array->shape[CHANNELS]);
        if (array->shape[axis] == 1 && (array->axes > 4 || !has_channels))
            drop_axis(array, axis);
        else
            axis++;
    }
}

static vx_status refuse_shape(vx_context *context, const vx_npy *array)
{
    return vx_fail(context, VX_INVALID,
                   "its shape is %s, but a world is [x, y, z], or [x, y, z, 3] or [x, y, z, 4] for "
                   "colours%s",
                   array->shape_text,
                   array->axes <= 3
                       ? ""
                       : ". Set scene.world.array.index to pick one of a batch, or "
                         "array.channels to first or last for colours or class scores");
}

vx_status vx_npy_arrange(vx_context *context, const vx_npy *saved, const vx_array_options *options,
                         vx_npy_reading *reading)
{
    *reading = (vx_npy_reading){.array = *saved, .options = *options};
    vx_npy *array = &reading->array;
    if (options->has_index)
        VX_TRY(pick_from_batch(context, array, options->index));
    drop_single_axes(array, options);
    if (array->axes == 3) {
        append_axis(array, 1, 0);
        return VX_OK;
    }
    if (array->axes != 4)
        return refuse_shape(context, array);
    const bool first = could_be_colors(array->shape[0]);
    const bool last = could_be_colors(array->shape[CHANNELS]);
    if (!options->has_channels) {
        if (first == last && (!last || array->is_float))
            return refuse_shape(context, array);
        reading->options.channels = last ? VX_CHANNELS_LAST : VX_CHANNELS_FIRST;
    }
    if (reading->options.channels == VX_CHANNELS_FIRST) {
        append_axis(array, array->shape[0], array->strides[0]);
        drop_axis(array, 0);
    }
    return VX_OK;
}

static bool is_listed_empty(const vx_array_options *options, double value)
{
    /* A typed 0.1 must find the float32 that is nearest to it. */
    for (size_t i = 0; i < options->empty_count; i++)
        if (value == options->empty[i] ||
            (value != floor(value) && value == (float)options->empty[i]))
            return true;
    return isnan(value);
}

bool vx_npy_is_solid(const vx_array_options *options, double value)
{
    if (is_listed_empty(options, value))
        return false;
    if (options->has_above || options->has_below)
        return (!options->has_above || value > options->above) &&
               (!options->has_below || value < options->below);
    return options->has_empty || value != 0;
}

/* Finds the range, and whether all values are whole. A colormap spans the solid values only. */
static vx_status measure(vx_context *context, vx_npy_reading *reading, bool *whole)
{
    const vx_npy *array = &reading->array;
    const vx_array_options *options = &reading->options;
    const size_t *strides = array->strides, *shape = array->shape;
    size_t seen = 0;
    reading->low = INFINITY;
    reading->high = -INFINITY;
    for (size_t row = 0; row < shape[0] * shape[1] * shape[CHANNELS]; row++) {
        const size_t first = row % shape[CHANNELS] * strides[CHANNELS] +
                             row / shape[CHANNELS] % shape[1] * strides[1] +
                             row / shape[CHANNELS] / shape[1] * strides[0];
        for (size_t z = 0; z < shape[2]; z++) {
            if (++seen % ITEMS_A_POLL == 0)
                VX_TRY(vx_poll(context));
            const double value = vx_npy_number(array, first + z * strides[2]);
            if (isinf(value) || is_listed_empty(options, value) ||
                (options->meaning == VX_ARRAY_VALUES && !vx_npy_is_solid(options, value)))
                continue;
            reading->low = vx_min(reading->low, value);
            reading->high = vx_max(reading->high, value);
            *whole &= value == floor(value);
        }
    }
    return VX_OK;
}

static vx_status interpret_channels(vx_context *context, vx_npy_reading *reading)
{
    vx_array_options *options = &reading->options;
    const vx_npy *array = &reading->array;
    const bool fits = could_be_colors(array->shape[CHANNELS]);
    const bool guessed_first = !options->has_channels && options->channels == VX_CHANNELS_FIRST;
    if (!options->has_meaning) {
        /* Small integers would be nearly black, so they are more likely a batch of labels. */
        if (guessed_first && !array->is_float && reading->high <= INT8_MAX)
            return refuse_shape(context, array);
        options->meaning = fits ? VX_ARRAY_COLORS : VX_ARRAY_LABELS;
    }
    if (options->meaning == VX_ARRAY_LABELS || options->meaning == VX_ARRAY_MATERIALS)
        return VX_OK;
    if (options->meaning != VX_ARRAY_COLORS || !fits)
        return vx_fail(context, VX_INVALID,
                       "its shape is %s: colours have 3 or 4 channels, and values have one",
                       array->shape_text);
    if (reading->low < 0 || reading->high > UINT8_MAX)
        return vx_fail(context, VX_INVALID,
                       "colour channels run from 0 to 255, or from 0 to 1 as floats, but it holds "
                       "%g to %g: scale them, or set scene.world.array.index if it is a batch",
                       reading->low, reading->high);
    if (!options->has_meaning && (array->is_float || guessed_first))
        vx_warn(context,
                "the array was read as colours, with its channels %s; if it is a batch, set "
                "scene.world.array.index",
                options->channels == VX_CHANNELS_FIRST ? "first" : "last");
    return VX_OK;
}

static vx_status interpret_floats(vx_context *context, vx_npy_reading *reading, bool whole)
{
    vx_array_options *options = &reading->options;
    const double low = reading->low, high = reading->high;
    const char *taken = "occupancy, solid above 0.5";
    options->meaning = VX_ARRAY_OCCUPANCY;
    if (options->has_above || options->has_below || options->has_empty)
        return VX_OK;
    if (low >= 0 && high <= 1) {
        options->has_above = true;
        options->above = 0.5;
    } else if (low < 0 && high > 0) {
        options->has_below = true;
        options->below = 0;
        taken = "a distance field, solid below 0";
    } else if (low >= 0 && whole) {
        options->meaning = VX_ARRAY_MATERIALS;
        taken = "the numbers of materials";
    } else {
        return vx_fail(context, VX_INVALID,
                       "its floats run from %g to %g, which does not say what is solid: set "
                       "scene.world.array.above or array.below to a threshold, or array.as to "
                       "values",
                       low, high);
    }
    vx_warn(context,
            "the array's floats were read as %s; scene.world.array.above, below and as choose "
            "another reading",
            taken);
    return VX_OK;
}

vx_status vx_npy_interpret(vx_context *context, vx_npy_reading *reading)
{
    vx_array_options *options = &reading->options;
    if (options->has_colormap && !options->has_meaning) {
        options->has_meaning = true;
        options->meaning = VX_ARRAY_VALUES;
    }
    const vx_npy *array = &reading->array;
    bool whole = true;
    if (array->item_size == 1 && !array->is_signed && array->shape[CHANNELS] > 1 &&
        options->channels == VX_CHANNELS_LAST)
        reading->high = UINT8_MAX; /* Such channels are in range, whatever they hold. */
    else
        VX_TRY(measure(context, reading, &whole));
    if (array->shape[CHANNELS] > 1)
        return interpret_channels(context, reading);
    if (options->meaning == VX_ARRAY_COLORS)
        return vx_fail(context, VX_INVALID,
                       "its shape is %s, but colours need a fourth axis of 3 or 4: for a colormap, "
                       "set scene.world.array.as to values",
                       array->shape_text);
    if (!options->has_meaning && array->is_float)
        return interpret_floats(context, reading, whole);
    if (options->meaning != VX_ARRAY_VALUES && !whole)
        return vx_fail(context, VX_INVALID,
                       "labels and materials are whole numbers, but it holds fractions: set "
                       "scene.world.array.as to values");
    if (!options->has_meaning && options->has_below)
        options->meaning = VX_ARRAY_OCCUPANCY;
    else if (!options->given && reading->low < 0)
        vx_warn(context, "the array's negative values were read as empty, like 0");
    return VX_OK;
}
