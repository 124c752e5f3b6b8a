#include "server/frame/frame.h"

#include "render/base/memory.h"
#include "render/image/animation.h"
#include "render/image/encode.h"
#include "render/image/gif.h"
#include "render/image/jpeg.h"
#include "render/image/npy.h"
#include "render/image/webp.h"
#include "server/base/clock.h"
#include "server/frame/atlas.h"
#include "server/frame/data_set.h"
#include "server/frame/describe.h"
#include "server/frame/frame_json.h"
#include "server/frame/label_png.h"
#include "server/frame/loaded_scene.h"

/* The buffers that the renderer fills. Each lives inside the body of its .npy file, even if that
 * file was not asked for, so that it never has to be copied. */
typedef enum buffer_kind {
    COLOR,
    DEPTH,
    NORMALS,
    HITS,
    RADIANCE,
    BUFFER_KINDS,
    NO_BUFFER
} buffer_kind;

static const struct {
    vx_file_kind file;
    vx_npy_type type;
    size_t channels;
} buffer_files[BUFFER_KINDS] = {
    [COLOR] = {VX_COLOR_NPY, VX_NPY_UINT8, 4},
    [DEPTH] = {VX_DEPTH_NPY, VX_NPY_FLOAT32, 0},
    [NORMALS] = {VX_NORMAL_NPY, VX_NPY_FLOAT32, 3},
    [HITS] = {VX_HIT_NPY, VX_NPY_INT32, VX_HIT_FIELDS},
    [RADIANCE] = {VX_RADIANCE_NPY, VX_NPY_FLOAT32, 3},
};

#define BINARY "application/octet-stream"

static const struct {
    buffer_kind source;
    unsigned pixel_bytes; /* 0 for a compressed file, whose size is unknown */
    const char *media_type;
    bool needs_color; /* besides its source */
} kinds[VX_FILE_KINDS] = {
    [VX_COLOR_PNG] = {COLOR, 0, .media_type = "image/png"},
    [VX_COLOR_NPY] = {COLOR, 4, .media_type = BINARY},
    [VX_DEPTH_NPY] = {DEPTH, 4, .media_type = BINARY},
    [VX_DEPTH_PFM] = {DEPTH, 4, .media_type = BINARY},
    [VX_DEPTH_PNG] = {DEPTH, 0, .media_type = "image/png"},
    [VX_DEPTH_U32] = {DEPTH, 4, .media_type = BINARY},
    [VX_DEPTH_PREVIEW_PNG] = {DEPTH, 0, .media_type = "image/png"},
    [VX_NORMAL_NPY] = {NORMALS, 12, .media_type = BINARY},
    [VX_NORMAL_PNG] = {NORMALS, 0, .media_type = "image/png"},
    [VX_HIT_NPY] = {HITS, 4 * VX_HIT_FIELDS, .media_type = BINARY},
    [VX_RADIANCE_NPY] = {RADIANCE, 12, .media_type = BINARY},
    /* The albedo is a frame of its own. This one is drawn for its warnings, and depth is cheap. */
    [VX_ALBEDO_PNG] = {DEPTH, 0, .media_type = "image/png"},
    /* It needs the depth for depth_scale. */
    [VX_FRAME_JSON] = {DEPTH, 0, .media_type = "application/json"},
    [VX_COLOR_APNG] = {COLOR, 0, .media_type = "image/apng"},
    [VX_SHEET_PNG] = {COLOR, 0, .media_type = "image/png"},
    [VX_COLOR_JPG] = {COLOR, 0, .media_type = "image/jpeg"},
    [VX_MASK_PNG] = {DEPTH, 0, .media_type = "image/png"},
    [VX_LABEL_PNG] = {HITS, 0, .media_type = "image/png"},
    [VX_SHEET_JSON] = {NO_BUFFER, 0, .media_type = "application/json"},
    [VX_COLOR_WEBP] = {COLOR, 0, .media_type = "image/webp"},
    [VX_COLOR_GIF] = {COLOR, 0, .media_type = "image/gif"},
    [VX_TRANSFORMS_JSON] = {DEPTH, 0, .media_type = "application/json"},
    [VX_CAMERAS_TXT] = {NO_BUFFER, 0, .media_type = "text/plain"},
    [VX_IMAGES_TXT] = {NO_BUFFER, 0, .media_type = "text/plain"},
    [VX_POINTS_TXT] = {DEPTH, 0, .media_type = "text/plain", .needs_color = true},
    [VX_POINTS_PLY] = {DEPTH, 0, .media_type = BINARY, .needs_color = true},
    [VX_INFO_JSON] = {NO_BUFFER, 0, .media_type = "application/json"},
};

