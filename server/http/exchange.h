/* One HTTP request and its reply, as a route's handler sees them. Counted (render/base/shared.h):
 * the connection holds a reference, and work that outlives the handler keeps one of its own. */
#ifndef VX_HTTP_EXCHANGE_H
#define VX_HTTP_EXCHANGE_H

#include <sys/types.h>

#include "server/frame/frame.h"
#include "server/http/form.h"
#include "server/http/service.h"

enum { VX_MAX_PATH_PARAMETERS = 5, VX_STREAM_END = -1, VX_STREAM_BROKEN = -2 };

/* From this size on, a body or a reply counts when others wait for memory. */
enum { VX_LARGE_BYTES = 1 << 20 };

/* A reply that is made while it is sent. Both calls come on the polling thread and must be quick.
 */
typedef struct vx_stream {
    /* Called only as fast as the client reads. Gives the number of bytes written to `out`, or
     * VX_STREAM_END or VX_STREAM_BROKEN, or 0 to sleep until vx_reply_wake. */
    ssize_t (*read)(void *state, char *out, size_t room);
    /* Called once, however the exchange ends. */
    void (*close)(void *state);
    void *state;
} vx_stream;

typedef enum vx_coding { VX_CODING_IDENTITY, VX_CODING_GZIP, VX_CODING_DEFLATE } vx_coding;

typedef struct vx_exchange {
    vx_service *service;
    const struct vx_route *route;                   /* NULL where none matches */
    const char *parameters[VX_MAX_PATH_PARAMETERS]; /* what the path's {braces} stand for */
    const char *content_type;                       /* may be NULL */
    vx_override *query;
    size_t query_count;
    vx_buffer body; /* to read only; it outlives the handler only after a streamed reply */
    vx_form form;   /* of the body, for work that outlives the handler; freed with the exchange */
    int socket;     /* for a job's `client` */
    vx_costs costs; /* a handler that draws adds to it; it goes into headers and metrics */

    /* The rest is not for handlers. */
    struct MHD_Connection *connection;
    struct vx_client *client;
    char id[65], method[16], path[256];
    char parameter_texts[256];
    double began;
    bool accepted; /* a draining service waits for it */
    bool chunked;
    vx_coding coding;  /* of `body`, as it is now */
    size_t declared;   /* Content-Length, or the limit for a chunked body */
    size_t received;   /* bytes */
    bool mapped;       /* the body has pages of its own, and counts among `large_bodies` */
    bool overdraws;    /* it is the one body that may grow past their part of the memory */
    double held_since; /* when the body began to wait for memory, or to be thrown away */
    vx_job job;
    struct MHD_Response *response;
    unsigned status; /* 0 until there is a reply */
    vx_buffer reply;
    size_t held_output; /* the bytes of `reply` that the pool counts as unsent */
    vx_stream stream;
    size_t sent; /* bytes */
    vx_digest tag;
    vx_error error;
} vx_exchange;

/* NULL is VX_NO_MEMORY. */
vx_exchange *vx_exchange_new(vx_context *context, vx_service *service);

/* Frees the body and returns its memory to the budget. Any thread may call it. */
void vx_exchange_free_body(vx_exchange *exchange);

/* A request header's value, or NULL. Not for use once the handler has returned. */
const char *vx_exchange_header(const vx_exchange *exchange, const char *name);

/* The last value of a key in the query, or NULL. */
const char *vx_exchange_query(const vx_exchange *exchange, const char *key);
/* For a route whose query is no part of a request: refuses all keys but its two. */
vx_status vx_exchange_allow_query(vx_context *context, const vx_exchange *exchange,
                                  const char *first, const char *second);

/* A handler that returns VX_OK has made one of these replies; a failure becomes a problem
 * document. The context's warnings become headers. */

/* Takes the buffer, on failure too. */
vx_status vx_reply(vx_context *context, vx_exchange *exchange, unsigned status,
                   const char *media_type, vx_buffer *body);
/* For bytes that live as long as the program. */
vx_status vx_reply_constant(vx_context *context, vx_exchange *exchange, const char *media_type,
                            vx_bytes body);
void vx_reply_empty(vx_exchange *exchange, unsigned status);
/* Takes the stream, on failure too. */
vx_status vx_reply_stream(vx_context *context, vx_exchange *exchange, const char *media_type,
                          vx_stream stream);
/* Has a sleeping stream read again. Any thread may call it, at any time. */
void vx_reply_wake(vx_exchange *exchange);

/* Adds to the reply that was made. The value is escaped. */
void vx_reply_header(vx_exchange *exchange, const char *name, const char *value);

/* Gives the coming reply an ETag; `content` must cover all that decides its body. True if the
 * client has that already: the reply, a 304, is then made. */
bool vx_reply_if_unchanged(vx_exchange *exchange, const vx_digest *content);

/* Replaces any reply by a problem document, for statuses that no vx_status stands for. */
void vx_refuse(vx_exchange *exchange, unsigned status, const char *format, ...) VX_PRINTF(3, 4);
/* Replaces any reply by the problem document of an error. */
void vx_reply_error(vx_exchange *exchange, const vx_error *error);

/* Takes back any reply, and closes its stream. */
void vx_reply_discard(vx_exchange *exchange);

#endif
