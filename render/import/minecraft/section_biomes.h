/* One section of a Java Edition chunk while it is being decoded, and the steps that read its biomes
 * and tint its blocks by them. For this folder alone. */
#ifndef VX_IMPORT_MINECRAFT_SECTION_BIOMES_H
#define VX_IMPORT_MINECRAFT_SECTION_BIOMES_H

#include "render/import/games/biome_blend.h"
#include "render/import/minecraft/palette.h"

typedef struct vx_section {
    vx_context *context;
    vx_block_cache *cache;
    const vx_nbt *level, *tag;
    const vx_nbt *tag_below; /* The section before this one in the list, or NULL. */
    int32_t y;
    uint64_t biomes_hash; /* of those that the chunk keeps for all its sections, until 1.17 */
    vx_palette palette;
    /* These index the palette. They are unset if it has one entry. */
    uint16_t cells[VX_CHUNK_CELLS];
    vx_biome biomes[VX_CHUNK_ROWS]; /* There is one for each column, or one for each cube. */
    bool biomes_by_column;
    vx_biome_layer layer; /* the latest, which the next section often shares */
} vx_section;

/* The materials of a section: one for each entry of its palette, and then those of other tints. */
typedef struct vx_section_materials {
    vx_material_id ids[2 * VX_CHUNK_CELLS];
    size_t count;
} vx_section_materials;

/* Reads the section's biomes, and finds whether they differ. A missing biome is the default
 * one. */
vx_status vx_section_read_biomes(vx_section *section, bool *differ);

vx_biome vx_section_biome_at(const vx_section *section, unsigned cell);

/* Gives each block whose tint is not that of the first cube's biome an entry of its own. */
vx_status vx_section_split_by_biome(vx_section *section, vx_section_materials *materials);

#endif
