/* Translates the block names of Java Edition 1.12 and earlier, which structure files and some
 * schematics use, into today's names. Names are given here without their namespace. */
#ifndef VX_MODEL_STATES_OLD_NAMES_H
#define VX_MODEL_STATES_OLD_NAMES_H

#include <stdbool.h>

typedef enum vx_name_era { VX_ERA_EITHER, VX_ERA_OLD, VX_ERA_NEW } vx_name_era;

/* Tells whether a block in this state can come only from before 1.13, only from later, or both. */
vx_name_era vx_era_of_block(const char *name, const char *state);

/* Sets `new_name` to today's name, and `implied_state` to the properties that the old name stood
 * for. Both are constants. Returns false if the name is unchanged. A name that exists in both eras
 * with different meanings is translated only if `file_is_old`. */
bool vx_translate_old_name(const char *name, const char *state, bool file_is_old,
                           const char **new_name, const char **implied_state);

#endif
