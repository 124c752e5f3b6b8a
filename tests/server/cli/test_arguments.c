#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "server/cli/flags.h"
#include "tests/support/unit.h"

/* Parses a line of words, separated by spaces. Only the settings and the strings stay valid
 * afterwards. */
static vx_status parse(vx_command_bit bit, const char *line, vx_arguments *arguments)
{
    static char copy[256];
    char *words[32] = {0}, *rest = copy;
    snprintf(copy, sizeof copy, "%s", line);
    for (size_t i = 0; rest && *rest; i++)
        words[i] = strsep(&rest, " ");
    vx_command command = {"try", bit, .max_inputs = 1, .usage = "INPUT"};
    vx_status status = vx_arguments_read(context, &command, words, arguments);
    vx_arguments_free(arguments);
    return status;
}

START_TEST(a_flag_beats_its_variable_and_that_its_default)
{
    vx_arguments got;
    setenv("VOXSHOT_MAX_JSON", "3k", 1);
    setenv("VOXSHOT_QUEUE", "5", 1);
    setenv("VOXSHOT_LISTEN", "", 1);
    assert_ok(parse(VX_SERVE, "--queue=7 --max-data 1.5GB --max-memory 2Gi", &got));
    ck_assert(got.settings.queue == 7 && got.settings.max_json == 3072);
    ck_assert(got.settings.max_data == 1500000000 && got.settings.max_memory == (size_t)2 << 30);
    ck_assert(got.settings.max_body == 512 << 20 && got.settings.timeout == 60);
    ck_assert_str_eq(got.settings.listen, "127.0.0.1:8080");

    assert_ok(parse(VX_RENDER, "--yaw -35 -o - --set a=b=c -- -x", &got));
    ck_assert(got.settings.timeout == 0 && got.override_count == 2 && got.input_count == 1);
    ck_assert_str_eq(got.output, "-");

    setenv("VOXSHOT_TOKEN", "", 1);
    assert_fails(parse(VX_SERVE, "", &got), VX_INVALID, "VOXSHOT_TOKEN needs a value");
    unsetenv("VOXSHOT_TOKEN");
}

static const struct {
    vx_command_bit bit;
    const char *line, *words;
} mistakes[] = {
    {VX_RENDER, "--widht 5", "did you mean --width?"},
    {VX_RENDER, "-width 5", "did you mean --width?"},
    {VX_RENDER, "--listen :80", "try has no flag --listen"},
    {VX_RENDER, "a", "--output is missing"},
    {VX_RENDER, "a b -o c", "\"b\" is one too many"},
    {VX_RENDER, "--background --width 5", "--background needs a value"},
    {VX_RENDER, "--set fov", "KEY=VALUE"},
    {VX_INFO, "--json=no", "takes no value"},
    {VX_SERVE, "--workers 0", "a whole number from 1 up to 1024, not \"0\""},
    {VX_SERVE, "--timeout nan", "a number"},
    {VX_SERVE, "--max-body 5X", "a size such as"},
    {VX_SERVE, "--max-body -1", "a size such as"},
    {VX_BATCH, "--shard 3/3", "I/N"},
};

START_TEST(wrong_usage_is_named)
{
    vx_arguments got;
    assert_fails(parse(mistakes[_i].bit, mistakes[_i].line, &got), VX_INVALID, mistakes[_i].words);
}

void tests(TCase *all)
{
    tcase_add_test(all, a_flag_beats_its_variable_and_that_its_default);
    tcase_add_loop_test(all, wrong_usage_is_named, 0, VX_COUNT(mistakes));
}
