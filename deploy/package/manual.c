/* Prints the manual page, in roff. */
#include <stdio.h>

#include "deploy/package/derive.h"
#include "render/base/version.h"
#include "render/import/formats.h"
#include "server/cli/flags.h"
#include "server/cli/help.h"

static void print_text(const char *before, const char *text, const char *after)
{
    printf("%s\\&", before);
    for (; *text; text++) {
        const char *escaped = *text == '-'    ? "\\-"
                              : *text == '\\' ? "\\e"
                              : *text == '\'' ? "\\(aq"
                              : *text == '`'  ? "\\(ga"
                              : *text == '\n' ? "\n\\&"
                                              : NULL;
        if (escaped)
            fputs(escaped, stdout);
        else
            putchar(*text);
    }
    fputs(after, stdout);
}

static void print_flag(const vx_flag *flag)
{
    puts(".TP");
    if (flag->letter)
        printf("\\fB\\-%c\\fR, ", flag->letter);
    print_text("\\fB\\-\\-", flag->name, "\\fR");
    if (flag->value)
        print_text(" \\fI", flag->value, "\\fR");
    char variable[VX_VARIABLE_SIZE];
    if (vx_flag_variable(flag, variable))
        printf(", $%s", variable);
    print_text("\n", flag->help, "");
    if (flag->fallback)
        print_text(" (", flag->fallback, ")");
    putchar('\n');
}

static void print_command(const vx_command *command)
{
    printf(".SS voxshot %s\n", command->name);
    print_text("", command->details, "\n");
    print_text(".IP\n.EX\n", command->example, "\n.EE\n");
    for (vx_flag_walk each = {.command = command}; vx_next_flag(&each);)
        print_flag(&each.flag);
}

void print_manual(void)
{
    puts(".TH VOXSHOT 1 \"\" \"voxshot " VX_VERSION "\" \"User Commands\"\n.nh\n.ad l");
    puts(".SH NAME\nvoxshot \\- " VX_PURPOSE "\n.SH SYNOPSIS\n.nf");
    for (const vx_command *command = vx_commands; command->name; command++) {
        printf("\\fBvoxshot %s\\fR", command->name);
        print_text(" ", command->usage, "\n");
    }
    puts("\\fBvoxshot\\fR [COMMAND] \\fB\\-\\-help\\fR\n\\fBvoxshot \\-\\-version\\fR\n.fi");

    puts(".SH DESCRIPTION\n"
         "An INPUT is a JSON request, which gives a scene, a camera and the files to make,\n"
         "or one of the following, perhaps gzipped or zipped. Its content tells its type.\n"
         ".PP\n.RS\n.nf");
    for (const vx_format *const *format = vx_formats; *format; format++)
        print_text("", (*format)->title, "\n");
    puts(".fi\n.RE\n.SH COMMANDS");
    for (const vx_command *command = vx_commands; command->name; command++)
        print_command(command);

    puts(".SH EXIT STATUS\n"
         ".TP\n0\nDone.\n"
         ".TP\n1\nSome items failed or differ, or the service is not ready.\n"
         ".TP\n2\nWrong usage, or the one input is invalid.\n"
         ".SH ENVIRONMENT\n"
         "A flag overrides the variable that is named beside it.\n"
         ".TP\n.B VOXSHOT_ISA\n"
         "Caps the code path: baseline, avx2 or avx512. All give the same pixels.\n"
         ".SH FILES\n"
         ".TP\n.I ~/.local/share/voxshot\nStored worlds, unless XDG_DATA_HOME is set.\n"
         ".TP\n.I PREFIX/share/voxshot/scenes\n"
         "Example requests. PREFIX is /usr for the package, and /usr/local for make install.\n"
         ".TP\n.I PREFIX/share/doc/voxshot\n"
         "The whole manual, from README.md on, and the description of the HTTP API.");
}
