/* Makes a sprite of one of Minecraft's textures, which its .mcmeta may cut into frames. */
#ifndef VX_IMPORT_PACKS_MINECRAFT_ANIMATION_H
#define VX_IMPORT_PACKS_MINECRAFT_ANIMATION_H

#include "render/import/packs/json.h"
#include "render/import/packs/sprite.h"

/* Gives the caller a reference. `meta` may be NULL. */
vx_status vx_sprite_of_file(vx_context *context, vx_bytes file, const cJSON *meta,
                            const vx_sprite **sprite);

#endif
