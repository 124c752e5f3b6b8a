/* World, actors and a view in; buffers of pixels out. Knows nothing of HTTP, JSON or files.
 * Equal inputs give equal values, whichever workers and code path draw them. */
#ifndef VX_PIPELINE_FRAME_H
#define VX_PIPELINE_FRAME_H

#include "render/base/context.h"
#include "render/scene/actor.h"
#include "render/scene/light.h"
#include "render/scene/look.h"
#include "render/scene/view.h"

/* A rectangle of the view's image, in pixels. */
typedef struct vx_window {
    uint32_t x, y, width, height;
} vx_window;

/* Borrowed for the call. */
typedef struct vx_frame {
    const vx_world *world;
    const vx_actor *actors;
    size_t actor_count;
    vx_light light;
    vx_view view;
    vx_look look;
    vx_window window; /* its pixels equal those of the whole image; zeroed, it is the whole */
} vx_frame;

vx_window vx_frame_window(const vx_frame *frame);

/* A hit is a voxel's x, y and z, and then these. */
enum { VX_HIT_FACE = 3, VX_HIT_MATERIAL, VX_HIT_FIELDS };
enum { VX_FACE_OF_ACTOR = 6 };

/* The caller's buffers, a window in size, top row first. Any may be NULL. All but the colour are
 * of the nearest surface at the pixel's centre, and 0 where there is none. */
typedef struct vx_buffers {
    vx_color *color;
    float *depth;
    float *normals; /* three a pixel */
    int32_t *hits;  /* x, y, z, face, material; for an actor its index, 0, 0, 6, material */
} vx_buffers;

typedef struct vx_frame_report {
    uint64_t covered_pixels; /* that show anything but the background */
    uint64_t chunks_rebuilt;
} vx_frame_report;

/* Draws sky, world and actors with `context->worker`, sharing a large frame out through
 * vx_parallel. Rain and the overlay are painted onto the colour afterwards. */
vx_status vx_frame_draw(vx_context *context, const vx_frame *frame, const vx_buffers *buffers,
                        vx_frame_report *report);

/* The same for a world without pages, and with no second try in smaller windows. */
vx_status vx_frame_draw_at_once(vx_context *context, const vx_frame *frame,
                                const vx_buffers *buffers, vx_frame_report *report);

#endif
