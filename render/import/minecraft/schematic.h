/* The code shared by the readers of Minecraft's five schematic formats. In each of them a file is
 * one NBT document with a palette and a box of blocks. */
#ifndef VX_IMPORT_MINECRAFT_SCHEMATIC_H
#define VX_IMPORT_MINECRAFT_SCHEMATIC_H

#include "render/import/games/volume.h"
#include "render/import/minecraft/palette.h"

/* The state of one file that is being read. vx_schematic_read owns all of it. */
typedef struct vx_schematic {
    const vx_import_job *job;
    vx_context *context;
    const vx_nbt *root;
    vx_block_cache cache;
    vx_palette palette;
} vx_schematic;

/* Parses the file's NBT, calls `read` on it, and then warns of any unknown blocks. */
vx_status vx_schematic_read(const vx_import_job *job, vx_nbt_order order,
                            vx_status (*read)(vx_schematic *schematic));

/* Reads the size from the members `Width`, `Height` and `Length`, and counts the cells. */
vx_status vx_schematic_sides(vx_context *context, const vx_nbt *holder, vx_volume *volume,
                             uint64_t *cells);

/* Reads a member that holds three ints: a list, an array, or a compound of x, y and z. */
vx_status vx_schematic_vector(vx_context *context, const vx_nbt *holder, const char *key,
                              int64_t vector[3]);

/* Finds the material of an index into the schematic's palette. */
static inline vx_status vx_schematic_material(vx_schematic *schematic, uint64_t index,
                                              vx_biome biome, vx_material_id *id)
{
    return vx_palette_material(schematic->context, &schematic->cache, &schematic->palette, index,
                               biome, id);
}

#endif
