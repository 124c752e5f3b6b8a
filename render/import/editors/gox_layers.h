/* Turns the layers of a Goxel file into voxels. gox.c parses the file into the structures below,
 * which borrow from the file's bytes, and then calls vx_gox_draw_layers. */
#ifndef VX_IMPORT_EDITORS_GOX_LAYERS_H
#define VX_IMPORT_EDITORS_GOX_LAYERS_H

#include "render/base/cursor.h"
#include "render/import/reader/format.h"
#include "render/math3d/matrix.h"

/* A placement puts a block into a layer. It is five ints: the block's number, the x, y and z of its
 * low corner, and an unused one. */
enum { VX_GOX_PLACEMENT_SIZE = 20 };

/* A block of 16 x 16 x 16 cells, stored as a PNG. The cells run along x, then y, then z. */
typedef struct vx_gox_block {
    vx_bytes png;
    vx_material_id *cells; /* The block owns these. They are NULL until it is first drawn. */
    bool used;
} vx_gox_block;

/* How a layer combines with the layers below it. These are the numbers in the file. */
typedef enum vx_gox_mode {
    VX_GOX_ADD,
    VX_GOX_SUBTRACT,
    VX_GOX_SUBTRACT_CLAMPED,
    VX_GOX_PAINT,
    VX_GOX_MAXIMUM,
    VX_GOX_INTERSECT,
    VX_GOX_INTERSECT_AND_PAINT,
    VX_GOX_MULTIPLY_ALPHA,
} vx_gox_mode;

/* A layer holds placements, or is a shape, or is a clone of another layer. */
typedef struct vx_gox_layer {
    vx_bytes placements, shape;
    int32_t id, base_id; /* A clone has the id of its source as `base_id`, and others have 0. */
    vx_mat4 matrix;      /* The matrix moves a shape or a clone. */
    vx_color color;      /* The colour of a shape. */
    bool visible;
    uint32_t mode; /* This is a vx_gox_mode. */
    /* A layer that does not add voxels is a mask, which is drawn into a world of its own. */
    const vx_world *mask;
    const struct vx_gox_layer *mask_above; /* The nearest visible mask above this layer, or NULL. */
} vx_gox_layer;

typedef struct vx_gox {
    const vx_import_job *job;
    vx_gox_block *blocks;
    size_t block_count, block_capacity;
    vx_gox_layer *layers;
    size_t layer_count, layer_capacity;
    /* Maps the cube from -1 to 1 onto the editor's working box. It is zero if there is no box. */
    vx_mat4 box;
    int block_offset;            /* This is added to each coordinate of a placement. */
    uint64_t expanded_size;      /* The cells visited so far, which count against --max-body. */
    const vx_gox_layer *current; /* The layer that is being drawn. */
    vx_builder *mask_builder;    /* Where its voxels go if it is a mask; otherwise NULL. */
} vx_gox;

/* Draws the visible layers into the builder. Every placement must name a block that exists. */
vx_status vx_gox_draw_layers(vx_gox *file);

#endif
