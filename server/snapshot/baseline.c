#include "server/snapshot/baseline.h"

#include <stdlib.h>
#include <string.h>

#include "render/base/memory.h"
#include "render/import/diagnose.h"

bool vx_is_lfs_pointer(vx_bytes file)
{
    return vx_bytes_start_with(file, VX_LFS_POINTER);
}

/* Names the kinds of damage that PNGs suffer in repositories. Returns NULL if there is none. */
static const char *damage_of(vx_bytes file)
{
    if (file.size == 0)
        return "is empty";
    if (vx_bytes_start_with(file, "\x89PNG") && !vx_is_png(file))
        return "had its line endings converted (put \"*.png binary\" in .gitattributes)";
    if (vx_bytes_start_with(file, "<<<<<<<"))
        return "holds a merge conflict";
    return vx_is_png(file) ? NULL : "is not a PNG";
}

vx_status vx_refuse_lfs_pointer(vx_context *context, const vx_baseline_file *file)
{
    if (!vx_is_lfs_pointer(file->bytes))
        return VX_OK;
    return vx_fail(context, VX_INVALID,
                   "the baseline %s is a Git LFS pointer, not the file itself: run git lfs pull, "
                   "or switch LFS on in the job's checkout",
                   file->name);
}

static vx_status decode(vx_context *context, const vx_baseline_file *file, vx_png *png)
{
    VX_TRY(vx_refuse_lfs_pointer(context, file));
    const char *damage = damage_of(file->bytes);
    if (damage)
        return vx_fail(context, VX_INVALID, "the baseline %s is damaged: it %s", file->name,
                       damage);
    vx_status status = vx_png_decode(context, file->bytes, png);
    if (status == VX_INVALID || status == VX_TOO_LARGE)
        vx_explain(context, "the baseline %s", file->name);
    return status;
}

static void take_colors(vx_png *png, vx_rgbd *rgbd)
{
    size_t count = (size_t)png->width * png->height;
    if (png->bits == 8 && png->channels == 3) /* The usual format gets a faster loop. */
        for (size_t i = 0; i < count; i++)
            rgbd->color[i] = (vx_color){png->samples[3 * i], png->samples[3 * i + 1],
                                        png->samples[3 * i + 2], 255};
    else
        for (size_t i = 0; i < count; i++)
            rgbd->color[i] = vx_png_color(png, i);
    vx_free(png->samples);
    png->samples = NULL;
}

static void take_depths(const vx_png *png, double scale, vx_baseline *baseline)
{
    /* An optimiser reduces the file to 8 bits if both bytes of every value are equal. */
    double step = (png->bits == 8 ? 257 : 1) / scale;
    for (size_t i = 0; i < (size_t)png->width * png->height; i++)
        baseline->rgbd.depth[i] = (float)(vx_png_sample(png, i, 0) * step);
    baseline->depth_scale = scale;
}

static vx_status read_depth(vx_context *context, const vx_png *png, const char *name,
                            const vx_capture *now, vx_baseline *baseline)
{
    const vx_rgbd *rgbd = &baseline->rgbd;
    if (png->width != rgbd->width || png->height != rgbd->height)
        return vx_fail(context, VX_INVALID,
                       "the baseline %s is damaged: it has %u by %u pixels, but its colour has %u "
                       "by %u",
                       name, png->width, png->height, rgbd->width, rgbd->height);
    const char *text = vx_png_find_text(png, "depth_scale");
    double scale = text ? strtod(text, NULL) : now->depth_scale;
    if (!(scale > 1e-30 && scale < 1e30)) /* Beyond these, a depth would not fit a float. */
        return vx_fail(context, VX_INVALID,
                       "the baseline %s is damaged: its depth_scale is no usable number", name);
    take_depths(png, scale, baseline);
    if (text || rgbd->width != now->rgbd.width || rgbd->height != now->rgbd.height)
        return VX_OK;
    double ratio = vx_depth_ratio(rgbd, &now->rgbd);
    if (ratio != 1)
        take_depths(png, scale * ratio, baseline);
    return VX_OK;
}

vx_status vx_baseline_read(vx_context *context, const vx_baseline_file files[VX_BASELINE_FILES],
                           const vx_capture *now, vx_baseline *baseline)
{
    vx_png *color = &baseline->color, depth;
    VX_TRY(decode(context, &files[VX_COLOR_FILE], color));
    VX_TRY(vx_rgbd_create(context, color->width, color->height, &baseline->rgbd));
    take_colors(color, &baseline->rgbd);
    VX_TRY(decode(context, &files[VX_DEPTH_FILE], &depth));
    vx_status status = read_depth(context, &depth, files[VX_DEPTH_FILE].name, now, baseline);
    vx_png_free(&depth);
    return status;
}

void vx_baseline_free(vx_baseline *baseline)
{
    vx_rgbd_free(&baseline->rgbd);
    vx_png_free(&baseline->color);
}

vx_note_match vx_baseline_match_note(const vx_baseline *baseline, const vx_capture *now,
                                     vx_note note)
{
    const char *text = vx_png_find_text(&baseline->color, vx_note_keys[note]);
    if (!text)
        return VX_NOTE_ABSENT;
    return vx_bytes_are(vx_buffer_bytes(&now->notes[note]), text) ? VX_NOTE_SAME : VX_NOTE_DIFFERS;
}

uint32_t vx_baseline_number(const vx_baseline *baseline, const char *key)
{
    const char *text = vx_png_find_text(&baseline->color, key);
    long long number = text ? strtoll(text, NULL, 10) : 0;
    return number > 0 && number <= INT32_MAX ? (uint32_t)number : 0;
}

vx_status vx_baseline_view(vx_context *context, const vx_baseline *baseline, const vx_capture *now,
                           vx_view *view, bool *known)
{
    *known = false;
    const char *text = vx_png_find_text(&baseline->color, vx_note_keys[VX_NOTE_CAMERA]);
    if (!text)
        return VX_OK;
    const vx_plan *plan = vx_request_plan(now->request);
    const vx_input input = {.bytes = vx_text_bytes(text)};
    const vx_framing framing = {now->rgbd.width, now->frame_height, .subject = VX_NO_BOUNDS};
    vx_settings settings = *plan->settings;
    settings.max_pixels = SIZE_MAX; /* The request's default size is never drawn. */
    vx_request *request;
    vx_shot shot;
    vx_status status = vx_request_read(
        context, &(vx_request_desc){.settings = &settings, .input = &input}, &request);
    if (status == VX_OK) {
        status = vx_camera_resolve(context, &vx_request_plan(request)->camera, &framing, &shot);
        vx_request_free(request);
    }
    *known = status == VX_OK;
    if (*known)
        *view = shot.view;
    return status == VX_NO_MEMORY ? status : VX_OK;
}
