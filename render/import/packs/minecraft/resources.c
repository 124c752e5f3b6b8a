#include "render/import/packs/minecraft/resources.h"

#include <stdio.h>

#include "render/base/shared.h"
#include "render/import/packs/kind.h"
#include "render/import/packs/minecraft/animation.h"
#include "render/import/packs/minecraft/filter.h"

enum {
    LARGEST_JSON = 4 << 20,
    KEPT_JSON_BYTES = 4 << 20,
    LEAST_JSON_COST = 512,
    KEPT_SPRITES = 4096,
    MOST_OVERLAYS = 64,
    NEWEST_FORMAT = 1 << 20
};

static const struct {
    const char *word, *top, *folder, *extension;
} types[] = {
    [VX_BLOCKSTATE_FILE] = {"blockstate", "assets", "blockstates", "json"},
    [VX_MODEL_FILE] = {"model", "assets", "models", "json"},
    [VX_BIOME_FILE] = {"biome", "data", "worldgen/biome", "json"},
    [VX_TEXTURE_FILE] = {"texture", "assets", "textures", "png"},
};

typedef struct layer {
    const vx_pack *pack;
    const vx_pack_json *meta;            /* its pack.mcmeta, or NULL */
    const char *overlays[MOST_OVERLAYS]; /* the folders of those that apply; a later one wins */
    size_t overlay_count;
} layer;

struct vx_resources {
    vx_cache *documents, *sprites;
    size_t count;
    layer layers[];
};

typedef struct location {
    const vx_pack *pack;
    const vx_pack_file *file; /* NULL if no pack has it */
} location;

static location find_in_layer(const layer *self, const char *path)
{
    for (size_t i = self->overlay_count; i-- > 0;) {
        char inner[2 * VX_PACK_PATH_SIZE];
        snprintf(inner, sizeof inner, "%s/%s", self->overlays[i], path);
        const vx_pack_file *file = vx_pack_find(self->pack, inner);
        if (file)
            return (location){self->pack, file};
    }
    return (location){self->pack, vx_pack_find(self->pack, path)};
}

/* `lowest` limits the search to that layer and those above, and is set to where the file lies. */
static location locate(const vx_resources *resources, vx_resource_type type, const char *id,
                       const char *suffix, size_t *lowest)
{
    const char *colon = strchr(id, ':');
    char space[128] = "minecraft", inner[VX_PACK_PATH_SIZE / 2], path[VX_PACK_PATH_SIZE];
    if (colon)
        snprintf(space, sizeof space, "%.*s", (int)(colon - id), id);
    snprintf(inner, sizeof inner, "%s/%s.%s%s", types[type].folder, colon ? colon + 1 : id,
             types[type].extension, suffix);
    snprintf(path, sizeof path, "%s/%s/%s", types[type].top, space, inner);
    for (size_t i = resources->count; i-- > *lowest;) {
        const layer *each = &resources->layers[i];
        location found = find_in_layer(each, path);
        if (found.file) {
            *lowest = i;
            return found;
        }
        if (each->meta && vx_filter_blocks(each->meta->root, space, inner))
            break;
    }
    return (location){0};
}

bool vx_resource_exists(const vx_resources *resources, vx_resource_type type, const char *id)
{
    return locate(resources, type, id, "", &(size_t){0}).file != NULL;
}

bool vx_resources_have_the_game(const vx_resources *resources)
{
    return vx_resource_exists(resources, VX_MODEL_FILE, "block/cube_all") &&
           vx_resource_exists(resources, VX_BLOCKSTATE_FILE, "bedrock") &&
           vx_resource_exists(resources, VX_BLOCKSTATE_FILE, "glowstone");
}

static vx_status load_json(vx_context *context, void *argument, const void **loaded)
{
    const location *at = argument;
    vx_buffer text = {0};
    const vx_pack_json *json = NULL;
    vx_status status = vx_pack_read(context, at->pack, at->file, LARGEST_JSON, &text);
    if (status == VX_OK)
        status = vx_pack_json_parse(context, &text, &json);
    vx_buffer_free(&text);
    *loaded = json;
    return status;
}

/* The file and, for a texture, its .mcmeta. */
typedef struct resource {
    location main, meta;
} resource;

static vx_status load_sprite(vx_context *context, void *argument, const void **loaded)
{
    resource *wanted = argument;
    vx_buffer file = {0};
    const void *meta = NULL;
    const vx_sprite *sprite = NULL;
    vx_status status = wanted->meta.file ? load_json(context, &wanted->meta, &meta) : VX_OK;
    if (status == VX_OK)
        status =
            vx_pack_read(context, wanted->main.pack, wanted->main.file, VX_MAX_SPRITE_FILE, &file);
    if (status == VX_OK)
        status = vx_sprite_of_file(context, vx_buffer_bytes(&file),
                                   meta ? ((const vx_pack_json *)meta)->root : NULL, &sprite);
    vx_drop(meta);
    vx_buffer_free(&file);
    *loaded = sprite;
    return status;
}

