#include "render/pipeline/kernels/brush.h"

enum { ANIMATION_PERIOD = 100 };

static void copy_light(vx_rgb light, float to[3])
{
    to[0] = light.r, to[1] = light.g, to[2] = light.b;
}

brush VX_KERNEL(vx_brush_of)(vx_shader *shader)
{
    static const vx_page_view no_page;
    const vx_frame *frame = &shader->stage->frame;
    const vx_light *light = &frame->light;
    const vx_rays *rays = &shader->rays;
    int64_t tick = (light->ticks % ANIMATION_PERIOD + ANIMATION_PERIOD) % ANIMATION_PERIOD;
    brush made = {
        .shader = shader,
        .world = &shader->stage->world,
        .parallel = rays->orthographic,
        .filtered = frame->look.quality > VX_DRAFT,
        .occluded = frame->look.ambient_occlusion,
        .foggy = light->fog_end > light->fog_start,
        .pixel = (float)vx_max(vx_length(rays->across), vx_length(rays->down)),
        .drift = (float)tick / ANIMATION_PERIOD,
        .fog_start = light->fog_start,
        /* In perspective most pixels see their surface at a slant, and so cover more of it. */
        .texels_a_pixel = rays->orthographic ? 1 : 0.5f,
        .page = &no_page,
    };
    if (made.foggy)
        made.per_fog_length = 1 / (light->fog_end - light->fog_start);
    copy_light(light->sun, made.sun);
    copy_light(light->fog_color, made.fog);
    copy_light(light->horizon, made.horizon);
    for (int axis = 0; axis < 3; axis++) {
        made.forward[axis] = (float)rays->forward.at[axis];
        made.across[axis] = (float)rays->across.at[axis];
        made.down[axis] = (float)rays->down.at[axis];
        made.fraction[axis] = (float)(rays->origin.at[axis] - floor(rays->origin.at[axis]));
        for (int i = 0; i < 3 && shader->sunlight; i++)
            made.sun_axes[i][axis] = (float)shader->sunlight->axes[i].at[axis];
    }
    return made;
}
