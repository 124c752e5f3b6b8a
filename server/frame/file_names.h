/* The names by which one output file refers to another. */
#ifndef VX_FRAME_FILE_NAMES_H
#define VX_FRAME_FILE_NAMES_H

#include "server/frame/frame.h"
#include "server/request/plan.h"

/* Returns the name that the target gives to a frame's file, or to one that is made once. */
static inline vx_file_name vx_saved_name(const vx_plan *plan, const vx_file_target *target,
                                         vx_file_kind kind, uint32_t frame)
{
    vx_file_name name;
    vx_plan_name_of(plan, kind, frame, name.text);
    return target->rename ? target->rename(target->owner, name.text) : name;
}

#endif
