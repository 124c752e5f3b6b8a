#include "server/items/items.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "render/base/memory.h"
#include "render/import/import.h"
#include "server/base/file.h"
#include "server/request/request.h"

enum { BLOCK_BYTES = 1 << 15, LONGEST_NAME = 1024, LONGEST_NAME_PART = 200 };

/* Names and paths are packed into shared blocks, because a separate allocation would double the
 * cost of a short path. */
struct vx_text_block {
    struct vx_text_block *previous;
    size_t used, size;
    char bytes[];
};

void vx_items_free(vx_items *items)
{
    for (struct vx_text_block *block = items->texts, *previous; block; block = previous) {
        previous = block->previous;
        vx_free(block);
    }
    vx_free(items->all);
    *items = (vx_items){0};
}

static const char *keep_text(vx_context *context, vx_items *items, const char *text)
{
    size_t size = strlen(text) + 1;
    struct vx_text_block *block = items->texts;
    if (!block || block->size - block->used < size) {
        size_t room = size > BLOCK_BYTES ? size : BLOCK_BYTES;
        block = vx_alloc(context, 1, sizeof *block + room);
        if (!block)
            return NULL;
        *block = (struct vx_text_block){.previous = items->texts, .size = room};
        items->texts = block;
    }
    block->used += size;
    return memcpy(block->bytes + block->used - size, text, size);
}

static vx_status append(vx_context *context, vx_items *items, vx_item item)
{
    if (!item.name)
        return VX_NO_MEMORY;
    VX_TRY(vx_reserve(context, &items->all, &items->capacity, items->count + 1, sizeof item));
    items->all[items->count++] = item;
    return VX_OK;
}

vx_status vx_items_add(vx_context *context, vx_items *items, const char *path, const char *name,
                       bool discovered)
{
    vx_item item = {.path = keep_text(context, items, path), .discovered = discovered};
    if (!item.path)
        return VX_NO_MEMORY;
    size_t length = strlen(path), name_length = strlen(name);
    bool is_end = name_length <= length && strcmp(path + length - name_length, name) == 0;
    item.name = is_end ? item.path + length - name_length : keep_text(context, items, name);
    return append(context, items, item);
}

/* Removes the first line from `text`, and returns it without surrounding white space. */
static vx_bytes take_line(vx_bytes *text)
{
    const uint8_t *feed = memchr(text->data, '\n', text->size);
    vx_bytes line = {text->data, feed ? (size_t)(feed - text->data) + 1 : text->size};
    *text = (vx_bytes){text->data + line.size, text->size - line.size};
    line = vx_without_mark(line);
    while (line.size && isspace(line.data[line.size - 1]))
        line.size--;
    while (line.size && isspace(line.data[0]))
        line = (vx_bytes){line.data + 1, line.size - 1};
    return line;
}

static vx_bytes take_filled_line(vx_bytes *text)
{
    vx_bytes line = {0};
    while (text->size && !line.size)
        line = take_line(text);
    return line;
}

bool vx_text_is_lines(vx_bytes text)
{
    vx_bytes first = take_filled_line(&text), second = take_filled_line(&text);
    return first.size && second.size && first.data[0] == '{' && first.data[first.size - 1] == '}' &&
           second.data[0] == '{';
}

static bool part_is(const char *part, size_t length, const char *word)
{
    return length == strlen(word) && memcmp(part, word, length) == 0;
}

static bool stays_below_a_folder(const char *name)
{
    size_t first = strcspn(name, "/");
    if (strlen(name) > LONGEST_NAME || part_is(name, first, "results.jsonl") ||
        part_is(name, first, "index.html") || part_is(name, first, VX_LEDGER_FOLDER))
        return false;
    for (const char *at = name; *at; at++)
        if (*at == '\\' || iscntrl((unsigned char)*at))
            return false;
    for (const char *part = name;; part++) {
        size_t length = strcspn(part, "/");
        if (length == 0 || length > LONGEST_NAME_PART || part_is(part, length, ".") ||
            part_is(part, length, ".."))
            return false;
        part += length;
        if (!*part)
            return true;
    }
}

static vx_status add_line(vx_context *context, vx_items *items, const vx_settings *settings,
                          vx_item item, size_t number)
{
    char *name = vx_request_peek_name(context, settings, item.line);
    if (name) {
        item.name = keep_text(context, items, name);
        item.fault = stays_below_a_folder(name) ? VX_ITEM_SOUND : VX_ITEM_MISNAMED;
        vx_free(name);
    } else {
        char place[32];
        snprintf(place, sizeof place, "line %zu", number);
        item.name = keep_text(context, items, place);
        item.fault = context->error.status == VX_NO_MEMORY ? VX_ITEM_UNREAD : VX_ITEM_NAMELESS;
    }
    return append(context, items, item);
}

