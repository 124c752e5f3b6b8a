/* Turns a request into its output files: it loads the scene, draws each frame and encodes the
 * buffers. The commands, the HTTP routes and batches all render through this. Warnings go to the
 * context. */
#ifndef VX_FRAME_FRAME_H
#define VX_FRAME_FRAME_H

#include "render/pipeline/frame.h"
#include "server/frame/file_target.h"

/* The time and work that a job took. Each call adds to it. */
typedef struct vx_costs {
    double load, render, encode; /* seconds */
    uint64_t chunks_rebuilt;
} vx_costs;

/* Renders the request. `world` is the result of vx_request_world for this request, or for one with
 * the same world digest. If it is NULL, the world is loaded here. The context must have a
 * worker. */
vx_status vx_render_files(vx_context *context, const vx_request *request, const vx_world *world,
                          vx_file_sink *sink, void *owner, vx_costs *costs);

/* Does the same for a target that renames the files. */
vx_status vx_render_to_target(vx_context *context, const vx_request *request, const vx_world *world,
                              vx_file_target target, vx_costs *costs);

/* The same work, one frame at a time. The job borrows the request, and each step may run on another
 * thread. Free the job after a failure too. */
typedef struct vx_frame_job vx_frame_job;

vx_status vx_frame_job_new(vx_context *context, const vx_request *request, const vx_world *world,
                           vx_file_target target, vx_costs *costs, vx_frame_job **made);
/* Draws the next frame and delivers its files. A step that failed while drawing can be repeated. */
vx_status vx_frame_job_step(vx_context *context, vx_frame_job *work, vx_costs *costs);
bool vx_frame_job_is_done(const vx_frame_job *work);
void vx_frame_job_free(vx_frame_job *work);

/* Fails early if the files that are held at once could never fit in memory. Those are one frame's
 * if they are `streamed`, and otherwise all. */
vx_status vx_check_room_for_files(vx_context *context, const vx_request *request, bool streamed);

#endif
