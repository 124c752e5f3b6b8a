/* Time, on a clock that never goes back. For deadlines and timings, never for pixels. */
#ifndef VX_SERVER_BASE_CLOCK_H
#define VX_SERVER_BASE_CLOCK_H

#include <pthread.h>

double vx_seconds(void);

/* As pthread_cond_wait, but for no longer than `seconds`. */
void vx_wait_at_most(pthread_cond_t *condition, pthread_mutex_t *lock, double seconds);

#endif
