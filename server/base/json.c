#include "server/base/json.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "render/base/memory.h"
#include "server/base/text.h"

vx_json vx_json_begin(vx_context *context)
{
    vx_json_charge(context);
    return (vx_json){.context = context, .root = cJSON_CreateObject()};
}

/* Adds an item of `type` that holds `text`, if it is a string or a number's raw digits. */
static cJSON *add(vx_json *json, cJSON *parent, const char *key, int type, const char *text)
{
    vx_json_charge(json->context);
    cJSON *item = text ? cJSON_CreateString(text) : cJSON_CreateNull();
    if (item)
        item->type = type;
    vx_buffer name = {0};
    bool added = key ? vx_append_escaped(json->context, &name, key, VX_AS_UTF8) == VX_OK &&
                           cJSON_AddItemToObject(parent, (const char *)name.data, item)
                     : cJSON_AddItemToArray(parent, item);
    vx_buffer_free(&name);
    if (added)
        return item;
    json->failed = true;
    cJSON_Delete(item);
    return NULL;
}

cJSON *vx_json_object(vx_json *json, cJSON *parent, const char *key)
{
    return add(json, parent, key, cJSON_Object, NULL);
}

cJSON *vx_json_array(vx_json *json, cJSON *parent, const char *key)
{
    return add(json, parent, key, cJSON_Array, NULL);
}

void vx_json_text(vx_json *json, cJSON *parent, const char *key, const char *text)
{
    vx_buffer clean = {0};
    if (text && vx_append_escaped(json->context, &clean, text, VX_AS_UTF8) != VX_OK)
        json->failed = true;
    add(json, parent, key, clean.data ? cJSON_String : cJSON_NULL, (const char *)clean.data);
    vx_buffer_free(&clean);
}

void vx_json_number(vx_json *json, cJSON *parent, const char *key, double number)
{
    /* cJSON would print digits that read back only nearly the same. Adding 0 turns -0 into 0. */
    char digits[32];
    for (int precision = 15; precision <= 17; precision++) {
        snprintf(digits, sizeof digits, "%.*g", precision, number + 0.0);
        if (strtod(digits, NULL) == number)
            break;
    }
    add(json, parent, key, cJSON_Raw, isfinite(number) ? digits : "null");
}

void vx_json_numbers(vx_json *json, cJSON *parent, const char *key, const double *numbers,
                     size_t count)
{
    cJSON *array = vx_json_array(json, parent, key);
    for (size_t i = 0; i < count; i++)
        vx_json_number(json, array, NULL, numbers[i]);
}

void vx_json_bool(vx_json *json, cJSON *parent, const char *key, bool value)
{
    add(json, parent, key, value ? cJSON_True : cJSON_False, NULL);
}

void vx_json_warnings(vx_json *json, cJSON *parent)
{
    const vx_warnings *warnings = &json->context->warnings;
    cJSON *array = vx_json_array(json, parent, "warnings");
    for (size_t i = 0; i < warnings->count; i++)
        vx_json_text(json, array, NULL, warnings->texts[i]);
}

vx_status vx_json_end(vx_json *json, vx_buffer *out)
{
    vx_json_charge(json->context);
    char *text = json->failed ? NULL : cJSON_PrintUnformatted(json->root);
    vx_status status = text ? vx_buffer_printf(json->context, out, "%s\n", text) : VX_NO_MEMORY;
    vx_free(text);
    cJSON_Delete(json->root);
    json->root = NULL;
    return status;
}