typedef struct vx_frame_job {
    vx_context *context; /* of the call in progress */
    const vx_request *request;
    const vx_output *output;
    vx_loaded_scene *scene;
    vx_file_target target;
    bool is_encoding; /* If a step finds this set, an earlier one left the files half written. */
    size_t files_delivered;
    double lap_start;
    uint32_t frames;
    uint32_t index;     /* the frame that is being drawn */
    double depth_scale; /* for all frames; 0 if the only frame decides it */
    vx_frame frame;
    void *pixels[BUFFER_KINDS]; /* NULL for a buffer that no file needs */
    vx_buffer bodies[VX_FILE_KINDS];
    vx_apng apng;
    vx_webp webp;
    vx_gif gif;
    vx_sheet_layout layout;
    vx_image sheet;
} job;

/* Returns the seconds since the last call. */
static double lap(job *work)
{
    double start = work->lap_start;
    work->lap_start = vx_seconds();
    return work->lap_start - start;
}

static vx_status make_buffer(job *work, buffer_kind kind)
{
    vx_buffer *body = &work->bodies[buffer_files[kind].file];
    if (body->data) /* It exists already, from another file or the last frame. */
        return VX_OK;
    vx_npy_array array = {buffer_files[kind].type,
                          {work->output->height, work->output->width, buffer_files[kind].channels}};
    work->pixels[kind] = vx_npy_create(work->context, &array, body);
    return work->pixels[kind] ? VX_OK : VX_NO_MEMORY;
}

static vx_status make_buffers(job *work)
{
    for (size_t i = 0; i < work->output->file_count; i++) {
        const vx_file_kind file = work->output->files[i];
        if (kinds[file].source != NO_BUFFER)
            VX_TRY(make_buffer(work, kinds[file].source));
        if (kinds[file].needs_color)
            VX_TRY(make_buffer(work, COLOR));
    }
    return VX_OK;
}

static vx_status draw(job *work, vx_costs *costs)
{
    VX_TRY(vx_loaded_scene_frame(work->context, work->scene, work->index, &work->frame));
    VX_TRY(make_buffers(work));
    vx_buffers buffers = {work->pixels[COLOR], work->pixels[DEPTH], work->pixels[NORMALS],
                          work->pixels[HITS], work->pixels[RADIANCE]};
    vx_frame_report report;
    if (!buffers.color && !buffers.depth && !buffers.normals && !buffers.hits && !buffers.radiance)
        return VX_OK;
    VX_TRY(vx_loaded_scene_draw(work->context, work->scene, &work->frame, &buffers, &report));
    costs->chunks_rebuilt += report.chunks_rebuilt;
    return VX_OK;
}

static double depth_scale(const job *work, const vx_float_image *depth)
{
    return work->depth_scale > 0 ? work->depth_scale : vx_depth_scale(depth);
}

static vx_status describe_frame(const job *work, const vx_float_image *depth, vx_buffer *out)
{
    vx_shot shot;
    VX_TRY(vx_loaded_scene_shot(work->context, work->scene, work->index, &shot));
    return vx_write_frame_json(work->context, &shot, work->frame.world, depth_scale(work, depth),
                               out);
}

static vx_status add_to_sheet(job *work, const vx_image *color, vx_buffer *out)
{
    vx_sheet_place(&work->sheet, work->index, color);
    bool last = work->index + 1 == work->frames;
    return last ? vx_encode_color_png(work->context, &work->sheet, NULL, out) : VX_OK;
}

