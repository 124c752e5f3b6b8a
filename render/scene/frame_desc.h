/* A frame is everything that decides one picture: the world, the actors, the light, the view and
 * the look. This header describes a frame and the buffers that it is drawn into.
 * render/pipeline/frame.h draws it. */
#ifndef VX_SCENE_FRAME_DESC_H
#define VX_SCENE_FRAME_DESC_H

#include "render/model/look.h"
#include "render/scene/actor.h"
#include "render/scene/light.h"
#include "render/scene/look.h"
#include "render/scene/view.h"

/* A rectangle of the view's image, in pixels. */
typedef struct vx_window {
    uint32_t x, y, width, height;
} vx_window;

/* A frame borrows its world, actors and packs. */
typedef struct vx_frame {
    const vx_world *world;
    const vx_actor *actors;
    size_t actor_count;
    const vx_packs *packs; /* may be NULL */
    vx_light light;
    vx_view view;
    vx_look look;
    /* The part of the image to draw, or all of it if this is zeroed. A window's pixels are exactly
     * those that the whole image has there. */
    vx_window window;
    /* In a building guide, voxels above this height are absent, and those below it paler. The world
     * must not be paged. */
    bool has_top_layer;
    int32_t top_layer;
} vx_frame;

/* Returns the frame's window, which is the whole image if none is set. */
static inline vx_window vx_frame_window(const vx_frame *frame)
{
    return frame->window.width ? frame->window
                               : (vx_window){0, 0, frame->view.width, frame->view.height};
}

/* A hit says which voxel a pixel shows: its x, y and z, followed by these fields. */
enum { VX_HIT_FACE = 3, VX_HIT_MATERIAL, VX_HIT_FIELDS };
enum { VX_FACE_OF_ACTOR = 6 };

/* The caller's buffers, each of the window's size with the top row first. Any may be NULL. Depth,
 * normals and hits describe the nearest surface at a pixel's centre, and are 0 if there is none. */
typedef struct vx_buffers {
    vx_color *color;
    float *depth;
    float *normals;  /* three for each pixel */
    int32_t *hits;   /* x, y, z, face, material; for an actor its index, 0, 0, 6, material */
    float *radiance; /* three for each pixel, in linear light; only a traced look fills it */
} vx_buffers;

/* What drawing a frame found and cost. */
typedef struct vx_frame_report {
    uint64_t covered_pixels; /* that show anything but the background */
    uint64_t chunks_rebuilt; /* that had to be meshed */
} vx_frame_report;

#endif
