/* Java Edition packs the palette indices of a section's blocks and biomes into an array of longs.
 * This unpacks them. For this folder alone. */
#ifndef VX_IMPORT_MINECRAFT_PACKED_INDICES_H
#define VX_IMPORT_MINECRAFT_PACKED_INDICES_H

#include "render/import/minecraft/nbt.h"

enum { VX_LEAST_BLOCK_BITS = 4, VX_MOST_INDEX_BITS = 16 };

/* Unpacks indices of `bits` bits, or returns false if the array has the wrong length for that.
 * Indices span longs before 1.16 and are padded afterwards. The length tells which it is, and is
 * more reliable than DataVersion. */
bool vx_unpack_indices(const vx_nbt *longs, unsigned bits, size_t count, uint16_t *cells);

#endif
