#include "server/base/nearest.h"

#include <ctype.h>
#include <stdbool.h>
#include <string.h>

enum { LONGEST_WORD = 48 };

static bool alike(char a, char b)
{
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

static size_t smaller(size_t a, size_t b)
{
    return a < b ? a : b;
}

/* Counts the letters that must be added, dropped, changed or swapped with a neighbour. Case is
 * ignored. */
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length)
{
    size_t cost[LONGEST_WORD + 1][LONGEST_WORD + 1];
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            cost[i][j] = smaller(smaller(cost[i - 1][j], cost[i][j - 1]) + 1,
                                 cost[i - 1][j - 1] + !alike(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && alike(a[i - 1], b[j - 2]) && alike(a[i - 2], b[j - 1]))
                cost[i][j] = smaller(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    }
    return cost[a_length][b_length];
}

void vx_nearest_offer(vx_nearest *nearest, const char *candidate)
{
    size_t typed_length = strnlen(nearest->typed, LONGEST_WORD);
    size_t length = strnlen(candidate, LONGEST_WORD);
    size_t distance = edit_distance(nearest->typed, typed_length, candidate, length);
    bool part = smaller(typed_length, length) >= 3 &&
                (strcasestr(candidate, nearest->typed) || strcasestr(nearest->typed, candidate));
    if ((part || distance <= (length + 2) / 3) && (!nearest->best || distance < nearest->distance))
        *nearest = (vx_nearest){nearest->typed, candidate, distance};
}
