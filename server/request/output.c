/* Reads `output`: the picture's size and look, and the files to make. */
#include <assert.h>
#include <stdio.h>
#include <string.h>

#include "server/request/document.h"

enum { DEFAULT_WIDTH = 800, DEFAULT_HEIGHT = 600, DEFAULT_IMAGE_QUALITY = 90 };

const char *const vx_file_names[VX_FILE_KINDS + 1] = {
    [VX_COLOR_PNG] = "color.png",
    [VX_COLOR_NPY] = "color.npy",
    [VX_DEPTH_NPY] = "depth.npy",
    [VX_DEPTH_PFM] = "depth.pfm",
    [VX_DEPTH_PNG] = "depth.png",
    [VX_DEPTH_U32] = "depth.u32",
    [VX_DEPTH_PREVIEW_PNG] = "depth-preview.png",
    [VX_NORMAL_NPY] = "normal.npy",
    [VX_NORMAL_PNG] = "normal.png",
    [VX_HIT_NPY] = "hit.npy",
    [VX_RADIANCE_NPY] = "radiance.npy",
    [VX_ALBEDO_PNG] = "albedo.png",
    [VX_FRAME_JSON] = "frame.json",
    [VX_COLOR_JPG] = "color.jpg",
    [VX_MASK_PNG] = "mask.png",
    [VX_LABEL_PNG] = "label.png",
    [VX_COLOR_APNG] = "color.apng",
    [VX_SHEET_PNG] = "sheet.png",
    [VX_SHEET_JSON] = "sheet.json",
    [VX_COLOR_WEBP] = "color.webp",
    [VX_COLOR_GIF] = "color.gif",
    [VX_TRANSFORMS_JSON] = "transforms.json",
    [VX_CAMERAS_TXT] = "cameras.txt",
    [VX_IMAGES_TXT] = "images.txt",
    [VX_POINTS_TXT] = "points3D.txt",
    [VX_POINTS_PLY] = "points.ply",
    [VX_INFO_JSON] = "info.json",
};

static bool is_made_once(vx_file_kind kind)
{
    return kind >= VX_COLOR_APNG;
}

static bool needs_animation(vx_file_kind kind)
{
    return kind == VX_COLOR_APNG || kind == VX_SHEET_PNG || kind == VX_SHEET_JSON;
}

bool vx_output_has(const vx_output *output, vx_file_kind kind)
{
    for (size_t i = 0; i < output->file_count; i++)
        if (output->files[i] == kind)
            return true;
    return false;
}

static vx_status add_file(vx_reader *reader, cJSON *item, vx_output *output)
{
    static const vx_key file = {"file", .names = vx_file_names};
    vx_file_kind kind;
    VX_TRY(vx_read_choice(reader, item, &file, &kind));
    if (vx_output_has(output, kind))
        return vx_reject(reader, item, "%s is named twice: keep one", vx_file_names[kind]);
    if (needs_animation(kind) && !reader->request->plan.animation.given)
        return vx_reject(reader, item, "%s holds the frames of an animation: add \"animation\"",
                         vx_file_names[kind]);
    size_t place = is_made_once(kind) ? output->file_count : output->files_a_frame++;
    for (size_t i = output->file_count++; i > place; i--)
        output->files[i] = output->files[i - 1];
    output->files[place] = kind;
    return VX_OK;
}

static vx_status read_files(vx_reader *reader, cJSON *node, const vx_key *key, void *value)
{
    (void)key;
    vx_output *output = value;
    VX_TRY(vx_expect_list(reader, node));
    output->file_count = output->files_a_frame = 0;
    vx_status verdict = VX_OK;
    for (cJSON *item = node->child; item; item = item->next)
        VX_TRY(vx_read_on(reader, add_file(reader, item, output), &verdict));
    VX_TRY(verdict);
    return node->child ? VX_OK : vx_mismatch(reader, node, "at least one name, such as color.png");
}

static vx_status read_background(vx_reader *reader, cJSON *node, const vx_key *key, void *value)
{
    (void)key;
    vx_look *look = value;
    const char *text = vx_text_of(node);
    look->sky = text && strcmp(text, "sky") == 0;
    look->background = (vx_color){0};
    if (look->sky || (text && strcmp(text, "transparent") == 0) ||
        vx_parse_color(text, &look->background))
        return VX_OK;
    return vx_mismatch(reader, node, "sky, transparent or " VX_COLOR_FORMS);
}

#define AT(member) .offset = offsetof(vx_output, member)

static const char *const quality_names[] = {[VX_DRAFT] = "draft",
                                            [VX_STANDARD] = "standard",
                                            [VX_HIGH] = "high",
                                            [VX_PHOTO] = "photo",
                                            NULL};

/* vx_read_output has read it already. */
static vx_status skip_quality(vx_reader *reader, cJSON *node, const vx_key *key, void *value)
{
    (void)reader, (void)node, (void)key, (void)value;
    return VX_OK;
}

