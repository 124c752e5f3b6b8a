/* Merges the defaults, the template, the input and the overrides into one JSON tree. */
#include <stdlib.h>
#include <string.h>

#include "render/base/memory.h"
#include "server/request/document.h"

const vx_short_name vx_short_names[] = {
    {"width", "output.width", "PIXELS", "the picture's width"},
    {"height", "output.height", "PIXELS", "the picture's height"},
    {"files", "output.files", "NAME,...", "what to make: color.png, depth.npy, frame.json, ..."},
    {"quality", "output.quality", "LEVEL", "draft, standard, high or photo"},
    {"image-quality", "output.image_quality", "N", "of JPEG and WebP, 1 to 100 (default 90)"},
    {"samples", "output.samples", "N", "a photo's paths for each pixel (default 64)"},
    {"exposure", "output.exposure", "STOPS", "makes a photo brighter or darker"},
    {"background", "output.background", "KIND", "sky, transparent or a colour such as '#fff'"},
    {"preset", "camera.preset", "VIEW", "isometric, top, bottom, north, south, east or west"},
    {"yaw", "camera.yaw", "DEGREES", "where the camera looks: 0 is north, 90 east"},
    {"pitch", "camera.pitch", "DEGREES", "how far the camera looks down"},
    {"fov", "camera.fov", "DEGREES", "the vertical field of view"},
    {"scale", "camera.scale", "PIXELS",
     "pixels a voxel; the scene then decides the picture's size"},
    {"dimension", "scene.world.dimension", "NAME", "overworld, nether, end or a data pack's own"},
    {"min-y", "scene.world.min_y", "Y", "leave out all that lies below this height"},
    {"max-y", "scene.world.max_y", "Y", "leave out all that lies above this height"},
    {"hour", "scene.environment.hour", "HOUR", "the time of day, 0 to 24"},
    {0},
};

enum { MAX_PATH_STEPS = 16, FROM_TEMPLATE = 1 };

/* A string does not use `valueint`, so that records which file's folder a path is relative to. */
static void mark_as_template(cJSON *node)
{
    if (cJSON_IsString(node))
        node->valueint = FROM_TEMPLATE;
    for (cJSON *child = node->child; child; child = child->next)
        mark_as_template(child);
}

const vx_source *vx_source_of(const vx_request *request, const cJSON *text)
{
    return text->valueint == FROM_TEMPLATE ? &request->template_source : &request->source;
}

/* Moves the keys that only `lower` has into `upper`. Repeated keys are kept, so that they get
 * reported. */
static vx_status fill_gaps(vx_context *context, cJSON *upper, cJSON *lower)
{
    const cJSON *first_moved = NULL;
    for (cJSON *member = lower->child, *next; member; member = next) {
        VX_TRY(vx_poll(context));
        next = member->next;
        cJSON *own = upper->child;
        while (own != first_moved && strcmp(own->string, member->string) != 0)
            own = own->next;
        if (own == first_moved) {
            cJSON_AddItemToArray(upper, cJSON_DetachItemViaPointer(lower, member));
            first_moved = first_moved ? first_moved : member;
        } else if (cJSON_IsObject(own) && cJSON_IsObject(member)) {
            VX_TRY(fill_gaps(context, own, member));
        }
    }
    return VX_OK;
}

const char *vx_full_path(const char *path)
{
    for (const vx_short_name *known = vx_short_names; known->name; known++)
        if (strcmp(known->name, path) == 0)
            return known->path;
    return path;
}

static bool is_index(const char *path)
{
    size_t digits = strspn(path, "0123456789");
    return digits > 0 && digits < 10 && (path[digits] == '\0' || path[digits] == '.');
}

/* The keys of these objects are the user's own names, which may be numbers. */
static bool has_free_keys(const char *key)
{
    return strcmp(key, "materials") == 0 || strcmp(key, "legend") == 0;
}

/* Finds the child of `parent` that `step` names. It is NULL if it has yet to be added. */
static vx_status find_step(vx_reader *reader, cJSON *parent, const char *step, cJSON **child)
{
    if (cJSON_IsObject(parent)) {
        *child = cJSON_GetObjectItemCaseSensitive(parent, step);
        return VX_OK;
    }
    if (cJSON_IsRaw(parent) && is_index(step))
        VX_TRY(vx_expect_list(reader, parent));
    if (!cJSON_IsArray(parent))
        return vx_reject(reader, parent, "\"%s\" cannot be set inside a plain value", step);
    int count = cJSON_GetArraySize(parent), index = (int)strtol(step, NULL, 10);
    if (!is_index(step) || index > count)
        return vx_reject(reader, parent, "\"%s\" is no place in this list: use 0 up to %d", step,
                         count);
    *child = cJSON_GetArrayItem(parent, index);
    return VX_OK;
}

