/* Users' text on its way into pages, headers, shells and messages, where it must stay text. */
#ifndef VX_SERVER_BASE_TEXT_H
#define VX_SERVER_BASE_TEXT_H

#include "render/base/buffer.h"

typedef enum vx_escaping {
    VX_AS_UTF8,   /* only replaces what is not UTF-8, as the forms without %XX all do */
    VX_AS_LINE,   /* for a terminal or a log: no control characters */
    VX_AS_ASCII,  /* for an HTTP header: printable ASCII, the rest as %XX */
    VX_AS_MARKUP, /* for HTML and XML, between tags or quotes */
    VX_AS_JSON,   /* between the quotes of a JSON string */
    VX_AS_URL,    /* a path in a link: %XX for all but letters, digits and "-._~/" */
} vx_escaping;

vx_status vx_append_escaped(vx_context *context, vx_buffer *buffer, const char *text,
                            vx_escaping escaping);

/* The same into `size` bytes, cut short at a whole character where it does not fit. Returns
 * `out`. For errors, which must be told when no memory is left. */
char *vx_escape(char *out, size_t size, const char *text, vx_escaping escaping);

/* Appends " FLAG=VALUE" or " FLAG VALUE" as a shell takes it; without a flag, " VALUE". */
vx_status vx_append_argument(vx_context *context, vx_buffer *out, const char *flag,
                             const char *value);

/* How many of the bytes, from the start, are well-formed UTF-8. */
size_t vx_utf8_prefix(vx_bytes bytes);

static inline const char *vx_plural(uint64_t count)
{
    return count == 1 ? "" : "s";
}

#endif
