#include "render/pipeline/mesh/draw_tree.h"

#include <assert.h>

#include "render/base/memory.h"

static int64_t side_of(int32_t level)
{
    return (int64_t)VX_CHUNK_SIDE << level;
}

/* The children of a node that one material fills are filled by it too, so it stands for them. */
static const vx_node *child_of(const vx_node *node, unsigned octant)
{
    return node->chunk ? node : node->children[octant];
}

static void descend(vx_draw_node *node, unsigned octant)
{
    assert(node->level > 0);
    node->source = child_of(node->source, octant);
    node->level--;
    for (unsigned axis = 0; axis < 3; axis++)
        if (octant >> axis & 1)
            node->corner[axis] = (int32_t)(node->corner[axis] + side_of(node->level));
}

static void skip_single_children(vx_draw_node *node)
{
    while (node->level > 0) {
        unsigned count = 0, last = 0;
        for (unsigned octant = 0; octant < VX_OCTANTS; octant++)
            if (child_of(node->source, octant))
                count++, last = octant;
        if (count != 1)
            return;
        descend(node, last);
    }
}

static bool is_uniform(const vx_draw_node *node)
{
    return node->source->chunk && node->source->chunk->bits == 0;
}

static bool is_filled_with(const vx_world *world, const int64_t corner[3], int32_t level,
                           vx_material_id material)
{
    const vx_node *node = world->root;
    for (int32_t above = VX_ROOT_LEVEL; node && !node->chunk && above > level; above--) {
        unsigned octant = 0;
        for (unsigned axis = 0; axis < 3; axis++)
            octant |= (unsigned)((corner[axis] - INT32_MIN) >> (above + 3) & 1) << axis;
        node = node->children[octant];
    }
    return node && node->chunk && node->chunk->bits == 0 && node->chunk->palette[0] == material;
}

/* Returns whether a node is wholly inside a body of one material. Skipping such nodes makes a huge
 * box cost only its surface, even when the camera is inside it. */
static bool has_no_face(const vx_draw_tree *tree, const vx_draw_node *node)
{
    if (node->level == 0 || !is_uniform(node))
        return false;
    vx_material_id material = node->source->chunk->palette[0];
    const vx_traits *traits = &tree->appearance->traits[material];
    if (traits->fill == VX_FILL_NOTHING)
        return true;
    bool is_one_body = traits->fill == VX_FILL_CLEAR ? traits->group != 0 : traits->only_fluid;
    if (traits->fill != VX_FILL_SOLID && !is_one_body)
        return false;
    for (int face = 0; face < VX_FACES; face++) {
        int64_t beside[3] = {node->corner[0], node->corner[1], node->corner[2]};
        beside[face / 2] += face % 2 ? -side_of(node->level) : side_of(node->level);
        if (beside[face / 2] < INT32_MIN || beside[face / 2] > INT32_MAX ||
            !is_filled_with(tree->world, beside, node->level, material))
            return false;
    }
    return true;
}

static vx_box box_of(const vx_draw_node *node)
{
    vx_box box;
    for (int axis = 0; axis < 3; axis++) {
        int64_t corner = node->corner[axis];
        int64_t high = is_uniform(node) ? side_of(node->level) - 1 : node->source->high[axis];
        box.from[axis] = (int32_t)(corner + node->source->low[axis]);
        box.to[axis] = (int32_t)(corner + high);
    }
    return box;
}

static void enclose(vx_branch *branch, const vx_draw_node *whole)
{
    vx_box box = box_of(whole);
    for (int axis = 0; axis < 3; axis++) {
        float side = (float)vx_box_side(box, axis);
        branch->origin[axis] = box.from[axis];
        branch->middle[axis] = (int32_t)(whole->corner[axis] + side_of(whole->level) / 2);
        branch->size = side > branch->size ? side : branch->size;
    }
}

/* Completes a child of `branch` whose `source` is set, and marks it as present unless it has no
 * face. */
static void attach(const vx_draw_tree *tree, vx_branch *branch, unsigned octant)
{
    vx_draw_node *node = &branch->children[octant];
    skip_single_children(node);
    if (has_no_face(tree, node))
        return;
    vx_box box = box_of(node);
    for (int axis = 0; axis < 3; axis++) {
        branch->boxes[axis][octant] = (float)((int64_t)box.from[axis] - branch->origin[axis]);
        branch->boxes[3 + axis][octant] = (float)vx_box_side(box, axis);
    }
    branch->present |= 1u << octant;
}

static void release_node(void *object)
{
    vx_draw_node *node = object;
    vx_drop(node->contents);
    vx_drop(node->occlusions[0]);
    vx_drop(node->occlusions[1]);
    vx_drop(node->simpler);
}

static void release_branch(void *object)
{
    vx_branch *branch = object;
    for (int octant = 0; octant < VX_OCTANTS; octant++)
        release_node(&branch->children[octant]);
}

static void release_tree(void *object)
{
    vx_draw_tree *tree = object;
    release_branch(&tree->root);
    vx_drop(tree->appearance);
    vx_free(tree->overhangs.chunks);
    vx_free(tree->overhangs.instances);
}

