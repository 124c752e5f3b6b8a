/* Parses a block's name into the terms of terms.h. The terms may come in any order, with or without
 * underscores between them. */
#ifndef VX_IMPORT_BLOCKS_NAME_H
#define VX_IMPORT_BLOCKS_NAME_H

#include "render/import/blocks/terms.h"

/* The terms found so far. Start from zero, and set `luanti_first` if it applies. */
typedef struct vx_parsed_name {
    bool luanti_first;              /* Minetest Game's terms take priority over Minecraft's. */
    const vx_term *terms[VX_ROLES]; /* For each role, the term that applies, or NULL. */
    /* The last thing but one in the name, which is the stone that an ore lies in. */
    const vx_term *host;
    unsigned modifiers;    /* A bit (1 << vx_modifier) for each modifier in the name. */
    int number;            /* The last number in the name, as in "wheat_5". */
    bool has_unknown_word; /* The name has a word that is not in the vocabulary. */
} vx_parsed_name;

/* Adds the terms of `words`, which must be in lower case. */
void vx_parse_name(vx_parsed_name *parsed, const char *words);

static inline bool vx_has_modifier(const vx_parsed_name *parsed, vx_modifier modifier)
{
    return parsed->modifiers >> modifier & 1;
}

#endif
