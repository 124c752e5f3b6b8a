/* A quad is an axis-aligned rectangle within a chunk, packed into two words. Voxels are drawn as
 * quads, but for the parts of models that are patches (appearance.h). */
#ifndef VX_PIPELINE_MESH_QUAD_H
#define VX_PIPELINE_MESH_QUAD_H

#include "render/base/isa.h"
#include "render/model/model.h"

/* Lengths are in sixteenths of a voxel, from the chunk's corner. */
typedef struct vx_quad {
    uint32_t span;       /* a byte each, from the lowest: first u, last u, first v, last v */
    uint32_t attributes; /* the fields below */
} vx_quad;

enum {
    VX_QUAD_FACE_SHIFT = 18,
    VX_QUAD_TRANSLUCENT = 1 << 21,
    VX_QUAD_PLANE_SHIFT = 23,
    VX_SURFACE_MASK = (1 << VX_QUAD_FACE_SHIFT) - 1, /* the number of a vx_drawn_surface */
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

static inline uint32_t vx_quad_attributes(uint32_t surface, unsigned face, bool translucent,
                                          unsigned plane)
{
    return surface | face << VX_QUAD_FACE_SHIFT | (translucent ? VX_QUAD_TRANSLUCENT : 0u) |
           plane << VX_QUAD_PLANE_SHIFT;
}

/* Returns a quad's bucket, which is its face, plus VX_FIRST_TRANSLUCENT_BUCKET if it is
 * translucent. */
static inline unsigned vx_bucket_of(uint32_t attributes)
{
    return attributes >> VX_QUAD_FACE_SHIFT & (VX_BUCKETS - 1);
}

/* One voxel whose model has patches. */
typedef struct vx_instance {
    uint16_t cell; /* its vx_cell_index */
    vx_material_id material;
    uint8_t hidden; /* 1 << vx_face for each side whose neighbour culls */
    uint8_t which;  /* its vx_shape_case */
} vx_instance;

/* Growing lists of quads and instances, which a worker reuses from one mesh to the next. Zeroed,
 * they are empty. */
typedef struct vx_quad_list {
    vx_quad *quads;
    size_t count, capacity;
    vx_instance *instances;
    size_t instance_count, instance_capacity;
} vx_quad_list;

#endif
