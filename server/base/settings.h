/* How the program is set up and what bounds it. A plain value that borrows its texts; the flags
 * that fill it, with their defaults, are in server/cli/flags.c. */
#ifndef VX_SERVER_BASE_SETTINGS_H
#define VX_SERVER_BASE_SETTINGS_H

#include <stddef.h>

#include "render/pipeline/worker.h"

enum { VX_MAX_HOST_FLAGS = 64 };

/* The values of --host. Each is one name, or several with commas between them. */
typedef struct vx_host_names {
    const char *lists[VX_MAX_HOST_FLAGS];
    size_t count;
} vx_host_names;

typedef struct vx_settings {
    const char *listen; /* HOST:PORT, as typed */
    const char *data;   /* NULL: the user's XDG data folder */
    const char *root;   /* NULL: `file` is refused */
    const char *token;  /* NULL: none is asked for */
    const char *cors;   /* the origin that may call from a browser, or "*"; NULL: none */
    vx_host_names hosts;
    bool open; /* worlds may be listed and deleted from beyond loopback without a token */
    size_t workers;
    size_t queue;                                    /* waiting requests */
    double timeout;                                  /* seconds; 0 is no deadline */
    size_t max_body, max_json, max_memory, max_data; /* bytes */
    size_t max_pixels;                               /* a frame */
    vx_isa isa;                                      /* the code path, one that this CPU has */
} vx_settings;

#endif