static vx_status fetch(vx_context *context, const vx_resources *resources, vx_resource_type type,
                       const char *id, const void **object)
{
    const char *shown = strncmp(id, "minecraft:", 10) == 0 ? id + 10 : id, *colon = strchr(id, ':');
    if (vx_path_climbs(colon ? colon + 1 : id))
        return vx_fail(context, VX_INVALID, "the %s %.80s leads out of its pack", types[type].word,
                       shown);
    size_t lowest = 0;
    resource wanted = {.main = locate(resources, type, id, "", &lowest)};
    if (!wanted.main.file)
        return vx_fail(context, VX_NOT_FOUND, "no %s %.80s", types[type].word, shown);
    const vx_bytes key = {(const uint8_t *)&wanted.main, sizeof wanted.main};
    vx_status status;
    if (type == VX_TEXTURE_FILE) {
        wanted.meta = locate(resources, type, id, ".mcmeta", &lowest);
        status = vx_cache_fetch(context, resources->sprites, key, 1, load_sprite, &wanted, object);
    } else {
        size_t size = wanted.main.file->size < LARGEST_JSON ? (size_t)wanted.main.file->size : 0;
        status = vx_cache_fetch(context, resources->documents, key, size + LEAST_JSON_COST,
                                load_json, &wanted.main, object);
    }
    if (vx_is_pack_fault(status))
        vx_explain(context, "the %s %.80s", types[type].word, shown);
    return status;
}

vx_status vx_resource_json(vx_context *context, const vx_resources *resources,
                           vx_resource_type type, const char *id, const vx_pack_json **json)
{
    const void *found = NULL;
    vx_status status = fetch(context, resources, type, id, &found);
    *json = found;
    return status;
}

vx_status vx_resource_sprite(vx_context *context, const vx_resources *resources, const char *id,
                             const vx_sprite **sprite)
{
    const void *found = NULL;
    vx_status status = fetch(context, resources, VX_TEXTURE_FILE, id, &found);
    *sprite = found;
    return status;
}

/* A format is a number, or a list of its major and minor numbers. */
static double major_of(const cJSON *format, double fallback)
{
    return vx_number_within(format && cJSON_IsArray(format) ? format->child : format, 0,
                            NEWEST_FORMAT, fallback);
}

static bool applies_to(const cJSON *entry, double format)
{
    const cJSON *range = vx_member(entry, "formats"), *low = range, *high = range;
    if (vx_member(entry, "min_format")) {
        low = vx_member(entry, "min_format");
        high = vx_member(entry, "max_format");
    } else if (cJSON_IsObject(range)) {
        low = vx_member(range, "min_inclusive");
        high = vx_member(range, "max_inclusive");
    } else if (cJSON_IsArray(range)) {
        high = cJSON_GetArrayItem(range, 1);
    }
    return major_of(low, 0) <= format && format <= major_of(high, NEWEST_FORMAT);
}

/* Returns the newest format that a pack says it is for, or 0. */
static double format_of(const layer *self)
{
    const cJSON *pack = self->meta ? vx_member(self->meta->root, "pack") : NULL;
    return major_of(vx_member(pack, "max_format"), major_of(vx_member(pack, "pack_format"), 0));
}

/* Overlays are chosen by the game's version. The client jar states it in version.json, and without
 * one the lowest pack is taken for the game. */
static vx_status find_format(vx_context *context, const vx_resources *resources, double *format)
{
    *format = 0;
    for (size_t i = 0; i < resources->count && *format == 0; i++) {
        const vx_pack *pack = resources->layers[i].pack;
        location version = {pack, vx_pack_find(pack, "version.json")};
        const void *json = NULL;
        vx_status status = version.file ? load_json(context, &version, &json) : VX_OK;
        if (status != VX_OK && !vx_is_pack_fault(status))
            return status;
        const cJSON *given =
            json ? vx_member(((const vx_pack_json *)json)->root, "pack_version") : NULL;
        *format = major_of(vx_member(given, "resource_major"),
                           major_of(vx_member(given, "resource"),
                                    major_of(given, format_of(&resources->layers[i]))));
        vx_drop(json);
    }
    return VX_OK;
}

static void choose_overlays(layer *self, double format)
{
    const cJSON *entries = vx_member(vx_member(self->meta->root, "overlays"), "entries"), *entry;
    cJSON_ArrayForEach(entry, entries) {
        const char *folder = cJSON_GetStringValue(vx_member(entry, "directory"));
        if (folder && applies_to(entry, format) && self->overlay_count < MOST_OVERLAYS)
            self->overlays[self->overlay_count++] = folder;
    }
}

/* A pack.mcmeta that cannot be read costs only its overlays and filter. */
static vx_status open_layers(vx_context *context, vx_resources *resources)
{
    for (layer *each = resources->layers; each < resources->layers + resources->count; each++) {
        location meta = {each->pack, vx_pack_find(each->pack, "pack.mcmeta")};
        const void *json = NULL;
        vx_status status = meta.file ? load_json(context, &meta, &json) : VX_OK;
        if (status != VX_OK && !vx_is_pack_fault(status))
            return status;
        each->meta = json;
    }
    double format;
    VX_TRY(find_format(context, resources, &format));
    for (layer *each = resources->layers; each < resources->layers + resources->count; each++)
        if (each->meta)
            choose_overlays(each, format);
    return VX_OK;
}

static void release_resources(void *object)
{
    vx_resources *resources = object;
    vx_drop(resources->documents);
    vx_drop(resources->sprites);
    for (size_t i = 0; i < resources->count; i++)
        vx_drop(resources->layers[i].meta);
}

vx_status vx_resources_new(vx_context *context, const vx_pack *const *packs, size_t count,
                           const vx_resources **resources)
{
    vx_resources *made = vx_new(context, sizeof *made + count * sizeof(layer), release_resources);
    if (!made)
        return VX_NO_MEMORY;
    for (; made->count < count; made->count++)
        made->layers[made->count].pack = packs[made->count];
    made->documents = vx_cache_new(context, KEPT_JSON_BYTES);
    made->sprites = vx_cache_new(context, KEPT_SPRITES);
    vx_status status = made->documents && made->sprites ? open_layers(context, made) : VX_NO_MEMORY;
    if (status == VX_OK)
        *resources = made;
    else
        vx_drop(made);
    return status;
}
