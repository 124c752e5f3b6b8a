/* Finds the known word that is closest to a mistyped one, for "did you mean" messages. It borrows
 * all the words. */
#ifndef VX_SERVER_BASE_NEAREST_H
#define VX_SERVER_BASE_NEAREST_H

#include <stddef.h>

/* Start from {.typed = word}, offer each known word, and then read `best`. */
typedef struct vx_nearest {
    const char *typed;
    const char *best; /* NULL until a candidate is near enough */
    size_t distance;
} vx_nearest;

void vx_nearest_offer(vx_nearest *nearest, const char *candidate);

#endif
