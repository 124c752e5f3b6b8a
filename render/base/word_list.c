#include "render/base/word_list.h"

#include <string.h>

static bool matches_one(const char *name, const char *pattern)
{
    const char *after_star = NULL, *resume = NULL;
    while (*name) {
        if (*pattern == '*') {
            after_star = ++pattern;
            resume = name;
        } else if (*pattern == *name && *pattern != ' ') {
            pattern++;
            name++;
        } else if (after_star) {
            pattern = after_star;
            name = ++resume;
        } else {
            return false;
        }
    }
    pattern += *pattern == '*';
    return *pattern == ' ' || !*pattern;
}

bool vx_name_matches(const char *name, const char *patterns)
{
    for (const char *pattern = patterns; pattern && *pattern; pattern = strchr(pattern + 1, ' '))
        if (matches_one(name, pattern + (*pattern == ' ')))
            return true;
    return false;
}

const char *vx_word_at(const char *words, int index)
{
    for (; words && index > 0; index--)
        words = strchr(words, ' ') ? strchr(words, ' ') + 1 : NULL;
    return index == 0 ? words : NULL;
}
