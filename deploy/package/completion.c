/* Prints the completion scripts for bash, zsh and fish, which offer commands, flags and values. */
#include <stdio.h>
#include <string.h>

#include "deploy/package/derive.h"
#include "server/cli/flags.h"
#include "server/request/plan.h"

typedef enum value_kind { NO_VALUE, ANY_TEXT, A_PATH, A_CHOICE } value_kind;

/* Whether `text` starts with one word that is followed by the end, or by a separator of the choices
 * in a flag's help. */
static bool starts_with_choice(const char *text)
{
    text += strcspn(text, ", ");
    return !*text || *text == ',' || strncmp(text, " or ", 4) == 0;
}

static bool names_files(const vx_flag *flag)
{
    return strcmp(flag->name, "files") == 0;
}

static value_kind kind_of(const vx_flag *flag)
{
    static const char *const paths[] = {"OUT", "DIR", "FILE", "PATH", "REQUEST"};
    if (!flag->value)
        return NO_VALUE;
    for (size_t i = 0; i < VX_COUNT(paths); i++)
        if (strcmp(flag->value, paths[i]) == 0)
            return A_PATH;
    return names_files(flag) || starts_with_choice(flag->help) ? A_CHOICE : ANY_TEXT;
}

/* Prints the choices in a flag's help: "sky, transparent or a colour" gives "sky transparent ". */
static void print_choices(const vx_flag *flag)
{
    if (names_files(flag)) {
        for (const char *const *name = vx_file_names; *name; name++)
            printf("%s ", *name);
        return;
    }
    for (const char *text = flag->help; *text && starts_with_choice(text);) {
        int length = (int)strcspn(text, ", ");
        printf("%.*s ", length, text);
        text += length;
        text += strncmp(text, " or ", 4) == 0 ? 4 : strspn(text, ", ");
    }
}

/* Prints text for use inside single quotes in any of the shells. The characters in `special` get a
 * backslash. */
static void print_quoted(const char *text, const char *special)
{
    for (; *text; text++) {
        if (*text == '\'')
            fputs("'\\''", stdout);
        else
            printf("%s%c", strchr(special, *text) ? "\\" : "", *text);
    }
}

static void print_bash_command(const vx_command *command)
{
    printf("    %s)\n        case $previous in\n", command->name);
    for (vx_flag_walk each = {.command = command}; vx_next_flag(&each);) {
        value_kind kind = kind_of(&each.flag);
        if (kind != ANY_TEXT && kind != A_CHOICE)
            continue;
        printf("        --%s) words='", each.flag.name);
        if (kind == A_CHOICE)
            print_choices(&each.flag);
        puts("' ;;");
    }
    fputs("        *)\n            [[ $current == -* ]] || { compopt -o default; return; }\n"
          "            words='--help",
          stdout);
    for (vx_flag_walk each = {.command = command}; vx_next_flag(&each);)
        printf(" --%s", each.flag.name);
    puts("' ;;\n        esac ;;");
}

void print_bash_completion(void)
{
    puts("_voxshot() {\n"
         "    local current=$2 previous=$3 listed='' words=''\n"
         "    [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]}\n"
         "    [[ $current == *,* ]] && listed=${current%,*},\n"
         "    case ${COMP_WORDS[COMP_CWORD > 1]} in");
    for (const vx_command *command = vx_commands; command->name; command++)
        print_bash_command(command);
    fputs("    *) words='--help --version", stdout);
    for (const vx_command *command = vx_commands; command->name; command++)
        printf(" %s", command->name);
    puts(
        "' ;;\n    esac\n"
        "    mapfile -t COMPREPLY < <(compgen -P \"$listed\" -W \"$words\" -- \"${current##*,}\")\n"
        "}\ncomplete -F _voxshot voxshot");
}

static void print_zsh_flag(const vx_flag *flag)
{
    value_kind kind = kind_of(flag);
    if (flag->letter)
        printf(" \\\n        {-%c,--%s}'[", flag->letter, flag->name);
    else
        printf(" \\\n        '*--%s%s[", flag->name, kind == NO_VALUE ? "" : "=");
    print_quoted(flag->help, "[]:");
    putchar(']');
    if (kind != NO_VALUE) {
        putchar(':');
        print_quoted(flag->value, ":");
        fputs(kind == A_PATH ? ":_files" : ": ", stdout);
    }
    if (kind == A_CHOICE) {
        fputs(names_files(flag) ? "_values -s , file " : "_values value ", stdout);
        print_choices(flag);
    }
    putchar('\'');
}

void print_zsh_completion(void)
{
    puts("#compdef voxshot\n\nlocal -a subcommands=(");
    for (const vx_command *command = vx_commands; command->name; command++) {
        printf("    '%s:", command->name);
        print_quoted(command->summary, "");
        puts("'");
    }
    puts(")\nif ((CURRENT == 2)); then\n    _describe command subcommands\n    return\nfi\n"
         "shift words\n((CURRENT--))\ncase $words[1] in");
    for (const vx_command *command = vx_commands; command->name; command++) {
        printf("%s)\n    _arguments '--help[show the flags and an example]'%s", command->name,
               command->max_inputs ? " '*:input:_files'" : "");
        for (vx_flag_walk each = {.command = command}; vx_next_flag(&each);)
            print_zsh_flag(&each.flag);
        puts(" ;;");
    }
    puts("esac");
}

static void print_fish_flag(const vx_command *command, const vx_flag *flag)
{
    static const char *const options[] = {
        [NO_VALUE] = "", [ANY_TEXT] = " -x", [A_PATH] = " -r", [A_CHOICE] = " -x -a '"};
    value_kind kind = kind_of(flag);
    printf("complete -c voxshot -n '__fish_seen_subcommand_from %s' -l %s%s", command->name,
           flag->name, options[kind]);
    if (kind == A_CHOICE) {
        print_choices(flag);
        putchar('\'');
    }
    if (flag->letter)
        printf(" -s %c", flag->letter);
    fputs(" -d '", stdout);
    print_quoted(flag->help, "");
    puts("'");
}

void print_fish_completion(void)
{
    puts("complete -c voxshot -l help\ncomplete -c voxshot -n __fish_use_subcommand -l version");
    for (const vx_command *command = vx_commands; command->name; command++) {
        printf("complete -c voxshot -n __fish_use_subcommand -f -a %s -d '", command->name);
        print_quoted(command->summary, "");
        puts("'");
        for (vx_flag_walk each = {.command = command}; vx_next_flag(&each);)
            print_fish_flag(command, &each.flag);
    }
}
