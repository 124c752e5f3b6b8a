/* Reads the dictionaries of text keys and values that the chunks of a MagicaVoxel file hold. The
 * results borrow from the file's bytes. */
#ifndef VX_IMPORT_EDITORS_VOX_DICTIONARY_H
#define VX_IMPORT_EDITORS_VOX_DICTIONARY_H

#include "render/base/cursor.h"

/* Skips a dictionary, and returns its bytes for the two functions below. */
vx_bytes vx_vox_dictionary(vx_cursor *cursor);
/* Returns a key's value, which is empty if the key is absent. */
vx_bytes vx_vox_text(vx_bytes dictionary, const char *key);
/* Parses up to `count` numbers from a key's value, and clamps them to the range of int32_t. Numbers
 * that are missing keep the values that they had. */
void vx_vox_numbers(vx_bytes dictionary, const char *key, double *numbers, size_t count);

#endif
