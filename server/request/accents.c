#include "server/request/accents.h"

#include <ctype.h>
#include <string.h>

#include "render/base/status.h"

bool vx_is_ascii(const char *text)
{
    while (*text && isascii(*text))
        text++;
    return *text == '\0';
}

/* UTF-8 sorts as its code points do. */
static bool starts_with_mark(const char *text)
{
    static const char *const ranges[][2] = {
        {u8"\u0300", u8"\u036f"}, /* of Latin, Greek and Cyrillic */
        {u8"\u1160", u8"\u11ff"}, /* the vowels and last consonants of Hangul's syllables */
        {u8"\u3099", u8"\u309a"}, /* that voice a kana */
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

typedef struct letter {
    size_t size, marks; /* the size is in bytes, with the marks */
} letter;

static letter first_letter(const char *text)
{
    letter first = {.size = 1};
    for (;; first.size++) {
        if (starts_with_mark(text + first.size))
            first.marks++;
        else if ((text[first.size] & 0xc0) != 0x80)
            return first;
    }
}

bool vx_differ_in_accent_form(const char *a, const char *b)
{
    bool differ = false;
    while (*a && *b) {
        letter of_a = first_letter(a), of_b = first_letter(b);
        if (of_a.size != of_b.size || memcmp(a, b, of_a.size) != 0) {
            if (of_a.marks == of_b.marks || isascii(of_a.marks < of_b.marks ? *a : *b))
                return false;
            differ = true;
        }
        a += of_a.size;
        b += of_b.size;
    }
    return differ && *a == *b;
}
