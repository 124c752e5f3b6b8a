/* Adds what a schematic's block entities say about their blocks' looks to those blocks' states:
 * - `text` and `back_text`: a sign's lines in Latin-1, with "|" between them and "%XX" for escapes,
 *   and `ink` and `back_ink`, their dyes;
 * - `patterns`: a banner's, as "stripe_top.red|circle.white";
 * - `kind`: what later versions put in the name, which is the colour of a bed or a banner, the mob
 *   of a head or the plant in a pot; and a head's `rotation`. */
#ifndef VX_IMPORT_MINECRAFT_BLOCK_ENTITIES_H
#define VX_IMPORT_MINECRAFT_BLOCK_ENTITIES_H

#include "render/import/minecraft/schematic.h"

/* Applies one block entity to the block that the builder has at `at`. Whatever is missing or wrong
 * in it is ignored, and so are all entities once the world has very many materials. */
vx_status vx_apply_block_entity(vx_schematic *schematic, const int64_t at[3], const vx_nbt *entity);

/* Applies a list of them, each of which has its position from `origin`. `list` may be NULL. */
vx_status vx_apply_block_entities(vx_schematic *schematic, const vx_nbt *list,
                                  const int64_t origin[3]);

#endif
