/* How far a long command is, on standard error: a bar with the rate and the time left on a
 * terminal, and a plain line now and then elsewhere. One thread at a time; it owns nothing. */
#ifndef VX_ITEMS_PROGRESS_BAR_H
#define VX_ITEMS_PROGRESS_BAR_H

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

typedef struct vx_progress_bar {
    FILE *stream;
    const char *unit; /* plural: "items" */
    size_t done, total;
    size_t skipped; /* of `done`: those that took no work, and so say nothing of the time left */
    double started, shown; /* by vx_seconds */
    bool on_terminal, bar_visible;
} vx_progress_bar;

vx_progress_bar vx_progress_bar_start(FILE *stream, const char *unit, size_t total);

/* Shows the counts if it is time to. `now` is by vx_seconds. */
void vx_progress_bar_show(vx_progress_bar *bar, double now);

/* Prints "voxshot: SUBJECT: LABELTEXT" as one line, clear of the bar. Any bytes will do. */
void vx_progress_bar_say(vx_progress_bar *bar, const char *subject, const char *label,
                         const char *text);

/* Takes the bar away, to make room for a summary. */
void vx_progress_bar_clear(vx_progress_bar *bar);

/* As people read it: "0.4 s", "3 min 05 s", "2 h 10 min". */
typedef struct vx_duration {
    char text[32];
} vx_duration;

vx_duration vx_duration_of(double seconds);

#endif
