/* The table of the numeric block ids that Minecraft used before 1.13. It translates an id and its
 * four-bit data value into today's name and state. */
#ifndef VX_MODEL_STATES_LEGACY_H
#define VX_MODEL_STATES_LEGACY_H

#include <stdbool.h>

/* Finds today's name and state for a numeric id and data value. Both strings are constants. Returns
 * false if the game had no such id. */
bool vx_block_from_legacy(unsigned id, unsigned data, const char **name, const char **state);

/* Returns the data value to look a numeric block up with. The upper half of a tall plant does not
 * record which plant it is, so it takes that from the block below. */
unsigned vx_legacy_data_above(unsigned id, unsigned data, unsigned id_below, unsigned data_below);

#endif
