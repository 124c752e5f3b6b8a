/* Groups changed voxels into a few boxes, so that a failure can be described in a few lines. */
#ifndef VX_SNAPSHOT_CHANGES_H
#define VX_SNAPSHOT_CHANGES_H

#include <stddef.h>

#include "render/math3d/box.h"
#include "render/world/material.h"

typedef enum vx_change_kind { VX_ADDED, VX_REMOVED, VX_RECOLORED, VX_CHANGE_KINDS } vx_change_kind;

extern const char *const vx_change_kind_names[VX_CHANGE_KINDS];

typedef struct vx_change {
    vx_change_kind kind;
    vx_box box;
    uint64_t voxels; /* How many voxels in the box changed. */
    /* The old and the new material, borrowed. NULL for air, or if it is unknown or varies. */
    const vx_material *before, *after;
    uint32_t frame; /* The frame of the voxel file. */
} vx_change;

enum { VX_MAX_CHANGES_PER_KIND = 12 };

/* The boxes to report, ordered by kind and then by size, the largest first. */
typedef struct vx_changes {
    vx_change all[VX_CHANGE_KINDS * VX_MAX_CHANGES_PER_KIND];
    size_t count;
} vx_changes;

/* More boxes are kept than are reported, because groups that start apart often meet later. */
enum { VX_MAX_CLUSTERS = 256 };

/* Collects the changes of one kind. Start from zero. */
typedef struct vx_clusters {
    vx_change boxes[VX_MAX_CLUSTERS];
    size_t count;
    int64_t gap; /* Boxes with at most this many voxels between them are merged. */
} vx_clusters;

void vx_clusters_add(vx_clusters *clusters, vx_change change);

/* Appends the boxes to `changes`. If there are too many, those that are near each other merge. */
void vx_clusters_finish(vx_clusters *clusters, vx_changes *changes);

#endif
