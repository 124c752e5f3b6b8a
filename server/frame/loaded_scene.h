/* A request with its world, actors and overlay loaded, ready to draw. Rendering to files builds on
 * this, and map tiles, snapshots and probes use it directly to get pixels. */
#ifndef VX_FRAME_LOADED_SCENE_H
#define VX_FRAME_LOADED_SCENE_H

#include "server/request/plan.h"

/* It owns the world, the actors and the overlay, and borrows the request. It never changes once
 * made. */
typedef struct vx_loaded_scene vx_loaded_scene;

/* `world` is the request's world if the caller has it already, or NULL to load it here. */
vx_status vx_loaded_scene_new(vx_context *context, const vx_request *request, const vx_world *world,
                              vx_loaded_scene **scene);
/* Does the same, but never surveys a paged world, so a fitted camera frames its listed bounds. */
vx_status vx_loaded_scene_open(vx_context *context, const vx_request *request,
                               const vx_world *world, vx_loaded_scene **scene);
void vx_loaded_scene_free(vx_loaded_scene *scene);

/* Returns the request's output with its final size, which for a camera with a scale may be the
 * scene's to decide. */
const vx_output *vx_loaded_scene_output(const vx_loaded_scene *scene);

/* Returns the number of frames, which for a guide or a played file is the scene's to decide. */
uint32_t vx_loaded_scene_frames(const vx_loaded_scene *scene);

/* Returns the number of frames in each direction. */
uint32_t vx_loaded_scene_steps(const vx_loaded_scene *scene);

/* Describes frame `index` of the animation, or frame 0 of a still picture. The result borrows from
 * the scene. The caller may change its view and window before drawing it. */
vx_status vx_loaded_scene_frame(vx_context *context, const vx_loaded_scene *scene, uint32_t index,
                                vx_frame *frame);

/* Resolves the camera of frame `index`. */
vx_status vx_loaded_scene_shot(vx_context *context, const vx_loaded_scene *scene, uint32_t index,
                               vx_shot *shot);

/* Draws a whole frame, then paints rain and the overlay onto its colour. It warns if the picture is
 * empty or nearly so. */
vx_status vx_loaded_scene_draw(vx_context *context, const vx_loaded_scene *scene,
                               const vx_frame *frame, const vx_buffers *buffers,
                               vx_frame_report *report);

#endif
