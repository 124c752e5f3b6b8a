#include "render/model/states/state.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "render/base/word_list.h"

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

/* On a mismatch, the last star takes one more letter. */
bool vx_name_is(const char *id, const char *name)
{
    static const char own[] = "minecraft:";
    return strcmp(strncmp(id, own, sizeof own - 1) == 0 ? id + sizeof own - 1 : id, name) == 0;
}

bool vx_state_meets(const char *state, const char *key, const char *choices)
{
    return vx_state_value(state, key) ? vx_state_is(state, key, choices)
                                      : vx_name_matches("false", choices);
}

bool vx_state_holds(const char *state, const char *conditions)
{
    for (const char *next = conditions; *next;) {
        char key[128];
        const size_t size = strcspn(next, ",");
        *(char *)mempcpy(key, next, size < sizeof key ? size : 0) = '\0';
        next += size + (next[size] == ',');
        char *choices = strchr(key, '=');
        if (!choices || choices == key)
            continue;
        *choices++ = '\0';
        for (char *bar = choices; (bar = strchr(bar, '|'));)
            *bar = ' ';
        if (!vx_state_meets(state, key, choices))
            return false;
    }
    return true;
}
