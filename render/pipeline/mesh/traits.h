/* The inputs of meshing: the traits of each material that decide which faces exist, and a chunk's
 * neighbourhood in its world. Everything here is borrowed. */
#ifndef VX_PIPELINE_MESH_TRAITS_H
#define VX_PIPELINE_MESH_TRAITS_H

#include "render/world/world.h"

typedef enum vx_fill {
    VX_FILL_NOTHING,
    VX_FILL_SOLID, /* an opaque cube: the only kind that hides its neighbours' faces */
    VX_FILL_CLEAR, /* a cube that is translucent or has holes */
    VX_FILL_SHAPED
} vx_fill;

typedef struct vx_traits {
    uint64_t signature; /* a hash of the other members */
    uint32_t group;     /* voxels of one group other than 0 have no face between them */
    vx_shape shape;
    uint8_t fill; /* vx_fill */
    bool translucent, liquid, cutout;
} vx_traits;

/* Returns a material's traits. Without `shaped`, every material that is drawn is an opaque cube. */
vx_traits vx_traits_of(const vx_material *material, bool shaped);

/* Voxels are meshed in one of three ways, by their class. Classes are bits, so that they can form
 * sets. */
enum { VX_CLASS_SOLID = 1, VX_CLASS_WATER = 2, VX_CLASS_OTHER = 4 };

/* Returns a material's class, or 0 if it is not drawn. */
static inline unsigned vx_class_of(const vx_traits *traits)
{
    if (traits->fill == VX_FILL_NOTHING)
        return 0;
    if (traits->fill == VX_FILL_SOLID)
        return VX_CLASS_SOLID;
    return traits->liquid && traits->translucent ? VX_CLASS_WATER : VX_CLASS_OTHER;
}

static const int vx_face_steps[VX_FACES][3] = {{1, 0, 0},  {-1, 0, 0}, {0, 1, 0},
                                               {0, -1, 0}, {0, 0, 1},  {0, 0, -1}};

/* A chunk at its position in a world, from which the chunks around it can be found. */
typedef struct vx_neighbourhood {
    const vx_traits *traits; /* by material */
    const vx_chunk *chunk;
    vx_octree_path path;
} vx_neighbourhood;

/* A set of a chunk's cells, with one bit for each vx_cell_index. */
typedef union vx_cell_set {
    uint64_t words[VX_CHUNK_CELLS / 64];
    uint16_t rows[VX_CHUNK_ROWS];
} vx_cell_set;

/* Returns the rows of a bit mask of the cells of these classes, in the chunk that lies `step` away.
 * It is valid only for cells within `reach` of the central chunk. The result is either shared, or
 * computed into `room`. */
const uint16_t *vx_neighbour_cells(const vx_neighbourhood *neighbourhood, const int step[3],
                                   int reach, unsigned classes, vx_cell_set *room);

#endif
