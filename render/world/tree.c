#include "render/world/tree.h"

#include <string.h>

#include "render/base/memory.h"

enum {
    CELL_BYTES = VX_CHUNK_CELLS * sizeof(vx_material_id),
    MOST_OPEN_CHUNKS = 4096, /* a model of 256 voxels a side, set in any order */
    OPEN_SHARE_OF_BUDGET = 16,
};

static void release_node(void *object)
{
    vx_open_node *opened = object;
    vx_drop(opened->node.chunk);
    for (size_t child = 0; child < 8; child++)
        vx_drop(opened->node.children[child]);
    vx_free(opened->cells);
}

static vx_open_node *new_node(vx_tree *tree)
{
    return vx_new(tree->context, sizeof(vx_open_node), release_node);
}

/* Replaces a link's node, and takes over the caller's reference to the new one. */
static void relink(const vx_node **link, const vx_node *node)
{
    vx_drop(*link);
    *link = node;
}

void vx_tree_free(vx_tree *tree)
{
    vx_drop(tree->root);
    for (size_t id = 0; id < tree->uniform_count; id++)
        vx_drop(tree->uniform[id]);
    vx_free(tree->uniform);
}

/* Replaces a chunk of one material with the tree's shared chunk of that material. */
static vx_status share_uniform(vx_tree *tree, const vx_chunk **chunk)
{
    size_t id = (*chunk)->palette[0], known = tree->uniform_count;
    VX_TRY(vx_reserve(tree->context, &tree->uniform, &tree->uniform_count, id + 1,
                      sizeof(const vx_chunk *)));
    for (; known < tree->uniform_count; known++)
        tree->uniform[known] = NULL;
    if (!tree->uniform[id])
        tree->uniform[id] = vx_keep(*chunk);
    *chunk = tree->uniform[id];
    return VX_OK;
}

vx_status vx_tree_uniform(vx_tree *tree, vx_material_id id, const vx_chunk **chunk)
{
    static const uint8_t zeros[VX_CHUNK_CELLS];
    *chunk = id < tree->uniform_count ? tree->uniform[id] : NULL;
    if (*chunk || id == VX_AIR)
        return VX_OK;
    VX_TRY(vx_chunk_pack(tree->context, zeros, 1, &id, 1, chunk));
    const vx_chunk *fresh = *chunk;
    vx_status status = share_uniform(tree, chunk);
    vx_drop(fresh);
    return status;
}

static void span_bits(unsigned bits, vx_node *node, int axis)
{
    node->low[axis] = (uint32_t)__builtin_ctz(bits);
    node->high[axis] = (uint32_t)(31 - __builtin_clz(bits));
}

static void fit_to_chunk(vx_node *node, int level)
{
    if (node->chunk->palette[0] != VX_AIR) {
        for (int axis = 0; axis < 3; axis++)
            node->high[axis] = (uint32_t)(vx_node_side(level) - 1);
        return;
    }
    uint64_t plan[4] = {0}, layer[4]; /* a layer's rows, four to a word */
    unsigned xs = 0, ys = 0, zs = 0;
    for (size_t y = 0; y < VX_CHUNK_SIDE; y++) {
        memcpy(layer, &node->chunk->filled[y * VX_CHUNK_SIDE], sizeof layer);
        ys |= (unsigned)((layer[0] | layer[1] | layer[2] | layer[3]) != 0) << y;
        for (size_t word = 0; word < 4; word++)
            plan[word] |= layer[word];
    }
    for (size_t z = 0; z < VX_CHUNK_SIDE; z++) {
        uint16_t row = (uint16_t)(plan[z / 4] >> z % 4 * VX_CHUNK_SIDE);
        xs |= row;
        zs |= (unsigned)(row != 0) << z;
    }
    span_bits(xs, node, 0);
    span_bits(ys, node, 1);
    span_bits(zs, node, 2);
}

/* Invalidates the cached links below a node of this level, which is about to be replaced or
 * closed. */
