#include "server/base/clock.h"

#include <time.h>

double vx_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

void vx_wait_at_most(pthread_cond_t *condition, pthread_mutex_t *lock, double seconds)
{
    double end = vx_seconds() + seconds;
    struct timespec until = {.tv_sec = (time_t)end};
    until.tv_nsec = (long)((end - (double)until.tv_sec) * 1e9);
    pthread_cond_clockwait(condition, lock, CLOCK_MONOTONIC, &until);
}
