#include "render/pipeline/mesh/mesh.h"

#include <assert.h>

#include "render/base/hash.h"
#include "render/pipeline/mesh/face_culling.h"
#include "render/pipeline/mesh/greedy.h"
#include "render/pipeline/mesh/partial.h"

static void release_mesh(void *object)
{
    vx_mesh *mesh = object;
    vx_slot_set(&mesh->occlusion, NULL);
}

static vx_mesh *sort_into_buckets(vx_context *context, const vx_quad_list *list)
{
    size_t count = list->count, words = count ? 2 * count + VX_WIDEST_VECTOR : 0;
    vx_mesh *mesh = vx_new(context,
                           sizeof *mesh + words * sizeof *mesh->words +
                               list->instance_count * sizeof *list->instances,
                           release_mesh);
    if (!mesh)
        return NULL;
    const vx_quad *quads = list->quads;
    uint32_t next[VX_BUCKETS] = {0};
    for (size_t i = 0; i < count; i++)
        next[vx_bucket_of(quads[i].attributes)]++;
    for (int bucket = 0; bucket < VX_BUCKETS; bucket++) {
        mesh->starts[bucket + 1] = mesh->starts[bucket] + next[bucket];
        next[bucket] = mesh->starts[bucket];
    }
    for (size_t i = 0; i < count; i++) {
        const uint32_t place = next[vx_bucket_of(quads[i].attributes)]++;
        mesh->words[place] = quads[i].span;
        mesh->words[count + place] = quads[i].attributes;
    }
    return mesh;
}

static void add_instances(const vx_appearance *appearance, const vx_quad_list *list, vx_mesh *mesh)
{
    vx_instance *instances = (vx_instance *)vx_mesh_instances(mesh);
    mesh->instance_count = (uint32_t)list->instance_count;
    for (size_t i = 0; i < list->instance_count; i++) {
        instances[i] = list->instances[i];
        if (i > 0 && instances[i].material == instances[i - 1].material)
            continue;
        const vx_traits *traits = &appearance->traits[instances[i].material];
        for (uint32_t patch = 0; patch < traits->patch_count; patch++)
            mesh->has_patches[appearance->patches[traits->first_patch + patch].translucent] = true;
    }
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

vx_status vx_mesh_get(vx_context *context, const vx_neighbourhood *neighbourhood, size_t slot,
                      vx_quad_list *scratch, const vx_mesh **mesh, bool *built)
{
    assert(slot < VX_MESH_SLOTS);
    vx_cell_set exposed[VX_FACES];
    vx_partial_voxels partial;
    uint64_t key = vx_find_exposed(neighbourhood, VX_CLASS_SOLID, exposed);
    for (int face = 0; face < VX_FACES && neighbourhood->tops_only; face++)
        if (face != VX_FACE_UP)
            exposed[face] = (vx_cell_set){0};
    key = vx_hash_mix(key, neighbourhood->tops_only);
    unsigned classes = 0;
    bool has_cutouts = false, varies = false;
    for (size_t i = 0; i < neighbourhood->chunk->palette_size; i++) {
        const vx_traits *traits = &neighbourhood->traits[neighbourhood->chunk->palette[i]];
        key = vx_hash_mix(key, traits->signature);
        classes |= traits->classes;
        varies |= traits->varies;
        has_cutouts |= traits->cutout;
    }
    if (varies)
        key = vx_hash_bytes(key, neighbourhood->path.at, sizeof neighbourhood->path.at);
    bool has_partial = classes & ~(unsigned)VX_CLASS_SOLID;
    if (has_partial)
        key = vx_hash_mix(key, vx_find_partial_voxels(neighbourhood, classes, &partial));

    *mesh = find_kept(neighbourhood->chunk, key);
    *built = !*mesh;
    if (*mesh)
        return VX_OK;

    scratch->count = scratch->instance_count = 0;
    VX_TRY(vx_mesh_cubes(context, neighbourhood, false, exposed, scratch));
    if (has_partial)
        VX_TRY(vx_mesh_partial_voxels(context, neighbourhood, &partial, scratch));

    vx_mesh *made = sort_into_buckets(context, scratch);
    if (!made)
        return VX_NO_MEMORY;
    add_instances(neighbourhood->appearance, scratch, made);
    made->key = key;
    made->has_cutouts = has_cutouts;
    vx_slot_set(&neighbourhood->chunk->meshes[slot], made);
    *mesh = made;
    return VX_OK;
}
