/* Shows the progress of a long command. A terminal gets a bar with the rate and the time left, and
 * any other stream gets a plain line every few seconds. Only one thread may use it at a time. */
#ifndef VX_ITEMS_PROGRESS_BAR_H
#define VX_ITEMS_PROGRESS_BAR_H

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

typedef struct vx_progress_bar {
    FILE *stream;
    const char *unit; /* What is counted, in the plural: "items". */
    size_t done, total;
    size_t skipped;        /* How many of `done` took no work. They are left out of the estimate. */
    double started, shown; /* Times from vx_seconds. */
    bool on_terminal, bar_visible;
} vx_progress_bar;

vx_progress_bar vx_progress_bar_start(FILE *stream, const char *unit, size_t total);

/* Shows the counts, unless they were shown a moment ago. `now` is from vx_seconds. */
void vx_progress_bar_show(vx_progress_bar *bar, double now);

/* Prints "voxshot: SUBJECT: LABELTEXT" on a line of its own, with control characters replaced. */
void vx_progress_bar_say(vx_progress_bar *bar, const char *subject, const char *label,
                         const char *text);

/* Erases the bar, to make room for a summary. */
void vx_progress_bar_clear(vx_progress_bar *bar);

/* A duration as people read it: "0.4 s", "3 min 05 s", "2 h 10 min". */
typedef struct vx_duration {
    char text[32];
} vx_duration;

vx_duration vx_duration_of(double seconds);

#endif
