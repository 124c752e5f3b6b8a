/* Parses the command line and the environment, by the table in flags.c. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "render/base/memory.h"
#include "server/base/nearest.h"
#include "server/cli/flags.h"
#include "server/pool/machine.h"

typedef struct parser {
    vx_context *context;
    const vx_command *command;
    vx_arguments *arguments;
    char **words; /* the words that are still to be read */
} parser;

/* `spelling` is the flag or the variable, as the user wrote it. */
static vx_status store(const parser *parse, const vx_flag *flag, const char *spelling,
                       const char *text)
{
    const char *wanted = flag->parse(flag, text, (char *)parse->arguments + flag->offset);
    if (!wanted)
        return VX_OK;
    char range[64] = "";
    if (flag->max > 0)
        snprintf(range, sizeof range, " from %.15g up to %.15g", flag->min, flag->max);
    return vx_fail(parse->context, VX_INVALID, "%s needs %s%s, not \"%s\"", spelling, wanted, range,
                   text);
}

static vx_status read_defaults(const parser *parse)
{
    for (vx_flag_walk each = {.command = parse->command}; vx_next_flag(&each);) {
        const vx_flag *flag = &each.flag;
        if (flag->fallback)
            VX_TRY(store(parse, flag, flag->name, flag->fallback));
        char variable[VX_VARIABLE_SIZE];
        const char *text = vx_flag_variable(flag, variable) ? getenv(variable) : NULL;
        /* An empty variable counts as unset, but an empty secret is an error: it would turn off the
         * protection. */
        if (text && (text[0] || flag->secret))
            VX_TRY(store(parse, flag, variable, text));
    }
    return VX_OK;
}

static bool any_command_takes(const char *name)
{
    for (const vx_command *command = vx_commands; command->name; command++)
        for (vx_flag_walk each = {.command = command}; vx_next_flag(&each);)
            if (strcmp(each.flag.name, name) == 0)
                return true;
    return false;
}

/* Recognises the names that other programs use for our flags, which no spelling check would
 * find. */
static bool is_other_name(const char *typed, const char *name)
{
    static const char *const pairs[][2] = {{"port", "listen"},
                                           {"host", "listen"},
                                           {"bind", "listen"},
                                           {"p", "listen"},
                                           {"threads", "workers"},
                                           {"jobs", "workers"},
                                           {"j", "workers"},
                                           {"size", "width"},
                                           {"preset", "view"},
                                           {"zoom", "scale"},
                                           {"transparent", "background"},
                                           {"isometric", "preset"},
                                           {"isometric", "view"},
                                           {"camera", "set"}};
    for (size_t i = 0; i < VX_COUNT(pairs); i++)
        if (strcmp(typed, pairs[i][0]) == 0 && strcmp(name, pairs[i][1]) == 0)
            return true;
    return false;
}

static vx_status reject_flag(const parser *parse, const char *word)
{
    const char *name = parse->command->name;
    vx_nearest nearest = {.typed = word + strspn(word, "-")};
    for (vx_flag_walk each = {.command = parse->command}; vx_next_flag(&each);) {
        if (is_other_name(nearest.typed, each.flag.name))
            return vx_fail(parse->context, VX_INVALID, "unknown flag %s: did you mean --%s %s?",
                           word, each.flag.name, each.flag.value);
        vx_nearest_offer(&nearest, each.flag.name);
    }
    vx_nearest_offer(&nearest, "help");
    if (nearest.best && (nearest.distance == 0 || !any_command_takes(nearest.typed)))
        return vx_fail(parse->context, VX_INVALID, "unknown flag %s: did you mean --%s?", word,
                       nearest.best);
    return vx_fail(parse->context, VX_INVALID, "%s has no flag %s: see voxshot %s --help", name,
                   word, name);
}

static bool is_spelled(const char *word, const char *name, char letter)
{
    return word[1] == '-' ? strcmp(word + 2, name) == 0 : word[1] == letter && !word[2];
}

