/* Reads the top level of a request, and runs the two passes over its scene. */
#include <string.h>

#include "render/base/memory.h"
#include "server/base/nearest.h"
#include "server/request/document.h"

enum { MAX_PROBES = 65536 };

/* The top level's values while it is being read. */
typedef struct top {
    vx_plan plan;
    vx_scene_nodes scene;
    cJSON *output, *pixels;
    const char *ignored_text;
} top;

#define AT(member) .offset = offsetof(top, member)
#define PROBE VX_VARIANT(VX_REQUEST_PROBE)
#define PICTURE (VX_VARIANT(VX_REQUEST_FRAME) | PROBE)

static const vx_key scene_keys[] = {
    {"world", vx_read_later, AT(scene.world)},
    {"materials", vx_read_later, AT(scene.materials)},
    {"edits", vx_read_later, AT(scene.edits)},
    {"packs", vx_read_packs, AT(scene.packs)},
    {"actors", vx_read_later, AT(scene.actors)},
    {"environment", vx_read_environment, AT(plan.environment)},
    {"overlay", vx_read_later, AT(scene.overlay)},
    {0},
};

static const vx_key point = {.read = vx_read_reals, .count = 3};

static const vx_key top_keys[] = {
    {"scene", vx_read_object, .keys = scene_keys, .only = PICTURE},
    {"camera", vx_read_camera, AT(plan.camera), .only = PICTURE},
    {"output", vx_read_later, AT(output), .only = PICTURE},
    {"animation", vx_read_animation, AT(plan.animation), .only = VX_VARIANT(VX_REQUEST_FRAME)},
    {"points", vx_read_list, AT(plan.points), .keys = &point, .count = MAX_PROBES,
     .size = sizeof(vx_vec3), .only = PROBE},
    {"pixels", vx_read_later, AT(pixels), .only = PROBE},
    {"materials", vx_read_later, AT(scene.materials), .only = VX_VARIANT(VX_REQUEST_EDITS)},
    {"edits", vx_read_later, AT(scene.edits), .only = VX_VARIANT(VX_REQUEST_EDITS)},
    {"name", vx_read_text, AT(ignored_text)},
    {"description", vx_read_text, AT(ignored_text)},
    {"$schema", vx_read_text, AT(ignored_text)},
    {0},
};

static const vx_key *find_key(const vx_key *keys, const char *name)
{
    while (keys->name && strcmp(keys->name, name) != 0)
        keys++;
    return keys->name ? keys : NULL;
}

/* Explains a misplaced key. Most are a short name, or are on the wrong side of the brace that ends
 * `scene`. */
static vx_status check_places(vx_reader *reader, const cJSON *tree)
{
    const cJSON *scene = cJSON_GetObjectItemCaseSensitive(tree, "scene");
    for (const cJSON *member = cJSON_IsObject(scene) ? scene->child : NULL; member;
         member = member->next)
        if (!find_key(scene_keys, member->string) && find_key(top_keys, member->string))
            return vx_reject(reader, member, "\"%s\" belongs at the top, outside \"scene\"",
                             member->string);
    for (const cJSON *member = tree->child; member; member = member->next) {
        if (find_key(scene_keys, member->string))
            return vx_reject(reader, member, "\"%s\" belongs inside \"scene\"", member->string);
        if (find_key(top_keys, member->string))
            continue;
        vx_nearest nearest = {.typed = member->string};
        for (const vx_key *key = top_keys; key->name; key++)
            vx_nearest_offer(&nearest, key->name);
        for (const vx_short_name *known = vx_short_names; known->name; known++)
            vx_nearest_offer(&nearest, known->name);
        for (const vx_short_name *known = vx_short_names; known->name; known++)
            if (nearest.best == known->name)
                return vx_reject(reader, member, "unknown key \"%.60s\": did you mean \"%s\"?",
                                 member->string, known->path);
        break;
    }
    return VX_OK;
}

static vx_status read_pixels(vx_reader *reader, cJSON *node, vx_plan *plan)
{
    static const vx_key pixel = {.read = vx_read_int32s, .count = 2, .max = INT32_MAX};
    static const vx_key pixels = {"pixels", .keys = &pixel, .count = MAX_PROBES,
                                  .size = sizeof(uint32_t[2])};
    VX_TRY(vx_read_list(reader, node, &pixels, &plan->pixels));
    if (vx_plan_is_sized_by_scene(plan)) /* Its size is not known yet. */
        return VX_OK;
    const uint32_t *at = plan->pixels.items;
    for (const cJSON *item = node->child; item; item = item->next, at += 2)
        if (at[0] >= plan->output.width || at[1] >= plan->output.height)
            return vx_reject(reader, item, "this pixel is outside the image: the last is [%u, %u]",
                             plan->output.width - 1, plan->output.height - 1);
    return VX_OK;
}

