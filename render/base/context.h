/* What one thread carries through one job: its memory budget, the way to learn that it should
 * stop, and where errors and warnings go. The first argument of whatever can fail.
 * A plain value that its thread owns; it owns nothing that it points to. */
#ifndef VX_BASE_CONTEXT_H
#define VX_BASE_CONTEXT_H

#include <stdbool.h>
#include <stddef.h>

#include "render/base/status.h"

typedef struct vx_budget vx_budget;
typedef struct vx_context vx_context;
typedef struct vx_worker vx_worker;

/* One of several independent parts of a job. `context` belongs to the thread that runs it. */
typedef vx_status vx_task(vx_context *context, void *argument, size_t index);

/* The services of whoever runs the job. Each may be NULL. */
typedef struct vx_host {
    vx_status (*poll)(vx_context *context);
    void (*progress)(vx_context *context, const char *what, size_t done, size_t total);
    vx_status (*parallel)(vx_context *context, size_t count, vx_task *task, void *argument);
} vx_host;

enum { VX_MAX_WARNINGS = 12, VX_WARNING_SIZE = 384 };

typedef struct vx_warnings {
    size_t count;
    char texts[VX_MAX_WARNINGS][VX_WARNING_SIZE];
} vx_warnings;

struct vx_context {
    vx_budget *budget;
    size_t max_unpacked; /* bytes that one file may unpack to: --max-body */
    vx_worker *worker;   /* the thread's drawing state; only drawing needs it */
    const vx_host *host; /* NULL: one thread, no deadline, no progress */
    void *job;           /* for the host's own use */
    vx_error error;
    vx_warnings warnings;
};

/* Words the error and clears its pointer. Call it through vx_fail. */
void vx_record_error(vx_context *context, vx_status status, const char *format, ...)
    VX_PRINTF(3, 4);

/* Records an error and has the value `status`, in a way that static analysis can follow. */
#define vx_fail(context, status, ...) (vx_record_error(context, status, __VA_ARGS__), status)

/* Puts "WORDS: " before the recorded error, to say where it arose. */
void vx_explain(vx_context *context, const char *format, ...) VX_PRINTF(2, 3);

/* A repeat is dropped. The last place is kept for saying that there were more. */
void vx_warn(vx_context *context, const char *format, ...) VX_PRINTF(2, 3);

/* VX_DEADLINE or VX_CANCELLED once the job should stop. Cheap: call it every millisecond or so. */
vx_status vx_poll(vx_context *context);

void vx_progress(vx_context *context, const char *what, size_t done, size_t total);

/* Runs task 0 to count - 1, here and on idle workers, polling before each, and waits for them.
 * The first failure ends it and becomes this context's error. Tasks must not warn: the order of
 * their warnings would depend on the threads. */
vx_status vx_parallel(vx_context *context, size_t count, vx_task *task, void *argument);

#endif
