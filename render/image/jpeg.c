#include "render/image/jpeg.h"

#include <setjmp.h>
#include <stdio.h>

#include <jpeglib.h>

#include "render/base/memory.h"

enum { FULL_CHROMA_QUALITY = 90, BLOCK_BYTES = 16 << 10 };

typedef struct writer {
    struct jpeg_compress_struct codec;
    struct jpeg_error_mgr errors;
    struct jpeg_destination_mgr destination;
    jmp_buf escape;
    vx_context *context;
    vx_buffer *out;
    vx_status status;
    JOCTET block[BLOCK_BYTES];
    JSAMPLE row[];
} writer;

static void fail(j_common_ptr codec)
{
    writer *self = codec->client_data;
    self->status = vx_fail_for_malloc(self->context); /* The picture's size was checked before. */
    longjmp(self->escape, 1);
}

static void begin_block(j_compress_ptr codec)
{
    writer *self = codec->client_data;
    self->destination.next_output_byte = self->block;
    self->destination.free_in_buffer = BLOCK_BYTES;
}

static void append(writer *self, size_t size)
{
    if (self->status == VX_OK)
        self->status = vx_buffer_append(self->context, self->out, self->block, size);
}

static boolean flush_block(j_compress_ptr codec)
{
    append(codec->client_data, BLOCK_BYTES);
    begin_block(codec);
    return TRUE;
}

static void flush_rest(j_compress_ptr codec)
{
    append(codec->client_data, BLOCK_BYTES - codec->dest->free_in_buffer);
}

static JSAMPLE over_white(unsigned channel, unsigned alpha)
{
    return (JSAMPLE)((channel * alpha + 255 * (255 - alpha) + 127) / 255);
}

static void write_rows(writer *self, const vx_image *image)
{
    const vx_color *pixel = image->pixels;
    for (uint32_t y = 0; y < image->height && self->status == VX_OK; y++) {
        for (size_t x = 0; x < image->width; x++, pixel++) {
            self->row[3 * x] = over_white(pixel->r, pixel->a);
            self->row[3 * x + 1] = over_white(pixel->g, pixel->a);
            self->row[3 * x + 2] = over_white(pixel->b, pixel->a);
        }
        jpeg_write_scanlines(&self->codec, &(JSAMPROW){self->row}, 1);
        if (self->status == VX_OK)
            self->status = vx_poll(self->context);
    }
}

static void compress(writer *self, const vx_image *image, unsigned quality)
{
    struct jpeg_compress_struct *codec = &self->codec;
    if (setjmp(self->escape))
        return;
    jpeg_create_compress(codec);
    codec->dest = &self->destination;
    codec->image_width = image->width;
    codec->image_height = image->height;
    codec->input_components = 3;
    codec->in_color_space = JCS_RGB;
    jpeg_set_defaults(codec);
    jpeg_set_quality(codec, (int)quality, TRUE);
    if (quality >= FULL_CHROMA_QUALITY) /* Halved chroma smears the edges of voxels. */
        codec->comp_info[0].h_samp_factor = codec->comp_info[0].v_samp_factor = 1;
    jpeg_start_compress(codec, TRUE);
    write_rows(self, image);
    if (self->status == VX_OK)
        jpeg_finish_compress(codec);
}

vx_status vx_encode_jpeg(vx_context *context, const vx_image *image, unsigned quality,
                         vx_buffer *out)
{
    if (image->width > JPEG_MAX_DIMENSION || image->height > JPEG_MAX_DIMENSION)
        return vx_fail(context, VX_TOO_LARGE,
                       "a JPEG has at most %ld pixels a side: ask for color.png",
                       JPEG_MAX_DIMENSION);
    writer *self = vx_alloc_zeroed(context, 1, sizeof *self + 3 * (size_t)image->width);
    if (!self)
        return VX_NO_MEMORY;
    self->context = context;
    self->out = out;
    self->codec.client_data = self;
    self->codec.err = jpeg_std_error(&self->errors);
    self->errors.error_exit = fail;
    self->destination = (struct jpeg_destination_mgr){.init_destination = begin_block,
                                                      .empty_output_buffer = flush_block,
                                                      .term_destination = flush_rest};
    compress(self, image, quality);
    jpeg_destroy_compress(&self->codec);
    const vx_status status = self->status;
    vx_free(self);
    return status;
}
