/* The command-line flags. One table drives their parsing, defaults and environment variables, as
 * well as --help, the manual page and shell completion. */
#ifndef VX_CLI_FLAGS_H
#define VX_CLI_FLAGS_H

#include "server/cli/command.h"

typedef struct vx_flag vx_flag;

/* Stores the value and returns NULL, or returns what was expected instead, such as "a number". */
typedef const char *vx_flag_parse(const vx_flag *flag, const char *text, void *value);

struct vx_flag {
    const char *name;  /* without its dashes */
    const char *value; /* the placeholder in --help, such as "DIR"; NULL for a switch */
    const char *help;
    vx_flag_parse *parse;
    size_t offset;        /* where the value goes in vx_arguments */
    const char *fallback; /* the default, as it would be typed; may be NULL */
    double min, max;      /* the range of a number */
    unsigned commands;    /* a set of vx_command_bit */
    char letter;          /* the short form, or 0 */
    bool required;        /* only for flags that take a string */
    bool secret;          /* an empty variable is an error, instead of unset */
};

/* Iterates over a command's flags, including the request's short names:
 * for (vx_flag_walk each = {.command = command}; vx_next_flag(&each);) */
typedef struct vx_flag_walk {
    const vx_command *command;
    vx_flag flag;
    size_t row, short_name;
} vx_flag_walk;

bool vx_next_flag(vx_flag_walk *walk);

/* vx_flag_variable writes a flag's environment variable, such as VOXSHOT_MAX_BODY for --max-body.
 * It returns false if the flag has none: only those that fill vx_settings do. */
enum { VX_VARIABLE_SIZE = 48 };
bool vx_flag_variable(const vx_flag *flag, char variable[VX_VARIABLE_SIZE]);

/* Chooses the best instruction set that the CPU has and VOXSHOT_ISA allows. */
vx_status vx_read_isa(vx_context *context, vx_isa *isa);

/* Fills `arguments` from the defaults, the environment and the words after the command's name. It
 * borrows the words, and may cut them at "=". The caller frees `arguments`, even after a
 * failure. */
vx_status vx_arguments_read(vx_context *context, const vx_command *command, char **words,
                            vx_arguments *arguments);
void vx_arguments_free(vx_arguments *arguments);

#endif
