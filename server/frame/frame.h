/* Turns a request into its output files: it loads the scene, draws each frame and encodes the
 * buffers. The commands, the HTTP routes and batches all render through this. Warnings go to the
 * context. */
#ifndef VX_FRAME_FRAME_H
#define VX_FRAME_FRAME_H

#include "render/pipeline/frame.h"
#include "server/request/request.h"

typedef struct vx_file {
    char name[VX_FILE_NAME_SIZE];
    const char *media_type; /* a string literal */
    vx_buffer body;
} vx_file;

/* Receives each file as soon as it is complete, so that an animation needs no more memory than one
 * frame. It may take ownership of the body by leaving a zeroed buffer in its place. */
typedef vx_status vx_file_sink(vx_context *context, void *owner, vx_file *file);

/* The time and work that a job took. Each call adds to it. */
typedef struct vx_costs {
    double load, render, encode; /* seconds */
    uint64_t chunks_rebuilt;
} vx_costs;

/* Renders the request. `world` is the result of vx_request_world for this request, or for one with
 * the same world digest. If it is NULL, the world is loaded here. The context must have a
 * worker. */
vx_status vx_job_frame(vx_context *context, const vx_request *request, const vx_world *world,
                       vx_file_sink *sink, void *owner, vx_costs *costs);

/* Fails early if the request's files could never all fit in memory. Call it if they will be held at
 * once. */
vx_status vx_job_frame_check_room(vx_context *context, const vx_request *request);

#endif