static const vx_key output_keys[] = {
    {"quality", skip_quality, .names = quality_names},
    {"width", vx_read_int32, AT(width), .min = 1, .max = VX_LONGEST_SIDE,
     .given = VX_GIVEN(vx_output, has_width)},
    {"height", vx_read_int32, AT(height), .min = 1, .max = VX_LONGEST_SIDE,
     .given = VX_GIVEN(vx_output, has_height)},
    {"files", read_files, .offset = 0},
    {"background", read_background, AT(look)},
    {"depth_scale", vx_read_real, AT(depth_scale), .above_min = true, .max = VX_FARTHEST},
    {"image_quality", vx_read_int32, AT(image_quality), .min = 1, .max = 100},
    {"shadows", vx_read_bool, AT(look.shadows)},
    {"ambient_occlusion", vx_read_bool, AT(look.ambient_occlusion)},
    {"antialias", vx_read_bool, AT(look.antialias)},
    {"textures", vx_read_bool, AT(look.textures)},
    {"lighting", vx_read_bool, AT(look.lighting)},
    {"outline", vx_read_bool, AT(look.outline)},
    {"grid", vx_read_bool, AT(look.grid)},
    {"samples", vx_read_int32, AT(look.samples), .min = 1, .max = VX_MAX_SAMPLES},
    {"bounces", vx_read_int32, AT(look.bounces), .max = VX_MAX_BOUNCES},
    {"denoise", vx_read_bool, AT(look.denoise)},
    {"exposure", vx_read_float, AT(look.exposure), .min = -20, .max = 20},
    {0},
};

static void warn_of_unlit_switches(vx_context *context, const cJSON *node)
{
    static const char *const need_light[] = {"shadows", "ambient_occlusion"};
    for (size_t i = 0; i < VX_COUNT(need_light); i++)
        if (cJSON_IsTrue(cJSON_GetObjectItemCaseSensitive(node, need_light[i])))
            vx_warn(context, "output.%s does nothing while output.lighting is off", need_light[i]);
}

/* Refuses or warns of what only traced light can give, in a frame that has none. */
static vx_status check_untraced(vx_reader *reader, const cJSON *node, const vx_output *output)
{
    static const char *const keys[] = {"samples", "bounces", "denoise", "exposure"};
    for (size_t i = 0; i < VX_COUNT(keys); i++)
        if (cJSON_GetObjectItemCaseSensitive(node, keys[i]))
            vx_warn(reader->context,
                    "output.%s does nothing unless the quality is photo, with lighting", keys[i]);
    if (vx_output_has(output, VX_RADIANCE_NPY))
        return vx_reject(reader, cJSON_GetObjectItemCaseSensitive(node, "files"),
                         "radiance.npy is traced light: set the quality to photo, with lighting");
    return VX_OK;
}

vx_status vx_read_output(vx_reader *reader, cJSON *node, vx_output *output)
{
    /* The quality is read first, wherever it stands, because the other switches override what it
     * sets. */
    int quality = VX_STANDARD;
    vx_status verdict = VX_OK;
    if (cJSON_GetObjectItemCaseSensitive(node, output_keys->name))
        VX_TRY(vx_read_on(reader, vx_read_variant(reader, node, output_keys, &quality), &verdict));
    quality = verdict == VX_OK ? quality : VX_STANDARD;
    *output = (vx_output){.width = DEFAULT_WIDTH,
                          .height = DEFAULT_HEIGHT,
                          .look = vx_look_of((vx_quality)quality),
                          .image_quality = DEFAULT_IMAGE_QUALITY,
                          .files = {VX_COLOR_PNG},
                          .file_count = 1,
                          .files_a_frame = 1};
    if (node)
        VX_TRY(vx_read_members(reader, node, output_keys, output));
    VX_TRY(verdict);
    if (!output->look.lighting)
        warn_of_unlit_switches(reader->context, node);
    output->look.traced &= output->look.lighting;
    if (!output->look.traced)
        VX_TRY(check_untraced(reader, node, output));

    if (vx_output_has(output, VX_COLOR_JPG) && !output->look.sky && output->look.background.a < 255)
        vx_warn(reader->context, "a JPEG cannot be transparent, so color.jpg lies over white");

    size_t limit = reader->request->plan.settings->max_pixels;
    if ((uint64_t)output->width * output->height <= limit)
        return VX_OK;
    return vx_locate_error(
        reader, node,
        vx_fail(reader->context, VX_TOO_LARGE,
                "%u x %u is more than %zu pixels: ask for a smaller picture, or raise "
                "--max-pixels",
                output->width, output->height, limit));
}

size_t vx_plan_file_count(const vx_plan *plan, uint32_t frames)
{
    const vx_output *output = &plan->output;
    return output->file_count + output->files_a_frame * (frames - 1);
}

void vx_plan_name_of(const vx_plan *plan, vx_file_kind kind, uint32_t frame,
                     char name[VX_FILE_NAME_SIZE])
{
    const char *plain = vx_file_names[kind];
    int stem = (int)strcspn(plain, ".");
    if (!is_made_once(kind) && plan->animation.given)
        snprintf(name, VX_FILE_NAME_SIZE, "%.*s-%04u%s", stem, plain, frame, plain + stem);
    else
        snprintf(name, VX_FILE_NAME_SIZE, "%s", plain);
}

void vx_plan_file_name(const vx_plan *plan, uint32_t frames, size_t index,
                       char name[VX_FILE_NAME_SIZE])
{
    const vx_output *output = &plan->output;
    assert(index < vx_plan_file_count(plan, frames));
    size_t numbered = output->files_a_frame * frames;
    bool of_one_frame = index < numbered;
    size_t place =
        of_one_frame ? index % output->files_a_frame : index - numbered + output->files_a_frame;
    vx_plan_name_of(plan, output->files[place],
                    of_one_frame ? (uint32_t)(index / output->files_a_frame) : 0, name);
}

size_t vx_request_file_count(const vx_request *request)
{
    return vx_plan_file_count(&request->plan, request->plan.animation.frames);
}

void vx_request_file_name(const vx_request *request, size_t index, char name[VX_FILE_NAME_SIZE])
{
    vx_plan_file_name(&request->plan, request->plan.animation.frames, index, name);
}
