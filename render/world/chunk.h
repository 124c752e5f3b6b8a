/* A chunk holds 16 x 16 x 16 voxels, as packed indices into its own palette of materials. Chunks
 * are the leaves of a world's octree. They are reference-counted and immutable. A chunk does not
 * know its position, so many worlds can share it. */
#ifndef VX_WORLD_CHUNK_H
#define VX_WORLD_CHUNK_H

#include "render/base/shared.h"
#include "render/world/material.h"

enum {
    VX_CHUNK_SHIFT = 4,
    VX_CHUNK_SIDE = 16,
    VX_CHUNK_ROWS = 256,
    VX_CHUNK_CELLS = 4096,
    VX_MESH_SLOTS = 2
};

typedef struct vx_chunk {
    vx_slot meshes[VX_MESH_SLOTS]; /* the pipeline caches its meshes here */
    uint16_t palette_size;         /* every entry is used, and air comes first if there is any */
    uint8_t bits;                  /* for each index: 0, 1, 2, 4, 8 or 16 */
    const vx_material_id *palette;
    const uint8_t *indices;         /* by vx_cell_index, filling each byte from its low end */
    uint16_t filled[VX_CHUNK_ROWS]; /* bit x of row 16 y + z is set if the voxel is not air */
} vx_chunk;

static inline unsigned vx_cell_index(unsigned x, unsigned y, unsigned z)
{
    return (y * VX_CHUNK_SIDE + z) * VX_CHUNK_SIDE + x;
}

static inline vx_material_id vx_chunk_cell(const vx_chunk *chunk, unsigned cell)
{
    if (chunk->bits == 0)
        return chunk->palette[0];
    unsigned bit = cell * chunk->bits;
    const uint8_t *byte = chunk->indices + bit / 8;
    if (chunk->bits == 16)
        return chunk->palette[byte[0] | byte[1] << 8];
    return chunk->palette[(unsigned)(*byte >> bit % 8) & ((1u << chunk->bits) - 1)];
}

void vx_chunk_unpack(const vx_chunk *chunk, vx_material_id cells[VX_CHUNK_CELLS]);

/* Unpacks each cell's palette index into a byte. The chunk must have fewer than 16 bits. */
void vx_chunk_spread(const vx_chunk *chunk, uint8_t places[VX_CHUNK_CELLS]);

/* Fills a bit mask for each axis, laid out like `filled`. A bit is set if the next cell along the
 * axis is in the chunk and has the same material. It is undefined where either cell is air. */
void vx_chunk_same_as_next(const vx_chunk *chunk, uint16_t along_x[VX_CHUNK_ROWS],
                           uint16_t along_y[VX_CHUNK_ROWS], uint16_t along_z[VX_CHUNK_ROWS]);

/* Fills some layers of `rows`, which is laid out like `filled`. A bit is set if the cell's palette
 * entry is `chosen`. */
void vx_chunk_select(const vx_chunk *chunk, const bool *chosen, unsigned first_layer,
                     unsigned layers, uint16_t rows[VX_CHUNK_ROWS]);

/* Counts the cells that use each palette entry. */
void vx_chunk_count(const vx_chunk *chunk, uint16_t counts[VX_CHUNK_CELLS]);

/* Packs cells of 1 or 2 bytes, ordered by vx_cell_index, into a chunk. The caller gets a reference,
 * or NULL if all is air. `palette` maps values to materials and may hold repeats; a value past its
 * end gives VX_INVALID. With a NULL palette the values are materials. Equal voxels always give
 * equal palettes and indices. */
vx_status vx_chunk_pack(vx_context *context, const void *cells, size_t cell_size,
                        const vx_material_id *palette, size_t palette_size, const vx_chunk **chunk);

/* Returns a new chunk with the same voxels and no cached meshes, or NULL without memory. */
const vx_chunk *vx_chunk_copy(vx_context *context, const vx_chunk *chunk);

/* Records and returns the error for a value that stands for no material. */
vx_status vx_refuse_value(vx_context *context, unsigned value, size_t palette_size);

/* Returns the fewest of 0, 1, 2, 4, 8 and 16 bits that can index a palette of this size. */
static inline unsigned vx_index_bits(size_t palette_size)
{
    unsigned bits = 0;
    while (palette_size > (size_t)1 << bits)
        bits = bits ? bits * 2 : 1;
    return bits;
}

static inline size_t vx_index_bytes(unsigned bits)
{
    return (size_t)bits * VX_CHUNK_CELLS / 8;
}

#endif
