/* The baseline of a voxel file's voxels, in all of its frames. It catches the changes that no
 * picture shows: the inside and the back of a model, its later frames, and its position.
 * docs/internals/world-format.md describes the bytes. */
#ifndef VX_SNAPSHOT_VOXEL_BASELINE_H
#define VX_SNAPSHOT_VOXEL_BASELINE_H

#include "server/request/request.h"
#include "server/snapshot/verdict.h"

/* Appends the baseline of a request whose input is a voxel file. `world` is the request's world. */
vx_status vx_voxel_baseline_write(vx_context *context, const vx_request *request,
                                  const vx_world *world, vx_buffer *out);

/* If any voxel differs, sets the verdict's status and cause, and describes the changes. Returns
 * VX_INVALID if `before` is damaged. */
vx_status vx_voxel_baseline_compare(vx_context *context, vx_bytes before, vx_bytes after,
                                    vx_verdict *verdict);

/* Returns the bytes that hold the frames, or none if this is no baseline of voxels. */
vx_bytes vx_voxel_baseline_frames(vx_bytes baseline);

#endif