static vx_status read_changes(vx_reader *reader)
{
    const vx_scene_nodes *scene = &reader->request->scene;
    vx_status verdict = VX_OK;
    if (scene->materials)
        VX_TRY(vx_read_on(reader, vx_read_definitions(reader, scene->materials), &verdict));
    if (scene->edits)
        VX_TRY(vx_read_edits(reader, scene->edits));
    return verdict;
}

static vx_status read_objects(vx_reader *reader, vx_scene_objects *objects)
{
    static const vx_key actor = {.read = vx_read_actor}, item = {.read = vx_read_overlay_item};
    static const vx_key actors = {.keys = &actor, .size = sizeof(vx_actor)};
    static const vx_key overlay = {.keys = &item, .size = sizeof(vx_overlay_item)};
    const vx_scene_nodes *scene = &reader->request->scene;
    vx_status verdict = VX_OK;
    if (scene->actors)
        VX_TRY(vx_read_on(reader, vx_read_list(reader, scene->actors, &actors, &objects->actors),
                          &verdict));
    if (scene->overlay)
        VX_TRY(vx_read_list(reader, scene->overlay, &overlay, &objects->overlay));
    return verdict;
}

static vx_status check_scene_parts(vx_reader *reader, vx_status *verdict)
{
    const vx_world *none;
    vx_scene_objects objects;
    VX_TRY(vx_read_on(reader, vx_read_scene_world(reader, &none), verdict));
    VX_TRY(vx_read_on(reader, read_changes(reader), verdict));
    return vx_read_on(reader, read_objects(reader, &objects), verdict);
}

/* It has a reader of its own, because nothing that it allocates is needed afterwards. */
static vx_status check_scene(const vx_reader *outer, vx_status *verdict)
{
    vx_reader reader = {
        .context = outer->context, .request = outer->request, .mistakes = outer->mistakes};
    const vx_status status = check_scene_parts(&reader, verdict);
    vx_cleanup_list_free(&reader.cleanups);
    return status;
}

static bool has_mistake_in(const vx_reader *reader, const char *pointer)
{
    for (size_t i = 0; reader->mistakes && i < reader->mistakes->count; i++)
        if (strncmp(reader->mistakes->items[i].pointer, pointer, strlen(pointer)) == 0)
            return true;
    return false;
}

static vx_status read_document(vx_reader *reader, const vx_request_desc *desc, vx_request *request)
{
    vx_status verdict = VX_OK;
    VX_TRY(vx_merge_layers(reader, desc, request));
    if (desc->kind != VX_REQUEST_EDITS)
        VX_TRY(vx_read_on(reader, check_places(reader, request->tree), &verdict));
    top read = {.plan = request->plan};
    VX_TRY(vx_read_on(reader,
                      vx_read_members_of(reader, request->tree, top_keys, (int)desc->kind, &read),
                      &verdict));
    request->scene = read.scene;
    request->plan = read.plan;
    VX_TRY(
        vx_read_on(reader, vx_read_output(reader, read.output, &request->plan.output), &verdict));
    if (read.pixels && verdict == VX_OK)
        VX_TRY(vx_read_on(reader, read_pixels(reader, read.pixels, &request->plan), &verdict));
    /* An animation's keys may complete the camera. */
    if (request->plan.animation.keys.count == 0 && !has_mistake_in(reader, "/camera"))
        VX_TRY(vx_read_on(
            reader, vx_camera_check(reader->context, &request->plan.camera, "/camera"), &verdict));
    VX_TRY(check_scene(reader, &verdict));
    VX_TRY(verdict);
    const vx_camera_path path = vx_plan_path(&request->plan);
    request->removes_roof = desc->roof == VX_ROOF_BY_CAMERA ? vx_camera_path_is_fitted(&path)
                                                            : desc->roof == VX_ROOF_REMOVED;
    request->removes_depths = desc->roof == VX_ROOF_BY_CAMERA && vx_camera_path_shows_land(&path) &&
                              !request->scene.materials && !request->scene.edits &&
                              !request->plan.animation.has_views;
    return VX_OK;
}

vx_status vx_request_read(vx_context *context, const vx_request_desc *desc, vx_request **request)
{
    vx_request *read = vx_alloc(context, 1, sizeof *read);
    *request = NULL;
    if (!read)
        return VX_NO_MEMORY;
    *read = (vx_request){.plan = {.settings = desc->settings, .animation.frames = 1},
                         .base = desc->base,
                         .source = desc->source,
                         .template_source = desc->template_source,
                         .sharing = desc->sharing};
    vx_reader reader = {.context = context, .request = read, .mistakes = desc->mistakes};
    vx_status status = read_document(&reader, desc, read);
    if (status != VX_OK && desc->mistakes && desc->mistakes->count > 0 && status != VX_NO_MEMORY) {
        context->error = desc->mistakes->items[0];
        status = VX_INVALID;
    } else if (desc->mistakes) {
        desc->mistakes->count = 0;
    }
    read->cleanups = reader.cleanups;
    if (status == VX_OK)
        *request = read;
    else
        vx_request_free(read);
    return status;
}

