#include "server/pool/schedule.h"

#include <assert.h>
#include <math.h>

#include "render/math3d/vector.h"
#include "server/base/clock.h"

enum {
    BACKGROUND_TURN = 8, /* while both queues wait, one start in this many is a background job's */
    DELAY_A_RUN = 4,     /* a retry waits this many times as long as the failed attempt took */
    /* More items at once would only take memory from each other, and each thread costs some. */
    BUDGET_A_BACKGROUND_JOB = 16 << 20,
};

static const double FIRST_RETRY_SECONDS = 0.02, LONGEST_BACKOFF_SECONDS = 0.5;

void vx_schedule_init(vx_schedule *schedule, size_t workers, size_t queue_limit, size_t memory)
{
    size_t affordable = memory / BUDGET_A_BACKGROUND_JOB + 1;
    *schedule = (vx_schedule){.workers = workers,
                              .background_limit = affordable < workers ? affordable : workers,
                              .queue_limit = queue_limit};
    TAILQ_INIT(&schedule->foreground);
    TAILQ_INIT(&schedule->background);
    TAILQ_INIT(&schedule->running);
    TAILQ_INIT(&schedule->deferred);
}

static vx_job_list *queue_of(vx_schedule *schedule, bool background)
{
    return background ? &schedule->background : &schedule->foreground;
}

bool vx_schedule_add(vx_schedule *schedule, vx_job *job)
{
    size_t places = schedule->queue_limit + schedule->workers - schedule->running_foreground;
    if (!job->background && schedule->waiting + schedule->waiting_long >= places)
        return false;
    double now = vx_seconds();
    job->pool = (struct vx_job_state){.submitted = now, .client_checked = now};
    TAILQ_INSERT_TAIL(queue_of(schedule, job->background), job, pool.link);
    schedule->waiting += !job->background;
    return true;
}

static bool runs_in_background(const vx_job *job)
{
    return job->background || job->pool.is_long;
}

/* Background jobs do not count against a foreground job, which then shares the CPUs with them. */
static bool has_slot(const vx_schedule *schedule, bool background)
{
    size_t taken = background ? schedule->running_count : schedule->running_foreground;
    size_t running_background = schedule->running_count - schedule->running_foreground;
    return !schedule->paused && taken < schedule->workers &&
           (!background || running_background < schedule->background_limit);
}

bool vx_schedule_can_start(const vx_schedule *schedule, bool background)
{
    return has_slot(schedule, background) &&
           !TAILQ_EMPTY(background ? &schedule->background : &schedule->foreground);
}

static vx_job *take_queued(vx_schedule *schedule)
{
    bool foreground = vx_schedule_can_start(schedule, false);
    bool background = vx_schedule_can_start(schedule, true) &&
                      (!foreground || schedule->starts % BACKGROUND_TURN == 0);
    if (!foreground && !background)
        return NULL;
    vx_job_list *queue = queue_of(schedule, background);
    vx_job *job = TAILQ_FIRST(queue);
    TAILQ_REMOVE(queue, job, pool.link);
    schedule->waiting -= !background;
    schedule->waiting_long -= job->pool.is_long;
    job->pool.rank = ++schedule->starts;
    return job;
}

static bool may_have_priority(const vx_schedule *schedule, const vx_job *job)
{
    const vx_job *other = TAILQ_FIRST(&schedule->running);
    while (other && other->pool.rank > job->pool.rank && !other->pool.has_priority)
        other = TAILQ_NEXT(other, pool.link);
    return !other;
}

/* Such a job is started only so that it fails at once. */
static bool is_abandoned(vx_job *job, double now)
{
    return vx_job_is_cancelled(job, now) ||
           (!job->background && job->timeout > 0 && now > job->pool.deadline);
}

