/* Escapes text that came from users before it goes into a web page, a header, a shell command or a
 * message, so that it cannot act as markup or code there. */
#ifndef VX_SERVER_BASE_TEXT_H
#define VX_SERVER_BASE_TEXT_H

#include "render/base/buffer.h"

typedef enum vx_escaping {
    VX_AS_UTF8,   /* only replaces invalid UTF-8, which the modes without %XX do too */
    VX_AS_LINE,   /* for a terminal or a log: no control characters */
    VX_AS_ASCII,  /* for an HTTP header: printable ASCII, the rest as %XX */
    VX_AS_MARKUP, /* for HTML and XML, between tags or quotes */
    VX_AS_JSON,   /* between the quotes of a JSON string */
    VX_AS_URL,    /* a path in a link: %XX for all but letters, digits and "-._~/" */
} vx_escaping;

vx_status vx_append_escaped(vx_context *context, vx_buffer *buffer, const char *text,
                            vx_escaping escaping);

/* Escapes into a buffer of `size` bytes and returns it. Text that does not fit is cut between
 * characters. It allocates nothing, so errors can use it. */
char *vx_escape(char *out, size_t size, const char *text, vx_escaping escaping);

/* Appends a flag and its value to a command line, quoted for a shell. `flag` may be NULL. */
vx_status vx_append_argument(vx_context *context, vx_buffer *out, const char *flag,
                             const char *value);

/* Returns the length of the longest prefix that is valid UTF-8. */
size_t vx_utf8_prefix(vx_bytes bytes);

static inline const char *vx_plural(uint64_t count)
{
    return count == 1 ? "" : "s";
}

#endif
