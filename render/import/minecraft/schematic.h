/* What the readers of Minecraft's five kinds of schematic share: each file is one NBT document. */
#ifndef VX_IMPORT_MINECRAFT_SCHEMATIC_H
#define VX_IMPORT_MINECRAFT_SCHEMATIC_H

#include "render/import/games/volume.h"
#include "render/import/minecraft/palette.h"

/* One file being read. vx_schematic_read owns all of it. */
typedef struct vx_schematic {
    const vx_reading *reading;
    vx_context *context;
    const vx_nbt *root;
    vx_block_cache cache;
    vx_palette palette;
} vx_schematic;

/* Parses the file, hands it to `read`, and warns of unknown blocks. */
vx_status vx_schematic_read(const vx_reading *reading, vx_nbt_order order,
                            vx_status (*read)(vx_schematic *schematic));

/* The size that `Width`, `Height` and `Length` declare, and its number of cells. */
vx_status vx_schematic_sides(vx_context *context, const vx_nbt *holder, vx_volume *volume,
                             uint64_t *cells);

/* A member that is three ints, as a list, an array or a compound of x, y and z. */
vx_status vx_schematic_vector(vx_context *context, const vx_nbt *holder, const char *key,
                              int64_t vector[3]);

static inline vx_status vx_schematic_material(vx_schematic *schematic, uint64_t index,
                                              vx_biome biome, vx_material_id *id)
{
    return vx_palette_material(schematic->context, &schematic->cache, &schematic->palette, index,
                               biome, id);
}

#endif