static vx_job *take_deferred(vx_schedule *schedule, double now)
{
    bool is_oldest = true;
    for (vx_job *job = TAILQ_FIRST(&schedule->deferred); job; job = TAILQ_NEXT(job, pool.link)) {
        const struct vx_job_state *state = &job->pool;
        bool awaits_output = state->shortage == VX_SHORTAGE_OUTPUT && schedule->unsent > 0 &&
                             schedule->unsent >= state->unsent_at_failure;
        if (awaits_output && !is_abandoned(job, now))
            continue;
        bool priority = is_oldest && may_have_priority(schedule, job);
        bool delay_passed = now >= state->retry_at;
        bool due =
            priority ? delay_passed || !state->has_priority : delay_passed && !job->background;
        is_oldest = false;
        if ((due || is_abandoned(job, now)) && has_slot(schedule, runs_in_background(job))) {
            TAILQ_REMOVE(&schedule->deferred, job, pool.link);
            job->pool.has_priority = priority;
            job->pool.retried = true;
            return job;
        }
    }
    return NULL;
}

vx_job *vx_schedule_start(vx_schedule *schedule)
{
    double now = vx_seconds();
    vx_job *job = take_deferred(schedule, now);
    if (!job)
        job = take_queued(schedule);
    if (!job)
        return NULL;
    TAILQ_INSERT_TAIL(&schedule->running, job, pool.link);
    schedule->running_count++;
    schedule->running_foreground += !runs_in_background(job);
    job->waited = now - job->pool.submitted;
    job->pool.started = now;
    job->pool.deadline = (job->background ? now : job->pool.submitted) + job->timeout;
    job->pool.shortage = VX_SHORTAGE_NONE;
    job->pool.preempted = false;
    return job;
}

static void defer(vx_schedule *schedule, vx_job *job)
{
    struct vx_job_state *state = &job->pool;
    double now = vx_seconds();
    state->retry_delay =
        vx_clamp(2 * state->retry_delay, FIRST_RETRY_SECONDS, LONGEST_BACKOFF_SECONDS);
    state->retry_at = now + vx_max(state->retry_delay, DELAY_A_RUN * (now - state->started));

    vx_job *newer = TAILQ_FIRST(&schedule->deferred);
    while (newer && newer->pool.rank < state->rank)
        newer = TAILQ_NEXT(newer, pool.link);
    if (newer)
        TAILQ_INSERT_BEFORE(newer, job, pool.link);
    else
        TAILQ_INSERT_TAIL(&schedule->deferred, job, pool.link);
}

bool vx_schedule_lengthen(vx_schedule *schedule, vx_job *job)
{
    if (runs_in_background(job))
        return true;
    job->pool.awaits_turn =
        schedule->waiting_long > 0 ||
        schedule->running_count - schedule->running_foreground >= schedule->background_limit;
    job->pool.is_long = !job->pool.awaits_turn;
    schedule->running_foreground -= job->pool.is_long;
    return job->pool.is_long;
}

bool vx_schedule_end(vx_schedule *schedule, vx_job *job, vx_status status)
{
    assert(schedule->running_count > 0);
    TAILQ_REMOVE(&schedule->running, job, pool.link);
    schedule->running_count--;
    schedule->running_foreground -= !runs_in_background(job);
    if (job->pool.awaits_turn) {
        job->pool.awaits_turn = false;
        job->pool.is_long = true;
        schedule->waiting_long++;
        TAILQ_INSERT_TAIL(&schedule->background, job, pool.link);
        return false;
    }
    bool retry = (status != VX_OK && job->pool.preempted) ||
                 (status == VX_NO_MEMORY && job->pool.shortage != VX_SHORTAGE_NONE);
    if (retry)
        defer(schedule, job);
    return !retry;
}

void vx_schedule_preempt(vx_schedule *schedule, const vx_job *job)
{
    assert(job->pool.has_priority && schedule->paused);
    for (vx_job *other = TAILQ_FIRST(&schedule->running); other;
         other = TAILQ_NEXT(other, pool.link))
        other->pool.preempted = other != job;
}
