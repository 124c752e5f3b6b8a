#include "render/world/census.h"

#include <stdlib.h>
#include <string.h>

#include "render/base/memory.h"
#include "render/world/survey.h"

typedef struct counting {
    vx_context *context;
    vx_material_tally *tallies; /* by material */
} counting;

static void add(uint64_t *sum, uint64_t more)
{
    if (__builtin_add_overflow(*sum, more, sum))
        *sum = UINT64_MAX;
}

static vx_status count_leaf(void *argument, const vx_leaf *leaf)
{
    const counting *job = argument;
    const vx_chunk *chunk = leaf->chunk;
    if (chunk->bits == 0) {
        int shift = 3 * (leaf->level + VX_CHUNK_SHIFT);
        add(&job->tallies[chunk->palette[0]].voxels,
            shift < 64 ? (uint64_t)1 << shift : UINT64_MAX);
        return VX_OK;
    }
    uint16_t counts[VX_CHUNK_CELLS];
    vx_chunk_count(chunk, counts);
    for (size_t entry = 0; entry < chunk->palette_size; entry++)
        add(&job->tallies[chunk->palette[entry]].voxels, counts[entry]);
    return vx_poll(job->context);
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(((const vx_material_tally *)a)->name, ((const vx_material_tally *)b)->name);
}

vx_census vx_census_of(vx_material_tally *tallies, size_t count)
{
    size_t used = 0;
    for (size_t i = 0; i < count; i++)
        if (tallies[i].voxels > 0)
            tallies[used++] = tallies[i];
    qsort(tallies, used, sizeof *tallies, compare_names);

    vx_census census = {.tallies = tallies};
    for (size_t i = 0; i < used; i++) {
        add(&census.voxels, tallies[i].voxels);
        if (i > 0 && compare_names(&tallies[census.tally_count - 1], &tallies[i]) == 0)
            add(&tallies[census.tally_count - 1].voxels, tallies[i].voxels);
        else
            tallies[census.tally_count++] = tallies[i];
    }
    return census;
}

vx_status vx_world_tally(vx_context *context, const vx_world *world, vx_material_tally **tallies)
{
    counting job = {context,
                    vx_alloc_zeroed(context, world->material_count, sizeof(vx_material_tally))};
    if (!job.tallies)
        return VX_NO_MEMORY;
    for (size_t id = 0; id < world->material_count; id++)
        job.tallies[id] = (vx_material_tally){world->materials[id].name,
                                              world->pages ? vx_surveyed_voxels(world, id) : 0};
    vx_status status = vx_world_walk(world, VX_ALL_SPACE, count_leaf, &job);
    job.tallies[VX_AIR].voxels = 0;
    if (status == VX_OK)
        *tallies = job.tallies;
    else
        vx_free(job.tallies);
    return status;
}

vx_status vx_world_census(vx_context *context, const vx_world *world, vx_census *census)
{
    vx_material_tally *tallies;
    VX_TRY(vx_world_tally(context, world, &tallies));
    *census = vx_census_of(tallies, world->material_count);
    return VX_OK;
}
