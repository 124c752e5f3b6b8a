/* Writes the files that describe all views of a request: nerfstudio's transforms.json, COLMAP's
 * text model and a cloud of points on the surface. Each grows by one view at a time. */
#ifndef VX_FRAME_DATA_SET_H
#define VX_FRAME_DATA_SET_H

#include "server/frame/file_target.h"

/* One view, and all that the files say of it. Everything is borrowed. */
typedef struct vx_data_view {
    const vx_plan *plan;
    const vx_file_target *target;
    uint32_t index, count;
    const vx_view *view;
    double depth_scale;
    const vx_color *colors; /* These two are needed for points only. */
    const float *depths;
} vx_data_view;

/* Adds the view to the file of that kind. The last view completes the file. */
vx_status vx_data_set_add(vx_context *context, vx_file_kind kind, const vx_data_view *view,
                          vx_buffer *out);

#endif
