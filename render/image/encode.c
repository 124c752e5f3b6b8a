#include "render/image/encode.h"

#include <stdio.h>
#include <string.h>

#include "render/image/png_writer.h"
#include "render/math3d/vector.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "files are written as memory holds them");

typedef uint32_t four_pixels __attribute__((vector_size(16)));
typedef float four_depths __attribute__((vector_size(16)));
typedef int32_t four_masks __attribute__((vector_size(16)));

enum { ROWS_A_POLL = 64, PIXELS_A_POLL = 1 << 20 };

static vx_status encode_png(vx_context *context, const vx_png_picture *picture,
                            const vx_png_text *texts, vx_buffer *out)
{
    VX_TRY(vx_png_put_head(context, picture, texts, out));
    VX_TRY(vx_png_put_pixels(context, picture, NULL, out));
    return vx_png_put_chunk(context, "IEND", "", 0, out);
}

static bool is_opaque(const vx_image *image)
{
    enum { RUN = 64 };
    size_t count = (size_t)image->width * image->height, i = 0;
    for (; i + RUN <= count; i += RUN) {
        four_pixels common = ~(four_pixels){0}, next;
#pragma GCC unroll 16
        for (size_t j = 0; j < RUN; j += 4) {
            memcpy(&next, image->pixels + i + j, sizeof next);
            common &= next;
        }
        if ((common[0] & common[1] & common[2] & common[3]) >> 24 != 255)
            return false;
    }
    while (i < count && image->pixels[i].a == 255)
        i++;
    return i == count;
}

vx_status vx_encode_color_png(vx_context *context, const vx_image *image, const vx_png_text *texts,
                              vx_buffer *out)
{
    vx_png_picture picture = vx_png_picture_of(image, is_opaque(image));
    return encode_png(context, &picture, texts, out);
}

vx_status vx_encode_opaque_png(vx_context *context, const vx_image *image, vx_buffer *out)
{
    vx_png_picture picture = vx_png_picture_of(image, true);
    return encode_png(context, &picture, NULL, out);
}

/* The range of depths, without the background. In an empty picture `nearest` exceeds `farthest`. */
typedef struct depth_range {
    double nearest, farthest;
} depth_range;

static four_depths choose(four_masks mask, four_depths these, four_depths those)
{
    return (four_depths)((mask & (four_masks)these) | (~mask & (four_masks)those));
}

static depth_range range_of(const vx_float_image *depth)
{
    four_depths nearest = (four_depths){0} + INFINITY, farthest = {0};
    size_t count = (size_t)depth->width * depth->height;
    for (size_t i = 0; i < count; i += 4) {
        four_depths values = {0};
        if (count - i >= 4)
            memcpy(&values, depth->values + i, sizeof values);
        else
            memcpy(&values, depth->values + i, (count - i) * sizeof(float));
        farthest = choose(values > farthest, values, farthest);
        nearest = choose((values < nearest) & (values > 0), values, nearest);
    }
    depth_range range = {INFINITY, 0};
    for (int lane = 0; lane < 4; lane++)
        range = (depth_range){vx_min(range.nearest, nearest[lane]),
                              vx_max(range.farthest, farthest[lane])};
    return range;
}

static bool fits_16_bits(double depth, double scale)
{
    return depth * scale < UINT16_MAX + 0.5;
}

double vx_depth_scale(const vx_float_image *depth)
{
    double farthest = range_of(depth).farthest;
    if (farthest == 0 || isinf(farthest))
        return 1;
    int exponent;
    frexp(farthest, &exponent);
    double scale = ldexp(1, 16 - exponent);
    return fits_16_bits(farthest, scale) ? scale : scale / 2;
}

/* Maps a depth to the grey level `offset` + `scale` x depth. The background stays 0. */
typedef struct depth_ramp {
    const float *values;
    double offset, scale;
} depth_ramp;

static unsigned grey_at(const depth_ramp *ramp, size_t pixel)
{
    double depth = ramp->values[pixel];
    return depth > 0 ? (unsigned)vx_clamp(ramp->offset + ramp->scale * depth + 0.5, 0, UINT16_MAX)
                     : 0;
}

static const void *read_grey_16(const void *source, size_t first, size_t count, uint8_t *row)
{
    const depth_ramp ramp = *(const depth_ramp *)source;
    for (size_t x = 0; x < count; x++) {
        unsigned grey = grey_at(&ramp, first + x);
        row[2 * x] = (uint8_t)(grey >> 8);
        row[2 * x + 1] = (uint8_t)grey;
    }
    return row;
}

static const void *read_grey_8(const void *source, size_t first, size_t count, uint8_t *row)
{
    const depth_ramp ramp = *(const depth_ramp *)source;
    for (size_t x = 0; x < count; x++)
        row[x] = (uint8_t)grey_at(&ramp, first + x);
    return row;
}

