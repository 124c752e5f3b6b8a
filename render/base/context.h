/* The context is the first argument of every function that can fail. It carries what one thread
 * needs during one job: the memory budget, a way to learn that the job should stop, and room for an
 * error and for warnings. The thread owns the struct, and the struct borrows all that it points
 * to. */
#ifndef VX_BASE_CONTEXT_H
#define VX_BASE_CONTEXT_H

#include <stdbool.h>
#include <stddef.h>

#include "render/base/status.h"

typedef struct vx_budget vx_budget;
typedef struct vx_context vx_context;
typedef struct vx_worker vx_worker;

/* Does one of several independent parts of a job. `context` belongs to the thread that runs it. */
typedef vx_status vx_task(vx_context *context, void *argument, size_t index);

/* Callbacks through which the program that runs a job offers a deadline, progress reports and more
 * threads. Each may be NULL. */
typedef struct vx_host {
    vx_status (*poll)(vx_context *context);
    void (*progress)(vx_context *context, const char *what, size_t done, size_t total);
    vx_status (*parallel)(vx_context *context, size_t count, vx_task *task, void *argument);
    vx_status (*begin_long_work)(vx_context *context);
} vx_host;

enum { VX_MAX_WARNINGS = 12, VX_WARNING_SIZE = 384 };

typedef struct vx_warnings {
    size_t count;
    char texts[VX_MAX_WARNINGS][VX_WARNING_SIZE];
} vx_warnings;

struct vx_context {
    vx_budget *budget;
    size_t max_unpacked; /* bytes that one file may unpack to: --max-body */
    vx_worker *worker;   /* the thread's scratch memory for drawing */
    const vx_host *host; /* with NULL there is one thread, no deadline and no progress */
    void *job;           /* for the host's own use */
    vx_error error;
    vx_warnings warnings;
};

/* Formats the error's message and clears its JSON pointer. Call it through vx_fail. */
void vx_record_error(vx_context *context, vx_status status, const char *format, ...)
    VX_PRINTF(3, 4);

/* Records an error and evaluates to `status`. It is a macro so that static analysis sees that. */
#define vx_fail(context, status, ...) (vx_record_error(context, status, __VA_ARGS__), status)

/* Prefixes the recorded error with the formatted text and a colon, to say where it arose. */
void vx_explain(vx_context *context, const char *format, ...) VX_PRINTF(2, 3);

/* Records a warning, unless it repeats one. When the list is full, its last entry says so. */
void vx_warn(vx_context *context, const char *format, ...) VX_PRINTF(2, 3);

/* Returns VX_DEADLINE or VX_CANCELLED once the job should stop. It is cheap, and every loop whose
 * length a request controls must call it about once a millisecond. */
vx_status vx_poll(vx_context *context);

void vx_progress(vx_context *context, const char *what, size_t done, size_t total);

/* Says that the job will now take seconds, so that quick ones need not wait for it. It may fail
 * with VX_CANCELLED, and the job is then run again when it is its turn. */
vx_status vx_begin_long_work(vx_context *context);

/* Runs tasks 0 to count - 1 on this thread and on idle workers, and waits for them. It polls before
 * each task. The first failure stops the rest and becomes this context's error. Tasks must not
 * warn, because the order of their warnings would depend on the threads. */
vx_status vx_parallel(vx_context *context, size_t count, vx_task *task, void *argument);

#endif
