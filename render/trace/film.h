/* The film sums the paths of a rectangle of pixels, in planes of floats. Its size follows the
 * pixels, and not the samples. For this folder only. */
#ifndef VX_TRACE_FILM_H
#define VX_TRACE_FILM_H

#include "render/trace/paths/path.h"

/* The planes, of which those with a comment are the first of three. */
enum {
    VX_FILM_SHARP = 0,     /* the light that needs no denoising */
    VX_FILM_ARRIVING = 3,  /* the light at the guides, weighted by the next */
    VX_FILM_ALBEDO = 6,    /* the guides' colour, plus a little */
    VX_FILM_NORMAL = 9,    /* the guides' normal */
    VX_FILM_POSITION = 12, /* the guides' place */
    VX_FILM_GUIDES = 15,
    VX_FILM_SQUARES,
    VX_FILM_BACKGROUND,
    VX_FILM_SHADOW,
    VX_FILM_SPARE, /* four more, for the denoiser */
    VX_FILM_PLANES = VX_FILM_SPARE + 4
};

/* How far the denoiser looks around a pixel. */
enum { VX_DENOISER_REACH = 17 };

/* A plane has a border of zeros, which the denoiser may read. */
typedef struct vx_film {
    vx_window window;
    ptrdiff_t stride;
    float *planes[VX_FILM_PLANES]; /* at the window's top left pixel */
    float *memory;
} vx_film;

/* The caller frees `memory`. */
vx_status vx_film_open(vx_context *context, vx_window window, vx_film *film);

/* Adds a finished path to the pixel at `at`, an offset into the planes. */
void vx_film_add(const vx_film *film, ptrdiff_t at, const vx_frame *frame, const vx_path *path);
/* Adds paths that would all have shown the background. */
void vx_film_add_background(const vx_film *film, ptrdiff_t at, uint32_t paths);

/* Turns the sums into means, and denoises them if the frame asks for that. */
vx_status vx_film_finish(vx_context *context, const vx_trace_kernels *kernels,
                         const vx_frame *frame, vx_film *film);

/* These read a finished pixel of the frame's image: its linear light, and its colour. */
vx_rgb vx_film_radiance(const vx_film *film, const vx_frame *frame, uint32_t x, uint32_t y);
vx_color vx_film_color(const vx_film *film, const vx_frame *frame, uint32_t x, uint32_t y);

#endif
