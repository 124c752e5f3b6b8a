/* Parses the JSON files of packs, and charges all of cJSON's memory to the budget. cJSON has one
 * allocator for the whole program, so the server's JSON goes through it too. */
#ifndef VX_IMPORT_PACKS_JSON_H
#define VX_IMPORT_PACKS_JSON_H

#include <cJSON.h>

#include "render/base/buffer.h"

/* Charges this thread's cJSON allocations to `context`. Call it before any cJSON function that
 * allocates. */
void vx_json_charge(vx_context *context);
/* Does the same, and makes allocations fail once the job should stop. That is the only way to
 * interrupt cJSON. */
void vx_json_charge_and_poll(vx_context *context);

/* A parsed file. It is reference-counted and immutable. */
typedef struct vx_pack_json {
    cJSON *root;
} vx_pack_json;

/* Parses an object and gives the caller a reference. As the games do, it accepts comments. It
 * changes the text. */
vx_status vx_pack_json_parse(vx_context *context, vx_buffer *text, const vx_pack_json **json);

/* Appends the words of one of Minecraft's text components. Text that is not JSON is appended as it
 * is. */
vx_status vx_append_json_text(vx_context *context, vx_bytes component, vx_buffer *text);

/* Returns a member of an object, or NULL. `object` may be NULL, or of any type. */
static inline const cJSON *vx_member(const cJSON *object, const char *key)
{
    return cJSON_IsObject(object) ? cJSON_GetObjectItemCaseSensitive(object, key) : NULL;
}

/* Returns a number within these limits, or `fallback` if the node is no number. */
double vx_number_within(const cJSON *node, double low, double high, double fallback);

#endif
