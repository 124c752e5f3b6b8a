#include "server/frame/frame.h"

#include "render/base/memory.h"
#include "render/image/animation.h"
#include "render/image/encode.h"
#include "render/image/npy.h"
#include "server/base/clock.h"
#include "server/frame/describe.h"
#include "server/frame/frame_json.h"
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
} kinds[VX_FILE_KINDS] = {
    [VX_COLOR_PNG] = {COLOR, 0, "image/png"},
    [VX_COLOR_NPY] = {COLOR, 4, BINARY},
    [VX_DEPTH_NPY] = {DEPTH, 4, BINARY},
    [VX_DEPTH_PFM] = {DEPTH, 4, BINARY},
    [VX_DEPTH_PNG] = {DEPTH, 0, "image/png"},
    [VX_DEPTH_U32] = {DEPTH, 4, BINARY},
    [VX_DEPTH_PREVIEW_PNG] = {DEPTH, 0, "image/png"},
    [VX_NORMAL_NPY] = {NORMALS, 12, BINARY},
    [VX_NORMAL_PNG] = {NORMALS, 0, "image/png"},
    [VX_HIT_NPY] = {HITS, 4 * VX_HIT_FIELDS, BINARY},
    [VX_RADIANCE_NPY] = {RADIANCE, 12, BINARY},
    [VX_ALBEDO_PNG] = {DEPTH, 0,
                       "image/png"}, /* It is a frame of its own, and the depth is cheap. */
    [VX_FRAME_JSON] = {DEPTH, 0, "application/json"}, /* It needs the depth for depth_scale. */
    [VX_COLOR_APNG] = {COLOR, 0, "image/apng"},
    [VX_SHEET_PNG] = {COLOR, 0, "image/png"},
    [VX_INFO_JSON] = {NO_BUFFER, 0, "application/json"},
};

typedef struct job {
    vx_context *context;
    const vx_request *request;
    const vx_output *output;
    vx_loaded_scene *scene;
    vx_file_sink *sink;
    void *owner;
    size_t files_delivered;
    double lap_start;
    uint32_t frames;
    uint32_t index;     /* the frame that is being drawn */
    double depth_scale; /* for all frames; 0 if the only frame decides it */
    vx_frame frame;
    void *pixels[BUFFER_KINDS]; /* NULL for a buffer that no file needs */
    vx_buffer bodies[VX_FILE_KINDS];
    vx_apng apng;
    vx_image sheet;
} job;

/* Returns the seconds since the last call. */
static double lap(job *work)
{
    double start = work->lap_start;
    work->lap_start = vx_seconds();
    return work->lap_start - start;
}

