/* Prints the text of --help, from the tables of commands and flags. */
#ifndef VX_CLI_HELP_H
#define VX_CLI_HELP_H

#include <stdio.h>

#include "server/cli/command.h"

#define VX_PURPOSE "render voxel files and JSON scenes to pictures and depth, without a GPU"

void vx_print_overview(FILE *out);
void vx_print_help(FILE *out, const vx_command *command);

#endif
