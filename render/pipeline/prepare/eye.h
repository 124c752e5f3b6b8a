/* Finds out what a perspective camera stands in: air, water or rock. */
#ifndef VX_PIPELINE_PREPARE_EYE_H
#define VX_PIPELINE_PREPARE_EYE_H

#include "render/pipeline/mesh/appearance.h"
#include "render/scene/frame_desc.h"

/* The water around the camera. */
typedef struct vx_immersion {
    float depth;    /* of the camera under the surface; 0 if it is not in water */
    vx_color color; /* that the distance fades into */
} vx_immersion;

/* Sets `immersion`, and warns if the camera is inside an opaque voxel. */
vx_status vx_examine_eye(vx_context *context, const vx_frame *frame,
                         const vx_appearance *appearance, vx_immersion *immersion);

#endif
