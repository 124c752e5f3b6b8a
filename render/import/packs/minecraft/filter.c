#include "render/import/packs/minecraft/filter.h"

#include <fnmatch.h>

enum { MOST_RULES = 256, LONGEST_PATTERN = 128, MOST_STARS = 4 };

/* The game looks for the pattern anywhere in the text. An absent pattern matches all. */
static bool matches(const cJSON *node, const char *text)
{
    const char *pattern = cJSON_GetStringValue(node);
    if (!pattern)
        return true;
    if (strlen(pattern) > LONGEST_PATTERN || strpbrk(pattern, "([|+?{"))
        return false;
    char glob[LONGEST_PATTERN + 3], *end = glob;
    int stars = 0;
    if (*pattern == '^')
        pattern++;
    else
        *end++ = '*';
    for (; *pattern && strcmp(pattern, "$") != 0; pattern++) {
        if (pattern[0] == '\\' && pattern[1]) {
            *end++ = *pattern++;
            *end++ = *pattern;
        } else if (pattern[0] == '.' && pattern[1] == '*') {
            *end++ = *++pattern;
            stars++;
        } else {
            *end++ = (char)(*pattern == '.' ? '?' : *pattern);
            stars += *pattern == '*';
        }
    }
    stpcpy(end, *pattern ? "" : "*");
    return stars <= MOST_STARS && fnmatch(glob, text, 0) == 0;
}

bool vx_filter_blocks(const cJSON *meta, const char *space, const char *path)
{
    const cJSON *rules = vx_member(vx_member(meta, "filter"), "block");
    size_t count = 0;
    for (const cJSON *rule = cJSON_IsArray(rules) ? rules->child : NULL; rule && count < MOST_RULES;
         rule = rule->next, count++)
        if (matches(vx_member(rule, "namespace"), space) && matches(vx_member(rule, "path"), path))
            return true;
    return false;
}
