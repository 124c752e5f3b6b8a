/* Finds the word that a mistyped one was meant to be. It borrows all words. */
#ifndef VX_SERVER_BASE_NEAREST_H
#define VX_SERVER_BASE_NEAREST_H

#include <stddef.h>

/* Start from {.typed = word}. */
typedef struct vx_nearest {
    const char *typed;
    const char *best; /* NULL until a candidate is near enough */
    size_t distance;
} vx_nearest;

void vx_nearest_offer(vx_nearest *nearest, const char *candidate);

#endif