void vx_request_free(vx_request *request)
{
    if (!request)
        return;
    cJSON_Delete(request->tree);
    vx_slot_set(&request->packs, NULL);
    vx_cleanup_list_free(&request->cleanups);
    vx_free(request);
}

const vx_plan *vx_request_plan(const vx_request *request)
{
    return &request->plan;
}

char *vx_request_peek_name(vx_context *context, const vx_settings *settings, vx_bytes text)
{
    cJSON *tree;
    if (vx_json_parse(context, text, settings->max_json, &tree) != VX_OK)
        return NULL;
    const char *name = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(tree, "name"));
    char *copy = name ? vx_copy_text(context, name, strlen(name)) : NULL;
    cJSON_Delete(tree);
    return copy;
}

/* Whether a key is one of a request's, misspelt or on the wrong side of `scene`. */
static bool resembles_a_part(const char *name)
{
    vx_nearest nearest = {.typed = name};
    for (const vx_key *key = top_keys; key->name; key++)
        if (key->only & PICTURE)
            vx_nearest_offer(&nearest, key->name);
    return find_key(scene_keys, name) || (nearest.best && nearest.distance <= 2);
}

static bool is_mistyped_request(const cJSON *object)
{
    bool has_part = false;
    for (const cJSON *member = object->child; member; member = member->next) {
        if (resembles_a_part(member->string))
            has_part = true;
        else if (!find_key(top_keys, member->string))
            return false;
    }
    return has_part;
}

/* Parses JSON with comments and trailing commas, which editors and compilers use for their
 * settings. Strings may lose a comma, so only the tree's keys are reliable. */
static vx_status parse_commented(vx_context *context, vx_bytes text, size_t max_size, cJSON **tree)
{
    char *plain = vx_copy_text(context, (const char *)text.data, text.size);
    if (!plain)
        return VX_NO_MEMORY;
    cJSON_Minify(plain);
    for (char *comma = plain; (comma = strchr(comma, ',')); comma++)
        if (comma[1] == '}' || comma[1] == ']')
            *comma = ' ';
    vx_bytes bytes = {(const uint8_t *)plain, strlen(plain)};
    vx_status status = vx_json_parse(context, bytes, max_size, tree);
    vx_free(plain);
    return status;
}

bool vx_request_is_meant(vx_context *context, const vx_settings *settings, vx_bytes text)
{
    cJSON *tree;
    vx_status status = vx_json_parse(context, text, settings->max_json, &tree);
    if (status == VX_SYNTAX && vx_json_is_likely(text))
        status = parse_commented(context, text, settings->max_json, &tree);
    if (status != VX_OK)
        return true;
    bool meant = cJSON_IsObject(tree) && (!tree->child || is_mistyped_request(tree));
    for (const vx_key *key = top_keys; key->name; key++)
        meant |= (key->only & PICTURE) && cJSON_GetObjectItemCaseSensitive(tree, key->name);
    cJSON_Delete(tree);
    return meant;
}

static vx_status build_world(vx_reader *reader, const vx_world **world)
{
    const vx_scene_nodes *scene = &reader->request->scene;
    const vx_world *source;
    VX_TRY(vx_read_scene_world(reader, &source));
    if (!scene->materials && !scene->edits) {
        *world = vx_keep(source);
        return VX_OK;
    }
    reader->builder = vx_builder_new(reader->context, source);
    if (!reader->builder)
        return VX_NO_MEMORY;
    VX_TRY(read_changes(reader));
    return vx_builder_finish(reader->builder, NULL, world);
}

vx_status vx_request_world_at(vx_context *context, const vx_request *request, vx_file_frame *frame,
                              const vx_world **world)
{
    vx_reader reader = {
        .context = context, .request = request, .loading = true, .file_frame = frame};
    *world = NULL;
    vx_status status = build_world(&reader, world);
    vx_builder_free(reader.builder);
    vx_cleanup_list_free(&reader.cleanups);
    return status;
}

vx_status vx_request_world(vx_context *context, const vx_request *request, const vx_world **world)
{
    return vx_request_world_at(context, request, NULL, world);
}

bool vx_request_is_voxel_file(const vx_request *request)
{
    return request->voxel_input != NULL;
}

bool vx_request_has_actors(const vx_request *request)
{
    return request->scene.actors && request->scene.actors->child;
}

vx_status vx_request_objects(vx_context *context, const vx_request *request, const vx_world *world,
                             vx_scene_objects *objects)
{
    vx_reader reader = {.context = context, .request = request, .loading = true, .world = world};
    *objects = (vx_scene_objects){0};
    vx_status status = read_objects(&reader, objects);
    objects->cleanups = reader.cleanups;
    return status;
}
