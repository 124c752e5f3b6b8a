/* A monotonic clock in seconds, for deadlines and timings. No pixel may depend on it. */
#ifndef VX_SERVER_BASE_CLOCK_H
#define VX_SERVER_BASE_CLOCK_H

#include <pthread.h>

double vx_seconds(void);

/* Waits as pthread_cond_wait does, but for no longer than `seconds`. */
void vx_wait_at_most(pthread_cond_t *condition, pthread_mutex_t *lock, double seconds);

#endif
