/* Mineclonia and VoxeLibre are games for Luanti that follow Minecraft, so their nodes are drawn as
 * its blocks are. Both come from MineClone, and share most of their names. */
#ifndef VX_IMPORT_BLOCKS_MINECLONE_H
#define VX_IMPORT_BLOCKS_MINECLONE_H

#include "render/import/blocks/block.h"
#include "render/import/blocks/name.h"

bool vx_is_mineclone_mod(const char *mod);

/* Adds the terms of a node whose name is unlike its block's in Minecraft. Returns false for any
 * other. */
bool vx_parse_mineclone_name(vx_parsed_name *parsed, const char *node);

/* Returns the biome whose colour a node's param2 stands for, and plains if it stands for none. */
vx_biome vx_mineclone_biome(const vx_block *node);

#endif
