#include "render/image/animation.h"

#include <string.h>

#include "render/base/memory.h"
#include "render/image/png_writer.h"
#include "render/math3d/vector.h"

/* Returns a frame's delay as a 16-bit numerator and denominator. It is exact for rates such as
 * 29.97. */
static uint32_t delay_of(double fps)
{
    uint32_t above = 1;
    while (above < 10000 && fps * above != floor(fps * above) && fps * above * 10 <= UINT16_MAX)
        above *= 10;
    return above << 16 | (uint32_t)vx_clamp(fps * above + 0.5, 1, UINT16_MAX);
}

vx_status vx_apng_add(vx_context *context, vx_apng *apng, const vx_image *frame, vx_buffer *out)
{
    vx_png_picture picture = vx_png_picture_of(frame, apng->opaque);
    bool first = apng->frames_added++ == 0;
    if (first) {
        uint8_t animation[8] = {0}; /* 0 plays means that it loops */
        vx_png_put_number(animation, apng->frame_count);
        VX_TRY(vx_png_put_head(context, &picture, NULL, out));
        VX_TRY(vx_png_put_chunk(context, "acTL", animation, sizeof animation, out));
    }
    uint8_t control[26] = {0}; /* zeros: no offset, and replace the last frame */
    vx_png_put_number(control, apng->chunks_numbered++);
    vx_png_put_number(control + 4, frame->width);
    vx_png_put_number(control + 8, frame->height);
    vx_png_put_number(control + 20, delay_of(apng->fps));
    VX_TRY(vx_png_put_chunk(context, "fcTL", control, sizeof control, out));
    VX_TRY(vx_png_put_pixels(context, &picture, first ? NULL : &apng->chunks_numbered, out));
    if (apng->frames_added < apng->frame_count)
        return VX_OK;
    return vx_png_put_chunk(context, "IEND", "", 0, out);
}

uint32_t vx_frame_duration(uint32_t index, double fps, unsigned ticks_a_second)
{
    const double ticks = ticks_a_second / fps;
    return (uint32_t)(floor((index + 1) * ticks + 0.5) - floor(index * ticks + 0.5));
}

vx_sheet_layout vx_sheet_layout_of(uint32_t cell_width, uint32_t cell_height, uint32_t frame_count,
                                   uint32_t columns)
{
    if (columns == 0)
        columns = (uint32_t)ceil(sqrt(frame_count));
    return (vx_sheet_layout){cell_width, cell_height, columns,
                             (frame_count + columns - 1) / columns};
}

vx_status vx_sheet_create(vx_context *context, const vx_sheet_layout *layout, uint64_t max_pixels,
                          vx_image *sheet)
{
    double width = (double)layout->columns * layout->cell_width;
    double height = (double)layout->rows * layout->cell_height;
    if (width * height > (double)max_pixels || vx_max(width, height) > INT32_MAX)
        return vx_fail(context, VX_TOO_LARGE,
                       "sheet.png would be %.0f by %.0f pixels, more than --max-pixels allows "
                       "(%llu): raise it, or ask for fewer or smaller frames",
                       width, height, (unsigned long long)max_pixels);
    *sheet = (vx_image){(uint32_t)width, (uint32_t)height,
                        vx_alloc_zeroed(context, (size_t)(width * height), sizeof(vx_color))};
    return sheet->pixels ? VX_OK : VX_NO_MEMORY;
}

void vx_sheet_place(const vx_image *sheet, uint32_t index, const vx_image *frame)
{
    size_t columns = sheet->width / frame->width;
    size_t left = index % columns * frame->width, top = index / columns * frame->height;
    for (size_t y = 0; y < frame->height; y++)
        memcpy(sheet->pixels + (top + y) * sheet->width + left, frame->pixels + y * frame->width,
               frame->width * sizeof(vx_color));
}
