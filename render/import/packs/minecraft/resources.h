/* Finds and caches the files of a stack of Minecraft's jars, resource packs and data packs. A file
 * comes from the last pack that has it, or from an overlay of that pack. The resources are
 * reference-counted and thread-safe. */
#ifndef VX_IMPORT_PACKS_MINECRAFT_RESOURCES_H
#define VX_IMPORT_PACKS_MINECRAFT_RESOURCES_H

#include "render/base/cache.h"
#include "render/import/packs/json.h"
#include "render/import/packs/pack.h"
#include "render/import/packs/sprite.h"

typedef struct vx_resources vx_resources;

typedef enum vx_resource_type {
    VX_BLOCKSTATE_FILE,
    VX_MODEL_FILE,
    VX_BIOME_FILE,
    VX_TEXTURE_FILE
} vx_resource_type;

/* Borrows the packs, and gives the caller a reference. */
vx_status vx_resources_new(vx_context *context, const vx_pack *const *packs, size_t count,
                           const vx_resources **resources);

/* An id is "namespace:block/stone", or without its namespace if that is "minecraft". */
bool vx_resource_exists(const vx_resources *resources, vx_resource_type type, const char *id);

/* These give the caller a reference. Their errors name the resource, and one that no pack has gives
 * VX_NOT_FOUND. */
vx_status vx_resource_json(vx_context *context, const vx_resources *resources,
                           vx_resource_type type, const char *id, const vx_pack_json **json);
vx_status vx_resource_sprite(vx_context *context, const vx_resources *resources, const char *id,
                             const vx_sprite **sprite);

/* Returns true if the game's own jar seems to be among the packs. */
bool vx_resources_have_the_game(const vx_resources *resources);

#endif
