/* Infers which voxels changed from the old and the new picture, for cases that have no baseline of
 * voxels. Where a surface came nearer, a voxel was added. Where it went farther, the voxel at the
 * old depth was removed. Where it stayed but looks different, the voxel was recolored, unless the
 * shade of an added or removed voxel explains it. */
#ifndef VX_SNAPSHOT_INFER_H
#define VX_SNAPSHOT_INFER_H

#include "render/image/compare.h"
#include "render/pipeline/frame.h"
#include "server/snapshot/voxel_set.h"

/* The inputs. Everything is borrowed for the call. */
typedef struct vx_evidence {
    const vx_frame *frame; /* Today's scene, in the view that both pictures have. */
    vx_comparison pair;
    const uint8_t *marks;
    const int32_t *hits; /* The voxel that each pixel of the new picture shows. */
    /* Today's picture drawn without shade, and with the deepest shade. NULL if colours are not
     * compared. */
    const vx_color *brightest, *dimmest;
    bool same_world; /* No voxel can have been added or removed. */
    /* Actors may have moved, so a surface off the grid says nothing of voxels. */
    bool actors_moved;
} vx_evidence;

typedef struct vx_findings {
    vx_changes changes;
    /* The changed pixels that none of the changes accounts for, by cause. */
    uint64_t actor_pixels, background_pixels, shade_pixels;
} vx_findings;

vx_status vx_infer_changes(vx_context *context, const vx_evidence *evidence, vx_findings *findings);

/* Guesses whether the camera changed, for a baseline that does not note its camera. It did if most
 * of the old surfaces have moved, and lie off the voxel grid in today's view. */
bool vx_infer_camera_moved(const vx_evidence *evidence);

#endif
