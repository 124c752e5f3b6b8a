#include "server/request/accents.h"

#include <ctype.h>
#include <string.h>
#include <utf8proc.h>

#include "render/base/status.h"

enum { MOST_CODE_POINTS = 1024, MOST_BYTES = 4 * MOST_CODE_POINTS };

bool vx_is_ascii(const char *text)
{
    while (*text && isascii(*text))
        text++;
    return *text == '\0';
}

/* Comparing bytes is enough, because UTF-8 sorts in the order of its code points. */
static bool starts_with_mark(const char *text)
{
    static const char *const ranges[][2] = {
        {u8"\u0300", u8"\u036f"}, /* accents of Latin, Greek and Cyrillic */
        {u8"\u1160", u8"\u11ff"}, /* vowels and final consonants of Hangul */
        {u8"\u3099", u8"\u309a"}, /* voicing marks of kana */
    };
    for (size_t i = 0; i < VX_COUNT(ranges); i++) {
        size_t size = strlen(ranges[i][0]);
        if (strncmp(text, ranges[i][0], size) >= 0 && strncmp(text, ranges[i][1], size) <= 0)
            return true;
    }
    return false;
}

bool vx_has_loose_accent(const char *text)
{
    while (*text && !starts_with_mark(text))
        text++;
    return *text != '\0';
}

/* Returns the number of code points in the text's NFD form, or -1 if it is too long or not UTF-8.
 */
static ptrdiff_t decompose(const char *text, int32_t points[MOST_CODE_POINTS])
{
    ptrdiff_t count =
        utf8proc_decompose((const uint8_t *)text, (ptrdiff_t)strnlen(text, MOST_BYTES), points,
                           MOST_CODE_POINTS, UTF8PROC_DECOMPOSE);
    return count < 0 || count >= MOST_CODE_POINTS ? -1 : count;
}

bool vx_differ_in_accent_form(const char *a, const char *b)
{
    if (vx_is_ascii(a) || vx_is_ascii(b) || strcmp(a, b) == 0)
        return false;
    int32_t of_a[MOST_CODE_POINTS], of_b[MOST_CODE_POINTS];
    ptrdiff_t count = decompose(a, of_a);
    return count >= 0 && decompose(b, of_b) == count &&
           memcmp(of_a, of_b, (size_t)count * sizeof *of_a) == 0;
}
