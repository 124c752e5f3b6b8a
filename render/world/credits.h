/* What a schematic says of itself. It is reference-counted and immutable. Each text is valid UTF-8
 * from the file, so escape it, and is empty if the file has none. */
#ifndef VX_WORLD_CREDITS_H
#define VX_WORLD_CREDITS_H

#include "render/world/facts.h"

typedef struct vx_credits {
    char name[VX_FACT_TEXT_SIZE], author[VX_FACT_TEXT_SIZE], game_version[VX_FACT_TEXT_SIZE];
} vx_credits;

#endif
