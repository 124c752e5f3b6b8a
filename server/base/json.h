/* Parses and writes JSON with cJSON, and charges its memory to the job's budget. The parser is
 * stricter than cJSON's own, and explains common mistakes. */
#ifndef VX_SERVER_BASE_JSON_H
#define VX_SERVER_BASE_JSON_H

#include <cJSON.h>

#include "render/import/packs/json.h"

/* Whether the bytes are meant as JSON, even if malformed, and not as a voxel file. */
bool vx_json_is_likely(vx_bytes bytes);

/* Parses a document, after checking its size, depth and number of values. A syntax error gives the
 * line and column. The caller frees the tree with cJSON_Delete. */
vx_status vx_json_parse(vx_context *context, vx_bytes text, size_t max_size, cJSON **tree);

/* A document that is being built. A failure is remembered, and vx_json_end reports it. */
typedef struct vx_json {
    vx_context *context;
    cJSON *root; /* an object */
    bool failed;
} vx_json;

vx_json vx_json_begin(vx_context *context);

/* These functions add a value to `parent`. For an object give a `key`, and for an array NULL. */
cJSON *vx_json_object(vx_json *json, cJSON *parent, const char *key);
cJSON *vx_json_array(vx_json *json, cJSON *parent, const char *key);
/* Invalid UTF-8 is replaced. A NULL text gives null. */
void vx_json_text(vx_json *json, cJSON *parent, const char *key, const char *text);
/* The number reads back exactly. Infinity and NaN give null. */
void vx_json_number(vx_json *json, cJSON *parent, const char *key, double number);
void vx_json_numbers(vx_json *json, cJSON *parent, const char *key, const double *numbers,
                     size_t count);
void vx_json_bool(vx_json *json, cJSON *parent, const char *key, bool value);
/* Adds the context's warnings as the array `warnings`. */
void vx_json_warnings(vx_json *json, cJSON *parent);

/* Appends the document to `out` as one line with a line feed. It frees the tree, even on
 * failure. */
vx_status vx_json_end(vx_json *json, vx_buffer *out);

#endif
