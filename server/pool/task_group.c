#include "server/pool/task_group.h"

#include <assert.h>

void vx_task_group_init(vx_task_group *group, vx_job *job, size_t count, vx_task *task,
                        void *argument)
{
    *group = (vx_task_group){.job = job,
                             .task = task,
                             .argument = argument,
                             .count = count,
                             .failure_lock = PTHREAD_MUTEX_INITIALIZER,
                             .failed_index = count,
                             .helpers_left = PTHREAD_COND_INITIALIZER};
}

bool vx_task_group_run_next(vx_context *context, vx_task_group *group)
{
    size_t index = atomic_fetch_add(&group->next, 1);
    if (index >= group->count)
        return false;
    vx_status status = vx_poll(context);
    if (status == VX_OK)
        status = group->task(context, group->argument, index);
    if (status == VX_OK)
        return true;

    group->next = group->count;
    pthread_mutex_lock(&group->failure_lock);
    if (index < group->failed_index) {
        group->failed_index = index;
        group->error = context->error;
        group->error.status = status;
    }
    pthread_mutex_unlock(&group->failure_lock);
    return false;
}

vx_status vx_task_group_finish(vx_context *context, vx_task_group *group)
{
    assert(group->helpers == 0 && group->next >= group->count);
    pthread_cond_destroy(&group->helpers_left);
    pthread_mutex_destroy(&group->failure_lock);
    if (group->failed_index == group->count)
        return VX_OK;
    context->error = group->error;
    return group->error.status;
}
