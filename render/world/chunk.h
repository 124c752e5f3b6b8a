/* 16 x 16 x 16 voxels, packed against a palette. Counted (render/base/shared.h) and immutable.
 * A chunk does not know where it lies, so one may stand in many places and many worlds. */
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
    vx_slot meshes[VX_MESH_SLOTS]; /* the pipeline's, kept here to live as long as the chunk */
    uint16_t palette_size;         /* every entry is in use; air is the first where there is any */
    uint8_t bits;                  /* of an index: 0, 1, 2, 4, 8 or 16 */
    const vx_material_id *palette;
    const uint8_t *indices;         /* by vx_cell_index, filling each byte from its low end */
    uint16_t filled[VX_CHUNK_ROWS]; /* bit x of row 16 y + z: the voxel is not air */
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

/* The place of each cell in the palette, a byte each. Not for a chunk of 16 bits. */
void vx_chunk_spread(const vx_chunk *chunk, uint8_t places[VX_CHUNK_CELLS]);

/* For each axis, a bit a cell as in `filled`: the next cell that way lies in the chunk and is of
 * the same material. It means nothing where either is air. */
void vx_chunk_likeness(const vx_chunk *chunk, uint16_t along_x[VX_CHUNK_ROWS],
                       uint16_t along_y[VX_CHUNK_ROWS], uint16_t along_z[VX_CHUNK_ROWS]);

/* In some layers of `rows`, a bit a cell as in `filled`: its entry of the palette is `chosen`. */
void vx_chunk_select(const vx_chunk *chunk, const bool *chosen, unsigned first_layer,
                     unsigned layers, uint16_t rows[VX_CHUNK_ROWS]);

/* How many cells hold each entry of the palette. */
void vx_chunk_count(const vx_chunk *chunk, uint16_t counts[VX_CHUNK_CELLS]);

/* Packs cells of 1 or 2 bytes, given by vx_cell_index, and hands the caller a reference, or NULL
 * if all is air. `palette` turns a value into a material, may hold repeats, and makes a value past
 * it VX_INVALID; with NULL a value is the material. Equal voxels give equal palettes and indices.
 */
vx_status vx_chunk_pack(vx_context *context, const void *cells, size_t cell_size,
                        const vx_material_id *palette, size_t palette_size, const vx_chunk **chunk);

/* Hands the caller a chunk of the same voxels and no meshes. NULL is VX_NO_MEMORY. */
const vx_chunk *vx_chunk_copy(vx_context *context, const vx_chunk *chunk);

/* The error for a value that no material stands for. */
vx_status vx_refuse_value(vx_context *context, unsigned value, size_t palette_size);

/* The fewest of 0, 1, 2, 4, 8 and 16 bits that tell so many entries apart. */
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