static vx_status make_buffers(job *work)
{
    const vx_output *output = work->output;
    for (size_t i = 0; i < output->file_count; i++) {
        buffer_kind source = kinds[output->files[i]].source;
        if (source == NO_BUFFER)
            continue;
        vx_buffer *body = &work->bodies[buffer_files[source].file];
        if (body->data) /* It exists already, from another file or the last frame. */
            continue;
        vx_npy_array array = {buffer_files[source].type,
                              {output->height, output->width, buffer_files[source].channels}};
        work->pixels[source] = vx_npy_create(work->context, &array, body);
        if (!work->pixels[source])
            return VX_NO_MEMORY;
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
    if (work->output->file_count == 1 && work->output->files[0] == VX_INFO_JSON)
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

static vx_status encode(job *work, vx_file_kind kind)
{
    vx_context *context = work->context;
    vx_buffer *out = &work->bodies[kind];
    if (kind == VX_INFO_JSON)
        return work->index + 1 < work->frames
                   ? VX_OK
                   : vx_job_describe(context, work->frame.world, NULL, out);
    uint32_t width = work->output->width, height = work->output->height;
    vx_image color = {width, height, work->pixels[COLOR]};
    vx_float_image floats = {width, height, work->pixels[kinds[kind].source]};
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
        vx_status status = work->sink(work->context, work->owner, &file);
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
    for (size_t i = 0; i < output->file_count; i++)
        if (output->files[i] == VX_SHEET_PNG)
            return vx_sheet_create(work->context, output->width, output->height, work->frames,
                                   plan->settings->max_pixels, &work->sheet);
    return VX_OK;
}

static bool uses_depth_scale(const vx_output *output)
{
    for (size_t i = 0; i < output->file_count; i++)
        if (output->files[i] == VX_DEPTH_PNG || output->files[i] == VX_FRAME_JSON)
            return true;
    return false;
}

/* Draws the depth of every frame in advance, because each frame's files leave before the next is
 * drawn. A bound from the scene's box would cost less, but waste precision in a large world. */
static vx_status measure_depth_scale(job *work, uint32_t frames, vx_costs *costs)
{
    VX_TRY(make_buffers(work));
    float *depths = work->pixels[DEPTH], farthest = 0;
    for (uint32_t index = 0; index < frames; index++) {
        vx_frame_report report = {0};
        VX_TRY(vx_poll(work->context));
        VX_TRY(vx_loaded_scene_frame(work->context, work->scene, index, &work->frame));
        VX_TRY(vx_frame_draw(work->context, &work->frame, &(vx_buffers){.depth = depths}, &report));
        costs->chunks_rebuilt += report.chunks_rebuilt;
        for (size_t i = 0; i < (size_t)work->output->width * work->output->height; i++)
            farthest = depths[i] > farthest ? depths[i] : farthest;
        vx_progress(work->context, "depth range", index + 1, frames);
    }
    work->depth_scale = vx_depth_scale(&(vx_float_image){1, 1, &farthest});
    return VX_OK;
}

static vx_status run(job *work, const vx_world *world, vx_costs *costs)
{
    const vx_plan *plan = vx_request_plan(work->request);
    VX_TRY(vx_loaded_scene_new(work->context, work->request, world, &work->scene));
    const vx_output *output = work->output = vx_loaded_scene_output(work->scene);
    work->frames = vx_loaded_scene_frames(work->scene);
    VX_TRY(begin_animation(work, plan));
    costs->load += lap(work);
    work->depth_scale = output->depth_scale;
    if (work->depth_scale == 0 && work->frames > 1 && uses_depth_scale(output))
        VX_TRY(measure_depth_scale(work, work->frames, costs));
    for (; work->index < work->frames; work->index++) {
        VX_TRY(vx_poll(work->context));
        VX_TRY(draw(work, costs));
        costs->render += lap(work);
        for (size_t i = 0; i < output->file_count; i++)
            VX_TRY(encode(work, output->files[i]));
        VX_TRY(deliver(work, 0, output->files_a_frame));
        costs->encode += lap(work);
        if (plan->animation.given)
            vx_progress(work->context, "frames", work->index + 1, work->frames);
    }
    return deliver(work, output->files_a_frame, output->file_count);
}

vx_status vx_job_frame(vx_context *context, const vx_request *request, const vx_world *world,
                       vx_file_sink *sink, void *owner, vx_costs *costs)
{
    job work = {.context = context,
                .request = request,
                .sink = sink,
                .owner = owner,
                .lap_start = vx_seconds()};
    vx_status status = run(&work, world, costs);
    for (int kind = 0; kind < VX_FILE_KINDS; kind++)
        vx_buffer_free(&work.bodies[kind]);
    vx_free(work.sheet.pixels);
    vx_loaded_scene_free(work.scene);
    return status;
}

vx_status vx_job_frame_check_room(vx_context *context, const vx_request *request)
{
    const vx_plan *plan = vx_request_plan(request);
    double bytes = 0;
    for (size_t i = 0; i < plan->output.file_count; i++)
        bytes += kinds[plan->output.files[i]].pixel_bytes;
    bytes *= (double)plan->output.width * plan->output.height * plan->animation.frames;
    if (bytes <= (double)context->budget->limit)
        return VX_OK;
    return vx_fail(context, VX_TOO_LARGE,
                   "the files take %.0f MiB, more than --max-memory allows (%zu MiB): raise it, or "
                   "ask for fewer or smaller ones",
                   bytes / (1 << 20), context->budget->limit >> 20);
}
