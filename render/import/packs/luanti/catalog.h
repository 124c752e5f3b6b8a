/* Lists by name all that the Luanti packs of a stack hold: textures and meshes, the nodes of dumps,
 * the lines of override.txt and the colours of colors.txt. A catalog is reference-counted and
 * thread-safe. */
#ifndef VX_IMPORT_PACKS_LUANTI_CATALOG_H
#define VX_IMPORT_PACKS_LUANTI_CATALOG_H

#include "render/base/cache.h"
#include "render/base/color.h"
#include "render/import/packs/json.h"
#include "render/import/packs/pack.h"

typedef enum vx_entry_kind {
    VX_ENTRY_MEDIA, /* by the file's name without its folders, as the engine finds it */
    VX_ENTRY_NODE,
    VX_ENTRY_ALIAS,
    VX_ENTRY_OVERRIDE,
    VX_ENTRY_COLOR,
    VX_ENTRY_KINDS
} vx_entry_kind;

typedef struct vx_catalog_entry {
    vx_entry_kind kind;
    const char *name;
    size_t layer; /* its pack's place in the stack */
    size_t order; /* in which the entries were found */
    const vx_pack_file *file;
    const cJSON *json;
    const char *targets, *texture; /* of an override */
    vx_color color;
} vx_catalog_entry;

typedef struct vx_catalog {
    const vx_pack *const *packs;
    vx_catalog_entry *entries; /* by kind and name; of equal ones, the last wins */
    size_t count, capacity;
    bool has[VX_ENTRY_KINDS];
    vx_cache *sprites;
    struct vx_catalog_source {
        const vx_pack_json *dump;
        vx_buffer text;
    } * sources; /* by layer: what the entries point into */
    size_t layers;
} vx_catalog;

bool vx_is_node_dump(vx_bytes file);
bool vx_is_color_list(vx_bytes file);

/* Gives the caller a reference. The packs must outlive the catalog. */
vx_status vx_catalog_new(vx_context *context, const vx_pack *const *packs, size_t count,
                         const vx_catalog **catalog);

/* These return the entry that wins, and the next that it wins over, or NULL. */
const vx_catalog_entry *vx_catalog_find(const vx_catalog *catalog, vx_entry_kind kind,
                                        const char *name);
const vx_catalog_entry *vx_catalog_below(const vx_catalog *catalog, const vx_catalog_entry *entry);

/* Appends the content of a texture or a mesh. */
vx_status vx_catalog_read(vx_context *context, const vx_catalog *catalog, const char *name,
                          size_t limit, vx_buffer *into);

#endif
