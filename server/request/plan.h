/* The contents of a checked request as plain structs: its camera, environment, output and
 * animation. The code that draws reads these instead of JSON. */
#ifndef VX_SERVER_REQUEST_PLAN_H
#define VX_SERVER_REQUEST_PLAN_H

#include "render/paint/overlay.h"
#include "render/pipeline/frame.h"
#include "render/scene/camera.h"
#include "render/scene/environment.h"
#include "server/base/json.h"
#include "server/request/request.h"

/* A list of blocks and references that are freed together. A zeroed one is empty. */
typedef struct vx_cleanup_list {
    struct vx_cleanup {
        void *object;
        bool counted;
    } * items;
    size_t count, capacity;
} vx_cleanup_list;

void vx_cleanup_list_free(vx_cleanup_list *cleanups);

typedef struct vx_list {
    void *items;
    size_t count;
} vx_list;

typedef enum vx_file_kind {
    VX_COLOR_PNG,
    VX_COLOR_NPY,
    VX_DEPTH_NPY,
    VX_DEPTH_PFM,
    VX_DEPTH_PNG,
    VX_DEPTH_U32,
    VX_DEPTH_PREVIEW_PNG,
    VX_NORMAL_NPY,
    VX_NORMAL_PNG,
    VX_HIT_NPY,
    VX_RADIANCE_NPY,
    VX_ALBEDO_PNG,
    VX_FRAME_JSON,
    VX_COLOR_JPG,
    VX_MASK_PNG,
    VX_LABEL_PNG,
    VX_COLOR_APNG, /* From here on, a request has one file of a kind for all its frames. */
    VX_SHEET_PNG,
    VX_SHEET_JSON,
    VX_COLOR_WEBP,
    VX_COLOR_GIF,
    VX_TRANSFORMS_JSON,
    VX_CAMERAS_TXT,
    VX_IMAGES_TXT,
    VX_POINTS_TXT,
    VX_POINTS_PLY,
    VX_INFO_JSON,
    VX_FILE_KINDS
} vx_file_kind;

/* The names by vx_file_kind, followed by NULL. */
extern const char *const vx_file_names[VX_FILE_KINDS + 1];

enum { VX_LONGEST_SIDE = 65536 };

typedef struct vx_output {
    uint32_t width, height; /* The scene may decide those not given: see vx_loaded_scene_output. */
    bool has_width, has_height;
    vx_look look;
    double depth_scale;                /* 0 means the largest that fits */
    uint32_t image_quality;            /* of JPEG and WebP, from 1 to 100 */
    vx_file_kind files[VX_FILE_KINDS]; /* per-frame files first, otherwise in the order asked for */
    size_t file_count, files_a_frame;
} vx_output;

bool vx_output_has(const vx_output *output, vx_file_kind kind);

enum { VX_MAX_FRAMES = 10000 };

typedef enum vx_views { VX_VIEWS_SPHERE, VX_VIEWS_HEMISPHERE } vx_views;

typedef struct vx_animation {
    bool given;
    /* The frames of all directions together, and 1 without an animation. If the scene decides their
     * number, this is a stand-in above 1, so that the request counts as one with several files. */
    uint32_t frames;
    bool counted_by_scene; /* Only vx_loaded_scene_frames knows the number. */
    double fps;
    bool turntable;
    bool layers; /* A guide has a frame for each layer. */
    bool play;   /* It steps through the frames of the world's file. */
    bool has_views;
    vx_views views;
    uint32_t directions; /* 0 if none are asked for */
    vx_list keys;        /* vx_camera */
} vx_animation;

typedef struct vx_plan {
    const vx_settings *settings;
    vx_environment environment;
    vx_camera camera;
    vx_output output;
    vx_animation animation;
    vx_list points; /* vx_vec3 */
    vx_list pixels; /* uint32_t[2], inside the image */
} vx_plan;

/* Returns true if the picture is as large as the scene needs at the camera's scale. */
static inline bool vx_plan_is_sized_by_scene(const vx_plan *plan)
{
    return plan->camera.given[VX_CAMERA_SCALE] && vx_camera_is_fitted(&plan->camera) &&
           plan->animation.keys.count == 0 && !plan->animation.has_views &&
           !(plan->output.has_width && plan->output.has_height);
}

static inline vx_camera_path vx_plan_path(const vx_plan *plan)
{
    return (vx_camera_path){&plan->camera, plan->animation.keys.items, plan->animation.keys.count};
}

/* These do what vx_request_file_count and vx_request_file_name do, for a known number of frames. */
size_t vx_plan_file_count(const vx_plan *plan, uint32_t frames);
void vx_plan_file_name(const vx_plan *plan, uint32_t frames, size_t index,
                       char name[VX_FILE_NAME_SIZE]);

/* Writes the name of a frame's file, or of one that is made once. */
void vx_plan_name_of(const vx_plan *plan, vx_file_kind kind, uint32_t frame,
                     char name[VX_FILE_NAME_SIZE]);

/* The plan lives as long as the request. */
const vx_plan *vx_request_plan(const vx_request *request);

/* Opens the packs of --pack and of the request, as one stack that lives as long as the request. It
 * is NULL if there are none. */
vx_status vx_request_packs(vx_context *context, const vx_request *request, const vx_packs **packs);

/* The actors and the overlay, with their files loaded. They borrow from the request and the world.
 * The caller frees `cleanups`, even after a failure. */
typedef struct vx_scene_objects {
    vx_list actors;  /* vx_actor */
    vx_list overlay; /* vx_overlay_item */
    vx_cleanup_list cleanups;
} vx_scene_objects;

vx_status vx_request_objects(vx_context *context, const vx_request *request, const vx_world *world,
                             vx_scene_objects *objects);

/* These fill a JSON object with the keys that a request would use for the same values. */
void vx_write_camera(vx_json *json, cJSON *object, const vx_camera *camera);
void vx_write_intrinsics(vx_json *json, cJSON *object, const vx_intrinsics *intrinsics);

#endif
