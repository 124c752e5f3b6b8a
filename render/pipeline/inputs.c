#include "render/pipeline/inputs.h"

#include "render/pipeline/reach.h"

static vx_status find_inputs(vx_context *context, const vx_frame *frame, vx_inspection how,
                             vx_frame_inputs *inputs)
{
    vx_reach reach;
    VX_TRY(vx_reach_of(context, frame, how, &reach));
    vx_column_facts facts = reach.sight;
    if (reach.interest.has_shadows || reach.path_reach > 0)
        VX_TRY(vx_world_inspect(context, frame->world, &reach.interest, how, &facts));
    *inputs = (vx_frame_inputs){facts.digest, !reach.sight.any, facts.torn};
    return VX_OK;
}

vx_status vx_frame_inputs_of(vx_context *context, const vx_frame *frame, vx_frame_inputs *inputs)
{
    return find_inputs(context, frame, VX_INSPECT_EXACT, inputs);
}

vx_status vx_frame_stamps_of(vx_context *context, const vx_frame *frame, vx_frame_inputs *inputs)
{
    return find_inputs(context, frame, VX_INSPECT_STAMPS, inputs);
}
