#include "render/image/gif.h"

#include <gif_lib.h>

#include "render/base/memory.h"
#include "render/image/animation.h"
#include "render/image/palette.h"

enum { FASTEST_FPS = 50 }; /* Browsers slow down a frame that is shorter. */

/* It never reports a failure to giflib, so that any which giflib reports is of its own malloc. */
static int append(GifFileType *file, const GifByteType *data, int size)
{
    vx_gif *gif = file->UserData;
    if (gif->out && gif->status == VX_OK)
        gif->status = vx_buffer_append(gif->context, gif->out, data, (size_t)size);
    return size;
}

static bool begin(vx_gif *gif, const vx_image *frame)
{
    static const char application[] = "NETSCAPE2.0";
    static const uint8_t loop_forever[] = {1, 0, 0};
    GifFileType *file = gif->file = EGifOpen(gif, append, NULL);
    if (!file)
        return false;
    EGifSetGifVersion(file, true);
    if (!EGifPutScreenDesc(file, (int)frame->width, (int)frame->height, 8, 0, NULL))
        return false;
    return gif->frame_count == 1 ||
           (EGifPutExtensionLeader(file, APPLICATION_EXT_FUNC_CODE) &&
            EGifPutExtensionBlock(file, sizeof application - 1, application) &&
            EGifPutExtensionBlock(file, sizeof loop_forever, loop_forever) &&
            EGifPutExtensionTrailer(file));
}

static bool begin_frame(vx_gif *gif, const vx_image *frame, const vx_color *colors)
{
    GifColorType entries[VX_PALETTE_SIZE];
    for (size_t i = 0; i < VX_PALETTE_SIZE; i++)
        entries[i] = (GifColorType){colors[i].r, colors[i].g, colors[i].b};
    const ColorMapObject map = {
        .ColorCount = VX_PALETTE_SIZE, .BitsPerPixel = 8, .Colors = entries};
    const double fps = gif->fps < FASTEST_FPS ? gif->fps : FASTEST_FPS;
    const GraphicsControlBlock control = {
        .DisposalMode = DISPOSE_BACKGROUND,
        .DelayTime = gif->frame_count > 1 ? (int)vx_frame_duration(gif->frames_added, fps, 100) : 0,
        .TransparentColor = VX_PALETTE_TRANSPARENT};
    GifByteType extension[4];
    EGifGCBToExtension(&control, extension);
    return EGifPutExtension(gif->file, GRAPHICS_EXT_FUNC_CODE, sizeof extension, extension) &&
           EGifPutImageDesc(gif->file, 0, 0, (int)frame->width, (int)frame->height, false, &map);
}

static vx_status put_frame(vx_context *context, vx_gif *gif, const vx_image *frame,
                           uint8_t *indices)
{
    vx_color colors[VX_PALETTE_SIZE];
    VX_TRY(vx_palette_reduce(context, frame, colors, indices));
    if ((!gif->file && !begin(gif, frame)) || !begin_frame(gif, frame, colors))
        return vx_fail_for_malloc(context);
    for (size_t y = 0; y < frame->height && gif->status == VX_OK; y++) {
        VX_TRY(vx_poll(context));
        if (!EGifPutLine(gif->file, indices + y * frame->width, (int)frame->width))
            return vx_fail_for_malloc(context);
    }
    if (++gif->frames_added == gif->frame_count)
        vx_gif_free(gif); /* That writes the file's end. */
    return gif->status;
}

vx_status vx_gif_add(vx_context *context, vx_gif *gif, const vx_image *frame, vx_buffer *out)
{
    if (frame->width > UINT16_MAX || frame->height > UINT16_MAX)
        return vx_fail(context, VX_TOO_LARGE,
                       "a GIF has at most %d pixels a side: ask for color.png", UINT16_MAX);
    uint8_t *indices = vx_alloc(context, frame->width, frame->height);
    if (!indices)
        return VX_NO_MEMORY;
    gif->context = context;
    gif->out = out;
    const vx_status status = put_frame(context, gif, frame, indices);
    gif->out = NULL;
    vx_free(indices);
    return status;
}

void vx_gif_free(vx_gif *gif)
{
    if (gif->file)
        EGifCloseFile(gif->file, NULL);
    gif->file = NULL;
}
