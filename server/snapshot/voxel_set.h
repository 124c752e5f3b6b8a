/* A hash set of the voxels that changed pixels point to. */
#ifndef VX_SNAPSHOT_VOXEL_SET_H
#define VX_SNAPSHOT_VOXEL_SET_H

#include "render/base/context.h"
#include "server/snapshot/changes.h"

typedef struct vx_suspect_voxel {
    int32_t at[3];
    vx_change_kind kind; /* VX_CHANGE_KINDS marks a voxel that turned out to be unchanged. */
    int64_t votes;       /* For the caller's use. It starts at 0. */
} vx_suspect_voxel;

/* A zeroed set is empty. The voxels are in the order in which they were added. */
typedef struct vx_voxel_set {
    vx_suspect_voxel *voxels;
    size_t count, capacity;
    size_t *slots; /* The hash table. A slot holds an index plus 1, or 0 if it is free. */
    size_t slot_count;
} vx_voxel_set;

void vx_voxel_set_free(vx_voxel_set *set);

/* Returns the voxel or NULL. The pointer is valid until the next voxel is added. */
vx_suspect_voxel *vx_voxel_set_find(const vx_voxel_set *set, const int32_t at[3]);

/* Returns the voxel, or NULL if memory ran out. One that is already there keeps its kind. */
vx_suspect_voxel *vx_voxel_set_add(vx_context *context, vx_voxel_set *set, const int32_t at[3],
                                   vx_change_kind kind);

/* Appends boxes around the voxels of one kind to `changes`. */
void vx_voxel_set_summarize(const vx_voxel_set *set, vx_change_kind kind, vx_changes *changes);

#endif
