#include "server/snapshot/rename.h"

#include "render/base/hash.h"
#include "server/snapshot/obsolete.h"
#include "server/snapshot/voxel_baseline.h"

/* An optimiser may change the colour of a clear pixel, so that colour is left out. */
static uint64_t add_pixel(uint64_t digest, vx_color pixel)
{
    uint32_t bits = 0;
    if (pixel.a)
        memcpy(&bits, &pixel, sizeof bits);
    return vx_hash_mix(digest, bits);
}

static uint64_t digest_voxels(vx_bytes baseline)
{
    vx_bytes frames = vx_voxel_baseline_frames(baseline);
    return frames.size ? vx_hash_bytes(0, frames.data, frames.size) : 0;
}

vx_case_signature vx_capture_signature(const vx_capture *capture)
{
    uint64_t color = capture->rgbd.width;
    for (size_t i = 0; i < vx_rgbd_area(&capture->rgbd); i++)
        color = add_pixel(color, capture->rgbd.color[i]);
    return (vx_case_signature){color,
                               digest_voxels(vx_buffer_bytes(&capture->files[VX_VOXELS_FILE]))};
}

/* A file that cannot be read has the digest 0. */
static vx_status read_signature(vx_context *context, const vx_suite *suite, const char *name,
                                vx_case_signature *signature)
{
    char path[PATH_MAX];
    VX_TRY(vx_baseline_path(context, suite, name, VX_VOXELS_FILE, path));
    vx_input input = vx_input_or_empty(context, path);
    signature->voxels = digest_voxels(input.bytes);
    vx_input_close(&input);

    VX_TRY(vx_baseline_path(context, suite, name, VX_COLOR_FILE, path));
    input = vx_input_or_empty(context, path);
    vx_png png = {0};
    signature->color = 0;
    if (vx_is_png(input.bytes) && vx_png_decode(context, input.bytes, &png) == VX_OK) {
        signature->color = png.width;
        for (size_t i = 0; i < (size_t)png.width * png.height; i++)
            signature->color = add_pixel(signature->color, vx_png_color(&png, i));
    }
    vx_png_free(&png);
    vx_input_close(&input);
    return VX_OK;
}

static bool is_candidate(const vx_case *self)
{
    return self->result && self->result->signature.color && !self->result->other_name;
}

vx_status vx_find_new_name(vx_context *context, const vx_suite *suite, size_t count,
                           const char *old_name, const char **new_name)
{
    const vx_case *each = suite->cases, *end = each + count, *match = NULL;
    while (each < end && !is_candidate(each))
        each++;
    if (each == end || !vx_case_is_gone(context, suite, old_name))
        return VX_OK;
    vx_case_signature old;
    VX_TRY(read_signature(context, suite, old_name, &old));
    for (; each < end; each++) {
        if (!is_candidate(each) || each->result->signature.color != old.color ||
            (old.voxels && each->result->signature.voxels != old.voxels))
            continue;
        /* Among equal cases, prefer the one that has only moved to another folder. */
        if (!match || strcmp(basename(each->item->name), basename(old_name)) == 0)
            match = each;
    }
    if (!match)
        return VX_OK;
    *new_name = match->item->name;
    match->result->other_name = old_name;
    vx_buffer_truncate(&match->result->verdict.message, 0);
    return vx_verdict_add_line(context, &match->result->verdict,
                               "renamed from %s, and it looks the same%s", old_name,
                               match->resolved ? "" : ": --update moves the baseline");
}
