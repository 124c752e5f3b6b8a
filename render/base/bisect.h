/* Binary search for the place of a key in a sorted array. Unlike bsearch, it also tells where a key
 * that is absent would go. */
#ifndef VX_BASE_BISECT_H
#define VX_BASE_BISECT_H

#include <stddef.h>

/* Sets the size_t variable `at` to the first index below `count` for which `is_before` is false, or
 * to `count`. `is_before` is an expression of `at`, which says that this item sorts before the key.
 */
#define VX_BISECT(at, count, is_before)                         \
    do {                                                        \
        size_t bisect_low = 0, bisect_high = (count);           \
        while (bisect_low < bisect_high) {                      \
            (at) = bisect_low + (bisect_high - bisect_low) / 2; \
            if (is_before)                                      \
                bisect_low = (at) + 1;                          \
            else                                                \
                bisect_high = (at);                             \
        }                                                       \
        (at) = bisect_low;                                      \
    } while (0)

#endif
