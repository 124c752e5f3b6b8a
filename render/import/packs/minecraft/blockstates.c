#include "render/import/packs/minecraft/blockstates.h"

#include <stdio.h>

#include "render/import/packs/minecraft/elements.h"
#include "render/model/states/state.h"

enum { HEAVIEST = 1 << 20, DEEPEST_CONDITION = 16, WORD_SIZE = 64 };

static uint8_t quarters_of(const cJSON *variant, const char *axis)
{
    return (int)vx_number_within(vx_member(variant, axis), -3600, 3600, 0) / 90 & 3;
}

static double weight_of(const cJSON *variant)
{
    return vx_number_within(vx_member(variant, "weight"), 1, HEAVIEST, 1);
}

static vx_status add_variant(vx_block_job *job, const cJSON *variant)
{
    const char *model = cJSON_GetStringValue(vx_member(variant, "model"));
    if (!model)
        return vx_fail(job->context, VX_INVALID, "the blockstate %.80s names no model",
                       job->block.name);
    vx_model_placement *placement = &job->builder->placement;
    placement->turns[0] = quarters_of(variant, "x");
    placement->turns[1] = quarters_of(variant, "y");
    placement->turns[2] = quarters_of(variant, "z");
    placement->uvlock = cJSON_IsTrue(vx_member(variant, "uvlock"));
    return vx_add_model_file(job, model);
}

/* Adds one model, or a list of which each cell picks one by their weights. */
static vx_status add_choice(vx_block_job *job, const cJSON *choice)
{
    vx_model_placement *placement = &job->builder->placement;
    placement->first_pick = 0;
    placement->last_pick = VX_LAST_PICK;
    if (!choice || !cJSON_IsArray(choice))
        return add_variant(job, choice);
    double total = 0, so_far = 0;
    for (const cJSON *variant = choice->child; variant; variant = variant->next)
        total += weight_of(variant);
    unsigned first = 0;
    for (const cJSON *variant = choice->child; variant; variant = variant->next) {
        so_far += weight_of(variant);
        unsigned end = (unsigned)(so_far / total * (VX_LAST_PICK + 1));
        if (end == first)
            continue;
        placement->first_pick = (uint16_t)first;
        placement->last_pick = (uint16_t)(end - 1);
        VX_TRY(add_variant(job, variant));
        first = end;
    }
    return VX_OK;
}

static bool split_pair(const char *pair, char name[WORD_SIZE], char value[WORD_SIZE])
{
    const size_t name_size = strcspn(pair, "=,"), size = strcspn(pair, ",");
    if (name_size == 0 || name_size == size || size >= WORD_SIZE)
        return false;
    *(char *)mempcpy(name, pair, name_size) = '\0';
    *(char *)mempcpy(value, pair + name_size + 1, size - name_size - 1) = '\0';
    return true;
}

/* Counts the properties of a key such as "facing=east,half=top" that the state contradicts or
 * lacks. A contradiction weighs more. */
static size_t count_mismatches(const char *key, const char *state)
{
    size_t mismatches = 0;
    for (const char *pair = key; *pair; pair += strcspn(pair, ","), pair += *pair == ',') {
        char name[WORD_SIZE], value[WORD_SIZE];
        if (split_pair(pair, name, value) && !vx_state_meets(state, name, value))
            mismatches += vx_state_value(state, name) ? 2 : 1;
    }
    return mismatches;
}

/* A file and a world from different versions of the game may not agree on a block's properties, so
 * the nearest variant is taken. */
static vx_status add_nearest_variant(vx_block_job *job, const cJSON *variants)
{
    const cJSON *nearest = NULL;
    size_t fewest = SIZE_MAX;
    for (const cJSON *each = variants->child; each && fewest > 0; each = each->next) {
        size_t mismatches = count_mismatches(each->string, job->block.state);
        if (mismatches < fewest)
            nearest = each, fewest = mismatches;
    }
    return add_choice(job, nearest);
}

static bool has_value(const char *state, const cJSON *condition)
{
    char choices[256];
    if (cJSON_IsString(condition))
        snprintf(choices, sizeof choices, "%s", condition->valuestring);
    else if (cJSON_IsNumber(condition))
        snprintf(choices, sizeof choices, "%d", condition->valueint);
    else
        snprintf(choices, sizeof choices, "%s", cJSON_IsTrue(condition) ? "true" : "false");
    for (char *bar = choices; (bar = strchr(bar, '|'));)
        *bar = ' ';
    bool negated = choices[0] == '!';
    return condition->string[0] &&
           vx_state_meets(state, condition->string, choices + negated) != negated;
}

static bool holds(const cJSON *when, const char *state, int depth)
{
    if (!cJSON_IsObject(when) || depth == DEEPEST_CONDITION)
        return when == NULL;
    for (const cJSON *condition = when->child; condition; condition = condition->next) {
        if (!cJSON_IsArray(condition)) {
            if (!has_value(state, condition))
                return false;
            continue;
        }
        bool any = false, all = true;
        for (const cJSON *inner = condition->child; inner; inner = inner->next) {
            bool one = holds(inner, state, depth + 1);
            any |= one;
            all &= one;
        }
        if (!(strcmp(condition->string, "OR") == 0 ? any : all))
            return false;
    }
    return true;
}

vx_status vx_add_blockstate(vx_block_job *job, const cJSON *file)
{
    const cJSON *variants = vx_member(file, "variants"), *parts = vx_member(file, "multipart");
    if (cJSON_IsObject(variants) && variants->child)
        return add_nearest_variant(job, variants);
    if (!cJSON_IsArray(parts))
        return vx_fail(job->context, VX_INVALID, "the blockstate %.80s has no variants",
                       job->block.name);
    for (const cJSON *part = parts->child; part; part = part->next)
        if (holds(vx_member(part, "when"), job->block.state, 0))
            VX_TRY(add_choice(job, vx_member(part, "apply")));
    return VX_OK;
}
