/* The input of meshing: a chunk's neighbourhood in its world, with the traits of the materials.
 * Everything here is borrowed. */
#ifndef VX_PIPELINE_MESH_NEIGHBOURHOOD_H
#define VX_PIPELINE_MESH_NEIGHBOURHOOD_H

#include "render/pipeline/mesh/appearance.h"
#include "render/world/world.h"

static const int vx_face_steps[VX_FACES][3] = {{1, 0, 0},  {-1, 0, 0}, {0, 1, 0},
                                               {0, -1, 0}, {0, 0, 1},  {0, 0, -1}};

/* A chunk at its position in a world, from which the chunks around it can be found. */
typedef struct vx_neighbourhood {
    const vx_appearance *appearance;
    const vx_traits *traits; /* the appearance's, at the level of detail that is wanted */
    const vx_chunk *chunk;
    vx_octree_path path;
    bool tops_only; /* Only cubes' faces that look up are wanted. */
} vx_neighbourhood;

/* A set of a chunk's cells, with one bit for each vx_cell_index. */
typedef union vx_cell_set {
    uint64_t words[VX_CHUNK_CELLS / 64];
    uint16_t rows[VX_CHUNK_ROWS];
} vx_cell_set;

/* Returns the rows of a bit mask of a chunk's cells of these classes, which is valid in some
 * layers. The chunk may be NULL. The result is either shared, or computed into `room`. */
const uint16_t *vx_cells_of(const vx_chunk *chunk, const vx_traits *traits, unsigned classes,
                            unsigned first_layer, unsigned layers, vx_cell_set *room);
/* Does the same for the chunk that lies `step` away, within `reach` of the central one. */
const uint16_t *vx_neighbour_cells(const vx_neighbourhood *neighbourhood, const int step[3],
                                   int reach, unsigned classes, vx_cell_set *room);

#endif
