#include "render/trace/film.h"

#include "render/base/memory.h"
#include "render/trace/paths/camera.h"
#include "render/trace/paths/lights.h"

enum { PASSES = 3, BORDER = 2 << (PASSES - 1) };

_Static_assert(VX_DENOISER_REACH == 1 + VX_FIT_REACH + 2 * ((1 << PASSES) - 2),
               "the variance, the fit and the means");

/* This is added to a guide's colour where it is a weight, so that a surface without one of the
 * three colours still tells how much of that light arrives. */
#define LEAST_ALBEDO 0.002f
/* Light above this rolls off softly toward white. */
#define SHOULDER 0.7f

vx_status vx_film_open(vx_context *context, vx_window window, vx_film *film)
{
    const size_t stride = window.width + 2 * BORDER + VX_WIDEST_VECTOR;
    const size_t size = stride * (window.height + 2 * BORDER) + VX_WIDEST_VECTOR;
    *film = (vx_film){.window = window,
                      .stride = (ptrdiff_t)stride,
                      .memory = vx_alloc_zeroed(context, size, VX_FILM_PLANES * sizeof(float))};
    if (!film->memory)
        return VX_NO_MEMORY;
    for (size_t i = 0; i < VX_FILM_PLANES; i++)
        film->planes[i] = film->memory + i * size + BORDER * stride + BORDER;
    return VX_OK;
}

static inline vx_float3 read_three(const vx_film *film, int plane, ptrdiff_t at)
{
    return (vx_float3){film->planes[plane][at], film->planes[plane + 1][at],
                       film->planes[plane + 2][at], 0};
}

static inline void write_three(const vx_film *film, int plane, ptrdiff_t at, vx_float3 value)
{
    for (int i = 0; i < 3; i++)
        film->planes[plane + i][at] = value[i];
}

static inline void add_three(const vx_film *film, int plane, ptrdiff_t at, vx_float3 value)
{
    write_three(film, plane, at, read_three(film, plane, at) + value);
}

void vx_film_add_background(const vx_film *film, ptrdiff_t at, uint32_t paths)
{
    film->planes[VX_FILM_BACKGROUND][at] += (float)paths;
}

void vx_film_add(const vx_film *film, ptrdiff_t at, const vx_frame *frame, const vx_path *path)
{
    vx_float3 sharp = path->sharp;
    if (path->is_background) {
        /* The background is added at the end. What a tinted sheet lets through of some colours
         * only counts as light of the scene. */
        const float through = -vx_largestf(-path->throughput);
        film->planes[VX_FILM_BACKGROUND][at] += through;
        film->planes[VX_FILM_SHADOW][at] += path->shadow > 1e-4f ? path->shadow * through : 0;
        if (vx_largestf(path->throughput) > through)
            sharp +=
                (path->throughput - through) * vx_visible_sky(&frame->light, path->ray.direction);
    }
    if (path->has_guide && !frame->look.denoise)
        sharp += path->albedo * path->arriving;
    add_three(film, VX_FILM_SHARP, at, sharp);
    if (!path->has_guide || !frame->look.denoise)
        return;
    const vx_float3 weight = path->albedo + LEAST_ALBEDO;
    const float luminance = vx_luminance(path->arriving);
    add_three(film, VX_FILM_ARRIVING, at, weight * path->arriving);
    add_three(film, VX_FILM_ALBEDO, at, weight);
    add_three(film, VX_FILM_NORMAL, at, path->guide_normal);
    add_three(film, VX_FILM_POSITION, at, path->guide_position);
    film->planes[VX_FILM_GUIDES][at] += 1;
    film->planes[VX_FILM_SQUARES][at] += luminance * luminance * vx_luminance(weight);
}

typedef struct finishing {
    const vx_trace_kernels *kernels;
    const vx_frame *frame;
    vx_film *film;
    ptrdiff_t step;
} finishing;

