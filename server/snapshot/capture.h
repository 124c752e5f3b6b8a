/* A case as it is drawn today: its pixels, and the two files that would be its baseline. The frames
 * of an animation lie one below the other. */
#ifndef VX_SNAPSHOT_CAPTURE_H
#define VX_SNAPSHOT_CAPTURE_H

#include "render/image/compare.h"
#include "server/frame/frame.h"
#include "server/frame/loaded_scene.h"

typedef enum vx_layer_file { VX_COLOR_FILE, VX_DEPTH_FILE, VX_BASELINE_FILES } vx_layer_file;

/* "color.png" and "depth.png". */
extern const char *const vx_baseline_endings[VX_BASELINE_FILES];

/* The text chunks of a colour baseline. They decide no verdict, but help to explain one. */
typedef enum vx_note {
    VX_NOTE_CAMERA, /* a request that holds the first frame's camera, as resolved */
    VX_NOTE_FRAMES, /* how many there are */
    VX_NOTE_VIEWS,  /* this and the rest are digests */
    VX_NOTE_WORLD,
    VX_NOTE_ACTORS,
    VX_NOTES
} vx_note;

extern const char *const vx_note_keys[VX_NOTES];

/* Owns all but the request. Start from zero, and free it whatever happens. */
typedef struct vx_capture {
    const vx_request *request;
    vx_loaded_scene *scene;
    uint32_t frames, frame_height;
    vx_plate plate;
    double depth_scale;
    vx_buffer notes[VX_NOTES];
    vx_buffer files[VX_BASELINE_FILES];
} vx_capture;

/* `world` and `costs` are as for vx_job_frame; `of_world` is the request's digest of its world. */
vx_status vx_capture_case(vx_context *context, const vx_request *request, const vx_world *world,
                          const vx_digest *of_world, vx_capture *capture, vx_costs *costs);
void vx_capture_free(vx_capture *capture);

#endif