vx_status vx_items_add_lines(vx_context *context, vx_items *items, const vx_settings *settings,
                             vx_bytes text, const char *path)
{
    if (text.size && memchr(text.data, '\0', text.size < 8 ? text.size : 8))
        return vx_fail(context, VX_SYNTAX,
                       "this is UTF-16 or binary, but JSON Lines are UTF-8 text, a request a line");
    for (size_t number = 1; text.size; number++) {
        vx_item item = {.path = path, .line = take_line(&text)};
        VX_TRY(vx_poll(context));
        if (item.line.size)
            VX_TRY(add_line(context, items, settings, item, number));
    }
    return VX_OK;
}

static int compare_names(const char *a, const char *b)
{
    const char *slash_a = strrchr(a, '/'), *slash_b = strrchr(b, '/');
    size_t folder_a = slash_a ? (size_t)(slash_a - a) : 0;
    size_t folder_b = slash_b ? (size_t)(slash_b - b) : 0;
    /* The order of folders does not matter, as long as each folder's names stay together. */
    if (folder_a != folder_b)
        return folder_a < folder_b ? -1 : 1;
    return strcmp(a, b);
}

static int compare_items(const void *left, const void *right)
{
    const vx_item *a = *(const vx_item *const *)left, *b = *(const vx_item *const *)right;
    int order = compare_names(a->name, b->name);
    return order ? order : (a > b) - (a < b);
}

vx_status vx_items_index(vx_context *context, vx_items *items, vx_item_index *index)
{
    const vx_item **sorted = vx_alloc(context, items->count + 1, sizeof(const vx_item *));
    if (!sorted)
        return VX_NO_MEMORY;
    size_t sound = 0, kept = 0;
    for (size_t i = 0; i < items->count; i++)
        if (items->all[i].fault == VX_ITEM_SOUND)
            sorted[sound++] = &items->all[i];
    qsort(sorted, sound, sizeof(const vx_item *), compare_items);
    for (size_t i = 0; i < sound; i++) {
        if (kept && strcmp(sorted[kept - 1]->name, sorted[i]->name) == 0)
            items->all[sorted[i] - items->all].fault = VX_ITEM_REPEATED;
        else
            sorted[kept++] = sorted[i];
    }
    *index = (vx_item_index){sorted, kept};
    return VX_OK;
}

static int compare_name_to_item(const void *name, const void *item)
{
    return compare_names(name, (*(const vx_item *const *)item)->name);
}

bool vx_item_index_has(const vx_item_index *index, const char *name)
{
    return bsearch(name, index->sorted, index->count, sizeof(const vx_item *),
                   compare_name_to_item) != NULL;
}

bool vx_item_is_stray(const vx_context *context, const vx_item *item, vx_status status)
{
    if (!item->discovered || context->error.pointer[0])
        return false;
    if (status == VX_OTHER_DATABASE)
        return strcasecmp(basename(item->name), "map.sqlite") != 0;
    if (status != VX_UNKNOWN_FORMAT)
        return false;
    const char *dot = strrchr(item->name, '.');
    /* A name such as hut.vox.gz says that it is a voxel file, just as hut.vox does. */
    char packed[PATH_MAX];
    snprintf(packed, sizeof packed, "%.*s", dot ? (int)(dot - item->name) : 0, item->name);
    return !vx_import_recognizes(item->name, (vx_bytes){0}) &&
           !vx_import_recognizes(packed, (vx_bytes){0}) && !(dot && strcasecmp(dot, ".json") == 0);
}

vx_status vx_item_check(vx_context *context, const vx_item *item)
{
    switch (item->fault) {
    case VX_ITEM_SOUND:
        break;
    case VX_ITEM_NAMELESS:
        return vx_fail(context, VX_INVALID,
                       "every line needs a \"name\" in quotes, to name its files by");
    case VX_ITEM_UNREAD:
        return vx_fail(context, VX_NO_MEMORY,
                       "too little memory was left to read this line: raise --max-memory");
    case VX_ITEM_MISNAMED:
        return vx_fail(context, VX_INVALID,
                       "a name must be a path below the output, such as \"town/hall\": no \".\", "
                       "\"..\" or empty part, no backslash or control character, at most %d bytes "
                       "a part and %d in all, and not results.jsonl or index.html",
                       LONGEST_NAME_PART, LONGEST_NAME);
    case VX_ITEM_REPEATED:
        if (item->line.size)
            return vx_fail(context, VX_INVALID, "an earlier item has the same name: rename one");
        return vx_fail(context, VX_INVALID,
                       "%s has the same name as an earlier item: rename one, or give a folder "
                       "that holds both",
                       item->path);
    }
    return VX_OK;
}
