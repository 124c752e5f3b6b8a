/* Renders a batch of JSON Lines into a tar while the client reads it. The tar has NAME/FILE for
 * each line, in their order, and then results.jsonl. Only a few lines are drawn ahead of the
 * reader. */
#ifndef VX_BATCH_STREAM_H
#define VX_BATCH_STREAM_H

#include "server/pool/pool.h"
#include "server/request/request.h"
#include "server/store/world_cache.h"

typedef struct vx_batch_stream vx_batch_stream;

/* The stream copies the overrides, and borrows the rest for as long as it keeps `owner`. */
typedef struct vx_batch_stream_desc {
    vx_bytes lines;
    vx_request_desc common; /* the settings, the source and the overrides */
    vx_pool *pool;
    vx_cache *worlds;
    const int *client;         /* a socket whose closing ends the batch; may be NULL */
    void (*wake)(void *owner); /* called on a worker, when there may be more to read */
    void *owner;               /* counted (render/base/shared.h) */
} vx_batch_stream_desc;

/* Nothing is drawn before the first read. */
vx_status vx_batch_stream_new(vx_context *context, const vx_batch_stream_desc *desc,
                              vx_batch_stream **stream);

typedef enum vx_batch_state { VX_BATCH_RUNS, VX_BATCH_ENDED, VX_BATCH_BROKEN } vx_batch_state;

/* `size` gives the room in `out`, and is set to the bytes written, which may be none yet. It never
 * waits or allocates. Only one thread may call it at a time. */
vx_batch_state vx_batch_stream_read(vx_batch_stream *stream, char *out, size_t *size);

/* Cancels the lines that are left, and drops the reference to the stream. */
void vx_batch_stream_close(vx_batch_stream *stream);

#endif
