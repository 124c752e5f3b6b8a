#include "server/items/progress_bar.h"

#include <limits.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "render/math3d/vector.h"
#include "server/base/clock.h"
#include "server/base/text.h"

enum { BAR_CELLS = 24, USUAL_COLUMNS = 80 };

static const double SECONDS_A_BAR = 0.1, SECONDS_A_LINE = 5;

vx_progress_bar vx_progress_bar_start(FILE *stream, const char *unit, size_t total)
{
    double now = vx_seconds();
    return (vx_progress_bar){.stream = stream,
                             .unit = unit,
                             .total = total,
                             .started = now,
                             .on_terminal = isatty(fileno(stream)),
                             .shown = isatty(fileno(stream)) ? 0 : now};
}

vx_duration vx_duration_of(double seconds)
{
    vx_duration duration;
    unsigned whole = (unsigned)vx_min(seconds + 0.05, UINT_MAX);
    if (whole < 60)
        snprintf(duration.text, sizeof duration.text, "%.1f s", seconds);
    else if (whole < 3600)
        snprintf(duration.text, sizeof duration.text, "%u min %02u s", whole / 60, whole % 60);
    else
        snprintf(duration.text, sizeof duration.text, "%u h %02u min", whole / 3600,
                 whole / 60 % 60);
    return duration;
}

static void describe(const vx_progress_bar *bar, double now, char *text, size_t size)
{
    size_t worked = bar->done - bar->skipped;
    double elapsed = now - bar->started;
    if (bar->done == 0 || elapsed <= 0) {
        snprintf(text, size, "%zu/%zu %s", bar->done, bar->total, bar->unit);
        return;
    }
    double rate = (double)(worked ? worked : bar->done) / elapsed;
    snprintf(text, size, "%zu/%zu %s, %.1f/s, %s left", bar->done, bar->total, bar->unit, rate,
             vx_duration_of((double)(bar->total - bar->done) / rate).text);
}

static void draw_bar(vx_progress_bar *bar, const char *text)
{
    char cells[BAR_CELLS + 1] = "", line[256];
    memset(cells, '-', BAR_CELLS);
    memset(cells, '#', bar->total ? bar->done * BAR_CELLS / bar->total : BAR_CELLS);
    snprintf(line, sizeof line, "[%s] %s", cells, text);

    /* The line is cut to the terminal's width, because a wrapped line cannot be redrawn. */
    struct winsize window = {0};
    ioctl(fileno(bar->stream), TIOCGWINSZ, &window);
    fprintf(bar->stream, "\r%.*s\033[K", (window.ws_col ? window.ws_col : USUAL_COLUMNS) - 1, line);
    bar->bar_visible = true;
}

void vx_progress_bar_show(vx_progress_bar *bar, double now)
{
    if (now - bar->shown < (bar->on_terminal ? SECONDS_A_BAR : SECONDS_A_LINE))
        return;
    bar->shown = now;
    char text[160];
    describe(bar, now, text, sizeof text);
    if (bar->on_terminal)
        draw_bar(bar, text);
    else
        fprintf(bar->stream, "%s\n", text);
}

void vx_progress_bar_clear(vx_progress_bar *bar)
{
    if (bar->bar_visible)
        fputs("\r\033[K", bar->stream);
    bar->bar_visible = false;
}

void vx_progress_bar_say(vx_progress_bar *bar, const char *subject, const char *label,
                         const char *text)
{
    char safe_subject[PATH_MAX], safe_text[2 * sizeof(vx_error)];
    vx_progress_bar_clear(bar);
    fprintf(bar->stream, "voxshot: %s: %s%s\n",
            vx_escape(safe_subject, sizeof safe_subject, subject, VX_AS_LINE), label,
            vx_escape(safe_text, sizeof safe_text, text, VX_AS_LINE));
}
