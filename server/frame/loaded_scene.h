/* A request made ready to draw, for the jobs that want pixels rather than files. */
#ifndef VX_FRAME_LOADED_SCENE_H
#define VX_FRAME_LOADED_SCENE_H

#include "server/request/plan.h"

/* Holds the world, the actors and the overlay, and borrows the request. Constant once made. */
typedef struct vx_loaded_scene vx_loaded_scene;

/* `world` is as for vx_job_frame. */
vx_status vx_loaded_scene_new(vx_context *context, const vx_request *request, const vx_world *world,
                              vx_loaded_scene **take);
void vx_loaded_scene_free(vx_loaded_scene *take);

/* What frame `index` of the animation shows; 0 without one. It borrows from the take. The caller
 * may change its view and window, and hand it to vx_frame_draw or to vx_loaded_scene_draw. */
vx_status vx_loaded_scene_frame(vx_context *context, const vx_loaded_scene *take, uint32_t index,
                                vx_frame *frame);

/* The camera of that frame, as resolved. */
vx_status vx_loaded_scene_shot(vx_context *context, const vx_loaded_scene *take, uint32_t index,
                               vx_shot *shot);

/* Draws a whole frame, then paints rain and the overlay onto its colour. Warns if the
 * picture shows nothing, or next to nothing. */
vx_status vx_loaded_scene_draw(vx_context *context, const vx_loaded_scene *take,
                               const vx_frame *frame, const vx_buffers *buffers,
                               vx_frame_report *report);

#endif
