/* The builder is the only way to make a world. Importers, generators and edits all write voxels and
 * materials to one, and then finish it into an immutable vx_world. Only one thread may use a
 * builder at a time. It borrows its context, and records its errors there. */
#ifndef VX_WORLD_BUILDER_H
#define VX_WORLD_BUILDER_H

#include "render/world/world.h"

typedef struct vx_builder vx_builder;

/* Returns a builder that starts as `base`, or with NULL as an empty world with the built-in
 * materials. Returns NULL without memory. */
vx_builder *vx_builder_new(vx_context *context, const vx_world *base);
void vx_builder_free(vx_builder *builder);

/* Gives the world these facts in place of its base's, and keeps a reference. NULL is none. */
void vx_builder_facts(vx_builder *builder, const vx_world_facts *facts);
/* Gives a new world its credits, and keeps a reference. */
void vx_builder_credits(vx_builder *builder, const vx_credits *credits);

/* Finds the number of an equal material, and adds a copy if there is none. Returns VX_TOO_LARGE if
 * the table is full. */
vx_status vx_builder_material(vx_builder *builder, const vx_material *material, vx_material_id *id);
/* Does the same for a plain colour, whose name comes from vx_name_of_color. */
vx_status vx_builder_color(vx_builder *builder, vx_color color, vx_material_id *id);

/* Finds the lowest number of a material with this name, which may be "air". Returns false if there
 * is none. */
bool vx_builder_find(const vx_builder *builder, const char *name, vx_material_id *id);
/* Returns the materials so far, by number. Adding or changing a material invalidates the
 * pointer. */
const vx_material *vx_builder_materials(const vx_builder *builder, size_t *count);

/* These set one voxel and fill a box. VX_AIR removes voxels. A coordinate that does not fit 32 bits
 * gives VX_INVALID. */
vx_status vx_builder_set(vx_builder *builder, int64_t x, int64_t y, int64_t z, vx_material_id id);
vx_status vx_builder_fill(vx_builder *builder, vx_box box, vx_material_id id);

/* Reads one voxel back. */
vx_status vx_builder_get(vx_builder *builder, int64_t x, int64_t y, int64_t z, vx_material_id *id);

/* Replaces the chunk that contains the voxel (16 x, 16 y, 16 z), and keeps a reference to the new
 * one. NULL is air. Use a chunk only once in a world, because it caches the mesh for its
 * position. */
vx_status vx_builder_chunk(vx_builder *builder, int64_t x, int64_t y, int64_t z,
                           const vx_chunk *chunk);

/* A dense array of voxels, in which (x, y, z) is cells[x * strides[0] + y * strides[1] + z *
 * strides[2]]. Strides count cells, and may be negative. */
typedef struct vx_grid {
    const void *cells;
    size_t cell_size; /* 1 or 2 bytes, unsigned, in the machine's order */
    int64_t origin[3], size[3], strides[3];
    const vx_material_id *palette; /* maps values to materials; with NULL they are the same */
    size_t palette_size;           /* a value past it is VX_INVALID */
} vx_grid;

/* Copies a grid into the world. Air in the grid leaves existing voxels alone. This is the fastest
 * way to add many voxels, especially whole chunks. */
vx_status vx_builder_grid(vx_builder *builder, const vx_grid *grid);

/* Makes the world and gives the caller a reference to it. `format` is copied; with NULL it is the
 * base world's, or "empty". After this, or after any failure other than a full table, the builder
 * can only be freed. */
vx_status vx_builder_finish(vx_builder *builder, const char *format, const vx_world **world);

/* Finishes the builder if `status` is VX_OK, and frees it either way. If `status` is a failure, the
 * builder may be NULL. */
vx_status vx_builder_end(vx_builder *builder, vx_status status, const char *format,
                         const vx_world **world);

#endif