/* Draws the frame again with no light, fog, ground or background. */
static vx_status draw_albedo(const job *work, vx_buffer *out)
{
    vx_frame frame = work->frame;
    const vx_look look = frame.look;
    frame.look = (vx_look){.shapes = look.shapes,
                           .mipmaps = look.mipmaps,
                           .antialias = look.antialias,
                           .textures = look.textures};
    frame.light.fog_start = frame.light.fog_end = 0;
    frame.light.ground.kind = VX_NO_GROUND;
    vx_image image = {
        frame.view.width, frame.view.height,
        vx_alloc(work->context, (size_t)frame.view.width * frame.view.height, sizeof(vx_color))};
    if (!image.pixels)
        return VX_NO_MEMORY;
    vx_status status = vx_frame_draw(work->context, &frame, &(vx_buffers){.color = image.pixels},
                                     &(vx_frame_report){0});
    if (status == VX_OK)
        status = vx_encode_color_png(work->context, &image, NULL, out);
    vx_free(image.pixels);
    return status;
}

static bool is_opaque(const vx_look *look)
{
    return look->sky || look->background.a == UINT8_MAX;
}

static vx_status add_to_data_set(const job *work, vx_file_kind kind, vx_buffer *out)
{
    const vx_float_image depth = {work->output->width, work->output->height, work->pixels[DEPTH]};
    const vx_data_view view = {.plan = vx_request_plan(work->request),
                               .target = &work->target,
                               .index = work->index,
                               .count = work->frames,
                               .view = &work->frame.view,
                               .depth_scale = depth.values ? depth_scale(work, &depth) : 1,
                               .colors = work->pixels[COLOR],
                               .depths = depth.values};
    return vx_data_set_add(work->context, kind, &view, out);
}

static vx_status describe_sheet(const job *work, vx_buffer *out)
{
    const vx_plan *plan = vx_request_plan(work->request);
    const vx_file_name image = vx_saved_name(plan, &work->target, VX_SHEET_PNG, 0);
    return vx_write_atlas(work->context, plan, work->scene, &work->layout, image.text, out);
}

static vx_status encode(job *work, vx_file_kind kind)
{
    vx_context *context = work->context;
    vx_buffer *out = &work->bodies[kind];
    const bool last = work->index + 1 == work->frames;
    uint32_t width = work->output->width, height = work->output->height;
    vx_image color = {width, height, work->pixels[COLOR]};
    const buffer_kind source = kinds[kind].source;
    vx_float_image floats = {width, height, source == NO_BUFFER ? NULL : work->pixels[source]};
    switch (kind) {
    case VX_COLOR_PNG:
        return is_opaque(&work->output->look) ? vx_encode_opaque_png(context, &color, out)
                                              : vx_encode_color_png(context, &color, NULL, out);
    case VX_DEPTH_PFM:
        return vx_encode_depth_pfm(context, &floats, out);
    case VX_DEPTH_PNG:
        return vx_encode_depth_png(context, &floats, depth_scale(work, &floats), out);
    case VX_DEPTH_U32:
        return vx_encode_depth_u32(context, &floats, out);
    case VX_DEPTH_PREVIEW_PNG:
        return vx_encode_depth_preview(context, &floats, out);
    case VX_NORMAL_PNG:
        return vx_encode_normal_png(context, &floats, out);
    case VX_ALBEDO_PNG:
        return draw_albedo(work, out);
    case VX_FRAME_JSON:
        return describe_frame(work, &floats, out);
    case VX_COLOR_APNG:
        return vx_apng_add(context, &work->apng, &color, out);
    case VX_SHEET_PNG:
        return add_to_sheet(work, &color, out);
    case VX_SHEET_JSON:
        return last ? describe_sheet(work, out) : VX_OK;
    case VX_COLOR_JPG:
        return vx_encode_jpeg(context, &color, work->output->image_quality, out);
    case VX_COLOR_WEBP:
        return vx_webp_add(context, &work->webp, &color, out);
    case VX_COLOR_GIF:
        return vx_gif_add(context, &work->gif, &color, out);
    case VX_MASK_PNG:
        return vx_encode_mask_png(context, &floats, out);
    case VX_LABEL_PNG:
        return vx_write_label_png(context, &work->frame, work->pixels[HITS], out);
    case VX_TRANSFORMS_JSON:
    case VX_CAMERAS_TXT:
    case VX_IMAGES_TXT:
    case VX_POINTS_TXT:
    case VX_POINTS_PLY:
        return add_to_data_set(work, kind, out);
    case VX_INFO_JSON:
        return last ? vx_describe_world(context, work->frame.world, NULL, out) : VX_OK;
    default: /* A .npy file was drawn into directly. */
        return VX_OK;
    }
}

