#include "render/import/packs/json.h"

#include <pthread.h>

#include "render/base/memory.h"
#include "render/base/shared.h"
#include "render/math3d/vector.h"

/* This is thread-local because cJSON's allocation hooks take no argument of ours. */
static _Thread_local vx_context *charged_context;
static _Thread_local size_t until_poll; /* allocations left until the next poll; 0 means never */

enum { ALLOCATIONS_A_POLL = 4096 };

static void *allocate(size_t size)
{
    if (until_poll && --until_poll == 0) {
        until_poll = ALLOCATIONS_A_POLL;
        if (vx_poll(charged_context) != VX_OK)
            return NULL;
    }
    return vx_alloc(charged_context, size, 1);
}

static void install_hooks(void)
{
    cJSON_InitHooks(&(cJSON_Hooks){allocate, vx_free});
}

void vx_json_charge(vx_context *context)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, install_hooks);
    charged_context = context;
    until_poll = 0;
}

void vx_json_charge_and_poll(vx_context *context)
{
    vx_json_charge(context);
    until_poll = ALLOCATIONS_A_POLL;
}

/* Returns NULL for a syntax error, or with an error in the context if memory or time ran out. */
static cJSON *parse(vx_context *context, const char *text)
{
    vx_context *const before = charged_context;
    context->error.status = VX_OK;
    vx_json_charge_and_poll(context);
    cJSON *tree = cJSON_Parse(text);
    vx_json_charge(before);
    return tree;
}

static vx_status append_words(vx_context *context, const cJSON *node, vx_buffer *text)
{
    const char *words = cJSON_GetStringValue(cJSON_IsObject(node) ? vx_member(node, "text") : node);
    if (words)
        VX_TRY(vx_buffer_append(context, text, words, strlen(words)));
    const cJSON *parts = cJSON_IsObject(node) ? vx_member(node, "extra") : node;
    for (const cJSON *part = parts ? parts->child : NULL; part; part = part->next)
        VX_TRY(append_words(context, part, text));
    return VX_OK;
}

vx_status vx_append_json_text(vx_context *context, vx_bytes component, vx_buffer *text)
{
    const size_t start = text->size;
    VX_TRY(vx_buffer_append(context, text, component.data, component.size));
    if (component.size == 0 || !strchr("{[\"", component.data[0]))
        return VX_OK;
    cJSON *tree = parse(context, (const char *)text->data + start);
    if (!tree)
        return context->error.status;
    vx_buffer_truncate(text, start);
    vx_status status = append_words(context, tree, text);
    cJSON_Delete(tree);
    return status;
}

static void release_json(void *object)
{
    cJSON_Delete(((vx_pack_json *)object)->root);
}

vx_status vx_pack_json_parse(vx_context *context, vx_buffer *text, const vx_pack_json **json)
{
    vx_pack_json *made = vx_new(context, sizeof *made, release_json);
    if (!made)
        return VX_NO_MEMORY;
    if (text->size > 0)
        cJSON_Minify((char *)text->data);
    made->root = parse(context, text->size > 0 ? (const char *)text->data : "");
    if (cJSON_IsObject(made->root)) {
        *json = made;
        return VX_OK;
    }
    vx_drop(made);
    if (context->error.status != VX_OK)
        return context->error.status;
    return vx_fail(context, VX_SYNTAX, "it is not a valid JSON object");
}

double vx_number_within(const cJSON *node, double low, double high, double fallback)
{
    return cJSON_IsNumber(node) ? vx_clamp(node->valuedouble, low, high) : fallback;
}
