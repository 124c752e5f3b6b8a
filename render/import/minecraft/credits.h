/* Reads a schematic's name, author and version of the game, wherever its format keeps them. */
#ifndef VX_IMPORT_MINECRAFT_CREDITS_H
#define VX_IMPORT_MINECRAFT_CREDITS_H

#include "render/import/minecraft/nbt.h"
#include "render/world/builder.h"

vx_status vx_read_credits(vx_context *context, const vx_nbt *root, vx_builder *builder);

#endif
