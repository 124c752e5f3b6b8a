#include "render/import/packs/luanti/catalog.h"

#include <stdio.h>
#include <stdlib.h>

#include "render/base/bisect.h"
#include "render/base/memory.h"
#include "render/base/shared.h"
#include "render/base/word_list.h"

enum { MAX_ENTRIES = 1000000, MAX_OVERRIDE_FILE = 4 << 20, KEPT_SPRITES = 8192, LINE_SIZE = 512 };

static const char blanks[] = " \t\r";

bool vx_is_node_dump(vx_bytes file)
{
    static const char key[] = "\"nodes\"";
    file = vx_without_mark(file);
    while (file.size > 0 && file.data[0] <= ' ')
        file.data++, file.size--;
    return vx_bytes_start_with(file, "{") && memmem(file.data, file.size, key, strlen(key));
}

/* Reads "R G B", "R G B A" or "R G B A T". The last number tells how water deepens on a flat map.
 */
static bool parse_levels(const char *text, vx_color *color)
{
    long levels[] = {0, 0, 0, UINT8_MAX, 0};
    size_t count = 0;
    for (char *end; count < VX_COUNT(levels) && text[strspn(text, blanks)]; text = end, count++) {
        levels[count] = strtol(text, &end, 10);
        if (end == text || levels[count] < 0 || levels[count] > UINT8_MAX)
            return false;
    }
    *color =
        (vx_color){(uint8_t)levels[0], (uint8_t)levels[1], (uint8_t)levels[2], (uint8_t)levels[3]};
    return count >= 3;
}

/* Ends the line at its comment, and returns its first word, or NULL. */
static char *first_word(char *line, char **rest)
{
    line[strcspn(line, "#")] = '\0';
    return strtok_r(line, blanks, rest);
}

bool vx_is_color_list(vx_bytes file)
{
    for (file = vx_without_mark(file); file.size > 0;) {
        const uint8_t *end = memchr(file.data, '\n', file.size);
        const size_t length = end ? (size_t)(end - file.data) : file.size;
        char line[LINE_SIZE], *rest;
        snprintf(line, sizeof line, "%.*s", length < LINE_SIZE ? (int)length : LINE_SIZE,
                 (const char *)file.data);
        if (first_word(line, &rest))
            return parse_levels(rest, &(vx_color){0});
        file = end ? (vx_bytes){end + 1, file.size - length - 1} : (vx_bytes){0};
    }
    return false;
}

static vx_status add(vx_context *context, vx_catalog *self, vx_catalog_entry entry)
{
    if (self->count == MAX_ENTRIES)
        return vx_fail(context, VX_TOO_LARGE,
                       "Luanti's packs may have at most %d files, nodes and colours in all",
                       MAX_ENTRIES);
    VX_TRY(vx_reserve(context, &self->entries, &self->capacity, self->count + 1, sizeof entry));
    entry.layer = self->layers - 1;
    entry.order = self->count;
    self->entries[self->count++] = entry;
    self->has[entry.kind] = true;
    return vx_poll(context);
}

static vx_status add_lines(vx_context *context, vx_catalog *self, vx_entry_kind kind,
                           vx_buffer *text)
{
    char *next = (char *)text->data + (text->size - vx_without_mark(vx_buffer_bytes(text)).size);
    for (size_t number = 1; next; number++) {
        char *line = strsep(&next, "\n"), *rest;
        vx_catalog_entry entry = {.kind = kind};
        if (kind == VX_ENTRY_OVERRIDE) { /* A texture's colours have a "#" too. */
            entry.name = strtok_r(line, blanks, &rest);
            entry.targets = entry.name ? strtok_r(NULL, blanks, &rest) : NULL;
            entry.texture = entry.targets ? strtok_r(NULL, blanks, &rest) : NULL;
            if (entry.texture && entry.name[0] != '#')
                VX_TRY(add(context, self, entry));
        } else if ((entry.name = first_word(line, &rest))) {
            if (!parse_levels(rest, &entry.color))
                return vx_fail(context, VX_INVALID,
                               "line %zu of colors.txt is not a node's name and three to five "
                               "numbers from 0 to 255",
                               number);
            VX_TRY(add(context, self, entry));
        }
    }
    return VX_OK;
}

static vx_status add_dump(vx_context *context, vx_catalog *self, struct vx_catalog_source *source)
{
    vx_status status = vx_pack_json_parse(context, &source->text, &source->dump);
    vx_buffer_free(&source->text);
    if (status == VX_OK && !cJSON_IsObject(vx_member(source->dump->root, "nodes")))
        status = vx_fail(context, VX_INVALID, "\"nodes\" is no object");
    if (status == VX_SYNTAX || status == VX_INVALID)
        vx_explain(context, "cannot read this dump of Luanti's nodes");
    VX_TRY(status);
    for (const cJSON *node = vx_member(source->dump->root, "nodes")->child; node; node = node->next)
        VX_TRY(add(context, self, (vx_catalog_entry){VX_ENTRY_NODE, node->string, .json = node}));
    const cJSON *aliases = vx_member(source->dump->root, "aliases");
    for (const cJSON *each = cJSON_IsObject(aliases) ? aliases->child : NULL; each;
         each = each->next)
        if (cJSON_IsString(each))
            VX_TRY(
                add(context, self, (vx_catalog_entry){VX_ENTRY_ALIAS, each->string, .json = each}));
    return VX_OK;
}

