/* The table of the program's commands, the parsed arguments that they receive, and how they report
 * errors. Each command is implemented in its own file in this folder. */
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

/* The parsed command line. Strings are borrowed from it or from the environment, and are NULL if
 * not given. */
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
    const char *view, *direction, *dimensions, *markers;
    double scale, watch;
    bool players;
    vx_suite_options suite;
} vx_arguments;

/* Runs a command. `context` has the budget and the limits, but no worker. */
typedef vx_exit vx_command_run(vx_context *context, const vx_arguments *arguments);

/* A flag lists the commands that accept it as a set of these bits. */
typedef enum vx_command_bit {
    VX_SERVE = 1 << 0,
    VX_HEALTH = 1 << 1,
    VX_RENDER = 1 << 2,
    VX_INFO = 1 << 3,
    VX_BATCH = 1 << 4,
    VX_TILES = 1 << 5,
    VX_SNAPSHOT = 1 << 6,
    VX_MAP = 1 << 7,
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

/* The table ends with a zeroed row. */
extern const vx_command vx_commands[];

vx_command_run vx_command_render, vx_command_info;
vx_command_run vx_command_batch, vx_command_tiles, vx_command_map, vx_command_snapshot;
vx_command_run vx_command_serve, vx_command_health;

/* Prints "voxshot: SUBJECT: ERROR" on standard error, and returns VX_EXIT_INVALID. `subject` may be
 * NULL. */
vx_exit vx_print_error(const vx_context *context, const char *subject);
/* Prints the context's warnings in the same form. */
void vx_print_warnings(const vx_context *context, const char *subject);

/* Handles SIGTERM and SIGINT. */
void vx_on_stop_signals(void (*handler)(int));

/* A signal handler that ends the process as the signal would by default. That works for a
 * container's first process too, to which the kernel delivers no signal that has no handler. */
void vx_exit_by_signal(int received);

#endif
