/* The parts of the MagicaVoxel reader. vox.c reads the chunks and places the voxels,
 * vox_graph.c says where each model goes, and vox_palette.c what each colour index looks like.
 * All borrow from the file's bytes. */
#ifndef VX_IMPORT_EDITORS_VOX_H
#define VX_IMPORT_EDITORS_VOX_H

#include "render/base/cursor.h"
#include "render/world/builder.h"

/* Passes over a dictionary and gives its bytes. */
vx_bytes vx_vox_dictionary(vx_cursor *cursor);
/* A key's value; empty if it is absent. */
vx_bytes vx_vox_text(vx_bytes dictionary, const char *key);
/* Parses up to `count` numbers of a key's value, held to 32 bits' range. The others stay. */
void vx_vox_numbers(vx_bytes dictionary, const char *key, double *numbers, size_t count);

enum { VX_VOX_COLORS = 256 };

/* Zeroed, it is the default palette. */
typedef struct vx_vox_palette {
    vx_bytes rgba;
    float clarity[VX_VOX_COLORS], glow[VX_VOX_COLORS]; /* from 0 to 1 */
    vx_material_id ids[VX_VOX_COLORS];                 /* VX_AIR until first used */
} vx_vox_palette;

void vx_vox_read_material(vx_vox_palette *palette, vx_cursor *chunk);     /* MATL */
void vx_vox_read_old_material(vx_vox_palette *palette, vx_cursor *chunk); /* MATT */
/* Fills in ids[index]. */
vx_status vx_vox_make_material(vx_vox_palette *palette, vx_builder *builder, uint8_t index);

/* Row r of the rotation holds signs[r] in columns[r]; the translation follows it. */
typedef struct vx_vox_transform {
    int columns[3], signs[3];
    int64_t translation[3];
} vx_vox_transform;

extern const vx_vox_transform vx_vox_unmoved;

/* Zeroed but for the frame, it is empty. */
typedef struct vx_vox_graph {
    uint32_t frame, last_frame; /* the one to show, and the highest that has a key */
    bool loops; /* Some object repeats its keyframes, so the scene never comes to rest. */
    struct vx_vox_node *nodes;
    size_t node_count, node_capacity;
    int32_t *hidden_layers;
    size_t layer_count, layer_capacity;
} vx_vox_graph;

/* Takes in a chunk if it is a node or a layer. */
vx_status vx_vox_graph_read(vx_vox_graph *graph, vx_bytes name, vx_cursor *chunk);
void vx_vox_graph_free(vx_vox_graph *graph);

typedef vx_status vx_vox_visitor(void *argument, uint32_t model, const vx_vox_transform *placement);

/* Visits every visible instance of a model, in the file's order. */
vx_status vx_vox_graph_walk(vx_context *context, vx_vox_graph *graph, vx_vox_visitor *visit,
                            void *argument);

#endif
