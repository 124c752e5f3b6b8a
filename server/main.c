/* The program's entry point. It finds the command, parses its arguments and runs it. */
#include <signal.h>
#include <stdint.h>
#include <string.h>
#include <unistd.h>

#include "render/base/memory.h"
#include "render/base/version.h"
#include "server/base/heap.h"
#include "server/base/nearest.h"
#include "server/cli/flags.h"
#include "server/cli/help.h"
#include "server/store/pack_library.h"

static bool is_help(const char *word)
{
    return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
}

static bool asks_for_help(char **words)
{
    for (; *words && strcmp(*words, "--") != 0; words++)
        if (is_help(*words))
            return true;
    return false;
}

static vx_status find_command(vx_context *context, const char *name, const vx_command **command)
{
    vx_nearest nearest = {.typed = name};
    for (*command = vx_commands; (*command)->name; ++*command) {
        if (strcmp((*command)->name, name) == 0)
            return VX_OK;
        vx_nearest_offer(&nearest, (*command)->name);
    }
    vx_nearest_offer(&nearest, "--help");
    vx_nearest_offer(&nearest, "--version");
    if (strpbrk(name, "./"))
        return vx_fail(context, VX_INVALID,
                       "a command comes first: did you mean voxshot render %s -o out.png?", name);
    if (nearest.best)
        return vx_fail(context, VX_INVALID, "unknown command \"%s\": did you mean %s?", name,
                       nearest.best);
    return vx_fail(context, VX_INVALID, "unknown command \"%s\": see voxshot --help", name);
}

static vx_exit print_version(vx_context *context)
{
    vx_isa isa;
    if (vx_read_isa(context, &isa) != VX_OK)
        return vx_print_error(context, NULL);
    printf("voxshot %s (revision %d, %s)\n", VX_VERSION, VX_REVISION, vx_isa_name(isa));
    return VX_EXIT_DONE;
}

static vx_exit run_with_packs(vx_context *context, const vx_command *command,
                              vx_arguments *arguments)
{
    vx_pack_library *library;
    vx_status status = vx_pack_library_new(context, &arguments->settings, &library);
    arguments->settings.pack_library = library;
    vx_exit outcome =
        status == VX_OK ? command->run(context, arguments) : vx_print_error(context, NULL);
    vx_pack_library_free(library);
    return outcome;
}

static vx_exit run(vx_context *context, const vx_command *command, char **words)
{
    vx_arguments arguments;
    vx_exit outcome;
    if (vx_arguments_read(context, command, words, &arguments) == VX_OK) {
        context->budget->limit = arguments.settings.max_memory;
        context->max_unpacked = arguments.settings.max_body;
        vx_heap_configure(context->budget, arguments.settings.workers);
        outcome = run_with_packs(context, command, &arguments);
    } else {
        outcome = vx_print_error(context, NULL);
    }
    vx_arguments_free(&arguments);
    return outcome;
}

int main(int count, char **words)
{
    signal(SIGXFSZ, SIG_IGN); /* A write past `ulimit -f` then fails cleanly. */
    if (getpid() == 1) /* A container's first process ignores signals that it does not handle. */
        vx_on_stop_signals(vx_exit_by_signal);
    vx_budget budget = {.limit = SIZE_MAX / 2};
    vx_context context = {.budget = &budget};

    if (count < 2) {
        vx_print_overview(stderr);
        return VX_EXIT_INVALID;
    }
    if (strcmp(words[1], "--version") == 0)
        return (int)print_version(&context);
    bool help_first = is_help(words[1]) || strcmp(words[1], "help") == 0;
    if (help_first && count == 2) {
        vx_print_overview(stdout);
        return VX_EXIT_DONE;
    }
    const vx_command *command;
    if (find_command(&context, words[help_first ? 2 : 1], &command) != VX_OK)
        return (int)vx_print_error(&context, NULL);
    if (help_first || asks_for_help(words + 2)) {
        vx_print_help(stdout, command);
        return VX_EXIT_DONE;
    }
    return (int)run(&context, command, words + 2);
}