/* Passes the output's files from index `first` to just before `end` to the sink. */
static vx_status deliver(job *work, size_t first, size_t end)
{
    for (size_t i = first; i < end; i++) {
        vx_file_kind kind = work->output->files[i];
        vx_file file = {.media_type = kinds[kind].media_type, .body = work->bodies[kind]};
        work->bodies[kind] = (vx_buffer){0};
        vx_plan_file_name(vx_request_plan(work->request), work->frames, work->files_delivered++,
                          file.name);
        vx_status status = work->target.sink(work->context, work->target.owner, &file);
        vx_buffer_free(&file.body);
        VX_TRY(status);
    }
    return VX_OK;
}

static vx_status begin_animation(job *work, const vx_plan *plan)
{
    const vx_output *output = work->output;
    work->apng = (vx_apng){.frame_count = work->frames,
                           .fps = plan->animation.fps,
                           .opaque = is_opaque(&output->look)};
    work->webp = (vx_webp){
        .frame_count = work->frames, .fps = plan->animation.fps, .quality = output->image_quality};
    work->gif = (vx_gif){.frame_count = work->frames, .fps = plan->animation.fps};
    const bool in_rows = plan->animation.play || plan->animation.directions;
    work->layout = vx_sheet_layout_of(output->width, output->height, work->frames,
                                      in_rows ? vx_loaded_scene_steps(work->scene) : 0);
    if (!vx_output_has(output, VX_SHEET_PNG))
        return VX_OK;
    return vx_sheet_create(work->context, &work->layout, plan->settings->max_pixels, &work->sheet);
}

static bool uses_depth_scale(const vx_output *output)
{
    return vx_output_has(output, VX_DEPTH_PNG) || vx_output_has(output, VX_FRAME_JSON) ||
           vx_output_has(output, VX_TRANSFORMS_JSON);
}

/* Views over a sphere all have the subject within one reach, so none need be drawn in advance. */
static vx_status bound_depth_scale(job *work)
{
    float farthest = 0;
    for (uint32_t index = 0; index < work->frames; index++) {
        vx_shot shot;
        VX_TRY(vx_poll(work->context));
        VX_TRY(vx_loaded_scene_shot(work->context, work->scene, index, &shot));
        farthest = shot.reach > farthest ? (float)shot.reach : farthest;
    }
    work->depth_scale = vx_depth_scale(&(vx_float_image){1, 1, &farthest});
    return VX_OK;
}

/* Draws the depth of every frame in advance, because each frame's files leave before the next is
 * drawn. A bound from the scene's box would cost less, but waste precision in a large world. */
static vx_status measure_depth_scale(job *work, vx_costs *costs)
{
    VX_TRY(make_buffers(work));
    float *depths = work->pixels[DEPTH], farthest = 0;
    for (uint32_t index = 0; index < work->frames; index++) {
        vx_frame_report report = {0};
        VX_TRY(vx_poll(work->context));
        VX_TRY(vx_loaded_scene_frame(work->context, work->scene, index, &work->frame));
        VX_TRY(vx_frame_draw(work->context, &work->frame, &(vx_buffers){.depth = depths}, &report));
        costs->chunks_rebuilt += report.chunks_rebuilt;
        for (size_t i = 0; i < (size_t)work->output->width * work->output->height; i++)
            farthest = depths[i] > farthest ? depths[i] : farthest;
        vx_progress(work->context, "depth range", index + 1, work->frames);
    }
    work->depth_scale = vx_depth_scale(&(vx_float_image){1, 1, &farthest});
    return VX_OK;
}

