#include "server/request/markers.h"

#include "server/request/objects.h"

enum { MAX_MARKERS = 100000 };

static vx_status read_position(vx_reader *reader, cJSON *node, const vx_key *key, void *value)
{
    (void)key;
    double *position = value;
    int count = cJSON_IsArray(node) ? cJSON_GetArraySize(node) : 0;
    if (count != 2 && count != 3)
        return vx_mismatch(reader, node, "[x, y, z] or [x, z]");
    VX_TRY(vx_read_reals(reader, node, &(vx_key){.count = (size_t)count}, position));
    if (count == 2) {
        position[2] = position[1];
        position[1] = NAN;
    }
    return VX_OK;
}

static const vx_key marker_keys[] = {
    {"name", vx_read_text, offsetof(vx_marker, name), .needed = VX_ALWAYS},
    {"position", read_position, offsetof(vx_marker, position), .needed = VX_ALWAYS},
    {"dimension", vx_read_text, .offset = offsetof(vx_marker, dimension)},
    {"color", vx_read_color, .offset = offsetof(vx_marker, color)},
    {0},
};

static vx_status read_list(vx_reader *reader, cJSON *list, vx_marker_sink *sink, void *owner)
{
    if (!cJSON_IsArray(list))
        return vx_fail(reader->context, VX_INVALID,
                       "markers must be a list, such as "
                       "[{\"name\": \"Home\", \"position\": [120, 64, -40]}]");
    if (cJSON_GetArraySize(list) > MAX_MARKERS)
        return vx_fail(reader->context, VX_TOO_LARGE, "a map has at most %d markers", MAX_MARKERS);
    for (cJSON *node = list->child; node; node = node->next) {
        vx_marker marker = {0};
        VX_TRY(vx_read_members(reader, node, marker_keys, &marker));
        VX_TRY(sink(reader->context, owner, &marker));
    }
    return VX_OK;
}

vx_status vx_markers_read(vx_context *context, const vx_settings *settings, vx_bytes text,
                          vx_marker_sink *sink, void *owner)
{
    vx_request document = {0}; /* The reader finds an error's pointer in its tree. */
    VX_TRY(vx_json_parse(context, text, settings->max_json, &document.tree));
    vx_reader reader = {.context = context, .request = &document};
    vx_status status = read_list(&reader, document.tree, sink, owner);
    vx_cleanup_list_free(&reader.cleanups);
    cJSON_Delete(document.tree);
    return status;
}
