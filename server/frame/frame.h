/* The frame job: a request and its world in, named files out. The command line, the routes, a
 * batch's items and snapshots all run it. Warnings go to the context. */
#ifndef VX_FRAME_FRAME_H
#define VX_FRAME_FRAME_H

#include "render/pipeline/frame.h"
#include "server/request/request.h"

typedef struct vx_file {
    char name[VX_FILE_NAME_SIZE];
    const char *media_type; /* a literal */
    vx_buffer body;
} vx_file;

/* Is given each file as soon as it is whole, so that an animation needs no more memory than a
 * frame. It may take the body, by leaving a zeroed one in its place. */
typedef vx_status vx_file_sink(vx_context *context, void *owner, vx_file *file);

/* What a job cost. Calls add to it. */
typedef struct vx_costs {
    double load, render, encode; /* seconds */
    uint64_t chunks_rebuilt;
} vx_costs;

/* `world` is what vx_request_world gives for this request, or for any with the same world digest;
 * with NULL it is loaded here. Needs context->worker. */
vx_status vx_job_frame(vx_context *context, const vx_request *request, const vx_world *world,
                       vx_file_sink *sink, void *owner, vx_costs *costs);

/* For a caller that will hold all the files at once: refuses those that could never fit. */
vx_status vx_job_frame_check_room(vx_context *context, const vx_request *request);

#endif
