/* A binary tree of bounding boxes over a list of items. The tracer has one over its actors'
 * triangles and models, and others over its lamps. Equal lists give equal trees. */
#ifndef VX_TRACE_SCENE_HIERARCHY_H
#define VX_TRACE_SCENE_HIERARCHY_H

#include "render/base/context.h"
#include "render/math3d/bounds.h"

/* A node's first child is the next node. */
typedef struct vx_bounded {
    vx_bounds bounds;
    uint32_t second; /* the index of its second child, or 0 in a leaf */
    uint32_t item;   /* the caller's number, in a leaf */
} vx_bounded;

/* A growing list of leaves, or of the nodes of trees. Start from zero, and free `all`. */
typedef struct vx_bounded_list {
    vx_bounded *all;
    size_t count, capacity;
} vx_bounded_list;

vx_status vx_bounded_add(vx_context *context, vx_bounded_list *list, vx_bounds bounds, size_t item);

/* Appends the tree over at least one leaf to `nodes`, root first. It reorders the leaves. */
vx_status vx_hierarchy_build(vx_context *context, vx_bounded *leaves, size_t count,
                             vx_bounded_list *nodes);

#endif
