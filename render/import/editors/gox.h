/* The parts of the Goxel reader: gox.c reads the chunks, and gox_layers.c turns what they
 * describe into voxels. Both borrow from the file's bytes. */
#ifndef VX_IMPORT_EDITORS_GOX_H
#define VX_IMPORT_EDITORS_GOX_H

#include "render/base/cursor.h"
#include "render/import/format.h"
#include "render/math3d/matrix.h"

/* A placement is five ints: a block's number, the x, y and z of its low corner, and a spare. */
enum { VX_GOX_PLACEMENT_SIZE = 20 };

/* 16 x 16 x 16 cells, x fastest, then y, then z. */
typedef struct vx_gox_block {
    vx_bytes png;
    vx_material_id *cells; /* owned; NULL until first drawn */
    bool used;
} vx_gox_block;

/* It holds placements, or is a shape, or is a clone of another layer. */
typedef struct vx_gox_layer {
    vx_bytes placements, shape;
    int32_t id, base_id; /* a clone's base_id is not 0 */
    vx_mat4 matrix;      /* moves a shape or a clone */
    vx_color color;      /* of a shape */
    bool visible;
} vx_gox_layer;

typedef struct vx_gox {
    const vx_reading *reading;
    vx_gox_block *blocks;
    size_t block_count, block_capacity;
    vx_gox_layer *layers;
    size_t layer_count, layer_capacity;
    vx_mat4 box;       /* the working box, as a cube from -1 to 1 moved; zeroed if there is none */
    int block_offset;  /* added to each coordinate of a placement */
    uint64_t unfolded; /* cells looked at so far */
} vx_gox;

/* Every placement must name a block that exists. */
vx_status vx_gox_draw_layer(vx_gox *file, const vx_gox_layer *layer);

#endif
