/* The one table of flags, which gives parsing, defaults, variables, help, the manual page and
 * completion. */
#ifndef VX_CLI_FLAGS_H
#define VX_CLI_FLAGS_H

#include "server/cli/command.h"

typedef struct vx_flag vx_flag;

/* Stores the value, or returns what was wanted instead: "a number above 0". */
typedef const char *vx_flag_parse(const vx_flag *flag, const char *text, void *value);

struct vx_flag {
    const char *name;  /* without its dashes */
    const char *value; /* its value in the help: "DIR"; NULL for a switch */
    const char *help;
    vx_flag_parse *parse;
    size_t offset;        /* in vx_arguments */
    const char *fallback; /* the default, as it would be typed; may be NULL */
    double min, max;      /* of a number */
    unsigned commands;    /* vx_command_bit */
    char letter;          /* of its short form, or 0 */
    bool required;        /* for a text */
    bool secret;          /* an empty variable is an error, instead of none */
};

/* Walks the flags of a command, the request's short names among them:
 *     for (vx_flag_walk each = {.command = command}; vx_next_flag(&each);) */
typedef struct vx_flag_walk {
    const vx_command *command;
    vx_flag flag;
    size_t row, short_name;
} vx_flag_walk;

bool vx_next_flag(vx_flag_walk *walk);

/* The flags that fill vx_settings have a variable: --max-body has VOXSHOT_MAX_BODY. */
enum { VX_VARIABLE_SIZE = 48 };
bool vx_flag_variable(const vx_flag *flag, char variable[VX_VARIABLE_SIZE]);

/* The code path, by the CPU and VOXSHOT_ISA. */
vx_status vx_read_isa(vx_context *context, vx_isa *isa);

/* Fills `arguments` from the defaults, the variables and the words after the command's name,
 * which it borrows and may cut at "=". The caller frees them, after a failure too. */
vx_status vx_arguments_read(vx_context *context, const vx_command *command, char **words,
                            vx_arguments *arguments);
void vx_arguments_free(vx_arguments *arguments);

#endif