/* The engine skips folders that start with an underscore or a dot. */
static bool is_media(const char *path)
{
    return vx_name_matches(path, "*.png *.obj *.b3d *.jpg *.tga *.x *.gltf *.glb") &&
           !vx_name_matches(path, "_*/* .*/* */.*/* *textures/_*/*");
}

static vx_status add_pack(vx_context *context, vx_catalog *self, const vx_pack *pack)
{
    struct vx_catalog_source *source = &self->sources[self->layers++];
    if (pack->is_single_file) {
        const vx_bytes text = vx_without_mark(pack->bytes);
        VX_TRY(vx_buffer_append(context, &source->text, text.data, text.size));
        return vx_is_node_dump(text) ? add_dump(context, self, source)
                                     : add_lines(context, self, VX_ENTRY_COLOR, &source->text);
    }
    for (const vx_pack_file *file = pack->files; file < pack->files + pack->file_count; file++) {
        const char *slash = strrchr(file->path, '/');
        if (is_media(file->path))
            VX_TRY(add(
                context, self,
                (vx_catalog_entry){VX_ENTRY_MEDIA, slash ? slash + 1 : file->path, .file = file}));
    }
    const vx_pack_file *overrides = vx_pack_find(pack, "override.txt");
    overrides = overrides ? overrides : vx_pack_find(pack, "textures/override.txt");
    if (overrides)
        VX_TRY(vx_pack_read(context, pack, overrides, MAX_OVERRIDE_FILE, &source->text));
    return source->text.size ? add_lines(context, self, VX_ENTRY_OVERRIDE, &source->text) : VX_OK;
}

static int compare_to(const vx_catalog_entry *entry, vx_entry_kind kind, const char *name)
{
    return entry->kind != kind ? (entry->kind < kind ? -1 : 1) : strcmp(entry->name, name);
}

/* A pack's files come in no set order, so their paths decide. A game's own `textures` folder sorts
 * after its `mods`, and wins as it does in the engine. */
static int compare_entries(const void *first, const void *second)
{
    const vx_catalog_entry *a = first, *b = second;
    int order = compare_to(a, b->kind, b->name);
    if (order == 0 && a->file && a->layer == b->layer)
        order = strcmp(a->file->path, b->file->path);
    return order ? order : (a->order > b->order) - (a->order < b->order);
}

static void release_catalog(void *object)
{
    vx_catalog *self = object;
    for (size_t i = 0; i < self->layers; i++) {
        vx_drop(self->sources[i].dump);
        vx_buffer_free(&self->sources[i].text);
    }
    vx_free(self->sources);
    vx_free(self->entries);
    vx_drop(self->sprites);
}

vx_status vx_catalog_new(vx_context *context, const vx_pack *const *packs, size_t count,
                         const vx_catalog **catalog)
{
    vx_catalog *self = vx_new(context, sizeof *self, release_catalog);
    if (!self)
        return VX_NO_MEMORY;
    self->packs = packs;
    self->sprites = vx_cache_new(context, KEPT_SPRITES);
    self->sources = vx_alloc_zeroed(context, count, sizeof *self->sources);
    vx_status status = self->sprites && self->sources ? VX_OK : VX_NO_MEMORY;
    for (size_t i = 0; i < count && status == VX_OK; i++)
        status = add_pack(context, self, packs[i]);
    if (status != VX_OK) {
        vx_drop(self);
        return status;
    }
    if (self->count > 0)
        qsort(self->entries, self->count, sizeof *self->entries, compare_entries);
    *catalog = self;
    return VX_OK;
}

static const vx_catalog_entry *entry_before(const vx_catalog *catalog, size_t end,
                                            vx_entry_kind kind, const char *name)
{
    const vx_catalog_entry *entry = end > 0 ? &catalog->entries[end - 1] : NULL;
    return entry && compare_to(entry, kind, name) == 0 ? entry : NULL;
}

const vx_catalog_entry *vx_catalog_find(const vx_catalog *catalog, vx_entry_kind kind,
                                        const char *name)
{
    size_t end;
    VX_BISECT(end, catalog->count, compare_to(&catalog->entries[end], kind, name) <= 0);
    return entry_before(catalog, end, kind, name);
}

const vx_catalog_entry *vx_catalog_below(const vx_catalog *catalog, const vx_catalog_entry *entry)
{
    return entry_before(catalog, (size_t)(entry - catalog->entries), entry->kind, entry->name);
}

vx_status vx_catalog_read(vx_context *context, const vx_catalog *catalog, const char *name,
                          size_t limit, vx_buffer *into)
{
    const vx_catalog_entry *entry = vx_catalog_find(catalog, VX_ENTRY_MEDIA, name);
    if (entry)
        return vx_pack_read(context, catalog->packs[entry->layer], entry->file, limit, into);
    return catalog->has[VX_ENTRY_MEDIA]
               ? vx_fail(context, VX_NOT_FOUND, "no file %.80s", name)
               : vx_fail(context, VX_NOT_FOUND, "the textures, which are in the game's folder");
}
