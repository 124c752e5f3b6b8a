/* The header is a Python dictionary such as {'descr': '<u2', 'fortran_order': False, 'shape': (4,
 * 5, 6)}. */
#include "render/import/editors/npy_header.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "render/base/memory.h"

/* Returns the text after a quoted key and its colon, or "" if the key is missing. */
static const char *value_of(const char *header, const char *key)
{
    const char *found = strstr(header, key);
    if (!found)
        return "";
    found += strlen(key);
    found += strspn(found, "'\"");
    return found + strspn(found, ": ");
}

static vx_status parse_type(vx_context *context, const char *text, vx_npy *array)
{
    if (*text == '\'' || *text == '"')
        text++;
    array->big_endian = *text == '>';
    const char *code = text + strspn(text, "<>|=");
    array->is_float = *code == 'f';
    if (!*code || !strchr("biuf", *code) || !code[1] ||
        !strchr(array->is_float ? "248" : "1248", code[1]) || (code[2] != '\'' && code[2] != '"'))
        return vx_fail(context, VX_INVALID,
                       "its type (%.*s) is no integer, float or boolean: save "
                       "array.astype('float32')",
                       (int)strcspn(text, "'\""), text);
    array->is_signed = *code == 'i';
    array->item_size = (size_t)(code[1] - '0');
    return VX_OK;
}

static vx_status parse_shape(vx_context *context, const char *text, vx_npy *array)
{
    array->axes = 0;
    const char *at = text + strspn(text, "( ");
    while (*at >= '0' && *at <= '9' && array->axes < VX_NPY_MAX_AXES) {
        char *end;
        array->shape[array->axes++] = strtoull(at, &end, 10);
        at = end + strspn(end, "L, "); /* Python 2 wrote numbers such as 64L. */
    }
    snprintf(array->shape_text, sizeof array->shape_text, "%.*s)", (int)strcspn(text, ")"), text);
    if (*at == ')' && array->axes >= 3)
        return VX_OK;
    return vx_fail(context, VX_INVALID,
                   "its shape is %s, but a world is [x, y, z], or [x, y, z, 3] or [x, y, z, 4] for "
                   "colours",
                   array->shape_text);
}

static void lay_out(vx_npy *array, bool first_axis_fastest)
{
    array->count = 1;
    for (size_t step = 0; step < array->axes; step++) {
        size_t axis = first_axis_fastest ? step : array->axes - 1 - step;
        array->strides[axis] = array->count;
        if (__builtin_mul_overflow(array->count, array->shape[axis], &array->count))
            array->count = SIZE_MAX; /* No file holds so many, so it will be refused. */
    }
}

static vx_status parse_header(vx_context *context, const char *header, vx_npy *array)
{
    const char *type = value_of(header, "descr"), *shape = value_of(header, "shape");
    const char *order = value_of(header, "fortran_order");
    if (!*type || *shape != '(' || (*order != 'T' && *order != 'F'))
        return vx_fail(context, VX_INVALID,
                       "its header lacks descr, fortran_order or shape: write it with numpy.save");
    VX_TRY(parse_type(context, type, array));
    VX_TRY(parse_shape(context, shape, array));
    lay_out(array, *order == 'T');
    return VX_OK;
}

vx_status vx_npy_parse(vx_context *context, vx_bytes file, vx_npy *array)
{
    vx_cursor cursor = {.context = context, .bytes = file, .part = "the header"};
    vx_cursor_take(&cursor, strlen(VX_NPY_SIGNATURE), 1);
    unsigned version = vx_cursor_u8(&cursor);
    vx_cursor_u8(&cursor);
    if (version < 1 || version > 3)
        return vx_cursor_fail(&cursor, "version %u is not one of 1 to 3", version);
    vx_bytes text = vx_cursor_take(&cursor, vx_cursor_number(&cursor, version == 1 ? 2 : 4), 1);
    VX_TRY(cursor.status);

    char *header = vx_copy_text(context, (const char *)text.data, text.size);
    if (!header)
        return VX_NO_MEMORY;
    vx_status status = parse_header(context, header, array);
    vx_free(header);
    VX_TRY(status);

    cursor.part = "the array";
    array->data = vx_cursor_take(&cursor, array->count, array->item_size).data;
    return cursor.status;
}

static double from_half(uint64_t bits)
{
    const int exponent = (int)(bits >> 10 & 31), fraction = (int)(bits & 1023);
    const double size = exponent == 31  ? (fraction ? NAN : INFINITY)
                        : exponent == 0 ? ldexp(fraction, -24)
                                        : ldexp(1024 + fraction, exponent - 25);
    return bits >> 15 ? -size : size;
}

double vx_npy_number(const vx_npy *array, size_t index)
{
    const uint64_t bits = vx_npy_bits(array, index);
    if (!array->is_float) {
        const uint64_t sign = (uint64_t)array->is_signed << (8 * array->item_size - 1);
        return bits & sign ? (double)(int64_t)((bits ^ sign) - sign) : (double)bits;
    }
    if (array->item_size == 2)
        return from_half(bits);
    float single;
    double wide;
    memcpy(&single, &(uint32_t){(uint32_t)bits}, sizeof single);
    memcpy(&wide, &bits, sizeof wide);
    return array->item_size == sizeof single ? single : wide;
}
