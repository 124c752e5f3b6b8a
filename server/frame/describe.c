#include "server/frame/describe.h"

#include <stdlib.h>
#include <string.h>

#include "render/base/memory.h"
#include "render/world/survey.h"
#include "server/base/json.h"

static int commonest_first(const void *first, const void *second)
{
    const vx_material_tally *a = first, *b = second;
    return a->voxels == b->voxels ? strcmp(a->name, b->name) : a->voxels < b->voxels ? 1 : -1;
}

static vx_status summarize_surveyed(vx_context *context, const vx_world *world, vx_summary *summary)
{
    *summary = (vx_summary){0};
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
    vx_census *census = &summary->census;
    VX_TRY(vx_world_census(context, world, census));
    if (census->tally_count)
        qsort(census->tallies, census->tally_count, sizeof *census->tallies, commonest_first);
    return VX_OK;
}

/* The names in the census last, because `world` keeps its survey. */
vx_status vx_summarize(vx_context *context, const vx_world *world, vx_summary *summary)
{
    const vx_world *surveyed;
    VX_TRY(vx_world_survey(context, world, VX_SURVEY_ALL, &surveyed));
    vx_status status = summarize_surveyed(context, surveyed, summary);
    vx_drop(surveyed);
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

vx_status vx_job_describe(vx_context *context, const vx_world *world, const char *id,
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
    vx_json_number(&json, json.root, "voxels", (double)census->voxels);
    cJSON *materials = vx_json_object(&json, json.root, "materials");
    for (size_t i = 0; i < census->tally_count; i++)
        vx_json_number(&json, materials, census->tallies[i].name,
                       (double)census->tallies[i].voxels);
    vx_json_warnings(&json, json.root);
    vx_free(census->tallies);
    return vx_json_end(&json, answer);
}
