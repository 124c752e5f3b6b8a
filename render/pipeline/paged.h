/* Finds the pages of a paged world (render/world/paged.h) that a window of a frame needs: those
 * that it can see, and those that can cast a shadow into it. A world that is all in memory has no
 * pages, so its lists are empty. */
#ifndef VX_PIPELINE_PAGED_H
#define VX_PIPELINE_PAGED_H

#include "render/base/context.h"
#include "render/scene/frame_desc.h"

typedef struct vx_page_list {
    size_t *numbers;
    size_t count;
    size_t bytes;    /* of these pages once decoded; set by vx_cull_pages */
    vx_bounds scene; /* of all that a shadow can fall on */
} vx_page_list;

/* Lists all pages of the frame's world. The caller frees `numbers`. */
vx_status vx_list_pages(vx_context *context, const vx_frame *frame, vx_page_list *pages);

/* Shortens the list to the pages that the window needs. The others are moved behind its end, so a
 * copy of the list from before still holds the same pages. */
void vx_cull_pages(const vx_frame *frame, vx_window window, vx_page_list *pages);

/* Gives the caller a reference to a world that draws the frame's window as the frame's own world
 * does, at this scale or a larger one. It keeps its meshes and shadows from one frame to the next.
 * It is the frame's own world if that has no pages, or if the window needs too many. */
vx_status vx_frame_part(vx_context *context, const vx_frame *frame, const vx_world **part);

#endif
