/* What meshing needs to know of a material, and of a chunk's surroundings. All is borrowed. */
#ifndef VX_PIPELINE_MESH_SUBSTANCE_H
#define VX_PIPELINE_MESH_SUBSTANCE_H

#include "render/world/world.h"

typedef enum vx_fill {
    VX_FILL_NOTHING,
    VX_FILL_SOLID, /* an opaque cube: the only kind that hides its neighbours' faces */
    VX_FILL_CLEAR, /* a cube that is translucent or has holes */
    VX_FILL_SHAPED
} vx_fill;

typedef struct vx_substance {
    uint64_t signature; /* of all below */
    uint32_t kin;       /* equal and not 0: two voxels have no face between them */
    vx_shape shape;
    uint8_t fill; /* vx_fill */
    bool translucent, liquid, cutout;
} vx_substance;

/* Without `shaped`, whatever is drawn at all is solid. */
vx_substance vx_substance_of(const vx_material *material, bool shaped);

/* The three ways in which cells are meshed; a set of them is their sum. */
enum { VX_SORT_SOLID = 1, VX_SORT_WATER = 2, VX_SORT_OTHER = 4 };

/* 0 for what is not drawn. */
static inline unsigned vx_sort_of(const vx_substance *substance)
{
    if (substance->fill == VX_FILL_NOTHING)
        return 0;
    if (substance->fill == VX_FILL_SOLID)
        return VX_SORT_SOLID;
    return substance->liquid && substance->translucent ? VX_SORT_WATER : VX_SORT_OTHER;
}

static const int vx_face_steps[VX_FACES][3] = {{1, 0, 0},  {-1, 0, 0}, {0, 1, 0},
                                               {0, -1, 0}, {0, 0, 1},  {0, 0, -1}};

/* A chunk's place in a world. */
typedef struct vx_site {
    const vx_substance *substances; /* by material */
    const vx_chunk *chunk;
    vx_octree_path path;
} vx_site;

/* One bit a cell, by vx_cell_index. */
typedef union vx_cell_set {
    uint64_t words[VX_CHUNK_CELLS / 64];
    uint16_t rows[VX_CHUNK_ROWS];
} vx_cell_set;

/* The rows of the cells of these sorts in the neighbour at `step`, right for those within `reach`
 * of the site. They lie in `room` only if they had to be worked out. */
const uint16_t *vx_site_cells(const vx_site *site, const int step[3], int reach, unsigned sorts,
                              vx_cell_set *room);

#endif
