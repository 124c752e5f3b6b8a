/* The blocks of one chunk of an Anvil region, in the layout of any version of the game. */
#ifndef VX_IMPORT_MINECRAFT_SECTIONS_H
#define VX_IMPORT_MINECRAFT_SECTIONS_H

#include "render/import/games/parcels.h"
#include "render/import/minecraft/nbt.h"

/* Adds the sections that `only` (may be NULL) touches to the parcel, as chunks at (x, z). */
vx_status vx_sections_decode(const vx_parcel *parcel, const vx_nbt *root, int32_t x, int32_t z,
                             const vx_box *only);

#endif
