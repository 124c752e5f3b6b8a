/* The program's settings and limits, which all commands share. This is a plain value that borrows
 * its strings. The flags that fill it, and their defaults, are in server/cli/flags.c. */
#ifndef VX_SERVER_BASE_SETTINGS_H
#define VX_SERVER_BASE_SETTINGS_H

#include <stddef.h>

#include "render/import/packs/stack.h"
#include "render/pipeline/worker.h"

enum { VX_MAX_HOST_FLAGS = 64 };

/* The values of --host. Each is one name, or several with commas between them. */
typedef struct vx_host_names {
    const char *lists[VX_MAX_HOST_FLAGS];
    size_t count;
} vx_host_names;

/* The values of --pack. */
typedef struct vx_pack_paths {
    const char *paths[VX_MAX_PACKS];
    size_t count;
} vx_pack_paths;

typedef struct vx_pack_library vx_pack_library;

typedef struct vx_settings {
    const char *listen; /* HOST:PORT, as typed */
    const char *data;   /* NULL means the user's XDG data folder */
    const char *root;   /* NULL means that requests may not read files */
    const char *token;  /* NULL means that none is required */
    const char *cors;   /* the origin that may call from a browser, "*" or NULL */
    vx_host_names hosts;
    vx_pack_paths packs;
    const vx_pack_library *pack_library; /* those packs, opened; may be NULL */
    bool open; /* worlds may be listed and deleted from beyond loopback without a token */
    size_t workers;
    size_t queue;                                    /* how many requests may wait */
    double timeout;                                  /* seconds; 0 is no deadline */
    size_t max_body, max_json, max_memory, max_data; /* bytes */
    size_t max_pixels;                               /* in one frame */
    /* the instruction set to use; the CPU supports it */
    vx_isa isa;
} vx_settings;

#endif
