#include "render/scene/fit.h"

#include "render/math3d/angle.h"
#include "render/scene/camera_view.h"

static void add_point(vx_hull *hull, const vx_view *view, vx_vec3 from_center)
{
    vx_vec3 point = vx_view_local(view, from_center);
    hull->points[hull->count++] = point;
    for (int axis = 0; axis < 3; axis++)
        hull->half.at[axis] = vx_max(hull->half.at[axis], point.at[axis]);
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
        add_point(hull, view, rim);
        add_point(hull, view, vx_scale(rim, -1));
    }
}

void vx_hull_around(vx_bounds box, const vx_view *view, bool spinning, vx_hull *hull)
{
    if (vx_bounds_are_empty(box))
        box = (vx_bounds){vx_vec(0, 0, 0), vx_vec(1, 1, 1)};
    vx_vec3 half = vx_scale(vx_sub(box.high, box.low), 0.5);
    hull->center = vx_add(box.low, half);
    hull->half = vx_vec(0, 0, 0);
    hull->count = 0;
    if (spinning)
        add_cylinder(hull, view, half);
    for (int i = 0; i < VX_CORNERS && !spinning; i++)
        add_point(hull, view, vx_bounds_corner((vx_bounds){vx_scale(half, -1), half}, i));
}

double vx_fit_extent(const vx_hull *hull, const vx_view *view, double margin)
{
    double half = vx_max(hull->half.y, hull->half.x * view->height / view->width);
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

vx_vec3 vx_fit_eye(const vx_hull *hull, const vx_view *view, double margin, double clearance)
{
    const image_axis x = {0, (view->width / 2.0 - view->center_x) / view->scale_x,
                          view->width * (0.5 - margin) / view->scale_x};
    const image_axis y = {1, (view->center_y - view->height / 2.0) / view->scale_y,
                          view->height * (0.5 - margin) / view->scale_y};
    double z = -hull->half.z - clearance;
    if (view->orthographic)
        return vx_vec(-x.middle, -y.middle, z);
    z = vx_min(z, vx_min(nearest_eye(hull, &x), nearest_eye(hull, &y)));
    return vx_vec(centered_eye(hull, &x, z), centered_eye(hull, &y, z), z);
}

/* Returns how far a place in the image lies past a pixel's edge. Rounding may put it just short. */
static double past_pixel_edge(double place)
{
    return place - floor(place + 1e-6);
}

vx_vec3 vx_fit_to_pixels(const vx_hull *hull, const vx_view *view, vx_vec3 eye)
{
    eye.x += past_pixel_edge(view->center_x - hull->half.x * view->scale_x) / view->scale_x;
    eye.y -= past_pixel_edge(view->center_y - hull->half.y * view->scale_y) / view->scale_y;
    return eye;
}
