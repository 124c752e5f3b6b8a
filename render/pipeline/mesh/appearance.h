/* An appearance holds the models of a world's materials in the forms that the rasteriser draws.
 * Whole cubes are meshed greedily. A model's other quads stay quads if they lie on the grid of
 * sixteenths with their texture in line with the cell, and all the rest become patches, which are
 * slower to draw. It is reference-counted and immutable, and borrows the materials. */
#ifndef VX_PIPELINE_MESH_APPEARANCE_H
#define VX_PIPELINE_MESH_APPEARANCE_H

#include "render/base/shared.h"
#include "render/model/look.h"
#include "render/pipeline/mesh/quad.h"

typedef enum vx_fill {
    VX_FILL_NOTHING,
    VX_FILL_SOLID, /* an opaque cube: the only kind that hides its neighbours' faces */
    VX_FILL_CLEAR, /* a cube that is translucent or has holes */
    VX_FILL_SHAPED
} vx_fill;

typedef enum vx_fluid { VX_NO_FLUID, VX_CLEAR_FLUID, VX_OPAQUE_FLUID } vx_fluid;

/* Voxels are meshed in one of three ways, by their class. A waterlogged block is of two. Classes
 * are bits, so that they can form sets. */
enum { VX_CLASS_SOLID = 1, VX_CLASS_WATER = 2, VX_CLASS_OTHER = 4, VX_CLASS_FOLIAGE = 8 };

/* What meshing needs to know of one material. */
typedef struct vx_traits {
    uint64_t signature; /* a hash of all that decides its quads and its neighbours' */
    uint32_t group;     /* voxels of one group other than 0 have no face between them */
    vx_shape shape;
    uint8_t fill, classes; /* a vx_fill, and VX_CLASS_ bits: none if it is not drawn */
    uint8_t fluid, level;  /* a vx_fluid, and its height in sixteenths */
    bool translucent;      /* its cube, or its fluid */
    bool cutout;           /* some of its quads have holes */
    bool varies;           /* which quads it has depends on its position */
    bool only_fluid, overhangs;
    bool thin; /* it is a block that would cover little of its cell, as a plant does */
    uint32_t cube[VX_FACES]; /* the surfaces of its cube, or of its fluid where that is one */
    uint32_t first_quad, quad_count, first_patch, patch_count;
} vx_traits;

/* When a quad or a patch exists: see vx_model_quad. */
typedef struct vx_presence {
    uint16_t cases, first_pick, last_pick;
    uint8_t cull;
    bool fluid;
} vx_presence;

static inline bool vx_is_present(vx_presence when, unsigned which, unsigned pick, unsigned hidden)
{
    return (when.cases >> which & 1) && !(hidden >> when.cull & 1) && pick >= when.first_pick &&
           pick <= when.last_pick;
}

/* A quad as it lies in a chunk's first cell. */
typedef struct vx_cell_quad {
    vx_quad quad;
    vx_presence when;
} vx_cell_quad;

/* The face by which an unshaded patch is lit. */
enum { VX_FACE_UNSHADED = VX_FACES };

/* A parallelogram or a triangle: the points origin + s * edges[0] + t * edges[1] of a cell, for s
 * and t from 0 to 1. */
typedef struct vx_patch {
    float origin[3], edges[2][3], normal[3];
    float uv[2], uv_edges[2][2], least_uv[2], most_uv[2];
    float texture_size; /* the voxels that its whole texture would span */
    uint32_t id;        /* its surface and the face that it is lit as, as in a quad's attributes */
    vx_presence when;
    bool triangle, translucent, cutout;
    bool overhangs; /* it leaves its cell */
} vx_patch;

/* How a texture lies on a face: bits that swap its axes, and then mirror them. */
enum { VX_SWAP_UV = 1, VX_MIRROR_U = 2, VX_MIRROR_V = 4, VX_ORIENTATIONS = 8 };

/* One of the textures that a surface chooses among by a cell's pick. */
typedef struct vx_texture_variant {
    const vx_paint *paint, *overlay; /* `overlay` may be NULL */
    uint16_t last_pick;
    uint8_t orientation;
} vx_texture_variant;

/* What a quad or a patch shows. A pixel's id holds its number. */
typedef struct vx_drawn_surface {
    const vx_texture *cutout; /* the picture that a quad's holes are read from, or NULL */
    uint32_t first_variant;
    uint16_t variant_count; /* with 0 it shows `side` of its material */
    vx_material_id material;
    uint8_t side;
    bool drifts;
    bool of_patches; /* its mipmaps keep their holes */
} vx_drawn_surface;

/* A chunk that is small in the image is meshed more simply, if it holds a game's blocks. At a few
 * pixels a voxel, leaves are solid: their holes would be noise, and on a map every leaf would show
 * the same texel. At about one pixel, a thin block is only its top, and below that or under water
 * it is left out. */
typedef enum vx_detail {
    VX_FULL_DETAIL,
    VX_SOLID_FOLIAGE,
    VX_ONE_PIXEL,
    VX_SUBPIXEL,
    VX_DETAILS
} vx_detail;

static inline vx_detail vx_detail_at(double voxels_a_pixel)
{
    return voxels_a_pixel > 1.01  ? VX_SUBPIXEL
           : voxels_a_pixel > 0.9 ? VX_ONE_PIXEL
           : voxels_a_pixel > 0.2 ? VX_SOLID_FOLIAGE
                                  : VX_FULL_DETAIL;
}

typedef struct vx_appearance {
    uint64_t key; /* of the packs, or 0 */
    bool shaped;
    vx_slot atlases[2]; /* its plain atlas and its textured one are cached here */
    const vx_material *materials;
    size_t material_count;
    const vx_block_model **models;  /* by material; NULL for a plain cube */
    _Atomic(uint32_t) *mean_colors; /* by material: each is cached here, and is 0 until then */

    vx_drawn_surface *surfaces;
    vx_texture_variant *variants;
    vx_cell_quad *quads;
    vx_patch *patches;
    size_t surface_count, variant_count, quad_count, patch_count;
    size_t surface_capacity, variant_capacity, quad_capacity, patch_capacity;

    bool holes_move; /* an animated texture has holes, so shadows change with the ticks */
    bool overhangs, has_foliage;
    vx_traits *simpler_traits;   /* by vx_detail after the first, and by material; or NULL */
    char notes[VX_WARNING_SIZE]; /* what the packs had wrong, or "" */
    vx_traits traits[];          /* by material */
} vx_appearance;

#endif
