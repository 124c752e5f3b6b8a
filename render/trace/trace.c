/* A window is drawn in blocks, each with a film of its own. A block is exposed in passes of a few
 * samples, in which the workers share its squares of pixels. */
#include "render/trace/trace.h"

#include <assert.h>

#include "render/base/memory.h"
#include "render/trace/film.h"
#include "render/trace/paths/camera.h"
#include "render/trace/paths/follow.h"

enum {
    SQUARE_SIDE = 16,
    /* This keeps a task short, so that a worker which helps is soon free for another request. */
    SAMPLES_A_PASS = 16,
    LARGEST_BLOCK = 1024,
    SMALLEST_BLOCK = 64,
    FILM_SHARE_OF_BUDGET = 8,
    /* The reach of paths in a paged world. A map shows no distant things in its reflections. */
    PERSPECTIVE_REACH = 160,
    ORTHOGRAPHIC_REACH = 64,
};

typedef struct exposure {
    const vx_trace_kernels *kernels;
    const vx_frame *frame;
    vx_traced_scene scene;
    vx_film film;
    uint32_t first_sample, sample_count; /* of the pass */
    vx_sample_points points[SAMPLES_A_PASS];
    size_t done, total; /* pixels times samples, for the progress */
} exposure;

static uint32_t at_most(uint32_t value, uint32_t limit)
{
    return value < limit ? value : limit;
}

static uint32_t parts_of(uint32_t length, uint32_t part)
{
    return length / part + (length % part > 0);
}

static double reach_of(const vx_frame *frame)
{
    return frame->view.orthographic ? ORTHOGRAPHIC_REACH : PERSPECTIVE_REACH;
}

vx_trace_margins vx_trace_margins_of(const vx_frame *frame)
{
    const vx_view *view = &frame->view;
    const double radius = view->aperture / 2, tilt = radius > 0 ? radius / view->focus : 0;
    /* Lamps are chosen from up to a block and a half away, and depend on their neighbours. */
    const double lamps = 1.5 * (1 << VX_LAMP_BLOCK_SHIFT) + 2;
    return (vx_trace_margins){.pixels = 1 + (frame->look.denoise ? VX_DENOISER_REACH : 0) +
                                        tilt * vx_max(view->scale_x, view->scale_y),
                              .voxels = reach_of(frame) + lamps + radius};
}

/* The pixels of a square that may show something, and their offsets in the film. */
typedef struct pixel_list {
    vx_traced_pixel pixels[SQUARE_SIDE * SQUARE_SIDE];
    ptrdiff_t offsets[SQUARE_SIDE * SQUARE_SIDE];
    size_t count;
} pixel_list;

static void list_pixels(const exposure *self, vx_window square, pixel_list *list)
{
    const vx_film *film = &self->film;
    list->count = 0;
    for (uint32_t y = square.y; y < square.y + square.height; y++) {
        for (uint32_t x = square.x; x < square.x + square.width; x++) {
            const ptrdiff_t at = list->offsets[list->count] = y * film->stride + x;
            if (vx_pixel_prepare(&self->scene, film->window.x + x, film->window.y + y,
                                 &list->pixels[list->count]))
                list->count++;
            else
                vx_film_add_background(film, at, self->sample_count);
        }
    }
}

/* A wave takes all samples of a pixel before the next one's, since their rays are the most alike.
 */
static vx_status expose_pixels(vx_context *context, const exposure *self, const pixel_list *list,
                               vx_wave *wave)
{
    const size_t pixels_a_wave = VX_WAVE_RAYS / self->sample_count;
    for (size_t first = 0; first < list->count; first += pixels_a_wave) {
        const size_t end =
            first + pixels_a_wave < list->count ? first + pixels_a_wave : list->count;
        wave->count = 0;
        for (size_t i = first; i < end; i++)
            for (uint32_t sample = 0; sample < self->sample_count; sample++)
                vx_path_start(&self->scene, &list->pixels[i], self->first_sample + sample,
                              &self->points[sample], &wave->paths[wave->count++]);
        VX_TRY(vx_wave_follow(context, wave));
        for (size_t i = first; i < end; i++)
            for (size_t sample = 0; sample < self->sample_count; sample++)
                vx_film_add(&self->film, list->offsets[i], self->frame,
                            &wave->paths[(i - first) * self->sample_count + sample]);
    }
    return VX_OK;
}

