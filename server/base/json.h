/* JSON in and out through cJSON, with its memory charged to the budget. */
#ifndef VX_SERVER_BASE_JSON_H
#define VX_SERVER_BASE_JSON_H

#include <cJSON.h>

#include "render/base/buffer.h"

/* Whether the bytes are meant as JSON, well-formed or not, rather than as a voxel file. */
bool vx_json_is_likely(vx_bytes bytes);

/* Checks size, depth and the number of values first. A syntax error gives line and column.
 * The caller frees the tree with cJSON_Delete. */
vx_status vx_json_parse(vx_context *context, vx_bytes text, size_t max_size, cJSON **tree);

/* Comes before any other cJSON call that allocates: names who pays, on this thread. */
void vx_json_charge(vx_context *context);
/* The same, and an allocation also fails once the job should stop: cJSON has no other way out. */
void vx_json_charge_and_poll(vx_context *context);

/* A document being written. A failure is remembered and reported once, by vx_json_end. */
typedef struct vx_json {
    vx_context *context;
    cJSON *root; /* an object */
    bool failed;
} vx_json;

vx_json vx_json_begin(vx_context *context);

/* Each adds to `parent`: to an object under `key`, to an array with a NULL key. */
cJSON *vx_json_object(vx_json *json, cJSON *parent, const char *key);
cJSON *vx_json_array(vx_json *json, cJSON *parent, const char *key);
/* Any bytes will do; NULL gives null. */
void vx_json_text(vx_json *json, cJSON *parent, const char *key, const char *text);
/* Reads back exactly; null unless finite. */
void vx_json_number(vx_json *json, cJSON *parent, const char *key, double number);
void vx_json_numbers(vx_json *json, cJSON *parent, const char *key, const double *numbers,
                     size_t count);
void vx_json_bool(vx_json *json, cJSON *parent, const char *key, bool value);
/* The context's warnings, as the array `warnings`. */
void vx_json_warnings(vx_json *json, cJSON *parent);

/* Appends the document as one line, with its line feed, and frees it in any case. */
vx_status vx_json_end(vx_json *json, vx_buffer *out);

#endif
