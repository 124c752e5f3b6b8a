#include "render/import/packs/minecraft/elements.h"

#include <stdio.h>

#include "render/base/shared.h"
#include "render/import/packs/minecraft/tints.h"
#include "render/model/states/state.h"

enum { MOST_ANCESTORS = 32, MOST_REDIRECTIONS = 32, FARTHEST = 1024 };

/* A model and its parents, from the model up. */
typedef struct lineage {
    const char *id;
    const vx_pack_json *files[MOST_ANCESTORS];
    size_t count;
    /* Most faces have the paint of the face before. */
    const char *last_texture;
    int last_tint, last_paint;
} lineage;

static const char *const face_names[VX_FACES] = {"east", "west", "up", "down", "south", "north"};

static vx_status read_lineage(const vx_block_job *job, lineage *models)
{
    for (const char *id = models->id; id && !strstr(id, "builtin/");) {
        if (models->count == MOST_ANCESTORS)
            return vx_fail(job->context, VX_INVALID, "the model %.80s is its own parent", id);
        /* Packs without the game's jar name this one, which only says how an item is held. */
        if (vx_name_is(id, "block/block"))
            break;
        VX_TRY(vx_resource_json(job->context, job->resources, VX_MODEL_FILE, id,
                                &models->files[models->count]));
        id = cJSON_GetStringValue(vx_member(models->files[models->count++]->root, "parent"));
    }
    return VX_OK;
}

static const cJSON *find_variable(const lineage *models, const char *name)
{
    for (size_t i = 0; i < models->count; i++) {
        const cJSON *value = vx_member(vx_member(models->files[i]->root, "textures"), name);
        if (value)
            return cJSON_IsObject(value) ? vx_member(value, "sprite") : value;
    }
    return NULL;
}

/* Returns the id of a face's texture, or NULL if its variable dangles or loops. */
static const char *resolve_texture(const lineage *models, const char *name)
{
    for (int i = 0; name && i < MOST_REDIRECTIONS; i++) {
        name = cJSON_GetStringValue(find_variable(models, name + (name[0] == '#')));
        if (name && name[0] != '#')
            return name;
    }
    return NULL;
}

static vx_status find_paint(const vx_block_job *job, lineage *models, const cJSON *face, int *paint)
{
    const char *variable = cJSON_GetStringValue(vx_member(face, "texture"));
    const char *texture = resolve_texture(models, variable);
    const int index = (int)vx_number_within(vx_member(face, "tintindex"), -1, INT16_MAX, -1);
    *paint = VX_NO_PAINT;
    if (variable && strcmp(variable, "#missing") == 0) /* Blockbench writes it for a bare face. */
        return VX_OK;
    if (!texture)
        return vx_fail(job->context, VX_INVALID, "the model %.80s sets no texture %.30s",
                       models->id, variable ? variable : "for a face");
    if (texture != models->last_texture || index != models->last_tint) {
        vx_color tint;
        VX_TRY(vx_find_tint(job, index, &tint));
        VX_TRY(vx_add_texture(job, texture, tint, &models->last_paint));
        models->last_texture = texture;
        models->last_tint = index;
    }
    *paint = models->last_paint;
    return VX_OK;
}

static bool read_numbers(const cJSON *list, size_t count, float *numbers)
{
    const cJSON *item = list && cJSON_IsArray(list) ? list->child : NULL;
    for (size_t i = 0; i < count; i++, item = item->next) {
        if (!item || !cJSON_IsNumber(item))
            return false;
        numbers[i] = (float)vx_number_within(item, -FARTHEST, FARTHEST, 0);
    }
    return true;
}

static uint8_t face_named(const cJSON *node)
{
    const char *name = cJSON_GetStringValue(node);
    uint8_t face = 0;
    while (face < VX_FACES && !(name && strcmp(name, face_names[face]) == 0))
        face++;
    return face;
}

static void read_rotation(const cJSON *rotation, vx_element *element)
{
    static const char *const axes[] = {"x", "y", "z"};
    float origin[3] = {8, 8, 8};
    read_numbers(vx_member(rotation, "origin"), 3, origin);
    const char *only = cJSON_GetStringValue(vx_member(rotation, "axis"));
    for (int axis = 0; axis < 3; axis++) {
        element->origin[axis] = origin[axis];
        const char *key = only && strcmp(only, axes[axis]) == 0 ? "angle" : axes[axis];
        element->angles[axis] = vx_number_within(vx_member(rotation, key), -FARTHEST, FARTHEST, 0);
    }
    element->rescale = cJSON_IsTrue(vx_member(rotation, "rescale"));
}

static int with_glow(const vx_block_job *job, int paint, const cJSON *element)
{
    const float glow = (float)vx_number_within(vx_member(element, "light_emission"), 0, 15, 0) / 15;
    vx_paint lit = job->builder->model->paints[paint];
    if (glow <= lit.emissive)
        return paint;
    lit.emissive = glow;
    return vx_model_add_paint(job->builder, &lit);
}

static vx_status add_element(const vx_block_job *job, lineage *models, const cJSON *node)
{
    vx_element element = {.unshaded = cJSON_IsFalse(vx_member(node, "shade")) ||
                                      vx_member(node, "shade_direction_override")};
    if (!read_numbers(vx_member(node, "from"), 3, element.from) ||
        !read_numbers(vx_member(node, "to"), 3, element.to))
        return vx_fail(job->context, VX_INVALID, "the model %.80s has an element without corners",
                       models->id);
    read_rotation(vx_member(node, "rotation"), &element);
    for (unsigned side = 0; side < VX_FACES; side++) {
        const cJSON *given = vx_member(vx_member(node, "faces"), face_names[side]);
        int paint = VX_NO_PAINT;
        if (given)
            VX_TRY(find_paint(job, models, given, &paint));
        if (paint == VX_NO_PAINT)
            continue;
        vx_element_face *face = &element.faces[side];
        face->shown = true;
        face->paint = (uint16_t)with_glow(job, paint, node);
        face->has_uv = read_numbers(vx_member(given, "uv"), 4, face->uv);
        face->turns = (int)vx_number_within(vx_member(given, "rotation"), -360, 360, 0) / 90 & 3;
        face->cull = face_named(vx_member(given, "cullface"));
    }
    vx_model_add_element(job->builder, &element);
    return job->builder->status;
}

static vx_status add_elements(vx_block_job *job, lineage *models)
{
    const cJSON *elements = NULL, *element;
    for (size_t i = 0; i < models->count && !elements; i++)
        elements = vx_member(models->files[i]->root, "elements");
    cJSON_ArrayForEach(element, elements) {
        VX_TRY(vx_count_step(job));
        VX_TRY(add_element(job, models, element));
    }
    return VX_OK;
}

vx_status vx_add_model_file(vx_block_job *job, const char *id)
{
    VX_TRY(vx_count_step(job));
    lineage models = {.id = id};
    /* Before 1.13, a blockstate named its models without their folder. */
    char in_folder[VX_PACK_PATH_SIZE];
    const char *colon = strchr(id, ':'), *path = colon ? colon + 1 : id;
    snprintf(in_folder, sizeof in_folder, "%.*sblock/%s", (int)(path - id), id, path);
    if (!vx_resource_exists(job->resources, VX_MODEL_FILE, id) &&
        vx_resource_exists(job->resources, VX_MODEL_FILE, in_folder))
        models.id = in_folder;
    vx_status status = read_lineage(job, &models);
    if (status == VX_OK)
        status = add_elements(job, &models);
    for (size_t i = 0; i < models.count; i++)
        vx_drop(models.files[i]);
    return status;
}
