/* Where a camera must stand to frame a box. For render/scene/ alone. Plain values. */
#ifndef VX_SCENE_FIT_H
#define VX_SCENE_FIT_H

#include "render/math3d/bounds.h"
#include "render/scene/view.h"

enum { VX_MAX_HULL_POINTS = 128 };

/* Points that enclose what is framed, from its centre and in a view's terms (vx_view_local).
 * With every point comes its opposite. */
typedef struct vx_hull {
    vx_vec3 center; /* in the world */
    vx_vec3 half;   /* the largest x, y and z of any point */
    int count;
    vx_vec3 points[VX_MAX_HULL_POINTS];
} vx_hull;

/* A `spinning` hull holds the box however it is turned about the vertical, and is the same for
 * every yaw of the view. An empty box counts as the voxel at the origin. */
void vx_hull_around(vx_bounds box, const vx_view *view, bool spinning, vx_hull *hull);

/* The height of an orthographic view in which the hull touches the margin. */
double vx_fit_extent(const vx_hull *hull, const vx_view *view, double margin);

/* The eye, in the hull's terms, that centres the hull at least `clearance` away. In perspective it
 * is no farther than that and the margin demand. */
vx_vec3 vx_fit_eye(const vx_hull *hull, const vx_view *view, double margin, double clearance);

#endif