static void forget_links(vx_tree *tree, int level)
{
    if (tree->valid_links > VX_ROOT_LEVEL - level)
        tree->valid_links = VX_ROOT_LEVEL - level;
}

vx_status vx_tree_replace(vx_tree *tree, const vx_node **link, int level, const vx_chunk *chunk)
{
    forget_links(tree, level);
    vx_open_node *opened = NULL;
    if (chunk) {
        if (chunk->bits == 0)
            VX_TRY(share_uniform(tree, &chunk));
        opened = new_node(tree);
        if (!opened)
            return VX_NO_MEMORY;
        opened->node.chunk = vx_keep(chunk);
        fit_to_chunk(&opened->node, level);
    }
    relink(link, (const vx_node *)opened);
    tree->epoch++;
    return VX_OK;
}

static vx_status open_chunk(vx_tree *tree, vx_open_node *opened, const vx_node *old)
{
    opened->cells = vx_alloc(tree->context, 1, CELL_BYTES);
    if (!opened->cells)
        return VX_NO_MEMORY;
    tree->opened++;
    if (old) {
        opened->node.chunk = vx_keep(old->chunk);
        vx_chunk_unpack(old->chunk, opened->cells);
    } else {
        memset(opened->cells, 0, CELL_BYTES);
    }
    return VX_OK;
}

static vx_status inherit_children(vx_tree *tree, vx_node *node, const vx_node *old, int level)
{
    const vx_node *eighth = NULL;
    if (old && old->chunk)
        VX_TRY(vx_tree_replace(tree, &eighth, level - 1, old->chunk));
    for (size_t child = 0; old && child < 8; child++)
        node->children[child] = vx_keep(eighth ? eighth : old->children[child]);
    vx_drop(eighth);
    return VX_OK;
}

static bool is_open(const vx_node *node)
{
    return node && ((const vx_open_node *)node)->is_open;
}

vx_status vx_tree_open_node(vx_tree *tree, const vx_node **link, int level)
{
    if (is_open(*link))
        return VX_OK;
    vx_open_node *opened = new_node(tree);
    if (!opened)
        return VX_NO_MEMORY;
    vx_status status = level == 0 ? open_chunk(tree, opened, *link)
                                  : inherit_children(tree, &opened->node, *link, level);
    if (status != VX_OK) {
        vx_drop(opened);
        return status;
    }
    opened->is_open = true;
    relink(link, &opened->node);
    return VX_OK;
}

vx_status vx_tree_reach(vx_tree *tree, const int32_t at[3], int level, const vx_node ***link)
{
    int above = vx_common_level(tree->reached, at);
    forget_links(tree, above > level ? above : level);
    memcpy(tree->reached, at, sizeof tree->reached);
    above = VX_ROOT_LEVEL - tree->valid_links;
    const vx_node **step = above == VX_ROOT_LEVEL ? &tree->root : tree->links[above];
    for (; above > level; above--) {
        VX_TRY(vx_tree_open_node(tree, step, above));
        step = tree->links[above - 1] = &((vx_node *)*step)->children[vx_child_at(at, above)];
        tree->valid_links++;
    }
    *link = step;
    return VX_OK;
}

vx_status vx_tree_put(vx_tree *tree, const int32_t at[3], int level, const vx_chunk *chunk)
{
    const vx_node **link;
    VX_TRY(vx_tree_reach(tree, at, level, &link));
    return vx_tree_replace(tree, link, level, chunk);
}

vx_status vx_tree_make_room(vx_tree *tree)
{
    size_t affordable = tree->context->budget->limit / OPEN_SHARE_OF_BUDGET / CELL_BYTES;
    return tree->opened > MOST_OPEN_CHUNKS || tree->opened > affordable ? vx_tree_close(tree)
                                                                        : VX_OK;
}

