#include "render/scene/fit.h"

#include "render/math3d/angle.h"
#include "render/scene/camera_view.h"

static void add_point(vx_hull *hull, vx_vec3 point)
{
    hull->points[hull->count++] = point;
    for (int axis = 0; axis < 3; axis++) {
        hull->low.at[axis] = vx_min(hull->low.at[axis], point.at[axis]);
        hull->high.at[axis] = vx_max(hull->high.at[axis], point.at[axis]);
    }
}

static void clear_points(vx_hull *hull)
{
    hull->low = VX_NO_BOUNDS.low;
    hull->high = VX_NO_BOUNDS.high;
    hull->count = 0;
}

/* Adds the corners of a prism around an upright cylinder, with one side facing the camera. */
static void add_cylinder(vx_hull *hull, const vx_view *view, vx_vec3 half)
{
    const int sides = VX_MAX_HULL_POINTS / 2;
    vx_vec3 heading = fabs(view->forward.y) < 0.9 ? view->forward : view->up;
    double first = vx_atan2(heading.z, heading.x) + 180.0 / sides;
    double radius = vx_length(vx_vec(half.x, 0, half.z)) / vx_cos(180.0 / sides);
    for (int i = 0; i < sides; i++) {
        double angle = first + 360.0 * i / sides;
        vx_vec3 rim = vx_vec(radius * vx_cos(angle), half.y, radius * vx_sin(angle));
        add_point(hull, vx_view_local(view, rim));
        add_point(hull, vx_view_local(view, vx_scale(rim, -1)));
    }
}

void vx_hull_around(vx_bounds box, const vx_view *view, bool spinning, vx_hull *hull)
{
    if (vx_bounds_are_empty(box))
        box = (vx_bounds){vx_vec(0, 0, 0), vx_vec(1, 1, 1)};
    vx_vec3 half = vx_scale(vx_sub(box.high, box.low), 0.5);
    hull->center = vx_add(box.low, half);
    clear_points(hull);
    if (spinning)
        add_cylinder(hull, view, half);
    for (int i = 0; i < VX_CORNERS && !spinning; i++)
        add_point(hull,
                  vx_view_local(view, vx_bounds_corner((vx_bounds){vx_scale(half, -1), half}, i)));
}

double vx_fit_extent(const vx_hull *hull, const vx_view *view, double margin)
{
    vx_vec3 size = vx_sub(hull->high, hull->low);
    double half = vx_max(size.y, size.x * view->height / view->width) / 2;
    return vx_clamp(half / (0.5 - margin), 1e-6, VX_CAMERA_LIMIT);
}

/* One of the image's two axes. Values are sideways distances for each unit of depth. */
typedef struct image_axis {
    int index;
    double middle; /* of the image, which is not the lens's centre if that is shifted */
    double spread; /* from the middle to the margin */
} image_axis;

/* Returns a point's distance from the line through the image's middle. */
static double across(vx_vec3 point, const image_axis *axis)
{
    return point.at[axis->index] - axis->middle * point.z;
}

/* Slides the planes of the two margins inward until each touches a point, and returns the z of the
 * line where they meet. */
static double nearest_eye(const vx_hull *hull, const image_axis *axis)
{
    double high = -INFINITY, low = INFINITY;
    for (int i = 0; i < hull->count; i++) {
        vx_vec3 point = hull->points[i];
        high = vx_max(high, across(point, axis) - axis->spread * point.z);
        low = vx_min(low, across(point, axis) + axis->spread * point.z);
    }
    return (low - high) / (2 * axis->spread);
}

/* Returns the place on the axis from which the subject reaches equally far to both sides. For two
 * points that is their mean, each weighted by the other's depth. The outermost pair decides. */
static double centered_eye(const vx_hull *hull, const image_axis *axis, double eye_z)
{
    double best = -INFINITY;
    for (int i = 0; i < hull->count; i++) {
        double least = INFINITY;
        for (int j = 0; j < hull->count; j++) {
            vx_vec3 a = hull->points[i], b = hull->points[j];
            double depth_a = a.z - eye_z, depth_b = b.z - eye_z;
            least = vx_min(least, (across(a, axis) * depth_b + across(b, axis) * depth_a) /
                                      (depth_a + depth_b));
        }
        best = vx_max(best, least);
    }
    return best + axis->middle * eye_z;
}

static image_axis axis_of(const vx_view *view, int index, double margin)
{
    if (index == 0)
        return (image_axis){0, (view->width / 2.0 - view->center_x) / view->scale_x,
                            view->width * (0.5 - margin) / view->scale_x};
    return (image_axis){1, (view->center_y - view->height / 2.0) / view->scale_y,
                        view->height * (0.5 - margin) / view->scale_y};
}