/* Puts `fresh` in the place of `old`, or at the end, and takes ownership of it. A NULL `fresh`
 * means that its allocation failed. */
static vx_status put(cJSON *parent, const char *step, cJSON *old, cJSON *fresh)
{
    bool placed = cJSON_IsObject(parent) ? cJSON_AddItemToObject(parent, step, fresh)
                                         : cJSON_AddItemToArray(parent, fresh);
    if (!placed) {
        cJSON_Delete(fresh);
        return VX_NO_MEMORY;
    }
    if (old)
        cJSON_ReplaceItemViaPointer(parent, old, cJSON_DetachItemViaPointer(parent, fresh));
    return VX_OK;
}

/* This modifies `path`. */
static vx_status set_value(vx_reader *reader, cJSON *parent, char *path, const char *value)
{
    bool removing = strcmp(value, "null") == 0;
    cJSON *child;
    const char *step;
    for (int depth = 1;; depth++, parent = child) {
        if (depth > MAX_PATH_STEPS)
            return vx_reject(reader, NULL, "no key lies this deep");
        step = strsep(&path, ".");
        VX_TRY(find_step(reader, parent, step, &child));
        if (!path)
            break;
        if (!child && removing)
            return VX_OK;
        if (!child) {
            child =
                is_index(path) && !has_free_keys(step) ? cJSON_CreateArray() : cJSON_CreateObject();
            VX_TRY(put(parent, step, NULL, child));
        }
    }
    if (removing) {
        cJSON_Delete(cJSON_DetachItemViaPointer(parent, child));
        return VX_OK;
    }
    vx_bytes text = vx_text_bytes(value);
    if (vx_utf8_prefix(text) < text.size && strcmp(step, "file") != 0)
        return vx_reject(reader, NULL, "the value is not UTF-8");
    cJSON *fresh;
    if (value[0] && strchr("{[\"", value[0]))
        VX_TRY(
            vx_json_parse(reader->context, text, reader->request->plan.settings->max_json, &fresh));
    else
        fresh = cJSON_CreateRaw(value);
    return put(parent, step, child, fresh);
}

static vx_status apply(vx_reader *reader, cJSON *tree, const vx_override *overrides, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        VX_TRY(vx_poll(reader->context));
        const char *path = vx_full_path(overrides[i].path);
        for (size_t earlier = 0; earlier < i; earlier++)
            if (strcmp(vx_full_path(overrides[earlier].path), path) == 0)
                return vx_reject(reader, NULL, "%s is set twice: keep one", path);
        char *steps = vx_copy_text(reader->context, path, strlen(path));
        if (!steps)
            return VX_NO_MEMORY;
        vx_status status =
            set_value(reader, tree, steps, overrides[i].value ? overrides[i].value : "");
        vx_free(steps);
        if (status != VX_OK) {
            vx_explain(reader->context, "setting %s", path);
            return status;
        }
    }
    return VX_OK;
}

static vx_status merge_template(vx_reader *reader, const vx_request_desc *desc, cJSON *tree)
{
    cJSON *lower;
    vx_status status =
        vx_json_parse(reader->context, desc->template_text, desc->settings->max_json, &lower);
    if (status == VX_OK && !cJSON_IsObject(lower))
        status = vx_mismatch(reader, lower, "an object");
    if (status == VX_OK) {
        mark_as_template(lower);
        status = fill_gaps(reader->context, tree, lower);
    } else {
        vx_explain(reader->context, "the template");
    }
    cJSON_Delete(lower);
    return status;
}

static vx_status merge_defaults(vx_reader *reader, const vx_request_desc *desc, cJSON *tree)
{
    cJSON *lower = cJSON_CreateObject();
    if (!lower)
        return VX_NO_MEMORY;
    vx_status status = apply(reader, lower, desc->defaults, desc->default_count);
    if (status == VX_OK)
        status = fill_gaps(reader->context, tree, lower);
    cJSON_Delete(lower);
    return status;
}

vx_status vx_merge_layers(vx_reader *reader, const vx_request_desc *desc, vx_request *request)
{
    vx_json_charge(reader->context);
    if (desc->input && vx_json_is_likely(desc->input->bytes)) {
        VX_TRY(vx_json_parse(reader->context, desc->input->bytes, desc->settings->max_json,
                             &request->tree));
    } else {
        request->voxel_input = desc->input;
        request->tree = cJSON_CreateObject();
    }
    if (!request->tree)
        return VX_NO_MEMORY;
    if (!cJSON_IsObject(request->tree))
        return vx_mismatch(reader, request->tree, "an object");
    if (desc->template_text.size)
        VX_TRY(merge_template(reader, desc, request->tree));
    if (desc->default_count)
        VX_TRY(merge_defaults(reader, desc, request->tree));
    return apply(reader, request->tree, desc->overrides, desc->override_count);
}
