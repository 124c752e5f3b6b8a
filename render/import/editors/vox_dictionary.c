/* A dictionary is a count followed by that many keys and values. Each is a length and a text. */
#include "render/import/editors/vox_dictionary.h"

#include <math.h>
#include <stdlib.h>

#include "render/math3d/vector.h"

static vx_bytes read_text(vx_cursor *cursor)
{
    return vx_cursor_take(cursor, vx_cursor_u32(cursor), 1);
}

vx_bytes vx_vox_dictionary(vx_cursor *cursor)
{
    uint64_t texts = 2 * (uint64_t)vx_cursor_u32(cursor);
    size_t start = cursor->at;
    for (uint64_t i = 0; i < texts && cursor->status == VX_OK; i++)
        read_text(cursor);
    return (vx_bytes){cursor->bytes.data + start, cursor->at - start};
}

vx_bytes vx_vox_text(vx_bytes dictionary, const char *key)
{
    for (vx_cursor cursor = {.bytes = dictionary}; vx_cursor_left(&cursor) > 0;) {
        vx_bytes name = read_text(&cursor), value = read_text(&cursor);
        if (vx_bytes_are(name, key))
            return value;
    }
    return (vx_bytes){0};
}

void vx_vox_numbers(vx_bytes dictionary, const char *key, double *numbers, size_t count)
{
    vx_bytes value = vx_vox_text(dictionary, key);
    char text[96] = "";
    if (value.size > 0)
        memcpy(text, value.data, value.size < sizeof text ? value.size : sizeof text - 1);
    char *at = text, *end;
    for (size_t i = 0; i < count; i++, at = end) {
        double number = strtod(at, &end);
        if (end == at || isnan(number))
            return;
        numbers[i] = vx_clamp(number, INT32_MIN, INT32_MAX);
    }
}
