#include "server/request/values.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "render/base/color_names.h"
#include "render/base/memory.h"
#include "server/base/json.h"

enum { ITEMS_A_POLL = 16 };

bool vx_is_number(cJSON *node)
{
    if (cJSON_IsRaw(node)) {
        char *end;
        double number = strtod(node->valuestring, &end);
        if (end != node->valuestring && *end == '\0') {
            node->type = cJSON_Number;
            node->valuedouble = number;
        }
    }
    return cJSON_IsNumber(node);
}

static vx_status read_number(vx_reader *reader, cJSON *node, const vx_key *key, bool whole,
                             double *number)
{
    bool bounded = key->min != 0 || key->max != 0;
    double min = bounded ? key->min : -VX_FARTHEST, max = bounded ? key->max : VX_FARTHEST;
    *number = vx_is_number(node) ? node->valuedouble : NAN;
    if ((key->above_min ? *number > min : *number >= min) && *number <= max &&
        (!whole || *number == floor(*number)))
        return VX_OK;
    char wanted[96];
    int length = snprintf(wanted, sizeof wanted, "a %snumber", whole ? "whole " : "");
    if (max < VX_FARTHEST || min == 0 || cJSON_IsNumber(node))
        snprintf(wanted + length, sizeof wanted - (size_t)length, " %s %.15g up to %.15g",
                 key->above_min ? "above" : "from", min, max);
    return vx_mismatch(reader, node, wanted);
}

vx_status vx_read_real(vx_reader *reader, cJSON *node, const vx_key *key, void *value)
{
    return read_number(reader, node, key, false, value);
}

vx_status vx_read_float(vx_reader *reader, cJSON *node, const vx_key *key, void *value)
{
    double number;
    VX_TRY(read_number(reader, node, key, false, &number));
    *(float *)value = (float)number;
    return VX_OK;
}

vx_status vx_read_int32(vx_reader *reader, cJSON *node, const vx_key *key, void *value)
{
    static const vx_key any = {.min = INT32_MIN, .max = INT32_MAX};
    double number;
    VX_TRY(read_number(reader, node, key->max != 0 ? key : &any, true, &number));
    *(int32_t *)value = (int32_t)number;
    return VX_OK;
}

vx_status vx_read_int64(vx_reader *reader, cJSON *node, const vx_key *key, void *value)
{
    double number;
    VX_TRY(read_number(reader, node, key, true, &number));
    *(int64_t *)value = (int64_t)number;
    return VX_OK;
}

vx_status vx_read_bool(vx_reader *reader, cJSON *node, const vx_key *key, void *value)
{
    (void)key;
    if (cJSON_IsRaw(node) && strcasecmp(node->valuestring, "true") == 0)
        node->type = cJSON_True;
    if (cJSON_IsRaw(node) && strcasecmp(node->valuestring, "false") == 0)
        node->type = cJSON_False;
    if (!cJSON_IsBool(node))
        return vx_mismatch(reader, node, "true or false");
    *(bool *)value = cJSON_IsTrue(node);
    return VX_OK;
}

const char *vx_text_of(cJSON *node)
{
    if (cJSON_IsRaw(node))
        node->type = cJSON_String;
    return cJSON_GetStringValue(node);
}

vx_status vx_read_text(vx_reader *reader, cJSON *node, const vx_key *key, void *value)
{
    (void)key;
    const char *text = *(const char **)value = vx_text_of(node);
    return text ? VX_OK : vx_mismatch(reader, node, "a text in quotes");
}

vx_status vx_read_choice(vx_reader *reader, cJSON *node, const vx_key *key, void *value)
{
    const char *text;
    VX_TRY(vx_read_text(reader, node, key, &text));
    for (int place = 0; key->names[place]; place++) {
        if (strcmp(key->names[place], text) == 0) {
            *(int *)value = place;
            return VX_OK;
        }
    }
    vx_suggestions suggestions = {.nearest.typed = text};
    for (const char *const *name = key->names; *name; name++)
        vx_suggestions_offer(&suggestions, *name);
    return vx_unknown(reader, node, key->name, &suggestions);
}

