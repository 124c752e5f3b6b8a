#include "render/pipeline/mesh/mesh.h"

#include "render/base/hash.h"
#include "render/pipeline/mesh/exposure.h"
#include "render/pipeline/mesh/greedy.h"
#include "render/pipeline/mesh/partial.h"

static void release_mesh(void *object)
{
    vx_mesh *mesh = object;
    vx_slot_set(&mesh->occlusion, NULL);
}

static size_t end_of_run(const vx_quad_list *list, size_t first)
{
    unsigned bucket = vx_bucket_of(list->quads[first].paint);
    size_t end = first + 1;
    while (end < list->count && vx_bucket_of(list->quads[end].paint) == bucket)
        end++;
    return end;
}

static vx_mesh *sort_into_buckets(vx_context *context, const vx_quad_list *list)
{
    size_t count = list->count, words = count ? 2 * count + VX_WIDEST_VECTOR : 0;
    vx_mesh *mesh = vx_new(context, sizeof *mesh + words * sizeof *mesh->words, release_mesh);
    if (!mesh)
        return NULL;
    /* Most quads follow one of the same bucket, so whole runs are counted and moved. */
    const vx_quad *quads = list->quads;
    uint32_t next[VX_BUCKETS] = {0};
    for (size_t first = 0, end; first < count; first = end) {
        end = end_of_run(list, first);
        next[vx_bucket_of(quads[first].paint)] += (uint32_t)(end - first);
    }
    for (int bucket = 0; bucket < VX_BUCKETS; bucket++) {
        mesh->starts[bucket + 1] = mesh->starts[bucket] + next[bucket];
        next[bucket] = mesh->starts[bucket];
    }
    for (size_t i = 0; i < count;) {
        unsigned bucket = vx_bucket_of(quads[i].paint);
        uint32_t place = next[bucket];
        for (; i < count && vx_bucket_of(quads[i].paint) == bucket; i++, place++) {
            mesh->words[place] = quads[i].span;
            mesh->words[count + place] = quads[i].paint;
        }
        next[bucket] = place;
    }
    return mesh;
}

static const vx_mesh *find_kept(const vx_chunk *chunk, uint64_t key)
{
    for (size_t slot = 0; slot < VX_MESH_SLOTS; slot++) {
        const vx_mesh *mesh = vx_slot_get(&chunk->meshes[slot]);
        if (mesh && mesh->key == key)
            return mesh;
        vx_drop(mesh);
    }
    return NULL;
}

vx_status vx_mesh_get(vx_context *context, const vx_site *site, size_t slot, vx_quad_list *scratch,
                      const vx_mesh **mesh, bool *built)
{
    vx_cell_set exposed[VX_FACES];
    vx_partial_voxels partial;
    uint64_t key = vx_find_exposed(site, VX_SORT_SOLID, exposed);
    unsigned sorts = 0;
    bool has_cutouts = false;
    for (size_t i = 0; i < site->chunk->palette_size; i++) {
        const vx_substance *substance = &site->substances[site->chunk->palette[i]];
        key = vx_hash_mix(key, substance->signature);
        sorts |= vx_sort_of(substance);
        has_cutouts |= substance->cutout;
    }
    bool has_partial = sorts & ~(unsigned)VX_SORT_SOLID;
    if (has_partial)
        key = vx_hash_mix(key, vx_survey_partial_voxels(site, sorts, &partial));

    *mesh = find_kept(site->chunk, key);
    *built = !*mesh;
    if (*mesh)
        return VX_OK;

    scratch->count = 0;
    VX_TRY(vx_mesh_cubes(context, site->chunk, false, exposed, scratch));
    if (has_partial)
        VX_TRY(vx_mesh_partial_voxels(context, site, &partial, scratch));

    vx_mesh *made = sort_into_buckets(context, scratch);
    if (!made)
        return VX_NO_MEMORY;
    made->key = key;
    made->has_cutouts = has_cutouts;
    vx_slot_set(&site->chunk->meshes[slot], made);
    *mesh = made;
    return VX_OK;
}
