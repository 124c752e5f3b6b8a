/* Answers POST /v1/probe: where given points of the world land in the image, and which voxel or
 * actor given pixels show. */
#ifndef VX_FRAME_PROBE_H
#define VX_FRAME_PROBE_H

#include "server/frame/frame.h"

/* Appends the answer to a VX_REQUEST_PROBE as JSON. The context must have a worker. */
vx_status vx_answer_probe(vx_context *context, const vx_request *request, vx_buffer *answer,
                          vx_costs *costs);

#endif
