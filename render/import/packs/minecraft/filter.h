/* The `filter` of a pack.mcmeta, which hides files of the packs below. */
#ifndef VX_IMPORT_PACKS_MINECRAFT_FILTER_H
#define VX_IMPORT_PACKS_MINECRAFT_FILTER_H

#include <stdbool.h>

#include "render/import/packs/json.h"

/* `path` is within the namespace, as in "textures/block/stone.png". Of regular expressions, only
 * ".", "*", "^", "$" and escapes are understood, so that no pattern can take long. */
bool vx_filter_blocks(const cJSON *meta, const char *space, const char *path);

#endif
