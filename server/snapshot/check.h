/* The state of one comparison of a case with its baseline. judge.h fills it in, and the
 * explanation and the report's pictures read it. */
#ifndef VX_SNAPSHOT_CHECK_H
#define VX_SNAPSHOT_CHECK_H

#include "server/snapshot/baseline.h"
#include "server/snapshot/verdict.h"

/* The caller sets `files` and `tolerance`, zeroes the rest, and has vx_capture_case fill `now`. */
typedef struct vx_check {
    vx_baseline_file files[VX_BASELINE_FILES];
    vx_tolerance tolerance;
    vx_capture now;

    vx_verdict verdict;
    bool outdated[VX_BASELINE_FILES]; /* The files that an update would write. */
    bool same_voxels; /* A baseline of voxels shows that the world has not changed. */

    vx_baseline before; /* Empty unless the pictures had to be decoded. */
    uint8_t *marks;     /* How each pixel changed. NULL unless pixels were compared. */
    uint32_t frame;     /* The frame of the animation that changed most. */
} vx_check;

/* These borrow the frame that changed most, and its marks, from a check that has marks. */
static inline vx_comparison vx_check_pair(const vx_check *check)
{
    uint32_t height = check->now.frame_height, top = check->frame * height;
    return (vx_comparison){vx_rgbd_rows(&check->before.rgbd, top, height),
                           vx_rgbd_rows(&check->now.rgbd, top, height), check->before.depth_scale,
                           (unsigned)check->tolerance.max_color_delta};
}

static inline const uint8_t *vx_check_marks(const vx_check *check)
{
    return check->marks + (size_t)check->frame * check->now.rgbd.width * check->now.frame_height;
}

#endif