static vx_status take_value(parser *parse, const char *word, const char **value)
{
    if (!*value && (!*parse->words || strncmp(*parse->words, "--", 2) == 0))
        return vx_fail(parse->context, VX_INVALID,
                       "%s needs a value (put one that starts with # in quotes)", word);
    if (!*value)
        *value = *parse->words++;
    return VX_OK;
}

static vx_status read_flag(parser *parse, char *word)
{
    char *rest = word;
    strsep(&rest, "=");
    const char *value = rest;
    for (vx_flag_walk each = {.command = parse->command}; vx_next_flag(&each);) {
        const vx_flag *flag = &each.flag;
        if (!is_spelled(word, flag->name, flag->letter))
            continue;
        if (flag->value)
            VX_TRY(take_value(parse, word, &value));
        else if (value)
            return vx_fail(parse->context, VX_INVALID, "%s takes no value", word);
        return store(parse, flag, word, value);
    }
    return reject_flag(parse, word);
}

static vx_status check_complete(const parser *parse)
{
    const vx_command *command = parse->command;
    const vx_arguments *arguments = parse->arguments;
    if (arguments->input_count > command->max_inputs)
        return vx_fail(parse->context, VX_INVALID, "\"%s\" is one too many; usage: voxshot %s %s",
                       arguments->inputs[command->max_inputs], command->name, command->usage);
    if (arguments->input_count < command->min_inputs)
        return vx_fail(parse->context, VX_INVALID, "the input is missing; usage: voxshot %s %s",
                       command->name, command->usage);
    for (vx_flag_walk each = {.command = command}; vx_next_flag(&each);)
        if (each.flag.required &&
            !*(const char *const *)((const char *)arguments + each.flag.offset))
            return vx_fail(parse->context, VX_INVALID, "--%s is missing; usage: voxshot %s %s",
                           each.flag.name, command->name, command->usage);
    return VX_OK;
}

vx_status vx_read_isa(vx_context *context, vx_isa *isa)
{
    const char *wanted = getenv("VOXSHOT_ISA");
    int cap = VX_ISAS - 1;
    while (wanted && wanted[0] && strcasecmp(wanted, vx_isa_name((vx_isa)cap)) != 0)
        if (--cap < 0)
            return vx_fail(context, VX_INVALID,
                           "VOXSHOT_ISA needs baseline, avx2 or avx512, not \"%s\"", wanted);
    *isa = vx_isa_choose((vx_isa)cap);
    return VX_OK;
}

vx_status vx_arguments_read(vx_context *context, const vx_command *command, char **words,
                            vx_arguments *arguments)
{
    size_t count = 0;
    while (words[count])
        count++;
    vx_machine machine = vx_machine_measure();
    *arguments = (vx_arguments){
        .settings = {.workers = machine.cpus, .max_memory = machine.memory / 2},
        .inputs = vx_alloc(context, count, sizeof *arguments->inputs),
        .overrides = vx_alloc(context, count, sizeof *arguments->overrides),
        .suite.filters = vx_alloc(context, count, sizeof *arguments->suite.filters),
    };
    if (!arguments->inputs || !arguments->overrides || !arguments->suite.filters)
        return VX_NO_MEMORY;
    parser parse = {context, command, arguments, words};
    VX_TRY(vx_read_isa(context, &arguments->settings.isa));
    VX_TRY(read_defaults(&parse));
    for (bool flags_ended = false; *parse.words;) {
        char *word = *parse.words++;
        if (flags_ended || word[0] != '-' || !word[1])
            arguments->inputs[arguments->input_count++] = word;
        else if (strcmp(word, "--") == 0)
            flags_ended = true;
        else
            VX_TRY(read_flag(&parse, word));
    }
    return check_complete(&parse);
}

void vx_arguments_free(vx_arguments *arguments)
{
    vx_free((void *)arguments->inputs);
    vx_free(arguments->overrides);
    vx_free((void *)arguments->suite.filters);
}
