#include "render/image/decode.h"

#include <png.h>
#include <setjmp.h>
#include <string.h>

#include "render/base/memory.h"

/* The decoder's state lives outside the function that calls setjmp, so that a longjmp loses none of
 * it. */
typedef struct reading {
    vx_context *context;
    vx_bytes rest;
    vx_status status; /* of the first failure */
    png_structp png;
    png_infop info;
} reading;

static void *allocate(png_structp png, png_alloc_size_t size)
{
    reading *state = png_get_mem_ptr(png);
    void *block = state->status == VX_OK ? vx_alloc(state->context, 1, size) : NULL;
    if (!block && state->status == VX_OK)
        state->status = VX_NO_MEMORY;
    return block;
}

static void release(png_structp png, void *block)
{
    (void)png;
    vx_free(block);
}

static void on_error(png_structp png, const char *message)
{
    reading *state = png_get_error_ptr(png);
    if (state->status == VX_OK)
        state->status = vx_fail(state->context, VX_INVALID,
                                "the PNG is damaged (%s): save or copy it again", message);
    png_longjmp(png, 1);
}

/* libpng's warnings, such as for a wrong colour profile, do not affect the samples. */
static void on_warning(png_structp png, const char *message)
{
    (void)png;
    (void)message;
}

static void read_bytes(png_structp png, png_bytep into, size_t size)
{
    reading *state = png_get_io_ptr(png);
    if (size > state->rest.size)
        png_error(png, "it ends too soon");
    memcpy(into, state->rest.data, size);
    state->rest = (vx_bytes){state->rest.data + size, state->rest.size - size};
}

static vx_status check_size(const reading *state)
{
    vx_context *context = state->context;
    uint32_t width = png_get_image_width(state->png, state->info);
    uint32_t height = png_get_image_height(state->png, state->info);
    double bytes = (double)png_get_rowbytes(state->png, state->info) * height;
    if (bytes > (double)context->max_unpacked)
        return vx_fail(context, VX_TOO_LARGE,
                       "the PNG, of %u by %u pixels, unpacks to more than --max-body allows (%zu "
                       "bytes): raise it, or use a smaller picture",
                       width, height, context->max_unpacked);
    return VX_OK;
}

static vx_status read_texts(const reading *state, vx_buffer *texts)
{
    png_textp chunks;
    int count = png_get_text(state->png, state->info, &chunks, NULL);
    for (int i = 0; i < count; i++)
        VX_TRY(vx_buffer_printf(state->context, texts, "%s%c%s%c", chunks[i].key, '\0',
                                chunks[i].text, '\0'));
    return VX_OK;
}

static vx_status read_file(reading *state, vx_png *out)
{
    png_structp png = state->png;
    png_set_read_fn(png, state, read_bytes);
    /* Compressed text and profiles could unpack to far more than the file's size. */
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_AS_DEFAULT, (png_const_bytep) "tEXt", 1);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_read_info(png, state->info);
    /* once before libpng allocates its rows, and again after expansion */
    VX_TRY(check_size(state));
    png_set_expand(png);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, state->info);
    VX_TRY(check_size(state));

    size_t row_size = png_get_rowbytes(png, state->info);
    out->width = png_get_image_width(png, state->info);
    out->height = png_get_image_height(png, state->info);
    out->channels = png_get_channels(png, state->info);
    out->bits = png_get_bit_depth(png, state->info);
    out->samples = vx_alloc_zeroed(state->context, out->height, row_size);
    if (!out->samples)
        return VX_NO_MEMORY;
    for (int pass = 0; pass < passes; pass++)
        for (size_t y = 0; y < out->height; y++) {
            if (y % 64 == 0)
                VX_TRY(vx_poll(state->context));
            png_read_row(png, out->samples + y * row_size, NULL);
        }
    png_read_end(png, state->info);
    VX_TRY(state->status); /* libpng skips a text chunk for which it has no memory */
    return read_texts(state, &out->texts);
}

static vx_status read_or_jump(reading *state, vx_png *out)
{
    if (setjmp(png_jmpbuf(state->png)))
        return state->status;
    return read_file(state, out);
}

bool vx_is_png(vx_bytes file)
{
    return file.size >= 8 && png_sig_cmp(file.data, 0, 8) == 0;
}

vx_status vx_png_decode(vx_context *context, vx_bytes file, vx_png *png)
{
    *png = (vx_png){0};
    if (!vx_is_png(file))
        return vx_fail(context, VX_INVALID, "this is not a PNG: save the picture as one");
    reading state = {.context = context, .rest = file};
    state.png = png_create_read_struct_2(PNG_LIBPNG_VER_STRING, &state, on_error, on_warning,
                                         &state, allocate, release);
    state.info = png_create_info_struct(state.png);
    vx_status status = state.info ? read_or_jump(&state, png) : VX_NO_MEMORY;
    png_destroy_read_struct(&state.png, &state.info, NULL);
    if (status != VX_OK)
        vx_png_free(png);
    return status;
}

void vx_png_free(vx_png *png)
{
    vx_free(png->samples);
    vx_buffer_free(&png->texts);
    *png = (vx_png){0};
}

static uint8_t level_of(const vx_png *png, size_t pixel, unsigned channel)
{
    unsigned sample = vx_png_sample(png, pixel, channel);
    return (uint8_t)(png->bits == 8 ? sample : (sample + 128) / 257);
}

vx_color vx_png_color(const vx_png *png, size_t pixel)
{
    unsigned step = png->channels >= 3;
    return (vx_color){level_of(png, pixel, 0), level_of(png, pixel, step),
                      level_of(png, pixel, 2 * step),
                      png->channels % 2 ? 255 : level_of(png, pixel, png->channels - 1)};
}

const char *vx_png_find_text(const vx_png *png, const char *key)
{
    for (size_t at = 0; at < png->texts.size;) {
        const char *name = (const char *)png->texts.data + at, *value = name + strlen(name) + 1;
        if (strcmp(name, key) == 0)
            return value;
        at += strlen(name) + strlen(value) + 2;
    }
    return NULL;
}

vx_status vx_image_decode(vx_context *context, vx_bytes file, vx_image *image)
{
    vx_png png;
    VX_TRY(vx_png_decode(context, file, &png));
    size_t count = (size_t)png.width * png.height;
    *image = (vx_image){png.width, png.height, vx_alloc(context, count, sizeof(vx_color))};
    for (size_t i = 0; i < count && image->pixels; i++)
        image->pixels[i] = vx_png_color(&png, i);
    vx_png_free(&png);
    return image->pixels ? VX_OK : VX_NO_MEMORY;
}
