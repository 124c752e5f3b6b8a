/* The worker pool, on which all loading and drawing runs. Each thread owns a vx_worker. A job's
 * context checks its deadline and cancellation, and vx_parallel shares its tasks with idle threads.
 *
 * The pool is also the one place that makes room when --max-memory runs short: it evicts cached
 * worlds, frees idle scratch buffers, and defers and retries jobs (server/pool/schedule.h).
 * Any thread may call these functions, but a job must not wait for another job. */
#ifndef VX_POOL_POOL_H
#define VX_POOL_POOL_H

#include "render/pipeline/worker.h"
#include "server/pool/job.h"
#include "server/store/world_cache.h"

typedef struct vx_pool vx_pool;

typedef struct vx_pool_options {
    size_t workers; /* at least 1 */
    size_t queue;   /* how many foreground jobs may wait */
    vx_isa isa;
} vx_pool_options;

typedef struct vx_pool_load {
    size_t workers, busy, waiting;
    size_t unsent; /* bytes, as counted by vx_pool_hold_output */
} vx_pool_load;

/* Jobs get the budget and the limits of `context`. The pool sets that budget's `reclaim`. */
vx_status vx_pool_new(vx_context *context, const vx_pool_options *options, vx_pool **pool);
/* Runs the jobs that are still queued, then frees the pool. Accepts NULL. */
void vx_pool_free(vx_pool *pool);

/* Lets the pool evict from a cache of worlds, which must outlive it. Caches that are added first
 * are evicted from first. Call it at most twice, before any job is submitted. */
void vx_pool_add_cache(vx_pool *pool, vx_cache *worlds);
/* Does the same for the cache of the packs that requests bring. */
void vx_pool_set_pack_cache(vx_pool *pool, vx_cache *packs);

/* Returns false if the queue is full. The pool then has nothing more to do with the job. */
bool vx_pool_submit(vx_pool *pool, vx_job *job);
/* Waits for a submitted job that has no `finish`, and copies its error and warnings to `context`.
 */
vx_status vx_pool_wait(vx_context *context, vx_pool *pool, vx_job *job);

/* A job calls this for a large reply that stays in memory until its client has read it. Such
 * replies must leave room for other work, so this may fail with VX_NO_MEMORY. The job is then run
 * again once some of them have been released. */
vx_status vx_pool_hold_output(vx_context *context, vx_pool *pool, size_t bytes);
void vx_pool_release_output(vx_pool *pool, size_t bytes);

vx_pool_load vx_pool_measure(vx_pool *pool);

#endif
