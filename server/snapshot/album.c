#include "server/snapshot/album.h"

#include <fcntl.h>
#include <nettle/base64.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "render/base/memory.h"
#include "render/image/encode.h"

enum { MOST_BYTES = 96 << 20 };

vx_status vx_album_open(vx_context *context, const char *folder, vx_album *album)
{
    char path[PATH_MAX];
    VX_TRY(vx_path_print(context, path, "%s/" VX_PARTIAL_PREFIX "XXXXXX", folder));
    album->descriptor = mkostemp(path, O_CLOEXEC);
    if (album->descriptor < 0)
        return vx_fail_system(context, "write to", folder);
    unlink(path);
    album->folder = folder;
    return VX_OK;
}

void vx_album_close(vx_album *album)
{
    if (album->folder)
        close(album->descriptor);
}

/* One case's markup in the making. */
typedef struct spread {
    vx_context *context;
    vx_plate before, after; /* a frame of each; `before` has no pixels where there is none */
    const uint8_t *marks;   /* NULL unless they are of one size */
    vx_color *canvas;       /* room for either */
    vx_buffer markup, png;
} spread;

/* A ring around the marks, for changes too small to catch the eye. */
static vx_status print_ring(spread *self, unsigned wanted)
{
    uint32_t width = self->after.width, height = self->after.height;
    uint32_t left = width, right = 0, top = height, bottom = 0;
    for (uint32_t y = 0; y < height; y++) {
        for (uint32_t x = 0; x < width; x++) {
            if (!(self->marks[(size_t)y * width + x] & wanted))
                continue;
            left = x < left ? x : left;
            right = x >= right ? x + 1 : right;
            top = y < top ? y : top;
            bottom = y + 1;
        }
    }
    if (right == 0 || right - left > width / 4 || bottom - top > height / 4)
        return VX_OK;
    return vx_buffer_printf(self->context, &self->markup,
                            "<i style=\"inset:%.2f%% %.2f%% %.2f%% %.2f%%\"></i>",
                            100.0 * top / height, 100.0 * (width - right) / width,
                            100.0 * (height - bottom) / height, 100.0 * left / width);
}

/* `wanted` has the marks to paint onto the canvas; 0 is none. */
static vx_status print_canvas(spread *self, const vx_plate *plate, const char *caption,
                              unsigned wanted)
{
    vx_context *context = self->context;
    const vx_image image = {plate->width, plate->height, self->canvas};
    if (wanted)
        vx_paint_marks(&image, self->marks, wanted);
    vx_buffer_truncate(&self->png, 0);
    VX_TRY(vx_encode_color_png(context, &image, NULL, &self->png));
    VX_TRY(vx_buffer_printf(context, &self->markup,
                            "<figure><figcaption>%s</figcaption><div class=\"frame\"><img "
                            "alt=\"%s\" width=\"%u\" height=\"%u\" src=\"data:image/png;base64,",
                            caption, caption, image.width, image.height));
    uint8_t *digits =
        vx_buffer_extend(context, &self->markup, BASE64_ENCODE_RAW_LENGTH(self->png.size));
    if (!digits)
        return VX_NO_MEMORY;
    base64_encode_raw((char *)digits, self->png.size, self->png.data);
    VX_TRY(vx_buffer_printf(context, &self->markup, "\">"));
    if (wanted)
        VX_TRY(print_ring(self, wanted));
    return vx_buffer_printf(context, &self->markup, "</div></figure>\n");
}

static vx_status print_plate(spread *self, const vx_plate *shown, const vx_plate *other,
                             bool as_depth, const char *caption)
{
    if (as_depth)
        vx_paint_depth(shown, other, self->canvas);
    else
        memcpy(self->canvas, shown->color, vx_plate_area(shown) * sizeof *self->canvas);
    return print_canvas(self, shown, caption, 0);
}

static vx_status print_row(spread *self, bool as_depth)
{
    VX_TRY(vx_buffer_printf(self->context, &self->markup, "<section class=\"row\"><h3>%s</h3>\n",
                            as_depth ? "Depth" : "Colour"));
    if (self->before.color)
        VX_TRY(print_plate(self, &self->before, &self->after, as_depth, "Baseline"));
    VX_TRY(print_plate(self, &self->after, &self->before, as_depth, "New"));
    if (self->marks) /* over the new picture, which the canvas still holds */
        VX_TRY(print_canvas(self, &self->after, "Difference",
                            as_depth ? VX_MOVED : VX_RECOLORED_PIXEL));
    return vx_buffer_printf(self->context, &self->markup, "</section>\n");
}

static vx_status lay_out(spread *self, const vx_check *check)
{
    if (check->marks) {
        vx_comparison pair = vx_check_pair(check);
        self->before = pair.before;
        self->after = pair.after;
        self->marks = vx_check_marks(check);
    } else {
        uint32_t frames = vx_baseline_number(&check->before, vx_note_keys[VX_NOTE_FRAMES]);
        self->before = check->before.plate;
        if (frames > 1 && frames <= self->before.height)
            self->before.height /= frames;
        self->after = vx_plate_rows(&check->now.plate, 0, check->now.frame_height);
    }
    size_t before = vx_plate_area(&self->before), after = vx_plate_area(&self->after);
    self->canvas = vx_alloc(self->context, before > after ? before : after, sizeof(vx_color));
    if (!self->canvas)
        return VX_NO_MEMORY;
    VX_TRY(print_row(self, false));
    return print_row(self, true);
}

static vx_status store(vx_context *context, vx_album *album, vx_bytes markup, vx_album_page *page)
{
    size_t offset = atomic_fetch_add(&album->size, markup.size);
    for (size_t done = 0; done < markup.size;) {
        ssize_t put = pwrite(album->descriptor, markup.data + done, markup.size - done,
                             (off_t)(offset + done));
        if (put < 0)
            return vx_fail_system(context, "write to", album->folder);
        done += (size_t)put;
    }
    *page = (vx_album_page){offset, markup.size};
    return VX_OK;
}

vx_status vx_album_add(vx_context *context, vx_album *album, const vx_check *check,
                       vx_album_page *page)
{
    if (atomic_load(&album->size) >= MOST_BYTES)
        return VX_OK;
    spread self = {.context = context};
    vx_status status = lay_out(&self, check);
    if (status == VX_OK)
        status = store(context, album, vx_buffer_bytes(&self.markup), page);
    vx_free(self.canvas);
    vx_buffer_free(&self.markup);
    vx_buffer_free(&self.png);
    return status;
}

vx_status vx_album_copy(vx_context *context, const vx_album *album, vx_album_page page,
                        vx_temp_file *draft)
{
    uint8_t *room = vx_buffer_extend(context, &draft->text, page.size);
    if (!room)
        return VX_NO_MEMORY;
    if (pread(album->descriptor, room, page.size, (off_t)page.offset) != (ssize_t)page.size)
        return vx_fail_system(context, "read the pictures back from", album->folder);
    return vx_temp_file_spill(context, draft);
}
