#include "render/import/packs/minecraft/block_job.h"

#include "render/base/shared.h"

enum { MOST_STEPS = 1 << 16 };

vx_status vx_add_texture(const vx_block_job *job, const char *id, vx_color tint, int *paint)
{
    const vx_sprite *sprite;
    VX_TRY(vx_resource_sprite(job->context, job->resources, id, &sprite));
    vx_paint own = sprite->paint;
    own.tint = tint;
    own.emissive = job->material->emissive;
    own.translucent &= !job->builder->model->foliage;
    /* Water gets its depth and its reflections from being translucent and drifting. */
    own.drifts = job->material->animated && own.translucent;
    *paint = vx_model_add_paint(job->builder, &own);
    vx_drop(sprite);
    return job->builder->status;
}

vx_status vx_count_step(vx_block_job *job)
{
    if (++job->steps > MOST_STEPS)
        return vx_fail(job->context, VX_TOO_LARGE, "%.80s has more than %d parts", job->block.name,
                       MOST_STEPS);
    return vx_poll(job->context);
}