vx_status vx_tree_cells(vx_tree *tree, const int32_t at[3], vx_material_id **cells)
{
    uint32_t x = vx_from_root(at[0]) >> VX_CHUNK_SHIFT, y = vx_from_root(at[1]) >> VX_CHUNK_SHIFT,
             z = vx_from_root(at[2]) >> VX_CHUNK_SHIFT;
    vx_recent_chunk *recent = &tree->recent[(x + 7 * y + 19 * z) % VX_RECENT_CHUNKS];
    if (!recent->cells || recent->epoch != tree->epoch || recent->place[0] != x ||
        recent->place[1] != y || recent->place[2] != z) {
        const vx_node **link;
        VX_TRY(vx_tree_make_room(tree));
        VX_TRY(vx_tree_reach(tree, at, 0, &link));
        VX_TRY(vx_tree_open_node(tree, link, 0));
        *recent = (vx_recent_chunk){{x, y, z}, tree->epoch, ((const vx_open_node *)*link)->cells};
    }
    *cells = recent->cells;
    return VX_OK;
}

static bool same_voxels(const vx_chunk *a, const vx_chunk *b)
{
    return a && b && a->palette_size == b->palette_size &&
           !memcmp(a->palette, b->palette, a->palette_size * sizeof *a->palette) &&
           !memcmp(a->indices, b->indices, vx_index_bytes(a->bits));
}

/* Packs an open chunk. If its voxels did not change, the old chunk stays, with its cached
 * meshes. */
static vx_status close_chunk(vx_tree *tree, const vx_node **link)
{
    const vx_open_node *opened = (const vx_open_node *)*link;
    const vx_chunk *packed, *old = opened->node.chunk;
    VX_TRY(vx_poll(tree->context));
    VX_TRY(vx_chunk_pack(tree->context, opened->cells, sizeof *opened->cells, NULL, 0, &packed));
    vx_status status = vx_tree_replace(tree, link, 0, same_voxels(old, packed) ? old : packed);
    vx_drop(packed);
    return status;
}

/* Returns the chunk of the one material that fills all children, or NULL. */
static const vx_chunk *common_filling(const vx_node *node)
{
    const vx_chunk *filling = NULL;
    for (size_t child = 0; child < 8; child++) {
        const vx_chunk *chunk = node->children[child] ? node->children[child]->chunk : NULL;
        if (!chunk || chunk->bits != 0 || (filling && filling->palette[0] != chunk->palette[0]))
            return NULL;
        filling = chunk;
    }
    return filling;
}

/* Computes a node's box from its children. Returns false if it has none. */
static bool fit_to_children(vx_node *node, int level)
{
    bool any = false;
    for (unsigned index = 0; index < 8; index++) {
        const vx_node *child = node->children[index];
        for (int axis = 0; child && axis < 3; axis++) {
            uint32_t shift = (uint32_t)((index >> axis & 1) * vx_node_side(level - 1));
            if (!any || child->low[axis] + shift < node->low[axis])
                node->low[axis] = child->low[axis] + shift;
            if (!any || child->high[axis] + shift > node->high[axis])
                node->high[axis] = child->high[axis] + shift;
        }
        any = any || child;
    }
    return any;
}

vx_status vx_tree_close_node(vx_tree *tree, const vx_node **link, int level)
{
    if (!is_open(*link))
        return VX_OK;
    if (level == 0)
        return close_chunk(tree, link);
    forget_links(tree, level);
    vx_open_node *opened = (vx_open_node *)*link;
    for (size_t child = 0; child < 8; child++)
        VX_TRY(vx_tree_close_node(tree, &opened->node.children[child], level - 1));
    const vx_chunk *filling = common_filling(&opened->node);
    if (filling || !fit_to_children(&opened->node, level))
        return vx_tree_replace(tree, link, level, filling);
    opened->is_open = false;
    return VX_OK;
}

vx_status vx_tree_close(vx_tree *tree)
{
    tree->opened = 0;
    return vx_tree_close_node(tree, &tree->root, VX_ROOT_LEVEL);
}
