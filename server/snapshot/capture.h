/* Renders a snapshot case, and encodes the files that would be its baseline today. The frames of
 * an animation are stacked in one picture, from the top down. */
#ifndef VX_SNAPSHOT_CAPTURE_H
#define VX_SNAPSHOT_CAPTURE_H

#include "render/image/compare.h"
#include "server/frame/frame.h"
#include "server/frame/loaded_scene.h"

/* Every baseline has the two pictures. Only a case that is a voxel file has the third part. */
typedef enum vx_baseline_part {
    VX_COLOR_FILE,
    VX_DEPTH_FILE,
    VX_VOXELS_FILE,
    VX_BASELINE_FILES
} vx_baseline_part;

/* What follows the case's name and a dot in each file's name. */
extern const char *const vx_baseline_endings[VX_BASELINE_FILES];

/* The text chunks of the colour PNG. They help to explain a failure, but an optimiser may have
 * removed them. */
typedef enum vx_note {
    VX_NOTE_CAMERA, /* A request that holds the first frame's camera, as resolved. */
    VX_NOTE_FRAMES, /* The number of frames. */
    VX_NOTE_VIEWS,  /* This and the next two are digests. */
    VX_NOTE_WORLD,
    VX_NOTE_ACTORS,
    VX_NOTE_VOXELS, /* Present if the baseline was written with a file of voxels. */
    VX_NOTES
} vx_note;

extern const char *const vx_note_keys[VX_NOTES];

/* It borrows the request and owns the rest. Start from zero, and free it after a failure too. */
typedef struct vx_capture {
    const vx_request *request;
    vx_loaded_scene *scene;
    uint32_t frames, frame_height;
    vx_rgbd rgbd;
    double depth_scale;
    vx_buffer notes[VX_NOTES];
    vx_buffer files[VX_BASELINE_FILES]; /* The voxels are empty if the case has none. */
} vx_capture;

/* What is to be captured. Everything is borrowed. */
typedef struct vx_capture_source {
    const vx_request *request;
    const vx_world *world; /* The request's world. It may be NULL unless `with_voxels` is set. */
    const vx_digest *of_world; /* From vx_request_digest. */
    bool with_voxels;
} vx_capture_source;

/* Adds the time that it took to `costs`. Needs context->worker. */
vx_status vx_capture_case(vx_context *context, const vx_capture_source *source, vx_capture *capture,
                          vx_costs *costs);
void vx_capture_free(vx_capture *capture);

#endif
