#include "server/tiles/heights.h"

#include <libdeflate.h>
#include <nettle/base64.h>
#include <zlib.h>

#include "render/base/memory.h"

#define OPENING "voxshotHeights(\""
#define CLOSING "\")\n"

/* A height is a sum of three 32-bit numbers, so a code has at most 35 bits. A byte holds 7. */
enum { MAX_NUMBER_BYTES = 5, MAX_BYTES = MAX_NUMBER_BYTES * VX_MAP_TILE_PIXELS, MORE = 128 };

/* Holds the numbers and their compressed form, which is never twice as large. */
typedef struct scratch {
    uint8_t numbers[MAX_BYTES], compressed[2 * MAX_BYTES];
} scratch;

static size_t write_numbers(const int64_t *heights, uint8_t *out)
{
    size_t size = 0;
    int64_t last = 0;
    for (size_t i = 0; i < VX_MAP_TILE_PIXELS; i++) {
        uint64_t code = 0;
        if (heights[i] != VX_NO_HEIGHT) {
            int64_t step = heights[i] - last;
            code = (uint64_t)(step < 0 ? -2 * step : 2 * step + 1);
            last = heights[i];
        }
        for (; code >= MORE; code /= MORE)
            out[size++] = (uint8_t)(code | MORE);
        out[size++] = (uint8_t)code;
    }
    return size;
}

static vx_status append_call(vx_context *context, vx_bytes compressed, vx_buffer *file)
{
    VX_TRY(vx_buffer_append(context, file, OPENING, strlen(OPENING)));
    uint8_t *text = vx_buffer_extend(context, file, BASE64_ENCODE_RAW_LENGTH(compressed.size));
    if (!text)
        return VX_NO_MEMORY;
    base64_encode_raw((char *)text, compressed.size, compressed.data);
    return vx_buffer_append(context, file, CLOSING, strlen(CLOSING));
}

vx_status vx_heights_encode(vx_context *context, const int64_t heights[VX_MAP_TILE_PIXELS],
                            vx_buffer *file)
{
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(1);
    if (!compressor)
        return vx_fail_for_malloc(context);
    scratch *room = vx_alloc(context, 1, sizeof *room);
    vx_status status = VX_NO_MEMORY;
    if (room) {
        size_t size = write_numbers(heights, room->numbers);
        size = libdeflate_zlib_compress(compressor, room->numbers, size, room->compressed,
                                        sizeof room->compressed);
        status = append_call(context, (vx_bytes){room->compressed, size}, file);
    }
    vx_free(room);
    libdeflate_free_compressor(compressor);
    return status;
}

static bool read_numbers(vx_bytes numbers, int64_t *heights)
{
    size_t at = 0;
    int64_t last = 0;
    for (size_t i = 0; i < VX_MAP_TILE_PIXELS; i++) {
        int64_t code = 0, byte = MORE;
        for (int shift = 0; byte >= MORE; shift += 7) {
            if (at == numbers.size || shift == 7 * MAX_NUMBER_BYTES)
                return false;
            byte = numbers.data[at++];
            code |= byte % MORE << shift;
        }
        last += code % 2 ? code / 2 : -(code / 2);
        heights[i] = code ? last : VX_NO_HEIGHT;
    }
    return true;
}

static bool read_call(vx_bytes file, scratch *room, int64_t *heights)
{
    size_t frame = strlen(OPENING CLOSING), size;
    if (!vx_heights_are(file) || file.size < frame || file.size > sizeof room->compressed)
        return false;
    struct base64_decode_ctx decoder;
    base64_decode_init(&decoder);
    uLongf unpacked = sizeof room->numbers;
    return base64_decode_update(&decoder, &size, room->compressed, file.size - frame,
                                (const char *)file.data + strlen(OPENING)) &&
           uncompress(room->numbers, &unpacked, room->compressed, size) == Z_OK &&
           read_numbers((vx_bytes){room->numbers, unpacked}, heights);
}

vx_status vx_heights_decode(vx_context *context, vx_bytes file, int64_t heights[VX_MAP_TILE_PIXELS])
{
    scratch *room = vx_alloc(context, 1, sizeof *room);
    if (!room)
        return VX_NO_MEMORY;
    bool is_whole = read_call(file, room, heights);
    vx_free(room);
    return is_whole ? VX_OK : vx_fail(context, VX_INVALID, "the file of heights is damaged");
}

bool vx_heights_are(vx_bytes file)
{
    return vx_bytes_start_with(file, OPENING);
}
