#include "server/snapshot/voxel_set.h"

#include <stdlib.h>
#include <string.h>

#include "render/base/hash.h"
#include "render/base/memory.h"

const char *const vx_change_kind_names[VX_CHANGE_KINDS] = {"added", "removed", "recolored"};

void vx_tally_free(vx_tally *tally)
{
    vx_free(tally->voxels);
    vx_free(tally->slots);
    *tally = (vx_tally){0};
}

/* The voxel's slot, or the free one that it would take. */
static size_t *slot_of(const vx_tally *tally, const int32_t at[3])
{
    for (uint64_t place = vx_hash_point(0, at[0], at[1], at[2]);; place++) {
        size_t *slot = &tally->slots[place & (tally->slot_count - 1)];
        if (!*slot || memcmp(tally->voxels[*slot - 1].at, at, sizeof tally->voxels->at) == 0)
            return slot;
    }
}

vx_tallied *vx_tally_find(const vx_tally *tally, const int32_t at[3])
{
    size_t slot = tally->count ? *slot_of(tally, at) : 0;
    return slot ? &tally->voxels[slot - 1] : NULL;
}

static vx_status make_room(vx_context *context, vx_tally *tally)
{
    VX_TRY(vx_reserve(context, &tally->voxels, &tally->capacity, tally->count + 1,
                      sizeof *tally->voxels));
    if (tally->count * 2 < tally->slot_count)
        return VX_OK;
    size_t slot_count = tally->slot_count ? 2 * tally->slot_count : 256;
    size_t *slots = vx_alloc_zeroed(context, slot_count, sizeof *slots);
    if (!slots)
        return VX_NO_MEMORY;
    vx_free(tally->slots);
    tally->slots = slots;
    tally->slot_count = slot_count;
    for (size_t i = 0; i < tally->count; i++)
        *slot_of(tally, tally->voxels[i].at) = i + 1;
    return VX_OK;
}

vx_tallied *vx_tally_enter(vx_context *context, vx_tally *tally, const int32_t at[3],
                           vx_change_kind kind)
{
    vx_tallied *known = vx_tally_find(tally, at);
    if (known || make_room(context, tally) != VX_OK)
        return known;
    *slot_of(tally, at) = tally->count + 1;
    tally->voxels[tally->count] = (vx_tallied){{at[0], at[1], at[2]}, kind, 0};
    return &tally->voxels[tally->count++];
}

/* More than are reported, because pieces that start apart often meet later. */
enum { MAX_OPEN_BOXES = 256 };

/* Boxes of which no two lie within `reach` of each other. */
typedef struct clusters {
    vx_change boxes[MAX_OPEN_BOXES];
    size_t count;
    int64_t reach;
} clusters;

static bool are_within(const vx_box *a, const vx_box *b, int64_t reach)
{
    for (int axis = 0; axis < 3; axis++)
        if (a->from[axis] - reach > b->to[axis] || b->from[axis] - reach > a->to[axis])
            return false;
    return true;
}

static void absorb(clusters *open, vx_change next)
{
    for (size_t i = open->count; i-- > 0;) {
        if (!are_within(&open->boxes[i].box, &next.box, open->reach))
            continue;
        next.box = vx_box_union(next.box, open->boxes[i].box);
        next.voxels += open->boxes[i].voxels;
        open->boxes[i] = open->boxes[--open->count];
        i = open->count; /* it has grown, and may now reach those that it passed */
    }
    open->boxes[open->count++] = next;
}

static void reduce_to(clusters *open, size_t most)
{
    while (open->count > most) {
        size_t count = open->count;
        open->count = 0;
        open->reach *= 2;
        for (size_t i = 0; i < count; i++) /* never writes past the box that it reads */
            absorb(open, open->boxes[i]);
    }
}

static int largest_first(const void *left, const void *right)
{
    const vx_change *a = left, *b = right;
    if (a->voxels != b->voxels)
        return a->voxels > b->voxels ? -1 : 1;
    int axis = 0;
    while (axis < 2 && a->box.from[axis] == b->box.from[axis])
        axis++;
    return (a->box.from[axis] > b->box.from[axis]) - (a->box.from[axis] < b->box.from[axis]);
}

void vx_tally_sum_up(const vx_tally *tally, vx_change_kind kind, vx_changes *changes)
{
    clusters open = {.reach = 1};
    for (size_t i = 0; i < tally->count; i++) {
        const int32_t *at = tally->voxels[i].at;
        if (tally->voxels[i].kind != kind)
            continue;
        absorb(&open, (vx_change){kind, {{at[0], at[1], at[2]}, {at[0], at[1], at[2]}}, 1});
        reduce_to(&open, MAX_OPEN_BOXES - 1);
    }
    reduce_to(&open, VX_MAX_CHANGES_A_KIND);
    qsort(open.boxes, open.count, sizeof *open.boxes, largest_first);
    memcpy(changes->all + changes->count, open.boxes, open.count * sizeof *open.boxes);
    changes->count += open.count;
}
