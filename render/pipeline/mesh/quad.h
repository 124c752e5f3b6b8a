/* A quad is an axis-aligned rectangle within a chunk, packed into two words. All voxels are drawn
 * as quads. */
#ifndef VX_PIPELINE_MESH_QUAD_H
#define VX_PIPELINE_MESH_QUAD_H

#include "render/base/context.h"
#include "render/world/material.h"

enum { VX_WIDEST_VECTOR = 16 }; /* the lanes of the widest instruction set */

/* A quad that faces along `axis` extends along these two axes, u and v. On a wall, v is the
 * height. */
static inline int vx_u_axis(int axis)
{
    return axis == 0 ? 2 : 0;
}

static inline int vx_v_axis(int axis)
{
    return axis == 1 ? 2 : 1;
}

/* For u and then v, and for each face, whether a texture runs along that axis (1) or against it
 * (-1), so that it is upright and not mirrored. */
static const float vx_texture_signs[2][8] = {{-1, 1, 1, 1, 1, -1}, {-1, -1, 1, -1, -1, -1}};

/* Lengths are in sixteenths of a voxel, from the chunk's corner. */
typedef struct vx_quad {
    uint32_t span;       /* a byte each, from the lowest: first u, last u, first v, last v */
    uint32_t attributes; /* the fields below */
} vx_quad;

enum {
    VX_QUAD_MATERIAL_SHIFT = 2, /* the two bits below it are the vx_side */
    VX_QUAD_FACE_SHIFT = 18,
    VX_QUAD_TRANSLUCENT = 1 << 21,
    VX_QUAD_PLANE_SHIFT = 23,
    VX_SURFACE_MASK = (1 << VX_QUAD_FACE_SHIFT) - 1, /* side and material */
    VX_FIRST_TRANSLUCENT_BUCKET = 8,
    VX_BUCKETS = 16
};

static inline uint32_t vx_span(unsigned u_low, unsigned u_high, unsigned v_low, unsigned v_high)
{
    return u_low | (u_high - 1) << 8 | v_low << 16 | (v_high - 1) << 24;
}

/* These return the first voxel that a span touches along u, and along v. */
static inline uint32_t vx_span_first_column(uint32_t span)
{
    return span >> 4 & 15;
}

static inline uint32_t vx_span_first_row(uint32_t span)
{
    return vx_span_first_column(span >> 16);
}

/* These return how many voxels it touches. */
static inline uint32_t vx_span_columns(uint32_t span)
{
    return (span >> 12 & 15) - vx_span_first_column(span) + 1;
}

static inline uint32_t vx_span_rows(uint32_t span)
{
    return vx_span_columns(span >> 16);
}

static inline uint32_t vx_quad_attributes(vx_material_id material, unsigned side, unsigned face,
                                          bool translucent, unsigned plane)
{
    return side | (uint32_t)material << VX_QUAD_MATERIAL_SHIFT | face << VX_QUAD_FACE_SHIFT |
           (translucent ? VX_QUAD_TRANSLUCENT : 0u) | plane << VX_QUAD_PLANE_SHIFT;
}

/* Returns a quad's bucket, which is its face, plus VX_FIRST_TRANSLUCENT_BUCKET if it is
 * translucent. */
static inline unsigned vx_bucket_of(uint32_t attributes)
{
    return attributes >> VX_QUAD_FACE_SHIFT & (VX_BUCKETS - 1);
}

static inline vx_side vx_side_of(unsigned face)
{
    return face == VX_FACE_UP ? VX_SIDE_TOP : face == VX_FACE_DOWN ? VX_SIDE_BOTTOM : VX_SIDE_SIDE;
}

/* A growing list of quads, which a worker reuses from one mesh to the next. Zeroed, it is empty. */
typedef struct vx_quad_list {
    vx_quad *quads;
    size_t count, capacity;
} vx_quad_list;

#endif
