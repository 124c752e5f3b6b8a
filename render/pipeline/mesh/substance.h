/* What meshing needs to know of a material, and of a chunk's surroundings. All is borrowed. */
#ifndef VX_PIPELINE_MESH_SUBSTANCE_H
#define VX_PIPELINE_MESH_SUBSTANCE_H

#include "render/world/world.h"

typedef enum vx_fill {
    VX_FILL_NOTHING,
    VX_FILL_SOLID, /* an opaque cube: the only kind that hides its neighbours' faces */
    VX_FILL_CLEAR, /* a translucent cube */
    VX_FILL_SHAPED
} vx_fill;

typedef struct vx_substance {
    uint64_t signature; /* of all below */
    uint32_t kin;       /* equal and not 0: two voxels have no face between them */
    vx_shape shape;
    uint8_t fill; /* vx_fill */
    bool translucent, liquid;
} vx_substance;

/* Without `shaped`, whatever is drawn at all is solid. */
vx_substance vx_substance_of(const vx_material *material, bool shaped);

/* A chunk's place in a world. */
typedef struct vx_site {
    const vx_world *world;
    const vx_substance *substances; /* by material */
    const vx_chunk *chunk;
    int32_t at[3]; /* in chunks */
} vx_site;

const vx_chunk *vx_site_neighbour(const vx_site *site, const int step[3]);

/* One bit a cell, by vx_cell_index. */
typedef union vx_cell_set {
    uint64_t words[VX_CHUNK_CELLS / 64];
    uint16_t rows[VX_CHUNK_ROWS];
} vx_cell_set;

/* The solid cells of the neighbour at `step`, right for those within `reach` of the site. */
void vx_site_solids(const vx_site *site, const int step[3], int reach, vx_cell_set *solids);

#endif
