/* The nodes of a world's octree, and the arithmetic that relates them to voxel coordinates. */
#ifndef VX_WORLD_NODE_H
#define VX_WORLD_NODE_H

#include "render/math3d/box.h"
#include "render/world/chunk.h"

/* A node of level n is a cube of 16 << n voxels. The root's low corner is INT32_MIN. */
enum { VX_ROOT_LEVEL = 28 };

/* A node is reference-counted, and is NULL where there is only air. Like a chunk, it does not know
 * its position. */
typedef struct vx_node {
    /* At level 0, this holds the voxels. At a higher level it is either a chunk of one material
     * that fills the whole node, or NULL if the node has children. */
    const vx_chunk *chunk;
    /* bits 0, 1 and 2 of the index pick the high half in x, y and z */
    const struct vx_node *children[8];
    /* the tight bounding box, inclusive, from the node's corner */
    uint32_t low[3], high[3];
} vx_node;

/* Returns a coordinate's distance from the root's corner. Its bits are the path down the octree. */
static inline uint32_t vx_from_root(int32_t coordinate)
{
    return (uint32_t)coordinate ^ 0x80000000u;
}

static inline int64_t vx_node_side(int level)
{
    return (int64_t)VX_CHUNK_SIDE << level;
}

/* Returns the cube of the node of this level that contains a voxel. */
static inline vx_box vx_node_cube(const int32_t at[3], int level)
{
    vx_box cube;
    for (int axis = 0; axis < 3; axis++) {
        int64_t corner = at[axis] - (vx_from_root(at[axis]) & (vx_node_side(level) - 1));
        cube.from[axis] = (int32_t)corner;
        cube.to[axis] = (int32_t)(corner + vx_node_side(level) - 1);
    }
    return cube;
}

/* Returns the tight box of a node with this low corner. */
static inline vx_box vx_tight_box(const vx_node *node, const int32_t corner[3])
{
    vx_box box;
    for (int axis = 0; axis < 3; axis++) {
        box.from[axis] = (int32_t)((int64_t)corner[axis] + node->low[axis]);
        box.to[axis] = (int32_t)((int64_t)corner[axis] + node->high[axis]);
    }
    return box;
}

/* Finds the low corner of a child of a node of this level. */
static inline void vx_child_corner(const int32_t corner[3], int level, unsigned child,
                                   int32_t result[3])
{
    for (int axis = 0; axis < 3; axis++)
        result[axis] = (int32_t)(corner[axis] + (child >> axis & 1) * vx_node_side(level - 1));
}

/* Returns which child of a node of this level contains a voxel. */
static inline unsigned vx_child_at(const int32_t at[3], int level)
{
    int shift = level + VX_CHUNK_SHIFT - 1;
    return (vx_from_root(at[0]) >> shift & 1) | (vx_from_root(at[1]) >> shift & 1) << 1 |
           (vx_from_root(at[2]) >> shift & 1) << 2;
}

/* Returns a voxel's cell index within its chunk. */
static inline unsigned vx_voxel_cell(int64_t x, int64_t y, int64_t z)
{
    enum { LAST = VX_CHUNK_SIDE - 1 };
    return vx_cell_index((unsigned)x & LAST, (unsigned)y & LAST, (unsigned)z & LAST);
}

/* Returns the level of the smallest node that contains both voxels. */
static inline int vx_common_level(const int32_t a[3], const int32_t b[3])
{
    uint32_t differing = (uint32_t)((a[0] ^ b[0]) | (a[1] ^ b[1]) | (a[2] ^ b[2]));
    return VX_ROOT_LEVEL - __builtin_clz(differing | (VX_CHUNK_SIDE - 1));
}

/* Descends from a node of this level to the leaf that contains a voxel. Returns NULL if there is
 * only air. */
static inline const vx_node *vx_node_at(const vx_node *node, int level, const int32_t at[3])
{
    for (; level > 0 && node && !node->chunk; level--)
        node = node->children[vx_child_at(at, level)];
    return node;
}

#endif