static vx_status run_square(vx_context *context, void *argument, size_t index)
{
    const exposure *self = argument;
    const vx_window whole = self->film.window;
    const uint32_t across = parts_of(whole.width, SQUARE_SIDE);
    vx_window square = {.x = (uint32_t)(index % across) * SQUARE_SIDE,
                        .y = (uint32_t)(index / across) * SQUARE_SIDE};
    square.width = at_most(SQUARE_SIDE, whole.width - square.x);
    square.height = at_most(SQUARE_SIDE, whole.height - square.y);

    pixel_list list;
    list_pixels(self, square, &list);
    if (list.count == 0)
        return VX_OK;

    vx_wave *wave = vx_alloc_aligned(context, sizeof *wave);
    if (!wave)
        return VX_NO_MEMORY;
    wave->scene = &self->scene;
    memset(wave->light_ray_counts, 0, sizeof wave->light_ray_counts);
    memset(&wave->marcher, 0, sizeof wave->marcher);
    vx_marcher_init(&wave->marcher, self->kernels);
    vx_status status = expose_pixels(context, self, &list, wave);
    vx_free(wave);
    return status;
}

static vx_status expose(vx_context *context, exposure *self, vx_window block)
{
    const vx_look *look = &self->frame->look;
    const vx_window whole = self->film.window;
    const size_t squares =
        (size_t)parts_of(whole.width, SQUARE_SIDE) * parts_of(whole.height, SQUARE_SIDE);
    for (self->first_sample = 0; self->first_sample < look->samples;
         self->first_sample += self->sample_count) {
        self->sample_count = at_most(look->samples - self->first_sample, SAMPLES_A_PASS);
        for (uint32_t i = 0; i < self->sample_count; i++)
            vx_sample_points_make(self->first_sample + i, look->bounces, &self->points[i]);
        VX_TRY(vx_parallel(context, squares, run_square, self));
        self->done += (size_t)block.width * block.height * self->sample_count;
        vx_progress(context, "tracing", self->done, self->total);
    }
    return vx_film_finish(context, self->kernels, self->frame, &self->film);
}

static void develop(const exposure *self, vx_window block, const vx_trace_output *output)
{
    const vx_frame *frame = self->frame;
    for (uint32_t y = block.y; y < block.y + block.height; y++) {
        for (uint32_t x = block.x; x < block.x + block.width; x++) {
            const ptrdiff_t row = y - frame->window.y, column = x - frame->window.x;
            if (output->color)
                output->color[row * output->color_stride + column] =
                    vx_film_color(&self->film, frame, x, y);
            if (output->radiance) {
                const vx_rgb light = vx_film_radiance(&self->film, frame, x, y);
                memcpy(output->radiance + 3 * (row * output->radiance_stride + column), &light,
                       sizeof light);
            }
        }
    }
}

static vx_status draw_block(vx_context *context, exposure *self, vx_window block,
                            const vx_trace_output *output)
{
    const vx_view *view = &self->frame->view;
    const uint32_t margin = self->frame->look.denoise ? VX_DENOISER_REACH : 0;
    const uint32_t left = at_most(margin, block.x), top = at_most(margin, block.y);
    const vx_window padded = {
        block.x - left, block.y - top,
        left + block.width + at_most(margin, view->width - block.x - block.width),
        top + block.height + at_most(margin, view->height - block.y - block.height)};
    vx_status status = vx_film_open(context, padded, &self->film);
    if (status == VX_OK)
        status = expose(context, self, block);
    if (status == VX_OK)
        develop(self, block, output);
    vx_free(self->film.memory);
    return status;
}

static vx_status draw_blocks(vx_context *context, exposure *self, const vx_trace_output *output)
{
    uint32_t side = LARGEST_BLOCK;
    while (side > SMALLEST_BLOCK && (size_t)side * side * VX_FILM_PLANES * sizeof(float) >
                                        context->budget->limit / FILM_SHARE_OF_BUDGET)
        side /= 2;
    const vx_window whole = self->frame->window;
    self->total = (size_t)whole.width * whole.height * self->frame->look.samples;
    for (uint32_t y = 0; y < whole.height; y += side)
        for (uint32_t x = 0; x < whole.width; x += side)
            VX_TRY(draw_block(context, self,
                              (vx_window){whole.x + x, whole.y + y, at_most(side, whole.width - x),
                                          at_most(side, whole.height - y)},
                              output));
    return VX_OK;
}

vx_status vx_trace_window(vx_context *context, const vx_trace_kernels *kernels,
                          const vx_frame *frame, bool is_part, const vx_trace_output *output)
{
    assert(!frame->world->pages && frame->look.samples > 0 &&
           frame->look.bounces <= VX_MAX_BOUNCES);
    VX_TRY(vx_begin_long_work(context));
    exposure *self = vx_alloc_zeroed(context, 1, sizeof *self);
    if (!self)
        return VX_NO_MEMORY;
    self->kernels = kernels;
    self->frame = frame;
    vx_status status =
        vx_traced_scene_make(context, frame, is_part ? reach_of(frame) : INFINITY, &self->scene);
    if (status == VX_OK)
        status = draw_blocks(context, self, output);
    vx_traced_scene_free(&self->scene);
    vx_free(self);
    return status;
}
