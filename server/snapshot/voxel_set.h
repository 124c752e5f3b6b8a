/* The voxels that changed pixels point to, and the few boxes that sum them up. */
#ifndef VX_SNAPSHOT_TALLY_H
#define VX_SNAPSHOT_TALLY_H

#include "render/base/context.h"
#include "render/math3d/box.h"

typedef enum vx_change_kind { VX_ADDED, VX_REMOVED, VX_RECOLORED, VX_CHANGE_KINDS } vx_change_kind;

extern const char *const vx_change_kind_names[VX_CHANGE_KINDS];

typedef struct vx_change {
    vx_change_kind kind;
    vx_box box;
    uint64_t voxels; /* those in the box that were seen to change */
} vx_change;

enum { VX_MAX_CHANGES_A_KIND = 12 };

/* By kind, and then the largest first. A plain value. */
typedef struct vx_changes {
    vx_change all[VX_CHANGE_KINDS * VX_MAX_CHANGES_A_KIND];
    size_t count;
} vx_changes;

typedef struct vx_tallied {
    int32_t at[3];
    vx_change_kind kind; /* VX_CHANGE_KINDS: it does not count after all */
    int64_t votes;       /* the caller's; they start at 0 */
} vx_tallied;

/* Owns its voxels, which are in the order of their entry. Zeroed, it is empty. */
typedef struct vx_tally {
    vx_tallied *voxels;
    size_t count, capacity;
    size_t *slots; /* a hash table of indices, each plus 1 */
    size_t slot_count;
} vx_tally;

void vx_tally_free(vx_tally *tally);

/* What these return lasts until the next entry. */
vx_tallied *vx_tally_find(const vx_tally *tally, const int32_t at[3]);
/* A voxel that is there already keeps its kind. NULL is VX_NO_MEMORY. */
vx_tallied *vx_tally_enter(vx_context *context, vx_tally *tally, const int32_t at[3],
                           vx_change_kind kind);

/* Appends boxes around the voxels of one kind. Those that touch share a box; where that would
 * give too many, so do those that are near. */
void vx_tally_sum_up(const vx_tally *tally, vx_change_kind kind, vx_changes *changes);

#endif
