/* A dense array of voxels that tests use as the reference for a world, and the checks that every
 * world must pass. */
#ifndef VX_TESTS_SUPPORT_DENSE_H
#define VX_TESTS_SUPPORT_DENSE_H

#include "render/world/edit.h"
#include "render/world/stored.h"
#include "tests/support/unit.h"

/* The array spans -DENSE_REACH to DENSE_REACH - 1 on each axis, and so reaches into all eight
 * octants. */
enum { DENSE_REACH = 40, DENSE_SIDE = 2 * DENSE_REACH };

typedef struct dense {
    vx_material_id cells[DENSE_SIDE][DENSE_SIDE][DENSE_SIDE];
} dense;

#define DENSE_AT(model, x, y, z) \
    ((model)->cells[(x) + DENSE_REACH][(y) + DENSE_REACH][(z) + DENSE_REACH])

/* Loops over all voxels, and declares x, y and z. */
#define FOR_DENSE()                                      \
    for (int x = -DENSE_REACH; x < DENSE_REACH; x++)     \
        for (int y = -DENSE_REACH; y < DENSE_REACH; y++) \
            for (int z = -DENSE_REACH; z < DENSE_REACH; z++)

/* Adds random boxes and single voxels of the built-in materials, within `reach` of the origin. */
void scatter_dense(dense *model, int reach);
const vx_world *world_of_dense(const dense *model);
const vx_world *world_of_dense_at(const dense *model, const int32_t middle[3]);

/* Asserts that all boxes are tight, that uniform nodes are merged, and that every chunk keeps the
 * promises of chunk.h. */
void assert_well_formed(const vx_world *world);
/* Asserts that the world is well formed, and has the model's voxels, bounds and count. */
void assert_world_is(const vx_world *world, const dense *model);
void assert_box_eq(vx_box actual, vx_box expected);
/* Returns whether two worlds are stored as the same bytes. */
bool worlds_are_equal(const vx_world *a, const vx_world *b);

/* Returns the chunk that contains the voxel (16 x, 16 y, 16 z), or NULL. */
const vx_chunk *chunk_at(const vx_world *world, int32_t x, int32_t y, int32_t z);

/* Finishes the world and frees the builder. */
const vx_world *finish_world(vx_builder *builder);
/* Returns a new world with the edit applied. `base` may be NULL. */
const vx_world *edited_world(const vx_world *base, vx_edit edit);
uint64_t tally_of(const vx_world *world, const char *name); /* NULL counts all materials */

#endif