vx_status vx_frame_job_new(vx_context *context, const vx_request *request, const vx_world *world,
                           vx_file_target target, vx_costs *costs, vx_frame_job **made)
{
    job *work = *made = vx_alloc(context, 1, sizeof *work);
    if (!work)
        return VX_NO_MEMORY;
    *work =
        (job){.context = context, .request = request, .target = target, .lap_start = vx_seconds()};
    const vx_plan *plan = vx_request_plan(request);
    VX_TRY(vx_loaded_scene_new(context, request, world, &work->scene));
    const vx_output *output = work->output = vx_loaded_scene_output(work->scene);
    work->frames = vx_loaded_scene_frames(work->scene);
    VX_TRY(begin_animation(work, plan));
    costs->load += lap(work);
    work->depth_scale = output->depth_scale;
    if (work->depth_scale > 0 || work->frames == 1 || !uses_depth_scale(output))
        return VX_OK;
    const bool is_bounded =
        plan->animation.has_views && plan->environment.ground.kind == VX_NO_GROUND;
    VX_TRY(is_bounded ? bound_depth_scale(work) : measure_depth_scale(work, costs));
    costs->render += lap(work);
    return VX_OK;
}

vx_status vx_frame_job_step(vx_context *context, vx_frame_job *work, vx_costs *costs)
{
    if (work->is_encoding)
        return vx_fail(context, VX_IO, "a frame's files were left half written");
    const vx_output *output = work->output;
    work->context = context;
    work->lap_start = vx_seconds();
    VX_TRY(vx_poll(context));
    VX_TRY(draw(work, costs));
    costs->render += lap(work);
    work->is_encoding = true;
    for (size_t i = 0; i < output->file_count; i++)
        VX_TRY(encode(work, output->files[i]));
    const bool last = work->index + 1 == work->frames;
    VX_TRY(deliver(work, 0, last ? output->file_count : output->files_a_frame));
    work->is_encoding = false;
    work->index++;
    costs->encode += lap(work);
    if (vx_request_plan(work->request)->animation.given)
        vx_progress(context, "frames", work->index, work->frames);
    return VX_OK;
}

bool vx_frame_job_is_done(const vx_frame_job *work)
{
    return work->index == work->frames;
}

void vx_frame_job_free(vx_frame_job *work)
{
    if (!work)
        return;
    for (int kind = 0; kind < VX_FILE_KINDS; kind++)
        vx_buffer_free(&work->bodies[kind]);
    vx_webp_free(&work->webp);
    vx_gif_free(&work->gif);
    vx_free(work->sheet.pixels);
    vx_loaded_scene_free(work->scene);
    vx_free(work);
}

vx_status vx_render_to_target(vx_context *context, const vx_request *request, const vx_world *world,
                              vx_file_target target, vx_costs *costs)
{
    job *work;
    vx_status status = vx_frame_job_new(context, request, world, target, costs, &work);
    while (status == VX_OK && !vx_frame_job_is_done(work))
        status = vx_frame_job_step(context, work, costs);
    vx_frame_job_free(work);
    return status;
}

vx_status vx_render_files(vx_context *context, const vx_request *request, const vx_world *world,
                          vx_file_sink *sink, void *owner, vx_costs *costs)
{
    return vx_render_to_target(context, request, world,
                               (vx_file_target){.sink = sink, .owner = owner}, costs);
}

vx_status vx_check_room_for_files(vx_context *context, const vx_request *request, bool streamed)
{
    const vx_plan *plan = vx_request_plan(request);
    double bytes = 0;
    for (size_t i = 0; i < plan->output.file_count; i++)
        bytes += kinds[plan->output.files[i]].pixel_bytes;
    bytes *=
        (double)plan->output.width * plan->output.height * (streamed ? 1 : plan->animation.frames);
    if (bytes <= (double)context->budget->limit)
        return VX_OK;
    return vx_fail(context, VX_TOO_LARGE,
                   "the files take %.0f MiB, more than --max-memory allows (%zu MiB): raise it, or "
                   "ask for fewer or smaller ones",
                   bytes / (1 << 20), context->budget->limit >> 20);
}
