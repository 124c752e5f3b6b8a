/* Lists of words in one string, separated by single spaces. Tables use them to name many blocks,
 * files or values in one row. */
#ifndef VX_BASE_WORD_LIST_H
#define VX_BASE_WORD_LIST_H

#include <stdbool.h>

/* Returns true if a name matches one of the patterns in the list. In a pattern, "*" stands for any
 * text. */
bool vx_name_matches(const char *name, const char *patterns);

/* Returns where the word with that index starts, or NULL if there is none. The word ends at a space
 * or with the list. */
const char *vx_word_at(const char *words, int index);

#endif
