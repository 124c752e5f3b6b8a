#include "server/frame/describe.h"

#include <stdlib.h>
#include <string.h>

#include "render/base/memory.h"
#include "render/model/items.h"
#include "render/world/survey.h"
#include "server/base/json.h"

static int commonest_first(const void *first, const void *second)
{
    const vx_material_tally *a = first, *b = second;
    return a->voxels == b->voxels ? strcmp(a->name, b->name) : a->voxels < b->voxels ? 1 : -1;
}

static void sort_by_count(vx_census *census)
{
    if (census->tally_count)
        qsort(census->tallies, census->tally_count, sizeof *census->tallies, commonest_first);
}

static vx_status summarize_surveyed(vx_context *context, const vx_world *world, vx_summary *summary)
{
    vx_box box = vx_world_bounds(world);
    for (int axis = 0; axis < 3 && !vx_box_is_empty(box); axis++) {
        summary->min[axis] = box.from[axis];
        summary->size[axis] = (double)vx_box_side(box, axis);
    }
    if (world->facts && world->facts->mirrors_z && !vx_box_is_empty(box)) {
        summary->is_mirrored = true;
        memcpy(summary->game_min, summary->min, sizeof summary->min);
        summary->game_min[2] = vx_game_z(world->facts, box.to[2]);
    }
    VX_TRY(vx_world_census(context, world, &summary->census));
    VX_TRY(vx_count_items(context, world, &summary->items, &summary->item_names));
    sort_by_count(&summary->census);
    sort_by_count(&summary->items);
    return VX_OK;
}

void vx_summary_free(vx_summary *summary)
{
    vx_free(summary->census.tallies);
    vx_free(summary->items.tallies);
    vx_buffer_free(&summary->item_names);
}

/* The names in the census last, because `world` keeps its survey. */
vx_status vx_summarize(vx_context *context, const vx_world *world, vx_summary *summary)
{
    const vx_world *surveyed;
    *summary = (vx_summary){0};
    VX_TRY(vx_world_survey(context, world, VX_SURVEY_ALL, &surveyed));
    vx_status status = summarize_surveyed(context, surveyed, summary);
    vx_drop(surveyed);
    if (status != VX_OK)
        vx_summary_free(summary);
    return status;
}

static void describe_facts(vx_json *json, const vx_world_facts *facts)
{
    if (*facts->name)
        vx_json_text(json, json->root, "name", facts->name);
    vx_json_text(json, json->root, "dimension", facts->dimension->name);
    cJSON *dimensions = vx_json_array(json, json->root, "dimensions");
    for (size_t i = 0; i < facts->dimension_count; i++)
        vx_json_text(json, dimensions, NULL, facts->dimensions[i].name);
}

static void describe_credits(vx_json *json, const vx_credits *credits)
{
    if (*credits->name)
        vx_json_text(json, json->root, "name", credits->name);
    if (*credits->author)
        vx_json_text(json, json->root, "author", credits->author);
    if (*credits->game_version)
        vx_json_text(json, json->root, "game_version", credits->game_version);
}

static void describe_counts(vx_json *json, const char *key, const vx_census *census)
{
    cJSON *counts = vx_json_object(json, json->root, key);
    for (size_t i = 0; i < census->tally_count; i++)
        vx_json_number(json, counts, census->tallies[i].name, (double)census->tallies[i].voxels);
}

vx_status vx_describe_world(vx_context *context, const vx_world *world, const char *id,
                            vx_buffer *answer)
{
    vx_summary summary;
    VX_TRY(vx_summarize(context, world, &summary));
    const vx_census *census = &summary.census;
    vx_json json = vx_json_begin(context);
    if (id)
        vx_json_text(&json, json.root, "id", id);
    vx_json_text(&json, json.root, "format", world->format);
    vx_json_numbers(&json, json.root, "min", summary.min, 3);
    vx_json_numbers(&json, json.root, "size", summary.size, 3);
    if (summary.is_mirrored && !id)
        vx_json_numbers(&json, json.root, "game_min", summary.game_min, 3);
    if (world->facts && !id) /* A stored world does not keep them. */
        describe_facts(&json, world->facts);
    if (world->credits && !id)
        describe_credits(&json, world->credits);
    vx_json_number(&json, json.root, "voxels", (double)census->voxels);
    describe_counts(&json, "materials", census);
    if (summary.items.tally_count > 0)
        describe_counts(&json, "items", &summary.items);
    vx_json_warnings(&json, json.root);
    vx_summary_free(&summary);
    return vx_json_end(&json, answer);
}
