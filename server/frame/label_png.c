#include "server/frame/label_png.h"

#include "render/base/memory.h"
#include "render/image/encode.h"
#include "render/world/label.h"

static vx_status find_labels(vx_context *context, const vx_frame *frame, const int32_t *hits,
                             uint16_t *labels)
{
    const vx_world *world = frame->world;
    size_t known = VX_AIR;
    uint64_t label = 0;
    for (size_t i = 0; i < (size_t)frame->view.width * frame->view.height; i++) {
        if (i % frame->view.width == 0)
            VX_TRY(vx_poll(context));
        const size_t id = (size_t)hits[i * VX_HIT_FIELDS + VX_HIT_MATERIAL];
        if (id != known)
            label =
                id < world->material_count ? vx_label_of_name(world->materials[id].name, id) : 0;
        known = id;
        if (label > UINT16_MAX)
            return vx_fail(context, VX_INVALID,
                           "the label %" PRIu64 " does not fit label.png's 16 bits: ask for "
                           "hit.npy, and index the array with its x, y and z",
                           label);
        labels[i] = (uint16_t)label;
    }
    return VX_OK;
}

vx_status vx_write_label_png(vx_context *context, const vx_frame *frame, const int32_t *hits,
                             vx_buffer *out)
{
    const uint32_t width = frame->view.width, height = frame->view.height;
    uint16_t *labels = vx_alloc(context, (size_t)width * height, sizeof *labels);
    vx_status status = labels ? find_labels(context, frame, hits, labels) : VX_NO_MEMORY;
    if (status == VX_OK)
        status = vx_encode_grey_png(context, width, height, labels, out);
    vx_free(labels);
    return status;
}