bool vx_parse_color(const char *text, vx_color *color)
{
    if (!text || text[0] != '#')
        return text && vx_color_by_name(text, color);
    size_t digits = strspn(text + 1, "0123456789abcdefABCDEF");
    if (text[1 + digits] || (digits != 3 && digits != 6 && digits != 8))
        return false;
    unsigned long bits = strtoul(text + 1, NULL, 16);
    if (digits == 3)
        bits = ((bits & 0xf00) << 8 | (bits & 0xf0) << 4 | (bits & 0xf)) * 0x11;
    *color = (vx_color)VX_HEX(digits == 8 ? bits >> 8 : bits);
    if (digits == 8)
        color->a = (uint8_t)bits;
    return true;
}

vx_status vx_read_color(vx_reader *reader, cJSON *node, const vx_key *key, void *value)
{
    (void)key;
    return vx_parse_color(vx_text_of(node), value) ? VX_OK
                                                   : vx_mismatch(reader, node, VX_COLOR_FORMS);
}

/* Turns "1, 2,3" into a list of three values, whose types are decided later. */
static vx_status split_at_commas(vx_context *context, cJSON *node)
{
    vx_json_charge(context);
    node->type = cJSON_Array;
    char *rest = node->valuestring[0] ? node->valuestring : NULL;
    for (char *item; (item = strsep(&rest, ","));)
        if (!cJSON_AddItemToArray(node, cJSON_CreateRaw(item + strspn(item, " "))))
            return VX_NO_MEMORY;
    return VX_OK;
}

vx_status vx_expect_list(vx_reader *reader, cJSON *node)
{
    if (cJSON_IsRaw(node))
        VX_TRY(split_at_commas(reader->context, node));
    return cJSON_IsArray(node) ? VX_OK : vx_mismatch(reader, node, "a list");
}

static vx_status read_items(vx_reader *reader, cJSON *node, const vx_key *key, char *values)
{
    size_t index = 0;
    vx_status verdict = VX_OK;
    for (cJSON *item = node->child; item; item = item->next, values += key->size) {
        if (++index % ITEMS_A_POLL == 0)
            VX_TRY(vx_poll(reader->context));
        VX_TRY(vx_read_on(reader, key->keys->read(reader, item, key->keys, values), &verdict));
    }
    return verdict;
}

vx_status vx_read_tuple(vx_reader *reader, cJSON *node, const vx_key *key, void *value)
{
    if (cJSON_IsRaw(node))
        VX_TRY(vx_expect_list(reader, node));
    if (cJSON_IsArray(node) && (size_t)cJSON_GetArraySize(node) == key->count)
        return read_items(reader, node, key, value);
    char wanted[48];
    snprintf(wanted, sizeof wanted, "a list of %zu numbers", key->count);
    return vx_mismatch(reader, node, wanted);
}

vx_status vx_read_reals(vx_reader *reader, cJSON *node, const vx_key *key, void *value)
{
    const vx_key item = {.read = vx_read_real, .min = key->min, .max = key->max};
    const vx_key tuple = {.keys = &item, .count = key->count, .size = sizeof(double)};
    return vx_read_tuple(reader, node, &tuple, value);
}

vx_status vx_read_int32s(vx_reader *reader, cJSON *node, const vx_key *key, void *value)
{
    const vx_key item = {.read = vx_read_int32, .min = key->min, .max = key->max};
    const vx_key tuple = {.keys = &item, .count = key->count, .size = sizeof(int32_t)};
    return vx_read_tuple(reader, node, &tuple, value);
}

vx_status vx_read_list(vx_reader *reader, cJSON *node, const vx_key *key, void *value)
{
    VX_TRY(vx_expect_list(reader, node));
    vx_list *list = value;
    list->count = (size_t)cJSON_GetArraySize(node);
    if (key->count && list->count > key->count)
        return vx_reject(reader, node, "\"%s\" has %zu items, and %zu is the most", key->name,
                         list->count, key->count);
    list->items = vx_reader_alloc(reader, list->count, key->size);
    return list->items ? read_items(reader, node, key, list->items) : VX_NO_MEMORY;
}
