/* The commands, and the arguments that they are run with. One file a command. */
#ifndef VX_CLI_COMMAND_H
#define VX_CLI_COMMAND_H

#include "server/items/shard.h"
#include "server/request/request.h"
#include "server/snapshot/options.h"

typedef enum vx_exit {
    VX_EXIT_DONE,
    VX_EXIT_SOME_FAILED, /* some items failed or differ */
    VX_EXIT_INVALID,     /* wrong usage, or the one input is invalid */
} vx_exit;

/* What the table in flags.c fills. Texts are borrowed from the command line and the environment,
 * and NULL where there is none. */
typedef struct vx_arguments {
    vx_settings settings;
    const char **inputs;
    size_t input_count;
    vx_override *overrides; /* --set and the short names, in order */
    size_t override_count;
    const char *output;
    bool json;
    const char *template_path;
    bool force, prune;
    vx_shard shard;
    const char *view;
    double scale;
    vx_suite_options suite;
} vx_arguments;

/* `context` has the budget and the limits, but no worker. */
typedef vx_exit vx_command_run(vx_context *context, const vx_arguments *arguments);

/* A flag names the commands that take it by these. */
typedef enum vx_command_bit {
    VX_SERVE = 1 << 0,
    VX_HEALTH = 1 << 1,
    VX_RENDER = 1 << 2,
    VX_INFO = 1 << 3,
    VX_BATCH = 1 << 4,
    VX_TILES = 1 << 5,
    VX_SNAPSHOT = 1 << 6,
} vx_command_bit;

typedef struct vx_command {
    const char *name;
    vx_command_bit bit;
    vx_command_run *run;
    size_t min_inputs, max_inputs;
    const char *usage;   /* what follows the name */
    const char *summary; /* one line */
    const char *details; /* lines of at most 80 columns */
    const char *example;
} vx_command;

/* Ends with a zeroed row. */
extern const vx_command vx_commands[];

vx_command_run vx_command_render, vx_command_info;
vx_command_run vx_command_batch, vx_command_tiles, vx_command_snapshot;
vx_command_run vx_command_serve, vx_command_health;

/* Prints "voxshot: SUBJECT: ERROR" on standard error; `subject` may be NULL. */
vx_exit vx_complain(const vx_context *context, const char *subject);
/* Prints the context's warnings likewise. */
void vx_print_warnings(const vx_context *context, const char *subject);

/* A signal handler that ends the process as the signal would by default. That works for a
 * container's first process too, to which the kernel delivers no signal that has no handler. */
void vx_exit_by_signal(int received);

#endif