static vx_status take_means(vx_context *context, void *argument, size_t row)
{
    (void)context;
    const finishing *self = argument;
    const vx_film *film = self->film;
    const float samples = (float)self->frame->look.samples;
    for (ptrdiff_t at = (ptrdiff_t)row * film->stride, end = at + film->window.width; at < end;
         at++) {
        write_three(film, VX_FILM_SHARP, at, read_three(film, VX_FILM_SHARP, at) / samples);
        film->planes[VX_FILM_BACKGROUND][at] /= samples;
        film->planes[VX_FILM_SHADOW][at] /= samples;
        const float guides = film->planes[VX_FILM_GUIDES][at];
        if (guides == 0)
            continue;
        vx_float3 weight = read_three(film, VX_FILM_ALBEDO, at);
        weight[3] = 1;
        write_three(film, VX_FILM_ARRIVING, at, read_three(film, VX_FILM_ARRIVING, at) / weight);
        write_three(film, VX_FILM_ALBEDO, at, (weight - LEAST_ALBEDO * guides) / samples);
        write_three(film, VX_FILM_NORMAL, at, read_three(film, VX_FILM_NORMAL, at) / guides);
        write_three(film, VX_FILM_POSITION, at, read_three(film, VX_FILM_POSITION, at) / guides);
        film->planes[VX_FILM_SQUARES][at] /= vx_luminance(weight);
        film->planes[VX_FILM_GUIDES][at] = guides / samples;
    }
    return VX_OK;
}

/* A pixel's own paths are too few to tell its noise, so those of 3 x 3 pixels are taken. */
static vx_status estimate_variance(vx_context *context, void *argument, size_t row)
{
    (void)context;
    const finishing *self = argument;
    const vx_film *film = self->film;
    const float *guides = film->planes[VX_FILM_GUIDES];
    for (ptrdiff_t at = (ptrdiff_t)row * film->stride, end = at + film->window.width; at < end;
         at++) {
        float total = 0, mean = 0, squares = 0;
        for (int i = 0; i < 9 && guides[at] > 0; i++) {
            ptrdiff_t other = at + (i / 3 - 1) * film->stride + i % 3 - 1;
            total += guides[other];
            mean += guides[other] * vx_luminance(read_three(film, VX_FILM_ARRIVING, other));
            squares += guides[other] * film->planes[VX_FILM_SQUARES][other];
        }
        if (total > 0)
            film->planes[VX_FILM_SPARE + 3][at] =
                vx_maxf(squares / total - (mean / total) * (mean / total), 0) /
                (guides[at] * (float)self->frame->look.samples);
    }
    return VX_OK;
}

static vx_status filter_row(vx_context *context, void *argument, size_t row)
{
    (void)context;
    const finishing *self = argument;
    const vx_view *view = &self->frame->view;
    float *const *planes = self->film->planes;
    const ptrdiff_t at = (ptrdiff_t)row * self->film->stride;
    vx_filter_row pass = {.variance = planes[VX_FILM_SQUARES] + at,
                          .new_variance = planes[VX_FILM_SPARE + 3] + at,
                          .coverage = planes[VX_FILM_GUIDES] + at,
                          .stride = self->film->stride,
                          .step = self->step,
                          .width = self->film->window.width};
    pass.pixel_size[!view->orthographic] = (float)(1 / view->scale_x);
    for (int i = 0; i < 3; i++) {
        pass.light[i] = planes[VX_FILM_ARRIVING + i] + at;
        pass.new_light[i] = planes[VX_FILM_SPARE + i] + at;
        pass.normal[i] = planes[VX_FILM_NORMAL + i] + at;
        pass.position[i] = planes[VX_FILM_POSITION + i] + at;
    }
    (self->step == 1 ? self->kernels->fit : self->kernels->smooth)(&pass);
    return VX_OK;
}

static void swap_planes(vx_film *film, int first, int second)
{
    float *plane = film->planes[first];
    film->planes[first] = film->planes[second];
    film->planes[second] = plane;
}