vx_vec3 vx_fit_eye(const vx_hull *hull, const vx_view *view, double margin, double clearance)
{
    const image_axis x = axis_of(view, 0, margin), y = axis_of(view, 1, margin);
    const vx_vec3 middle = vx_scale(vx_add(hull->low, hull->high), 0.5);
    double z = hull->low.z - clearance;
    if (view->orthographic)
        return vx_vec(middle.x - x.middle, middle.y - y.middle, z);
    z = vx_min(z, vx_min(nearest_eye(hull, &x), nearest_eye(hull, &y)));
    return vx_vec(centered_eye(hull, &x, z), centered_eye(hull, &y, z), z);
}

typedef struct tightening {
    vx_context *context;
    const vx_silhouette *silhouette;
    const vx_view *view;
    bool spinning;
    vx_hull *hull;
} tightening;

/* Adds the farthest point in a direction on the view's axes, unless the hull has one as far. */
static vx_status reach_out(const tightening *self, vx_vec3 local)
{
    const vx_view *view = self->view;
    const vx_basis basis = {view->right, view->up, view->forward};
    const vx_bearing bearing = {self->hull->center, vx_basis_apply(&basis, local), self->spinning};
    vx_vec3 point;
    VX_TRY(vx_farthest_point(self->context, self->silhouette, &bearing, &point));
    for (int i = 0; i < self->hull->count; i++)
        if (vx_dot(self->hull->points[i], local) > vx_dot(point, bearing.direction) - 1e-3)
            return VX_OK;
    /* Which of several equally far points is found depends on what is in memory. Rounding them
     * keeps the camera from depending on it too. */
    point = vx_view_local(view, point);
    for (int axis = 0; axis < 3; axis++)
        point.at[axis] = floor(point.at[axis] * 0x1p24 + 0.5) * 0x1p-24;
    add_point(self->hull, point);
    return VX_OK;
}

/* Adds the point that a plane with this slope touches, on one side of an axis of the image. */
static vx_status touch_plane(const tightening *self, int axis, double side, double slope)
{
    vx_vec3 normal = vx_vec(0, 0, -side * slope);
    normal.at[axis] = side;
    return reach_out(self, normal);
}

/* Adds what lies outside the planes through the eye that enclose the hull so far. */
static vx_status widen(const tightening *self, double margin)
{
    const vx_hull *hull = self->hull;
    const vx_vec3 eye = vx_fit_eye(hull, self->view, margin, 1e-5);
    for (int i = 0, count = hull->count; i < 4; i++) {
        double side = i % 2 ? -1 : 1, outermost = -INFINITY;
        for (int point = 0; point < count; point++) {
            vx_vec3 offset = vx_sub(hull->points[point], eye);
            outermost = vx_max(outermost, side * offset.at[i / 2] / offset.z);
        }
        VX_TRY(touch_plane(self, i / 2, side, side * outermost));
    }
    return VX_OK;
}

vx_status vx_hull_tighten(vx_context *context, const vx_silhouette *silhouette, const vx_view *view,
                          bool spinning, double margin, vx_hull *hull)
{
    const tightening self = {context, silhouette, view, spinning, hull};
    const double box_depths[] = {hull->low.z, hull->high.z};
    clear_points(hull);
    for (int i = 0; i < 4; i++) {
        const image_axis axis = axis_of(view, i / 2, margin);
        const double side = i % 2 ? -1 : 1;
        VX_TRY(touch_plane(&self, i / 2, side,
                           view->orthographic ? 0 : axis.middle + side * axis.spread));
    }
    if (view->orthographic) { /* Depths count from the box, whatever lies in it. */
        hull->low.z = box_depths[0];
        hull->high.z = box_depths[1];
        return VX_OK;
    }
    VX_TRY(reach_out(&self, vx_vec(0, 0, -1)));
    VX_TRY(reach_out(&self, vx_vec(0, 0, 1)));
    for (int known = 0; known < hull->count && hull->count <= VX_MAX_HULL_POINTS - 4;) {
        known = hull->count;
        VX_TRY(widen(&self, margin));
    }
    return VX_OK;
}

/* Returns how far a place in the image lies past a pixel's edge. Rounding may put it just short. */
static double past_pixel_edge(double place)
{
    return place - floor(place + 1e-6);
}

vx_vec3 vx_fit_to_pixels(const vx_hull *hull, const vx_view *view, vx_vec3 eye)
{
    eye.x += past_pixel_edge(view->center_x - (hull->high.x - hull->low.x) / 2 * view->scale_x) /
             view->scale_x;
    eye.y -= past_pixel_edge(view->center_y - (hull->high.y - hull->low.y) / 2 * view->scale_y) /
             view->scale_y;
    return eye;
}
