#include "server/request/errors.h"

#include <stdio.h>
#include <string.h>

#include "render/base/memory.h"
#include "server/request/accents.h"

/* Writes one step of a JSON pointer, as far as it fits, and returns its length. */
static size_t write_step(char *out, size_t size, const char *key, size_t index)
{
    char digits[24];
    if (!key)
        snprintf(digits, sizeof digits, "%zu", index);
    size_t used = 0;
    if (size > 1)
        out[used++] = '/';
    for (const char *letter = key ? key : digits; *letter && used + 2 < size; letter++) {
        if (*letter == '~' || *letter == '/') {
            out[used++] = '~';
            out[used++] = *letter == '~' ? '0' : '1';
        } else {
            out[used++] = *letter;
        }
    }
    out[used] = '\0';
    return used;
}

/* Searches for `node`, in one pass. If it is found, `out` holds its pointer. */
static bool pointer_to(const cJSON *tree, const cJSON *node, char *out, size_t size)
{
    size_t index = 0;
    for (const cJSON *child = tree->child; child; child = child->next, index++) {
        if (child != node && !child->child)
            continue;
        size_t used = write_step(out, size, child->string, index);
        if (child == node || pointer_to(child, node, out + used, size - used))
            return true;
    }
    *out = '\0';
    return false;
}

vx_status vx_locate_error(vx_reader *reader, const cJSON *node, vx_status status)
{
    vx_error *error = &reader->context->error;
    bool of_a_value = status != VX_OK && status != VX_DEADLINE && status != VX_CANCELLED;
    if (of_a_value && node && !error->pointer[0])
        pointer_to(reader->request->tree, node, error->pointer, sizeof error->pointer);
    return status;
}

vx_status vx_read_on(vx_reader *reader, vx_status status, vx_status *verdict)
{
    vx_mistakes *mistakes = reader->mistakes;
    if (status != VX_INVALID || !mistakes || mistakes->count == VX_MAX_MISTAKES)
        return status;
    *verdict = VX_INVALID;
    /* Each object around a mistake reports it again. */
    const vx_error *error = &reader->context->error;
    for (size_t i = 0; i < mistakes->count; i++)
        if (strcmp(mistakes->items[i].pointer, error->pointer) == 0)
            return VX_OK;
    VX_TRY(vx_reserve(reader->context, &mistakes->items, &mistakes->capacity, mistakes->count + 1,
                      sizeof *error));
    mistakes->items[mistakes->count++] = *error;
    return VX_OK;
}

static const char *describe(const cJSON *node, char *out, size_t size)
{
    if (cJSON_IsNumber(node))
        snprintf(out, size, "%.15g", node->valuedouble);
    else if (node->valuestring && !cJSON_IsArray(node) && !cJSON_IsBool(node))
        snprintf(out, size, "the text \"%.40s\"", node->valuestring);
    else if (cJSON_IsArray(node))
        snprintf(out, size, "a list of %d", cJSON_GetArraySize(node));
    else if (cJSON_IsBool(node))
        return cJSON_IsTrue(node) ? "true" : "false";
    else
        return cJSON_IsObject(node) ? "an object" : "null";
    return out;
}

void vx_record_mismatch(vx_reader *reader, const cJSON *node, const char *wanted)
{
    char found[64];
    const char *quote = node->string ? "\"" : "";
    const char *unnamed = node == reader->request->tree ? "a request" : "this item";
    (void)vx_reject(reader, node, "%s%.60s%s must be %s, not %s", quote,
                    node->string ? node->string : unnamed, quote, wanted,
                    describe(node, found, sizeof found));
}

void vx_suggestions_offer(vx_suggestions *suggestions, const char *candidate)
{
    vx_nearest_offer(&suggestions->nearest, candidate);
    if (vx_differ_in_accent_form(suggestions->nearest.typed, candidate))
        suggestions->other_form = candidate;
    size_t used = strlen(suggestions->choices), room = sizeof suggestions->choices - used;
    if (strlen(candidate) + sizeof ", , ..." <= room)
        snprintf(suggestions->choices + used, room, "%s%s", used ? ", " : "", candidate);
    else if (used && suggestions->choices[used - 1] != '.')
        snprintf(suggestions->choices + used, room, ", ...");
}

void vx_record_unknown(vx_reader *reader, const cJSON *node, const char *what,
                       const vx_suggestions *suggestions)
{
    const vx_nearest *nearest = &suggestions->nearest;
    if (suggestions->other_form)
        (void)vx_reject(reader, node, "unknown %s \"%.60s\", though there is \"%.60s\": %s", what,
                        nearest->typed, suggestions->other_form, VX_ACCENT_ADVICE);
    else if (nearest->best)
        (void)vx_reject(reader, node, "unknown %s \"%.60s\": did you mean \"%s\"?", what,
                        nearest->typed, nearest->best);
    else
        (void)vx_reject(reader, node, "unknown %s \"%.60s\": use one of %s", what, nearest->typed,
                        suggestions->choices);
}
