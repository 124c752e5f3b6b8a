#include "server/snapshot/changes.h"

#include <stdlib.h>
#include <string.h>

const char *const vx_change_kind_names[VX_CHANGE_KINDS] = {"added", "removed", "recolored"};

static bool are_within(const vx_box *a, const vx_box *b, int64_t gap)
{
    for (int axis = 0; axis < 3; axis++)
        if (a->from[axis] - gap - 1 > b->to[axis] || b->from[axis] - gap - 1 > a->to[axis])
            return false;
    return true;
}

static void merge(vx_clusters *clusters, vx_change next)
{
    for (size_t i = clusters->count; i-- > 0;) {
        const vx_change *other = &clusters->boxes[i];
        if (!are_within(&other->box, &next.box, clusters->gap))
            continue;
        next.box = vx_box_union(next.box, other->box);
        next.voxels += other->voxels;
        next.before = next.before == other->before ? next.before : NULL;
        next.after = next.after == other->after ? next.after : NULL;
        clusters->boxes[i] = clusters->boxes[--clusters->count];
        i = clusters->count; /* The box has grown, and may now reach those already passed. */
    }
    clusters->boxes[clusters->count++] = next;
}

static void reduce_to(vx_clusters *clusters, size_t most)
{
    while (clusters->count > most) {
        size_t count = clusters->count;
        clusters->count = 0;
        clusters->gap = 2 * clusters->gap + 1;
        /* This is safe in place, because merging never writes past the box that is being read. */
        for (size_t i = 0; i < count; i++)
            merge(clusters, clusters->boxes[i]);
    }
}

void vx_clusters_add(vx_clusters *clusters, vx_change change)
{
    merge(clusters, change);
    reduce_to(clusters, VX_MAX_CLUSTERS - 1);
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

void vx_clusters_finish(vx_clusters *clusters, vx_changes *changes)
{
    reduce_to(clusters, VX_MAX_CHANGES_PER_KIND);
    qsort(clusters->boxes, clusters->count, sizeof(vx_change), largest_first);
    memcpy(changes->all + changes->count, clusters->boxes, clusters->count * sizeof(vx_change));
    changes->count += clusters->count;
}
