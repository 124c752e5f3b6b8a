/* One HTTP request and its reply, which is what a route's handler works on. It is reference-counted
 * (render/base/shared.h). The connection holds one reference, and work that outlives the handler
 * takes its own. */
#ifndef VX_HTTP_EXCHANGE_H
#define VX_HTTP_EXCHANGE_H

#include <sys/types.h>

#include "server/frame/frame.h"
#include "server/http/form.h"
#include "server/http/service.h"

enum { VX_MAX_PATH_PARAMETERS = 5, VX_STREAM_END = -1, VX_STREAM_BROKEN = -2 };

/* Bodies and replies of at least this size are held to a share of --max-memory. */
enum { VX_LARGE_BYTES = 1 << 20 };

/* A reply that is produced while it is being sent. Both functions run on the polling thread and
 * must be quick. */
typedef struct vx_stream {
    /* Is called as the client reads. Returns the number of bytes written to `out`, VX_STREAM_END or
     * VX_STREAM_BROKEN. Returning 0 suspends the connection until vx_reply_wake. */
    ssize_t (*read)(void *state, char *out, size_t room);
    /* Is called once, however the exchange ends. */
    void (*close)(void *state);
    void *state;
} vx_stream;

typedef enum vx_coding { VX_CODING_IDENTITY, VX_CODING_GZIP, VX_CODING_DEFLATE } vx_coding;

typedef struct vx_exchange {
    vx_service *service;
    const struct vx_route *route;                   /* NULL if no route matches */
    const char *parameters[VX_MAX_PATH_PARAMETERS]; /* the values of the path's {braces} */
    const char *content_type;                       /* may be NULL */
    vx_override *query;
    size_t query_count;
    vx_buffer body;    /* read-only; freed after the handler, unless the reply is a stream */
    vx_form form;      /* the parsed body, for a stream; freed with the exchange */
    int socket;        /* for a job's `client` */
    vx_buffer refusal; /* a problem document with all mistakes of the request; may be empty */
    vx_costs costs;    /* handlers add to it, for the headers and the metrics */

    /* Handlers do not use the rest. */
    struct MHD_Connection *connection;
    struct vx_client *client;
    char id[65], method[16], path[256];
    char parameter_texts[256];
    double began;
    bool accepted; /* a shutdown waits for this exchange */
    bool chunked;
    vx_coding coding;   /* of `body`, as it is now */
    size_t declared;    /* Content-Length, or the limit for a chunked body */
    size_t received;    /* bytes */
    bool mapped;        /* the body has a mapping of its own, and counts in `large_bodies` */
    bool exceeds_share; /* this is the one body that may exceed the uploads' share of memory */
    double held_since;  /* when the body began to wait for memory, or to be discarded */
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

/* Returns NULL if memory is short. */
vx_exchange *vx_exchange_new(vx_context *context, vx_service *service);

/* Frees the body and returns its memory to the budget. Any thread may call it. */
void vx_exchange_free_body(vx_exchange *exchange);

/* Returns a request header's value, or NULL. Do not call it after the handler has returned. */
const char *vx_exchange_header(const vx_exchange *exchange, const char *name);

/* Returns the last value of a key in the query, or NULL. */
const char *vx_exchange_query(const vx_exchange *exchange, const char *key);
/* Fails if the query has any key but these two. It is for routes whose query does not set a
 * request's keys. */
vx_status vx_exchange_allow_query(vx_context *context, const vx_exchange *exchange,
                                  const char *first, const char *second);

/* A handler that returns VX_OK must have made one of the following replies, and the context's
 * warnings become its headers. If a handler fails, the client gets a problem document. */

/* Takes ownership of the buffer, even on failure. */
vx_status vx_reply(vx_context *context, vx_exchange *exchange, unsigned status,
                   const char *media_type, vx_buffer *body);
/* Replies with bytes that live as long as the program. */
vx_status vx_reply_constant(vx_context *context, vx_exchange *exchange, const char *media_type,
                            vx_bytes body);
void vx_reply_empty(vx_exchange *exchange, unsigned status);
/* Takes ownership of the stream, even on failure. */
vx_status vx_reply_stream(vx_context *context, vx_exchange *exchange, const char *media_type,
                          vx_stream stream);
/* Resumes a suspended stream. Any thread may call it at any time. */
void vx_reply_wake(vx_exchange *exchange);

/* Adds a header to the reply that has been made. The value is escaped. */
void vx_reply_header(vx_exchange *exchange, const char *name, const char *value);

/* Sets the reply's ETag from `content`, which must cover everything that decides the body. Returns
 * true if it has already replied, with 304 for If-None-Match or 412 for If-Match. */
bool vx_reply_if_unchanged(vx_exchange *exchange, const vx_digest *content);

/* Replaces any reply with a problem document. Use it for HTTP statuses that no vx_status maps
 * to. */
void vx_refuse(vx_exchange *exchange, unsigned status, const char *format, ...) VX_PRINTF(3, 4);
/* Replaces any reply with the problem document for an error. */
void vx_reply_error(vx_exchange *exchange, const vx_error *error);

/* Discards any reply, and closes its stream. */
void vx_reply_discard(vx_exchange *exchange);

#endif
