/* The geometry of a fitted camera: where it must stand to frame a box or a silhouette. For
 * render/scene/ alone. */
#ifndef VX_SCENE_FIT_H
#define VX_SCENE_FIT_H

#include "render/scene/silhouette.h"
#include "render/scene/view.h"

enum { VX_MAX_HULL_POINTS = 128 };

/* The points of the subject that decide its framing. They are relative to the centre of its box, in
 * the view's axes (see vx_view_local). */
typedef struct vx_hull {
    vx_vec3 center;    /* in the world */
    vx_vec3 low, high; /* the least and the largest x, y and z of any point */
    int count;
    vx_vec3 points[VX_MAX_HULL_POINTS];
} vx_hull;

/* Computes the hull of a box. A `spinning` hull encloses the box however it is turned about the
 * vertical, and so is the same for every yaw. An empty box counts as the voxel at the origin. */
void vx_hull_around(vx_bounds box, const vx_view *view, bool spinning, vx_hull *hull);

/* Replaces the points of a box's hull with those of the silhouette that matter to this view. */
vx_status vx_hull_tighten(vx_context *context, const vx_silhouette *silhouette, const vx_view *view,
                          bool spinning, double margin, vx_hull *hull);

/* Returns the height of an orthographic view in which the hull just touches the margin. */
double vx_fit_extent(const vx_hull *hull, const vx_view *view, double margin);

/* Returns the eye position, in the hull's coordinates, that centres the hull and is at least
 * `clearance` away from it. In perspective it is as near as that and the margin allow. */
vx_vec3 vx_fit_eye(const vx_hull *hull, const vx_view *view, double margin, double clearance);

/* Shifts a centred orthographic eye by less than a pixel, so that the hull's left and top lie on
 * the edges of pixels. Seen along an axis at a whole scale, all voxels' edges then do. */
vx_vec3 vx_fit_to_pixels(const vx_hull *hull, const vx_view *view, vx_vec3 eye);

#endif
