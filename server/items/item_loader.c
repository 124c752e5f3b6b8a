#include "server/items/item_loader.h"

#include <string.h>

#include "render/base/memory.h"
#include "server/base/json.h"
#include "server/base/path.h"

/* The digest of a smaller file is not remembered, since hashing it is quicker than a frame. */
enum { SMALLEST_REMEMBERED = 1 << 18 };

/* The digest of a file's content, by that of its path. The list only grows, so it needs no lock. */
typedef struct vx_known_file {
    struct vx_known_file *next;
    vx_digest place, content;
} known_file;

void vx_item_loader_free(vx_item_loader *loader)
{
    for (known_file *file = atomic_exchange(&loader->known_files, NULL), *next; file; file = next) {
        next = file->next;
        vx_free(file);
    }
}

static vx_status learn_file(vx_context *context, vx_item_loader *loader, const vx_digest *place,
                            vx_input *input)
{
    vx_digest content;
    VX_TRY(vx_digest_input(context, input, &content));
    known_file *file = vx_alloc(context, 1, sizeof *file);
    if (!file)
        return VX_NO_MEMORY;
    *file = (known_file){atomic_load(&loader->known_files), *place, content};
    while (!atomic_compare_exchange_weak(&loader->known_files, &file->next, file)) {
    }
    input->digest = file->content.hex;
    return VX_OK;
}

static vx_status open_file(vx_context *context, void *owner, const char *path, vx_input *input)
{
    const vx_remembering_source *source = owner;
    VX_TRY(source->inner.open(context, source->inner.owner, path, input));
    if (!input->is_folder && input->bytes.size < SMALLEST_REMEMBERED)
        return VX_OK;

    struct sha256_ctx state;
    sha256_init(&state);
    vx_digest_add(&state, source->folder, strlen(source->folder));
    vx_digest_add(&state, path, strlen(path));
    vx_digest place = vx_digest_finish(&state);
    vx_item_loader *loader = source->opened->loader;
    for (const known_file *file = atomic_load(&loader->known_files); file; file = file->next) {
        if (strcmp(file->place.hex, place.hex) == 0) {
            input->digest = file->content.hex;
            return VX_OK;
        }
    }
    return learn_file(context, loader, &place, input);
}

static vx_status get_stored(vx_context *context, void *owner, const char *id,
                            const vx_world **world)
{
    const vx_remembering_source *source = owner;
    /* The service has its own cache of stored worlds, and may delete one at any time. */
    if (source->opened->loader->common.source.stored)
        source->opened->keeps_world = false;
    return source->inner.stored(context, source->inner.owner, id, world);
}

static vx_source remembering(vx_open_item *opened, size_t slot, vx_source inner, const char *folder)
{
    opened->sources[slot] = (vx_remembering_source){opened, inner, folder};
    return (vx_source){inner.open ? open_file : NULL, inner.stored ? get_stored : NULL,
                       &opened->sources[slot]};
}

static vx_status share_source(vx_context *context, void *owner, const vx_digest *key,
                              vx_world_load *load, void *argument, const vx_world **world)
{
    vx_open_item *opened = owner;
    VX_TRY(vx_world_cache_fetch(context, opened->loader->worlds, key, load, argument, world));
    opened->shared_source = *world;
    return VX_OK;
}

/* A line that is no valid JSON seems to lack a name. This reports the real mistake instead. */
static vx_status check_syntax(vx_context *context, const vx_settings *settings, vx_bytes line)
{
    uint8_t last = line.data[line.size - 1];
    if (line.data[0] == '[' || last == ',' || last == '{')
        return vx_fail(context, VX_SYNTAX,
                       "JSON Lines have one whole request on each line, with no commas between "
                       "them and no [ ] around: `jq -c .` or `jq -c '.[]'` converts other JSON");
    if (!memchr(line.data, '"', line.size) && memchr(line.data, '.', line.size) && last != '}')
        return vx_fail(context, VX_SYNTAX,
                       "this looks like a file's name, but a line holds a JSON request: give files "
                       "as arguments, or to curl with an @ before the name");
    if (memmem(line.data, line.size, "}\r{", 3))
        return vx_fail(context, VX_SYNTAX,
                       "its lines end in a carriage return alone: save it with LF or CRLF");
    cJSON *tree = NULL;
    vx_status status = vx_json_parse(context, line, settings->max_json, &tree);
    cJSON_Delete(tree);
    /* The parser sees only this line, so its "line 1" would mislead. */
    static const char first_line[] = "line 1, ";
    char *place = status == VX_SYNTAX ? strstr(context->error.detail, first_line) : NULL;
    if (place)
        memmove(place, place + strlen(first_line), strlen(place + strlen(first_line)) + 1);
    return status;
}

