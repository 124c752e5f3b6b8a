/* An output file, where it goes, and the name by which another file refers to it. */
#ifndef VX_FRAME_FILE_TARGET_H
#define VX_FRAME_FILE_TARGET_H

#include <limits.h>

#include "server/request/plan.h"

typedef struct vx_file {
    char name[VX_FILE_NAME_SIZE];
    const char *media_type; /* a string literal */
    vx_buffer body;
} vx_file;

/* Receives each file as soon as it is complete, so that an animation needs no more memory than one
 * frame. It may take ownership of the body by leaving a zeroed buffer in its place. */
typedef vx_status vx_file_sink(vx_context *context, void *owner, vx_file *file);

typedef struct vx_file_name {
    char text[NAME_MAX + 1];
} vx_file_name;

/* Where the files go. */
typedef struct vx_file_target {
    vx_file_sink *sink;
    /* Returns the name under which the sink saves a file, for the files that refer to it. It is
     * NULL if the sink keeps the names. */
    vx_file_name (*rename)(void *owner, const char *name);
    void *owner;
} vx_file_target;

/* Returns the name that the target gives to a frame's file, or to one that is made once. */
static inline vx_file_name vx_saved_name(const vx_plan *plan, const vx_file_target *target,
                                         vx_file_kind kind, uint32_t frame)
{
    vx_file_name name;
    vx_plan_name_of(plan, kind, frame, name.text);
    return target->rename ? target->rename(target->owner, name.text) : name;
}

#endif
