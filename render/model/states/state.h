/* Reads properties from a block's state, which is a string "key=value,key=value". A key also
 * matches when it follows Bedrock's prefix "minecraft:". */
#ifndef VX_MODEL_STATES_STATE_H
#define VX_MODEL_STATES_STATE_H

#include <stdbool.h>

/* Returns where the key's value starts, or NULL. The value ends at a comma or with the state. */
const char *vx_state_value(const char *state, const char *key);

/* Returns the index of the key's value among `choices`, which are separated by spaces. Returns -1
 * if the key is absent or has another value. */
int vx_state_choice(const char *state, const char *key, const char *choices);

/* Returns true if the key's value is one of `choices`. */
bool vx_state_is(const char *state, const char *key, const char *choices);

/* Works like vx_state_is, but a key that the state lacks counts as "false". */
bool vx_state_meets(const char *state, const char *key, const char *choices);

/* Returns true if the key's value is "true", as in Java, or 1, as in Bedrock. */
bool vx_state_is_on(const char *state, const char *key);

/* Returns the key's value if it is a number from 0 to 255, and otherwise -1. */
int vx_state_number(const char *state, const char *key);

/* Returns true if the state meets all conditions, as in "facing=north|south,lit=true". */
bool vx_state_holds(const char *state, const char *conditions);

/* Returns true if `id` is `name`, or "minecraft:" followed by `name`. */
bool vx_name_is(const char *id, const char *name);

#endif