vx_status vx_encode_depth_png(vx_context *context, const vx_float_image *depth, double scale,
                              vx_buffer *out)
{
    double farthest = range_of(depth).farthest;
    if (!fits_16_bits(farthest, scale)) {
        vx_record_error(context, VX_INVALID,
                        "a depth of %g times a depth_scale of %g does not fit depth.png's 16 bits: "
                        "use %g or less, or leave the scale out",
                        farthest, scale, vx_depth_scale(depth));
        snprintf(context->error.pointer, sizeof context->error.pointer, "/output/depth_scale");
        return VX_INVALID;
    }
    char number[32];
    snprintf(number, sizeof number, "%.17g", scale);
    const vx_png_text texts[] = {{"depth_scale", number}, {0}};
    const depth_ramp ramp = {depth->values, 0, scale};
    const vx_png_picture picture = {depth->width, depth->height, VX_PNG_GREY,
                                    16,           read_grey_16,  &ramp};
    return encode_png(context, &picture, texts, out);
}

vx_status vx_encode_depth_preview(vx_context *context, const vx_float_image *depth, vx_buffer *out)
{
    const double white = 255, darkest = 32; /* not black, which is the background */
    depth_range range = range_of(depth);
    depth_ramp ramp = {depth->values, white, 0};
    if (range.farthest > range.nearest) {
        ramp.scale = (darkest - white) / (range.farthest - range.nearest);
        ramp.offset -= ramp.scale * range.nearest;
    }
    const vx_png_picture picture = {depth->width, depth->height, VX_PNG_GREY, 8,
                                    read_grey_8,  &ramp};
    return encode_png(context, &picture, NULL, out);
}

vx_status vx_encode_mask_png(vx_context *context, const vx_float_image *depth, vx_buffer *out)
{
    const depth_ramp ramp = {depth->values, UINT8_MAX, 0};
    const vx_png_picture picture = {depth->width, depth->height, VX_PNG_GREY, 8,
                                    read_grey_8,  &ramp};
    return encode_png(context, &picture, NULL, out);
}

static const void *read_big_endian(const void *source, size_t first, size_t count, uint8_t *row)
{
    const uint16_t *values = (const uint16_t *)source + first;
    for (size_t x = 0; x < count; x++) {
        row[2 * x] = (uint8_t)(values[x] >> 8);
        row[2 * x + 1] = (uint8_t)values[x];
    }
    return row;
}

vx_status vx_encode_grey_png(vx_context *context, uint32_t width, uint32_t height,
                             const uint16_t *values, vx_buffer *out)
{
    const vx_png_picture picture = {width, height, VX_PNG_GREY, 16, read_big_endian, values};
    return encode_png(context, &picture, NULL, out);
}

vx_status vx_encode_depth_pfm(vx_context *context, const vx_float_image *depth, vx_buffer *out)
{
    VX_TRY(vx_buffer_printf(context, out, "Pf\n%u %u\n-1.0\n", depth->width, depth->height));
    size_t row_size = depth->width * sizeof(float);
    uint8_t *body = vx_buffer_extend(context, out, row_size * depth->height);
    if (!body)
        return VX_NO_MEMORY;
    for (size_t y = depth->height; y-- > 0; body += row_size) { /* the bottom row comes first */
        if (y % ROWS_A_POLL == 0)
            VX_TRY(vx_poll(context));
        memcpy(body, depth->values + y * depth->width, row_size);
    }
    return VX_OK;
}

vx_status vx_encode_depth_u32(vx_context *context, const vx_float_image *depth, vx_buffer *out)
{
    size_t count = (size_t)depth->width * depth->height;
    uint8_t *body = vx_buffer_extend(context, out, count * sizeof(uint32_t));
    if (!body)
        return VX_NO_MEMORY;
    for (size_t i = 0; i < count; i++) {
        if (i % PIXELS_A_POLL == 0)
            VX_TRY(vx_poll(context));
        double value = depth->values[i];
        uint32_t fixed = value == 0 ? UINT32_MAX : (uint32_t)vx_clamp(value * 65536, 0, UINT32_MAX);
        memcpy(body + i * sizeof fixed, &fixed, sizeof fixed);
    }
    return VX_OK;
}

static const void *read_normals(const void *source, size_t first, size_t count, uint8_t *row)
{
    const float *normal = (const float *)source + 3 * first;
    for (size_t x = 0; x < count; x++, normal += 3) {
        bool hit = normal[0] != 0 || normal[1] != 0 || normal[2] != 0;
        for (size_t axis = 0; axis < 3; axis++)
            row[4 * x + axis] = hit ? (uint8_t)vx_clamp(normal[axis] * 127.5 + 128, 0, 255) : 0;
        row[4 * x + 3] = UINT8_MAX;
    }
    return row;
}

vx_status vx_encode_normal_png(vx_context *context, const vx_float_image *normals, vx_buffer *out)
{
    const vx_png_picture picture = {normals->width, normals->height, VX_PNG_RGB, 8,
                                    read_normals,   normals->values};
    return encode_png(context, &picture, NULL, out);
}
