#include "server/pool/job.h"

#include <poll.h>

#include "server/base/clock.h"

static const double CLIENT_CHECK_SECONDS = 0.05;

bool vx_job_is_cancelled(vx_job *job, double now)
{
    if (job->client && now - job->pool.client_checked >= CLIENT_CHECK_SECONDS) {
        job->pool.client_checked = now;
        if (poll(&(struct pollfd){.fd = *job->client, .events = POLLRDHUP}, 1, 0) > 0)
            job->cancelled = true;
    }
    return job->cancelled;
}

vx_status vx_job_poll(vx_context *context, vx_job *job)
{
    double now = job->client || job->timeout > 0 ? vx_seconds() : 0;
    if (vx_job_is_cancelled(job, now) || job->pool.preempted)
        return vx_fail(context, VX_CANCELLED, "the work was cancelled");
    if (job->timeout > 0 && now > job->pool.deadline)
        return vx_fail(context, VX_DEADLINE,
                       "this took longer than --timeout allows (%g s): raise it, or ask for less",
                       job->timeout);
    return VX_OK;
}
