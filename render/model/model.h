/* A block model says how one material is drawn: a list of textured quads. The built-in shapes,
 * Minecraft's packs and Luanti's node dumps all yield this one type, and every renderer reads it.
 * A model is reference-counted and immutable. builder.h makes one, and look.h finds a material's.
 */
#ifndef VX_MODEL_MODEL_H
#define VX_MODEL_MODEL_H

#include "render/base/context.h"
#include "render/math3d/vector.h"
#include "render/world/material.h"

/* The frames of an animated texture, in the order in which they are shown. It is reference-counted,
 * and holds a reference to each picture. All pictures have one size. */
typedef struct vx_flipbook {
    size_t count;
    struct vx_flipbook_frame {
        const vx_texture *picture;
        uint32_t end; /* the tick at which the next frame starts */
    } frames[];
} vx_flipbook;

/* Returns a flipbook of `count` empty frames for the caller to fill, or NULL without memory. */
vx_flipbook *vx_flipbook_new(vx_context *context, size_t count);

/* What covers a quad. */
typedef struct vx_paint {
    vx_surface surface;          /* a picture, a pattern or a plain colour */
    const vx_flipbook *flipbook; /* if set, the surface's picture is its first frame */
    vx_color tint;               /* multiplies the texels; with alpha 0 there is none */
    float opacity, emissive;     /* as in a material */
    bool translucent;            /* it is blended, and casts no shadow */
    bool drifts;                 /* as an animated material's texture does */
} vx_paint;

/* Returns the paint of one side of a material, which borrows its picture. */
vx_paint vx_paint_of(const vx_material *material, vx_side side);

/* Returns how many texels wide and high a paint is: a power of two. */
size_t vx_paint_side(const vx_paint *paint);

/* Writes a paint's texels at that time, tinted, top row first. Alpha is the opacity, and is 0 in
 * holes. */
void vx_paint_texels(const vx_paint *paint, int64_t ticks, vx_color *texels);

static inline bool vx_paint_has_holes(const vx_paint *paint)
{
    return paint->surface.picture && paint->surface.picture->has_holes;
}

enum {
    VX_NEVER_CULLED = VX_FACES,
    VX_EVERY_CASE = 0xffff,
    VX_LAST_PICK = 0xffff,
    VX_MAX_MODEL_QUADS = 16384
};

/* A quad is seen from the side on which its corners run anticlockwise. A triangle repeats its third
 * corner. Of two quads in one plane, the later shows. */
typedef struct vx_model_quad {
    float corners[4][3]; /* in voxels from the cell's low corner, between -1 and 2 */
    float uvs[4][2];     /* 0 to 1 across the texture and down it; it repeats beyond */
    uint16_t paint;
    /* The quad exists if bit vx_shape_case() of `cases` is set, and if the cell's vx_model_pick()
     * lies in this inclusive range. */
    uint16_t cases, first_pick, last_pick;
    uint8_t cull;  /* a vx_face: an opaque cube on that side hides it. Or VX_NEVER_CULLED. */
    bool unshaded; /* it is lit as if it faced up, as a plant is */
    /* It bounds the liquid in the cell. The same liquid on its `cull` side hides it, and under the
     * same liquid the cell is full. */
    bool fluid;
} vx_model_quad;

enum { VX_MODEL_NOTE_SIZE = 160 };

typedef struct vx_block_model {
    vx_model_quad *quads;
    vx_paint *paints; /* the model holds references to their pictures and flipbooks */
    size_t quad_count, paint_count;
    bool merges;  /* a material of the same name hides its quads as an opaque cube does */
    bool foliage; /* it dims ambient light, and its holes close when it is a few pixels wide */
    char note[VX_MODEL_NOTE_SIZE]; /* what a pack had wrong for it, or "" */
} vx_block_model;

/* Hashes a cell's position in the world into 0 to VX_LAST_PICK, to choose among a model's variants.
 * It takes three uint32_t, or three vectors of them. */
#define VX_PICK_SEED(x, y, z) ((x)*0x9e3779b1u ^ (y)*0x85ebca77u ^ (z)*0xc2b2ae3du)
#define VX_PICK_OF_SEED(seed) (((seed) ^ (seed) >> 15) * 0x2c1b3c6du >> 16)

static inline unsigned vx_model_pick(int32_t x, int32_t y, int32_t z)
{
    uint32_t seed = VX_PICK_SEED((uint32_t)x, (uint32_t)y, (uint32_t)z);
    return VX_PICK_OF_SEED(seed);
}

/* For u and then v, and for each face, whether a texture runs along that axis (1) or against it
 * (-1), so that it is upright and not mirrored. */
static const float vx_texture_signs[2][8] = {{-1, 1, 1, 1, 1, -1}, {-1, -1, 1, -1, -1, -1}};

/* A face that looks along `axis` extends along these two axes, u and v. On a wall, v is the
 * height. */
static inline int vx_u_axis(int axis)
{
    return axis == 0 ? 2 : 0;
}

static inline int vx_v_axis(int axis)
{
    return axis == 1 ? 2 : 1;
}

/* Finds where a point of a cell lies in a texture that is laid upright on one of its faces. */
static inline void vx_upright_uv(unsigned face, const float point[3], float uv[2])
{
    for (int i = 0; i < 2; i++) {
        float along = point[i ? vx_v_axis((int)face / 2) : vx_u_axis((int)face / 2)];
        uv[i] = vx_texture_signs[i][face] > 0 ? along : 1 - along;
    }
}

/* Returns the face that looks most nearly along a direction. Of equals within rounding, y comes
 * before x, and x before z. */
static inline unsigned vx_nearest_face(vx_vec3 direction)
{
    const double margin = 1.0001;
    unsigned axis = fabs(direction.x) > fabs(direction.y) * margin ? 0 : 1;
    axis = fabs(direction.z) > fabs(direction.at[axis]) * margin ? 2 : axis;
    return 2 * axis + (direction.at[axis] < 0);
}

static inline vx_side vx_side_of(unsigned face)
{
    return face == VX_FACE_UP ? VX_SIDE_TOP : face == VX_FACE_DOWN ? VX_SIDE_BOTTOM : VX_SIDE_SIDE;
}

#endif