static vx_status open_input(vx_context *context, const vx_item *item, vx_open_item *opened)
{
    const vx_settings *settings = opened->loader->common.settings;
    if (item->line.size == 0) {
        VX_TRY(vx_item_check(context, item));
        return vx_local_open(context, settings, item->path, &opened->local);
    }
    vx_local_place(settings, item->path, &opened->local);
    opened->local.input.bytes = item->line;
    if (item->fault == VX_ITEM_NAMELESS)
        VX_TRY(check_syntax(context, settings, item->line));
    return vx_item_check(context, item);
}

vx_status vx_item_open(vx_context *context, vx_item_loader *loader, const vx_item *item,
                       vx_open_item *opened)
{
    vx_local *local = &opened->local;
    vx_request_desc desc = loader->common;
    opened->loader = loader;
    if (item) {
        VX_TRY(open_input(context, item, opened));
        desc.input = &local->input;
        desc.source =
            remembering(opened, 0, desc.source.open ? desc.source : local->source, local->folder);
    }
    if (loader->pattern) {
        desc.template_text = loader->pattern->input.bytes;
        desc.template_source =
            remembering(opened, 1, loader->pattern->source, loader->pattern->folder);
    }
    /* Only JSON requests can name the same world, so only theirs are shared. They also take no
     * defaults, so that a request gives the same picture in a batch as anywhere else. */
    opened->keeps_world = vx_json_is_likely(local->input.bytes);
    if (opened->keeps_world) {
        desc.sharing = (vx_sharing){share_source, opened};
        desc.default_count = 0;
    }
    return vx_request_read(context, &desc, &opened->request);
}

bool vx_item_is_foreign(const vx_context *context, const vx_open_item *opened, const vx_item *item)
{
    vx_context aside = *context; /* so that the caller's error is not overwritten */
    return vx_has_extension(item->name, ".json") &&
           !vx_request_is_meant(&aside, opened->loader->common.settings, opened->local.input.bytes);
}

vx_status vx_item_digest(vx_context *context, vx_open_item *opened, vx_digest *of_files)
{
    return vx_request_digest(context, opened->request, &opened->of_world, of_files);
}

static vx_status load_world(vx_context *context, void *argument, const vx_world **world)
{
    const vx_open_item *opened = argument;
    return vx_request_world(context, opened->request, world);
}

vx_status vx_item_load(vx_context *context, vx_open_item *opened)
{
    /* Every world goes into the cache, so that the pool can free its meshes if memory is short. */
    VX_TRY(vx_world_cache_fetch(context, opened->loader->worlds, &opened->of_world, load_world,
                                opened, &opened->world));
    /* A world that is cached under two keys would always seem in use, and never be evicted. */
    if (opened->world == opened->shared_source)
        opened->keeps_world = false;
    return VX_OK;
}

void vx_item_close(vx_open_item *opened)
{
    if (opened->world && !opened->keeps_world)
        vx_world_cache_remove(opened->loader->worlds, &opened->of_world);
    vx_drop(opened->world);
    vx_request_free(opened->request);
    vx_local_close(&opened->local);
}

static vx_status try_reading(vx_context *context, vx_item_loader *loader, const vx_item *item)
{
    vx_open_item opened = {0};
    vx_status status = vx_item_open(context, loader, item, &opened);
    vx_item_close(&opened);
    return status;
}

/* The options alone may be incomplete. So an error counts only if the first item gives it too. */
vx_status vx_item_loader_check(vx_context *context, vx_item_loader *loader, const vx_items *items)
{
    vx_status status = try_reading(context, loader, NULL);
    if (status == VX_OK || items->count == 0)
        return VX_OK;
    vx_context with_item = *context;
    bool repeated = try_reading(&with_item, loader, &items->all[0]) == status &&
                    strcmp(with_item.error.detail, context->error.detail) == 0;
    return repeated ? status : VX_OK;
}
