/* What changed in the world, as far as one frame shows it. A surface that came nearer belongs to a
 * voxel that was added; where one went farther, the voxel at the old depth was removed; and one
 * that stayed but looks otherwise was recolored, unless the former two explain that. */
#ifndef VX_SNAPSHOT_INFER_H
#define VX_SNAPSHOT_INFER_H

#include "render/image/compare.h"
#include "render/pipeline/frame.h"
#include "server/snapshot/voxel_set.h"

/* Borrowed for the call. */
typedef struct vx_evidence {
    const vx_frame *frame; /* today's scene, in the view of both plates */
    vx_comparison pair;
    const uint8_t *marks;
    const int32_t *hits; /* of `after` */
    /* Today's colours with no shade and with the deepest; NULL where no colour differs. */
    const vx_color *brightest, *dimmest;
    bool same_world;   /* no voxel can have been added or removed */
    bool actors_moved; /* they may have: a surface off the grid tells of no voxel */
} vx_evidence;

typedef struct vx_findings {
    vx_changes changes;
    /* Changed pixels that no change stands for. */
    uint64_t actor_pixels, background_pixels, shade_pixels;
} vx_findings;

vx_status vx_infer_changes(vx_context *context, const vx_evidence *evidence, vx_findings *findings);

/* Whether most of the old surfaces have moved, and in this view lie off the grid of voxels. For a
 * baseline that does not name its camera, that is how another camera shows. */
bool vx_infer_camera_moved(const vx_evidence *evidence);

#endif
