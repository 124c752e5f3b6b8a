#include "render/image/webp.h"

#include <webp/encode.h>
#include <webp/mux.h>

#include "render/base/memory.h"
#include "render/image/animation.h"

/* The bytes that libwebp allocates for a pixel are estimates, with room for an alpha plane. */
enum { LOSSLESS_QUALITY = 100, LOSSY_PIXEL_BYTES = 24, LOSSLESS_PIXEL_BYTES = 40 };

typedef struct writer {
    vx_context *context;
    vx_buffer *out;
    vx_status status;
} writer;

static int append(const uint8_t *data, size_t size, const WebPPicture *picture)
{
    writer *self = picture->custom_ptr;
    if (self->status == VX_OK && size > 0)
        self->status = vx_buffer_append(self->context, self->out, data, size);
    return self->status == VX_OK;
}

static int poll_job(int percent, const WebPPicture *picture)
{
    (void)percent;
    writer *self = picture->user_data;
    if (self->status == VX_OK)
        self->status = vx_poll(self->context);
    return self->status == VX_OK;
}

static vx_status compress(writer *self, const vx_image *image, unsigned quality)
{
    WebPConfig config;
    WebPPicture picture;
    if (!WebPConfigInit(&config) || !WebPPictureInit(&picture))
        return vx_fail(self->context, VX_IO,
                       "libwebp is not the version that voxshot was built for");
    config.lossless = quality == LOSSLESS_QUALITY;
    config.quality = config.lossless ? 25 : (float)quality; /* If lossless, this is the effort. */
    config.use_sharp_yuv = 1; /* It keeps the edges of voxels clean. */
    picture.use_argb = 1;
    picture.width = (int)image->width;
    picture.height = (int)image->height;
    picture.writer = append;
    picture.progress_hook = poll_job;
    picture.custom_ptr = picture.user_data = self;
    const bool done =
        WebPPictureImportRGBA(&picture, (const uint8_t *)image->pixels, 4 * picture.width) &&
        WebPEncode(&config, &picture);
    const WebPEncodingError error = picture.error_code;
    WebPPictureFree(&picture);
    if (done || self->status != VX_OK)
        return self->status;
    if (error == VP8_ENC_ERROR_OUT_OF_MEMORY || error == VP8_ENC_ERROR_BITSTREAM_OUT_OF_MEMORY)
        return vx_fail_for_malloc(self->context);
    return vx_fail(self->context, VX_TOO_LARGE,
                   "the picture has too much detail for a WebP: make it smaller, or ask for "
                   "color.png");
}

vx_status vx_encode_webp(vx_context *context, const vx_image *image, unsigned quality,
                         vx_buffer *out)
{
    if (image->width > WEBP_MAX_DIMENSION || image->height > WEBP_MAX_DIMENSION)
        return vx_fail(context, VX_TOO_LARGE,
                       "a WebP has at most %d pixels a side: ask for color.png",
                       WEBP_MAX_DIMENSION);
    const size_t scratch = (size_t)image->width * image->height *
                           (quality == LOSSLESS_QUALITY ? LOSSLESS_PIXEL_BYTES : LOSSY_PIXEL_BYTES);
    VX_TRY(vx_charge(context, scratch));
    const vx_status status = compress(&(writer){context, out, VX_OK}, image, quality);
    vx_refund(context->budget, scratch);
    return status;
}

static vx_status push_frame(vx_context *context, vx_webp *webp, const vx_buffer *still)
{
    /* libwebp holds a copy of the frame, and another while it assembles the file. */
    VX_TRY(vx_charge(context, 2 * still->size));
    webp->budget = context->budget;
    webp->charged += 2 * still->size;
    if (!webp->frames)
        webp->frames = WebPMuxNew();
    const WebPMuxFrameInfo frame = {
        .bitstream = {still->data, still->size},
        .duration = (int)vx_frame_duration(webp->frames_added++, webp->fps, 1000),
        .id = WEBP_CHUNK_ANMF,
        .blend_method = WEBP_MUX_NO_BLEND};
    return webp->frames && WebPMuxPushFrame(webp->frames, &frame, 1) == WEBP_MUX_OK
               ? VX_OK
               : vx_fail_for_malloc(context);
}

static vx_status assemble(vx_context *context, const vx_webp *webp, vx_buffer *out)
{
    WebPData file = {0};
    const bool done =
        WebPMuxSetAnimationParams(webp->frames, &(WebPMuxAnimParams){0}) == WEBP_MUX_OK &&
        WebPMuxAssemble(webp->frames, &file) == WEBP_MUX_OK;
    const vx_status status = done ? vx_buffer_append(context, out, file.bytes, file.size) : VX_OK;
    WebPDataClear(&file);
    if (!done)
        return vx_fail_for_malloc(context);
    return status;
}

vx_status vx_webp_add(vx_context *context, vx_webp *webp, const vx_image *frame, vx_buffer *out)
{
    if (webp->frame_count == 1)
        return vx_encode_webp(context, frame, webp->quality, out);
    vx_buffer still = {0};
    vx_status status = vx_encode_webp(context, frame, webp->quality, &still);
    if (status == VX_OK)
        status = push_frame(context, webp, &still);
    vx_buffer_free(&still);
    VX_TRY(status);
    return webp->frames_added == webp->frame_count ? assemble(context, webp, out) : VX_OK;
}

void vx_webp_free(vx_webp *webp)
{
    WebPMuxDelete(webp->frames);
    if (webp->charged)
        vx_refund(webp->budget, webp->charged);
}
