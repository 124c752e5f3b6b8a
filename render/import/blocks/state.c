#include "render/import/blocks/state.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

const char *vx_state_value(const char *state, const char *key)
{
    size_t length = strlen(key);
    for (const char *at = strstr(state, key); at; at = strstr(at + 1, key))
        if (at[length] == '=' && (at == state || at[-1] == ',' || at[-1] == ':'))
            return at + length + 1;
    return NULL;
}

int vx_state_choice(const char *state, const char *key, const char *choices)
{
    const char *value = vx_state_value(state, key);
    if (!value)
        return -1;
    size_t length = strcspn(value, ",");
    for (int place = 0; *choices; place++) {
        size_t choice_length = strcspn(choices, " ");
        if (choice_length == length && memcmp(choices, value, length) == 0)
            return place;
        choices += choice_length + (choices[choice_length] == ' ');
    }
    return -1;
}

bool vx_state_is(const char *state, const char *key, const char *choices)
{
    return vx_state_choice(state, key, choices) >= 0;
}

bool vx_state_is_on(const char *state, const char *key)
{
    return vx_state_is(state, key, "true 1");
}

int vx_state_number(const char *state, const char *key)
{
    const char *value = vx_state_value(state, key);
    if (!value)
        return -1;
    char *end;
    long number = strtol(value, &end, 10);
    return end != value && number >= 0 && number <= UINT8_MAX ? (int)number : -1;
}
