#include <string.h>

#include "server/items/progress_bar.h"
#include "tests/support/unit.h"

static char shown[512];

static vx_progress_bar meter_of(size_t total, bool on_terminal)
{
    FILE *stream = fmemopen(shown, sizeof shown, "w");
    return (vx_progress_bar){
        .stream = stream, .unit = "items", .total = total, .on_terminal = on_terminal};
}

START_TEST(a_pipe_gets_a_line_now_and_then_and_skipped_work_sets_no_pace)
{
    vx_progress_bar progress = meter_of(1000, false);
    progress.done = 600;
    progress.skipped = 580;
    for (int second = 9; second < 13; second++)
        vx_progress_bar_show(&progress, second + 1);
    fclose(progress.stream);
    ck_assert_str_eq(shown, "600/1000 items, 2.0/s, 3 min 20 s left\n");
}
END_TEST

START_TEST(a_complaint_takes_the_bar_away_and_stays_one_line)
{
    vx_progress_bar progress = meter_of(4, true);
    progress.done = 1;
    vx_progress_bar_show(&progress, 2);
    vx_progress_bar_say(&progress, "a\nb\033[2J", "", "broken");
    fclose(progress.stream);
    const char *bar = "\r[######------------------] 1/4 items, 0.5/s, 6.0 s left\033[K\r\033[K";
    ck_assert_mem_eq(shown, bar, strlen(bar));
    ck_assert_str_eq(strpbrk(shown + strlen(bar), "\n\033"), "\n");
}
END_TEST

START_TEST(durations_round_into_the_next_unit)
{
    ck_assert_str_eq(vx_duration_of(59.9).text, "59.9 s");
    ck_assert_str_eq(vx_duration_of(59.97).text, "1 min 00 s");
    ck_assert_str_eq(vx_duration_of(7800).text, "2 h 10 min");
}
END_TEST

void tests(TCase *all)
{
    tcase_add_test(all, a_pipe_gets_a_line_now_and_then_and_skipped_work_sets_no_pace);
    tcase_add_test(all, a_complaint_takes_the_bar_away_and_stays_one_line);
    tcase_add_test(all, durations_round_into_the_next_unit);
}
