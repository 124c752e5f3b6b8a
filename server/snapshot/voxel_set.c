#include "server/snapshot/voxel_set.h"

#include <string.h>

#include "render/base/hash.h"
#include "render/base/memory.h"

void vx_voxel_set_free(vx_voxel_set *set)
{
    vx_free(set->voxels);
    vx_free(set->slots);
    *set = (vx_voxel_set){0};
}

/* Returns the voxel's slot, or the free slot that it would take. */
static size_t *slot_of(const vx_voxel_set *set, const int32_t at[3])
{
    for (uint64_t place = vx_hash_point(0, at[0], at[1], at[2]);; place++) {
        size_t *slot = &set->slots[place & (set->slot_count - 1)];
        if (!*slot || memcmp(set->voxels[*slot - 1].at, at, sizeof set->voxels->at) == 0)
            return slot;
    }
}

vx_suspect_voxel *vx_voxel_set_find(const vx_voxel_set *set, const int32_t at[3])
{
    size_t slot = set->count ? *slot_of(set, at) : 0;
    return slot ? &set->voxels[slot - 1] : NULL;
}

static vx_status make_room(vx_context *context, vx_voxel_set *set)
{
    VX_TRY(vx_reserve(context, &set->voxels, &set->capacity, set->count + 1, sizeof *set->voxels));
    if (set->count * 2 < set->slot_count)
        return VX_OK;
    size_t slot_count = set->slot_count ? 2 * set->slot_count : 256;
    size_t *slots = vx_alloc_zeroed(context, slot_count, sizeof *slots);
    if (!slots)
        return VX_NO_MEMORY;
    vx_free(set->slots);
    set->slots = slots;
    set->slot_count = slot_count;
    for (size_t i = 0; i < set->count; i++)
        *slot_of(set, set->voxels[i].at) = i + 1;
    return VX_OK;
}

vx_suspect_voxel *vx_voxel_set_add(vx_context *context, vx_voxel_set *set, const int32_t at[3],
                                   vx_change_kind kind)
{
    vx_suspect_voxel *known = vx_voxel_set_find(set, at);
    if (known || make_room(context, set) != VX_OK)
        return known;
    *slot_of(set, at) = set->count + 1;
    set->voxels[set->count] = (vx_suspect_voxel){{at[0], at[1], at[2]}, kind, 0};
    return &set->voxels[set->count++];
}

void vx_voxel_set_summarize(const vx_voxel_set *set, vx_change_kind kind, vx_changes *changes)
{
    vx_clusters clusters = {0};
    for (size_t i = 0; i < set->count; i++) {
        const int32_t *at = set->voxels[i].at;
        if (set->voxels[i].kind == kind)
            vx_clusters_add(&clusters,
                            (vx_change){.kind = kind, .box = vx_box_between(at, at), .voxels = 1});
    }
    vx_clusters_finish(&clusters, changes);
}
