/* The one way to make a world: importers, generators and edits all write to a builder.
 * One thread at a time. It borrows its context, and records its failures there. */
#ifndef VX_WORLD_BUILDER_H
#define VX_WORLD_BUILDER_H

#include "render/world/world.h"

typedef struct vx_builder vx_builder;

/* Starts from `base`, or with NULL from no voxels and the built-in materials. */
vx_builder *vx_builder_new(vx_context *context, const vx_world *base);
void vx_builder_free(vx_builder *builder);

/* The number of an equal material, which is copied in if it is new. VX_TOO_LARGE if it is new and
 * the table is full. */
vx_status vx_builder_material(vx_builder *builder, const vx_material *material, vx_material_id *id);
/* The same for a plain colour, named by vx_name_of_color. */
vx_status vx_builder_color(vx_builder *builder, vx_color color, vx_material_id *id);

/* The lowest number of a material of this name, "air" included. False if there is none. */
bool vx_builder_find(const vx_builder *builder, const char *name, vx_material_id *id);
/* The table so far, by number. Adding or changing a material may move it. */
const vx_material *vx_builder_materials(const vx_builder *builder, size_t *count);

/* In these two, VX_AIR removes. A coordinate that does not fit 32 bits is VX_INVALID. */
vx_status vx_builder_set(vx_builder *builder, int64_t x, int64_t y, int64_t z, vx_material_id id);
vx_status vx_builder_fill(vx_builder *builder, vx_box box, vx_material_id id);

/* Keeps `chunk` (NULL is air) in place of the one that holds voxel (16 x, 16 y, 16 z). Give a
 * chunk one place in a world, since it caches the mesh for its place. */
vx_status vx_builder_chunk(vx_builder *builder, int64_t x, int64_t y, int64_t z,
                           const vx_chunk *chunk);

/* A dense block of voxels: (x, y, z) is cells[x * strides[0] + y * strides[1] + z * strides[2]].
 * Strides count cells, and may be negative. */
typedef struct vx_grid {
    const void *cells;
    size_t cell_size; /* 1 or 2 bytes, unsigned, in the machine's order */
    int64_t origin[3], size[3], strides[3];
    const vx_material_id *palette; /* value -> material; with NULL a value is the material */
    size_t palette_size;           /* a value past it is VX_INVALID */
} vx_grid;

/* Air in the grid leaves what is there. The quick way in, above all for whole chunks. */
vx_status vx_builder_grid(vx_builder *builder, const vx_grid *grid);

/* Hands the caller a reference. `format` is copied; NULL keeps the base's, or is "empty".
 * Afterwards, as after any failure but a full table, the builder can only be freed. */
vx_status vx_builder_finish(vx_builder *builder, const char *format, const vx_world **world);

/* Finishes if `status` is VX_OK, and frees the builder either way. After a failure it takes NULL.
 */
vx_status vx_builder_end(vx_builder *builder, vx_status status, const char *format,
                         const vx_world **world);

#endif
