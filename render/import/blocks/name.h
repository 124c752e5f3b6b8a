/* Reads a block's name as a string of terms, in any order, with or without underscores. */
#ifndef VX_IMPORT_BLOCKS_NAME_H
#define VX_IMPORT_BLOCKS_NAME_H

#include "render/import/blocks/terms.h"

/* Zeroed but for `luanti_first`, it has read nothing. */
typedef struct vx_parsed_name {
    bool luanti_first;              /* Minetest Game's terms go before Minecraft's */
    const vx_term *terms[VX_ROLES]; /* the one that counts in each role, or NULL */
    const vx_term *host;            /* the thing named before the last: what an ore lies in */
    unsigned marks;                 /* 1 << vx_mark */
    int number;                     /* the last in the name, as in "wheat_5" */
    bool puzzled;                   /* by a word that is no term */
} vx_parsed_name;

/* Adds the terms of `words`, which are in lower case. */
void vx_read_name(vx_parsed_name *parsed, const char *words);

static inline bool vx_is_marked(const vx_parsed_name *parsed, vx_mark mark)
{
    return parsed->marks >> mark & 1;
}

#endif
