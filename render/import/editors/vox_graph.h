/* The scene graph of a MagicaVoxel file, which says where each model is placed in one frame of the
 * animation. vox.c passes it the file's chunks, and then walks it to place the voxels. */
#ifndef VX_IMPORT_EDITORS_VOX_GRAPH_H
#define VX_IMPORT_EDITORS_VOX_GRAPH_H

#include "render/base/cursor.h"

/* A rotation and then a translation. Row r of the rotation's matrix has signs[r] in the column
 * columns[r], and zeros elsewhere. */
typedef struct vx_vox_transform {
    int columns[3], signs[3];
    int64_t translation[3];
} vx_vox_transform;

extern const vx_vox_transform vx_vox_identity;

/* The caller sets `frame`, zeroes the rest, and ends with vx_vox_graph_free. */
typedef struct vx_vox_graph {
    uint32_t frame, last_frame; /* The frame to show, and the highest frame that has a key. */
    bool loops; /* Some object repeats its keyframes, so the scene never comes to rest. */
    struct vx_vox_node *nodes;
    size_t node_count, node_capacity;
    int32_t *hidden_layers;
    size_t layer_count, layer_capacity;
} vx_vox_graph;

/* Adds a chunk to the graph if it is a node or a layer, and ignores any other. */
vx_status vx_vox_graph_read(vx_vox_graph *graph, vx_bytes name, vx_cursor *chunk);
void vx_vox_graph_free(vx_vox_graph *graph);

typedef vx_status vx_vox_visitor(void *argument, uint32_t model, const vx_vox_transform *placement);

/* Calls `visit` for every visible instance of a model, in the file's order. */
vx_status vx_vox_graph_walk(vx_context *context, vx_vox_graph *graph, vx_vox_visitor *visit,
                            void *argument);

#endif
