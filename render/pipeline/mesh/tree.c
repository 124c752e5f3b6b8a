#include "render/pipeline/mesh/tree.h"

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

static void descend(vx_twig *twig, unsigned octant)
{
    twig->node = child_of(twig->node, octant);
    twig->level--;
    for (unsigned axis = 0; axis < 3; axis++)
        if (octant >> axis & 1)
            twig->corner[axis] = (int32_t)(twig->corner[axis] + side_of(twig->level));
}

static void skip_single_children(vx_twig *twig)
{
    while (twig->level > 0) {
        unsigned count = 0, last = 0;
        for (unsigned octant = 0; octant < VX_TWIGS; octant++)
            if (child_of(twig->node, octant))
                count++, last = octant;
        if (count != 1)
            return;
        descend(twig, last);
    }
}

static bool is_uniform(const vx_twig *twig)
{
    return twig->node->chunk && twig->node->chunk->bits == 0;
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
static bool has_no_face(const vx_mesh_tree *tree, const vx_twig *twig)
{
    if (twig->level == 0 || !is_uniform(twig))
        return false;
    vx_material_id material = twig->node->chunk->palette[0];
    const vx_substance *substance = &tree->substances[material];
    if (substance->fill == VX_FILL_NOTHING)
        return true;
    bool is_one_body = substance->fill == VX_FILL_CLEAR ? substance->kin != 0 : substance->liquid;
    if (substance->fill != VX_FILL_SOLID && !is_one_body)
        return false;
    for (int face = 0; face < VX_FACES; face++) {
        int64_t beside[3] = {twig->corner[0], twig->corner[1], twig->corner[2]};
        beside[face / 2] += face % 2 ? -side_of(twig->level) : side_of(twig->level);
        if (beside[face / 2] < INT32_MIN || beside[face / 2] > INT32_MAX ||
            !is_filled_with(tree->world, beside, twig->level, material))
            return false;
    }
    return true;
}

static vx_box box_of(const vx_twig *twig)
{
    vx_box box;
    for (int axis = 0; axis < 3; axis++) {
        int64_t corner = twig->corner[axis];
        int64_t high = is_uniform(twig) ? side_of(twig->level) - 1 : twig->node->high[axis];
        box.from[axis] = (int32_t)(corner + twig->node->low[axis]);
        box.to[axis] = (int32_t)(corner + high);
    }
    return box;
}

static void enclose(vx_branch *branch, const vx_twig *whole)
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
static void attach(const vx_mesh_tree *tree, vx_branch *branch, unsigned octant)
{
    vx_twig *twig = &branch->twigs[octant];
    skip_single_children(twig);
    if (has_no_face(tree, twig))
        return;
    vx_box box = box_of(twig);
    for (int axis = 0; axis < 3; axis++) {
        branch->boxes[axis][octant] = (float)((int64_t)box.from[axis] - branch->origin[axis]);
        branch->boxes[3 + axis][octant] = (float)vx_box_side(box, axis);
    }
    branch->present |= 1u << octant;
}

static void release_branch(void *object)
{
    vx_branch *branch = object;
    for (int octant = 0; octant < VX_TWIGS; octant++) {
        vx_drop(branch->twigs[octant].grown);
        vx_drop(branch->twigs[octant].extra);
    }
}

static void release_tree(void *object)
{
    vx_mesh_tree *tree = object;
    release_branch(&tree->root);
}

vx_mesh_tree *vx_mesh_tree_new(vx_context *context, const vx_world *world, bool shaped)
{
    vx_mesh_tree *tree = vx_new(
        context, sizeof *tree + world->material_count * sizeof *tree->substances, release_tree);
    if (!tree)
        return NULL;
    tree->world = world;
    tree->shaped = shaped;
    for (size_t id = VX_AIR + 1; id < world->material_count; id++) {
        tree->substances[id] = vx_substance_of(&world->materials[id], shaped);
        tree->holes_drift |= tree->substances[id].cutout && world->materials[id].animated;
    }

    if (world->root) {
        vx_twig *whole = &tree->root.twigs[0];
        whole->node = world->root;
        whole->level = VX_ROOT_LEVEL;
        whole->corner[0] = whole->corner[1] = whole->corner[2] = INT32_MIN;
        enclose(&tree->root, whole);
        attach(tree, &tree->root, 0);
    }
    return tree;
}

static vx_branch *branch_new(vx_context *context, const vx_mesh_tree *tree, const vx_twig *whole)
{
    vx_branch *branch = vx_new(context, sizeof *branch, release_branch);
    if (!branch)
        return NULL;
    enclose(branch, whole);
    for (unsigned octant = 0; octant < VX_TWIGS; octant++) {
        vx_twig *twig = &branch->twigs[octant];
        twig->node = whole->node;
        twig->level = whole->level;
        for (int axis = 0; axis < 3; axis++)
            twig->corner[axis] = whole->corner[axis];
        descend(twig, octant);
        if (twig->node)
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

static void locate(const vx_mesh_tree *tree, const vx_twig *twig, vx_site *site)
{
    site->substances = tree->substances;
    site->chunk = twig->node->chunk;
    vx_world_path(tree->world, twig->corner, &site->path);
}

vx_status vx_twig_grow(vx_context *context, const vx_mesh_tree *tree, vx_twig *twig,
                       vx_grower *grower)
{
    if (twig->level > 0) {
        VX_TRY(vx_poll(context));
        vx_branch *branch = branch_new(context, tree, twig);
        if (!branch)
            return VX_NO_MEMORY;
        publish(&twig->grown, branch);
        return VX_OK;
    }
    vx_site site;
    locate(tree, twig, &site);
    const vx_mesh *mesh;
    bool built;
    VX_TRY(vx_mesh_get(context, &site, tree->shaped, &grower->quads, &mesh, &built));
    grower->meshes_built += publish(&twig->grown, mesh) && built;
    return VX_OK;
}

vx_status vx_twig_occlude(vx_context *context, const vx_mesh_tree *tree, vx_twig *twig)
{
    vx_site site;
    locate(tree, twig, &site);
    const vx_occlusion *occlusion;
    VX_TRY(vx_occlusion_get(context, &site, twig->grown, &occlusion));
    publish(&twig->extra, occlusion);
    return VX_OK;
}
