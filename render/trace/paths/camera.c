/* A ray is at position + start + depth * slope, as render/scene/view.h describes. */
#include "render/trace/paths/camera.h"

#include "render/trace/rays/cell.h"

static vx_vec3 offset_of(const vx_view *view, double x, double y)
{
    return vx_sub(vx_scale(view->right, (x - view->center_x) / view->scale_x),
                  vx_scale(view->up, (y - view->center_y) / view->scale_y));
}

vx_float3 vx_pixel_direction(const vx_view *view, uint32_t x, uint32_t y)
{
    return vx_float3_of(
        view->orthographic
            ? view->forward
            : vx_normalize(vx_add(view->forward, offset_of(view, x + 0.5, y + 0.5))));
}

static vx_bounds grown(vx_bounds bounds, double margin)
{
    const vx_vec3 all = vx_vec(margin, margin, margin);
    return (vx_bounds){vx_sub(bounds.low, all), vx_add(bounds.high, all)};
}

bool vx_pixel_prepare(const vx_traced_scene *scene, uint32_t x, uint32_t y, vx_traced_pixel *pixel)
{
    const vx_view *view = &scene->frame->view;
    *pixel = (vx_traced_pixel){.corner = offset_of(view, x, y), .seed = vx_pixel_seed(x, y)};
    if (view->aperture > 0)
        return true;
    /* No ray of the pixel strays farther than `size` from this one, or than that for each unit of
     * its length in perspective. */
    const double size = 2 / vx_min(view->scale_x, view->scale_y);
    const vx_vec3 slope = view->orthographic ? view->forward : vx_add(view->forward, pixel->corner);
    const vx_vec3 origin = vx_add(vx_add(view->position, vx_scale(slope, view->near)),
                                  view->orthographic ? pixel->corner : vx_vec(0, 0, 0));
    const double spread = view->orthographic ? size : size * view->near;
    pixel->medium = vx_medium_within(&scene->grid, grown((vx_bounds){origin, origin}, spread));

    const double farthest = vx_length(vx_sub(scene->middle, view->position)) + scene->radius;
    const vx_bounds bounds = grown(scene->bounds, view->orthographic ? size : size * farthest);
    return (scene->frame->light.ground.kind != VX_NO_GROUND && slope.y < size) ||
           vx_enter_bounds(&bounds, origin, vx_float3_of(vx_normalize(slope)), INFINITY) < INFINITY;
}

/* Returns how far to move a far camera's ray toward the scene, where floats are fine enough. The
 * bounds of a paged world's part must not matter, but its cameras are never that far. */
static double skip_to_scene(const vx_traced_scene *scene, vx_vec3 origin, vx_vec3 direction)
{
    const double near_enough = scene->radius + 1024;
    const double skip = vx_dot(vx_sub(scene->middle, origin), direction) - near_enough;
    if (skip <= 0 || isfinite(scene->reach))
        return 0;
    const vx_ground *ground = &scene->frame->light.ground;
    return ground->kind != VX_NO_GROUND && direction.y < 0
               ? vx_clamp((origin.y - ground->height - 1) / -direction.y, 0, skip)
               : skip;
}

void vx_path_start(const vx_traced_scene *scene, const vx_traced_pixel *pixel, uint32_t sample,
                   const vx_sample_points *points, vx_path *path)
{
    const vx_view *view = &scene->frame->view;
    const vx_float3 within = vx_sample_pair(points, pixel->seed, VX_FOR_PIXEL);
    const vx_vec3 offset =
        vx_add(pixel->corner, vx_add(vx_scale(scene->pixel_steps[0], within[0]),
                                     vx_scale(scene->pixel_steps[1], within[1])));
    vx_vec3 origin = view->position, slope = view->forward;
    if (view->orthographic)
        origin = vx_add(origin, offset);
    else
        slope = vx_add(slope, offset);
    if (view->aperture > 0) {
        const vx_float3 random = vx_sample_pair(points, pixel->seed, VX_FOR_LENS);
        const vx_float3 disc = vx_on_circle(random[1]) * sqrtf(random[0]);
        const vx_vec3 on_lens =
            vx_scale(vx_add(vx_scale(view->right, disc[0]), vx_scale(view->up, disc[1])),
                     view->aperture / 2);
        origin = vx_add(origin, on_lens);
        slope = vx_sub(slope, vx_scale(on_lens, 1 / view->focus));
    }
    const double length = vx_length(slope);
    const vx_vec3 direction = vx_scale(slope, 1 / length);
    origin = vx_add(origin, vx_scale(slope, view->near));
    const double skip = skip_to_scene(scene, origin, direction);
    origin = vx_add(origin, vx_scale(direction, skip));

    path->ray = (vx_ray){
        .direction = vx_float3_of(direction),
        .origin = origin,
        .end = (float)vx_min((view->far - view->near) * length - skip, 1e30),
        .medium = pixel->medium ? pixel->medium
                                : vx_medium_within(&scene->grid, (vx_bounds){origin, origin}),
    };
    /* The members that are left out are set before they are read. */
    path->throughput = vx_float3_all(1);
    path->sharp = path->arriving = vx_float3_all(0);
    path->points = points;
    path->seed = pixel->seed;
    path->state = pixel->seed + sample * 0x85ebca6bu;
    path->skipped = (float)(view->near * length + skip);
    path->density = path->shadow = path->fog = 0;
    path->scatterings = path->guide_scattering = 0;
    path->has_guide = path->is_diffuse = path->is_background = false;
}
