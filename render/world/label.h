/* A label of an array becomes a material named after it, such as "label_9000". That way the label
 * survives edits and the store, and label.png can give it back. */
#ifndef VX_WORLD_LABEL_H
#define VX_WORLD_LABEL_H

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define VX_LABEL_PREFIX "label_"

typedef struct vx_label_name {
    char text[sizeof VX_LABEL_PREFIX + 20];
} vx_label_name;

static inline vx_label_name vx_name_of_label(uint64_t label)
{
    vx_label_name name;
    snprintf(name.text, sizeof name.text, VX_LABEL_PREFIX "%" PRIu64, label);
    return name;
}

/* Returns the label that a material is named after, or else `otherwise`. */
static inline uint64_t vx_label_of_name(const char *name, uint64_t otherwise)
{
    if (strncmp(name, VX_LABEL_PREFIX, strlen(VX_LABEL_PREFIX)) != 0)
        return otherwise;
    const char *digits = name + strlen(VX_LABEL_PREFIX);
    return *digits && !digits[strspn(digits, "0123456789")] ? strtoull(digits, NULL, 10)
                                                            : otherwise;
}

#endif