vx_status vx_film_finish(vx_context *context, const vx_trace_kernels *kernels,
                         const vx_frame *frame, vx_film *film)
{
    finishing self = {kernels, frame, film, 1};
    VX_TRY(vx_parallel(context, film->window.height, take_means, &self));
    if (!frame->look.denoise)
        return VX_OK;
    VX_TRY(vx_parallel(context, film->window.height, estimate_variance, &self));
    for (int pass = 0; pass < PASSES; pass++, self.step *= 2) {
        swap_planes(film, VX_FILM_SQUARES, VX_FILM_SPARE + 3);
        VX_TRY(vx_parallel(context, film->window.height, filter_row, &self));
        for (int i = 0; i < 3; i++)
            swap_planes(film, VX_FILM_ARRIVING + i, VX_FILM_SPARE + i);
    }
    return VX_OK;
}

/* Returns the light of the scene, times the share of the pixel that it covers. */
static vx_float3 scene_light(const vx_film *film, ptrdiff_t at)
{
    vx_float3 light = read_three(film, VX_FILM_SHARP, at) +
                      read_three(film, VX_FILM_ALBEDO, at) * read_three(film, VX_FILM_ARRIVING, at);
    for (int i = 0; i < 3; i++)
        light[i] = vx_minf(vx_maxf(light[i], 0), 1e30f);
    return light;
}

/* Returns the share of the pixel in which the sky or the background's colour shows. */
static float backdrop_share(const vx_film *film, ptrdiff_t at, const vx_look *look)
{
    return vx_maxf(film->planes[VX_FILM_BACKGROUND][at] - film->planes[VX_FILM_SHADOW][at], 0) *
           (look->sky ? 1 : (float)look->background.a / 255);
}

static vx_float3 backdrop_light(const vx_frame *frame, uint32_t x, uint32_t y)
{
    return frame->look.sky ? vx_visible_sky(&frame->light, vx_pixel_direction(&frame->view, x, y))
                           : vx_float3_of_rgb(vx_color_to_linear(frame->look.background));
}

static ptrdiff_t offset_of(const vx_film *film, uint32_t x, uint32_t y)
{
    return (y - film->window.y) * film->stride + (x - film->window.x);
}

vx_rgb vx_film_radiance(const vx_film *film, const vx_frame *frame, uint32_t x, uint32_t y)
{
    const ptrdiff_t at = offset_of(film, x, y);
    vx_float3 light = scene_light(film, at) +
                      backdrop_light(frame, x, y) * backdrop_share(film, at, &frame->look);
    return (vx_rgb){light[0], light[1], light[2]};
}

static float rolled_off(float light)
{
    const float above = vx_minf(light, 1e6f) - SHOULDER, room = 1 - SHOULDER;
    return above > 0 ? SHOULDER + room * above / (above + room) : light;
}

/* The sky does not roll off, so that it has the colours of the other qualities. A background's
 * colour is no light at all, so the exposure does not change it either. */
vx_color vx_film_color(const vx_film *film, const vx_frame *frame, uint32_t x, uint32_t y)
{
    const ptrdiff_t at = offset_of(film, x, y);
    const float covered = vx_maxf(1 - film->planes[VX_FILM_BACKGROUND][at], 0);
    const float behind = backdrop_share(film, at, &frame->look),
                gain = vx_exp2(frame->look.exposure);
    const float alpha = vx_minf(covered + film->planes[VX_FILM_SHADOW][at] + behind, 1);
    if (alpha < 0.5f / 255)
        return (vx_color){0};
    vx_float3 light = scene_light(film, at) * (gain / vx_maxf(covered, 1e-6f));
    const vx_float3 backdrop = backdrop_light(frame, x, y) * (frame->look.sky ? gain : 1);
    for (int i = 0; i < 3; i++)
        light[i] = (rolled_off(light[i]) * covered + vx_minf(backdrop[i], 1) * behind) / alpha;
    vx_color color = vx_color_from_linear((vx_rgb){light[0], light[1], light[2]});
    color.a = (uint8_t)(alpha * 255 + 0.5f);
    return color;
}
