#include "server/cli/help.h"

#include <string.h>

#include "server/cli/flags.h"

enum { HELP_COLUMN = 26, LINE_WIDTH = 80 };

void vx_print_overview(FILE *out)
{
    fputs("voxshot: " VX_PURPOSE "\n\n"
          "Usage: voxshot COMMAND [FLAGS]\n\nCommands:\n",
          out);
    for (const vx_command *command = vx_commands; command->name; command++)
        fprintf(out, "  %-10s%s\n", command->name, command->summary);
    fputs("\nFor a command's flags and an example: voxshot COMMAND --help\n"
          "For the version, the revision of the pixels and the code path: voxshot --version\n",
          out);
}

static void print_flag(FILE *out, const vx_flag *flag)
{
    int column = flag->letter ? fprintf(out, "  -%c, ", flag->letter) : fprintf(out, "  ");
    column += fprintf(out, "--%s %s", flag->name, flag->value ? flag->value : "");
    char text[256];
    snprintf(text, sizeof text, flag->fallback ? "%s (%s)" : "%s", flag->help, flag->fallback);
    for (char *rest = text, *word; (word = strsep(&rest, " "));) {
        if (column + 1 + (int)strlen(word) > LINE_WIDTH) {
            fputc('\n', out);
            column = 0;
        }
        column += fprintf(out, "%*s%s", column < HELP_COLUMN ? HELP_COLUMN - column : 1, "", word);
    }
    fputc('\n', out);
}

static void print_flags(FILE *out, const vx_command *command, bool settings, const char *heading)
{
    for (vx_flag_walk each = {.command = command}; vx_next_flag(&each);) {
        char variable[VX_VARIABLE_SIZE];
        if (vx_flag_variable(&each.flag, variable) != settings)
            continue;
        fputs(heading, out);
        heading = "";
        print_flag(out, &each.flag);
    }
}

void vx_print_help(FILE *out, const vx_command *command)
{
    fprintf(out, "Usage: voxshot %s %s\n\n%s\n", command->name, command->usage, command->details);
    print_flags(out, command, false, "\nFlags:\n");
    print_flags(out, command, true,
                "\nSettings, each with a variable (--max-body is VOXSHOT_MAX_BODY):\n");
    fprintf(out, "\nExample:\n  %s\n", command->example);
}