vx_status vx_draw_tree_new(vx_context *context, const vx_world *world,
                           const vx_appearance *appearance, vx_draw_tree **tree)
{
    vx_draw_tree *made = vx_new(context, sizeof *made, release_tree);
    if (!made)
        return VX_NO_MEMORY;
    made->world = world;
    made->appearance = vx_keep(appearance);
    vx_status status = vx_find_overhangs(context, world, appearance, &made->overhangs);
    if (status != VX_OK) {
        vx_drop(made);
        return status;
    }
    if (world->root) {
        vx_draw_node *whole = &made->root.children[0];
        whole->source = world->root;
        whole->level = VX_ROOT_LEVEL;
        whole->corner[0] = whole->corner[1] = whole->corner[2] = INT32_MIN;
        enclose(&made->root, whole);
        attach(made, &made->root, 0);
    }
    *tree = made;
    return VX_OK;
}

static vx_branch *branch_new(vx_context *context, const vx_draw_tree *tree,
                             const vx_draw_node *whole)
{
    vx_branch *branch = vx_new(context, sizeof *branch, release_branch);
    if (!branch)
        return NULL;
    enclose(branch, whole);
    for (unsigned octant = 0; octant < VX_OCTANTS; octant++) {
        vx_draw_node *node = &branch->children[octant];
        node->source = whole->source;
        node->level = whole->level;
        for (int axis = 0; axis < 3; axis++)
            node->corner[axis] = whole->corner[axis];
        descend(node, octant);
        if (node->source)
            attach(tree, branch, octant);
    }
    return branch;
}

/* Stores an object in an empty place and takes over the reference. Returns false if another thread
 * was first. */
static bool publish(_Atomic(const void *) *place, const void *object)
{
    const void *expected = NULL;
    bool first = atomic_compare_exchange_strong(place, &expected, object);
    if (!first)
        vx_drop(object);
    return first;
}

static void locate(const vx_draw_tree *tree, const vx_draw_node *node,
                   vx_neighbourhood *neighbourhood)
{
    assert(node->level == 0 && node->source->chunk);
    neighbourhood->appearance = tree->appearance;
    const vx_appearance *all = tree->appearance;
    neighbourhood->traits =
        node->detail == VX_FULL_DETAIL
            ? all->traits
            : all->simpler_traits + (size_t)(node->detail - 1) * all->material_count;
    neighbourhood->chunk = node->source->chunk;
    neighbourhood->tops_only = node->tops_only;
    vx_world_path(tree->world, node->corner, &neighbourhood->path);
}

static vx_status step_to_simpler(vx_context *context, bool tops_only, vx_draw_node **node)
{
    vx_draw_node *finer = *node;
    if (!finer->simpler) {
        vx_draw_node *made = vx_new(context, sizeof *made, release_node);
        if (!made)
            return VX_NO_MEMORY;
        made->source = finer->source;
        memcpy(made->corner, finer->corner, sizeof made->corner);
        made->detail = (uint8_t)(finer->detail + !tops_only);
        made->tops_only = tops_only;
        publish(&finer->simpler, made);
    }
    *node = (vx_draw_node *)finer->simpler;
    assert((*node)->tops_only == tops_only);
    return VX_OK;
}

vx_status vx_draw_node_simplify(vx_context *context, vx_detail detail, vx_draw_node **node)
{
    while ((*node)->detail < detail)
        VX_TRY(step_to_simpler(context, false, node));
    return VX_OK;
}

vx_status vx_draw_node_tops(vx_context *context, vx_draw_node **node)
{
    return step_to_simpler(context, true, node);
}

vx_status vx_draw_node_expand(vx_context *context, const vx_draw_tree *tree, vx_draw_node *node,
                              vx_mesher *mesher)
{
    if (node->level > 0) {
        VX_TRY(vx_poll(context));
        vx_branch *branch = branch_new(context, tree, node);
        if (!branch)
            return VX_NO_MEMORY;
        publish(&node->contents, branch);
        return VX_OK;
    }
    vx_neighbourhood neighbourhood;
    locate(tree, node, &neighbourhood);
    const vx_mesh *mesh;
    bool built;
    VX_TRY(vx_mesh_get(context, &neighbourhood,
                       tree->appearance->shaped && node->detail == VX_FULL_DETAIL, &mesher->quads,
                       &mesh, &built));
    mesher->meshes_built += publish(&node->contents, mesh) && built;
    return VX_OK;
}

static vx_status occlude(vx_context *context, const vx_draw_tree *tree, const vx_draw_node *node,
                         unsigned faces, vx_mesher *mesher, _Atomic(const void *) *place)
{
    if (!mesher->occluders &&
        !(mesher->occluders = vx_alloc_zeroed(context, 1, sizeof *mesher->occluders)))
        return VX_NO_MEMORY;
    vx_neighbourhood neighbourhood;
    vx_occluder_grid grid;
    locate(tree, node, &neighbourhood);
    vx_find_occluders(&neighbourhood, mesher->occluders, mesher->walks, &grid);
    const vx_occlusion *occlusion;
    VX_TRY(vx_occlusion_get(context, &grid, node->contents, faces, &occlusion));
    publish(place, occlusion);
    return VX_OK;
}

vx_status vx_draw_node_occlusion(vx_context *context, const vx_draw_tree *tree, vx_draw_node *node,
                                 unsigned faces, vx_mesher *mesher, const vx_occlusion **occlusion)
{
    assert(node->contents);
    for (size_t i = 0; i < VX_COUNT(node->occlusions); i++) {
        if (!node->occlusions[i])
            VX_TRY(occlude(context, tree, node, i ? (1u << VX_FACES) - 1 : faces, mesher,
                           &node->occlusions[i]));
        *occlusion = node->occlusions[i];
        if (!(faces & ~(*occlusion)->faces))
            break;
    }
    return VX_OK;
}
