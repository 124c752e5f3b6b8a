/* Turns the tiles of a node's definition into paints, with their overlays, colours, palettes and
 * animations. */
#ifndef VX_IMPORT_PACKS_LUANTI_TILES_H
#define VX_IMPORT_PACKS_LUANTI_TILES_H

#include "render/import/packs/luanti/catalog.h"
#include "render/model/builder.h"

/* One node, with one param2, whose model is being built. */
typedef struct vx_node_job {
    vx_context *context;
    const vx_catalog *catalog;
    vx_model_builder *builder;
    const vx_material *material;
    const cJSON *definition; /* from the dump, with the node's name as its key */
} vx_node_job;

/* Returns true if a text of the node's definition matches, as in vx_name_matches. */
bool vx_node_has(const vx_node_job *job, const char *key, const char *patterns);

/* Tiles 0 to 5 are the top, bottom, right, left, back and front. The special ones follow. */
enum { VX_NODE_TILES = 6, VX_SPECIAL_TILE = VX_NODE_TILES };

typedef struct vx_node_tile {
    uint16_t paint;
    bool world_aligned; /* it does not turn with the node */
    bool one_sided;     /* its definition asks for backface culling */
} vx_node_tile;

vx_status vx_node_tile_add(const vx_node_job *job, int index, vx_node_tile *tile);

/* Adds the paint of one texture, for a node without a definition. */
vx_status vx_node_texture_add(const vx_node_job *job, const char *texture, int *paint);

#endif
