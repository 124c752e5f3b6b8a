/* Looks things up in a block's state, "key=value,key=value". Keys are also found
 * behind Bedrock's "minecraft:". */
#ifndef VX_IMPORT_BLOCKS_STATE_H
#define VX_IMPORT_BLOCKS_STATE_H

#include <stdbool.h>

/* Where the key's value starts, or NULL. It ends at a comma or with the state. */
const char *vx_state_value(const char *state, const char *key);

/* The value's place among `choices`, which have spaces between them; -1 if it has none. */
int vx_state_choice(const char *state, const char *key, const char *choices);

/* Whether it is one of them. */
bool vx_state_is(const char *state, const char *key, const char *choices);

/* "true" in Java, 1 in Bedrock. */
bool vx_state_is_on(const char *state, const char *key);

/* From 0 to 255, or -1 if the state has no such number. */
int vx_state_number(const char *state, const char *key);

#endif
