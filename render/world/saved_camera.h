/* The cameras that an editor saved in a file, which a world keeps as `world->cameras`. */
#ifndef VX_WORLD_SAVED_CAMERA_H
#define VX_WORLD_SAVED_CAMERA_H

#include "render/base/context.h"
#include "render/math3d/vector.h"

enum { VX_MAX_SAVED_CAMERAS = 64 };

typedef struct vx_saved_camera {
    vx_vec3 focus;       /* the point that it circles */
    vx_vec3 forward, up; /* unit vectors at a right angle */
    double distance;     /* from the focus */
    double fov;          /* An orthographic camera shows what this angle does at the focus. */
    bool orthographic;
    bool is_blank; /* The editor wrote the slot, but no view was ever saved in it. */
} vx_saved_camera;

/* This is reference-counted, and never changes once a world has it. */
typedef struct vx_saved_cameras {
    size_t count;
    vx_saved_camera items[VX_MAX_SAVED_CAMERAS];
} vx_saved_cameras;

struct vx_builder;

/* Adds a camera, unless there is no room for more. Those of a base must be forgotten first. */
vx_status vx_builder_camera(struct vx_builder *builder, const vx_saved_camera *camera);
void vx_builder_forget_cameras(struct vx_builder *builder);

/* Converts a point or a direction from axes on which z is up. */
static inline vx_vec3 vx_from_z_up(vx_vec3 point)
{
    return vx_vec(point.x, point.z, -point.y);
}

#endif
