#include "server/snapshot/pictures.h"

#include <fts.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "render/base/memory.h"
#include "render/image/encode.h"
#include "server/base/file.h"
#include "server/base/path.h"

const char *const vx_picture_row_titles[VX_PICTURE_ROWS] = {"Colour", "Depth"};
const char *const vx_picture_role_titles[VX_PICTURE_ROLES] = {"Baseline", "New", "Difference"};
const char *const vx_picture_file_names[VX_PICTURE_ROWS][VX_PICTURE_ROLES] = {
    {"baseline.png", "new.png", "difference.png"},
    {"depth-baseline.png", "depth-new.png", "depth-difference.png"},
};

vx_status vx_picture_path(vx_context *context, const char *report, const char *name,
                          vx_picture_row row, vx_picture_role role, char path[PATH_MAX])
{
    return vx_path_print(context, path, "%s/" VX_PICTURES_FOLDER "/%s/%s", report, name,
                         vx_picture_file_names[row][role]);
}

typedef struct painter {
    vx_context *context;
    const char *report, *name;
    vx_rgbd before, after; /* One frame of each. `before` has no pixels if there is no baseline. */
    const uint8_t *marks;  /* NULL unless the two have the same size. */
    vx_color *canvas;      /* Large enough for either. */
    vx_buffer png;
    vx_pictures *pictures;
} painter;

static vx_status write_canvas(painter *self, const vx_rgbd *size, vx_picture_row row,
                              vx_picture_role role)
{
    char path[PATH_MAX];
    vx_buffer_truncate(&self->png, 0);
    VX_TRY(vx_encode_color_png(self->context, &(vx_image){size->width, size->height, self->canvas},
                               NULL, &self->png));
    VX_TRY(vx_picture_path(self->context, self->report, self->name, row, role, path));
    self->pictures->all[row][role] = (vx_picture){.width = size->width, .height = size->height};
    return vx_file_write(self->context, path, vx_buffer_bytes(&self->png), VX_CACHED);
}

static vx_status write_frame(painter *self, vx_picture_row row, vx_picture_role role)
{
    const vx_rgbd *shown = role == VX_NEW_PICTURE ? &self->after : &self->before;
    const vx_rgbd *other = role == VX_NEW_PICTURE ? &self->before : &self->after;
    if (row == VX_DEPTH_ROW)
        vx_paint_depth(shown, other, self->canvas);
    else
        memcpy(self->canvas, shown->color, vx_rgbd_area(shown) * sizeof *self->canvas);
    return write_canvas(self, shown, row, role);
}

static void find_marked_area(const uint8_t *marks, unsigned wanted, vx_picture *picture)
{
    picture->left = picture->width;
    picture->top = picture->height;
    for (uint32_t y = 0; y < picture->height; y++) {
        for (uint32_t x = 0; x < picture->width; x++) {
            if (!(marks[(size_t)y * picture->width + x] & wanted))
                continue;
            picture->left = x < picture->left ? x : picture->left;
            picture->right = x >= picture->right ? x + 1 : picture->right;
            picture->top = y < picture->top ? y : picture->top;
            picture->bottom = y + 1;
        }
    }
}

static vx_status write_row(painter *self, vx_picture_row row)
{
    if (self->before.color)
        VX_TRY(write_frame(self, row, VX_BASELINE_PICTURE));
    VX_TRY(write_frame(self, row, VX_NEW_PICTURE));
    if (!self->marks)
        return VX_OK;
    /* The marks are painted over the new picture, which the canvas still holds. */
    unsigned wanted = row == VX_DEPTH_ROW ? VX_MOVED : VX_RECOLORED_PIXEL;
    vx_paint_marks(&(vx_image){self->after.width, self->after.height, self->canvas}, self->marks,
                   wanted);
    VX_TRY(write_canvas(self, &self->after, row, VX_DIFFERENCE_PICTURE));
    find_marked_area(self->marks, wanted, &self->pictures->all[row][VX_DIFFERENCE_PICTURE]);
    return VX_OK;
}

static void choose_frames(painter *self, const vx_check *check)
{
    if (check->marks) {
        vx_comparison pair = vx_check_pair(check);
        self->before = pair.before;
        self->after = pair.after;
        self->marks = vx_check_marks(check);
        return;
    }
    uint32_t frames = vx_baseline_number(&check->before, vx_note_keys[VX_NOTE_FRAMES]);
    self->before = check->before.rgbd;
    if (frames > 1 && frames <= self->before.height)
        self->before.height /= frames;
    self->after = vx_rgbd_rows(&check->now.rgbd, 0, check->now.frame_height);
}

vx_status vx_pictures_write(vx_context *context, const char *report, const char *name,
                            const vx_check *check, vx_pictures *pictures)
{
    painter self = {.context = context, .report = report, .name = name, .pictures = pictures};
    choose_frames(&self, check);
    size_t before = vx_rgbd_area(&self.before), after = vx_rgbd_area(&self.after);
    self.canvas = vx_alloc(context, before > after ? before : after, sizeof(vx_color));
    vx_status status = self.canvas ? VX_OK : VX_NO_MEMORY;
    for (vx_picture_row row = 0; row < VX_PICTURE_ROWS && status == VX_OK; row++)
        status = write_row(&self, row);
    vx_free(self.canvas);
    vx_buffer_free(&self.png);
    return status;
}

/* Every PNG that voxshot writes has the text chunk `revision`. */
bool vx_is_own_png(const vx_context *context, const char *path)
{
    struct stat facts;
    if (lstat(path, &facts) != 0 || !S_ISREG(facts.st_mode))
        return false;
    vx_context quiet = *context;
    vx_input input = vx_input_or_empty(context, path);
    vx_png png = {0};
    bool ours = vx_is_png(input.bytes) && vx_png_decode(&quiet, input.bytes, &png) == VX_OK &&
                vx_png_find_text(&png, "revision");
    vx_png_free(&png);
    vx_input_close(&input);
    return ours;
}

static bool has_picture_name(const char *name)
{
    for (vx_picture_row row = 0; row < VX_PICTURE_ROWS; row++)
        for (vx_picture_role role = 0; role < VX_PICTURE_ROLES; role++)
            if (strcmp(name, vx_picture_file_names[row][role]) == 0)
                return true;
    return false;
}

vx_status vx_pictures_clear(vx_context *context, const char *report)
{
    char top[PATH_MAX];
    VX_TRY(vx_path_print(context, top, "%s/" VX_PICTURES_FOLDER, report));
    FTS *walk = fts_open((char *[]){top, NULL}, FTS_PHYSICAL | FTS_NOCHDIR, NULL);
    if (!walk)
        return vx_fail_system(context, "list", top);
    /* A folder's fts_number is set once something below it was removed. */
    for (FTSENT *entry; (entry = fts_read(walk));) {
        bool removable = entry->fts_info == FTS_DP ? entry->fts_number != 0
                                                   : has_picture_name(entry->fts_name) &&
                                                         vx_is_own_png(context, entry->fts_path);
        if (removable && remove(entry->fts_path) == 0)
            entry->fts_parent->fts_number = 1;
    }
    fts_close(walk);
    return VX_OK;
}
