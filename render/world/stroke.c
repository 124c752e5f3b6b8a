/* Paints a solid into an octree, for vx_tree_paint. Nodes that it covers are replaced whole, and
 * only those on its surface are painted cell by cell. */
#include "render/world/tree.h"

/* A stroke leaves its first chunks open, because more small strokes tend to follow nearby. */
enum { CHUNKS_LEFT_OPEN = 64 };

typedef struct painter {
    vx_tree *tree;
    const vx_stroke *stroke;
    size_t chunks;
} painter;

static vx_cover cover_of(const vx_stroke *stroke, vx_box box)
{
    return stroke->cover ? stroke->cover(stroke->solid, box) : VX_COVERS_ALL;
}

static bool changes(const vx_stroke *stroke, vx_material_id id)
{
    return id != stroke->material && (!stroke->over || stroke->over[id]);
}

static int longest_axis(vx_box box)
{
    int longest = 0;
    for (int axis = 1; axis < 3; axis++)
        if (vx_box_side(box, axis) >= vx_box_side(box, longest))
            longest = axis;
    return longest;
}

static void fill_cells(const vx_stroke *stroke, vx_box box, vx_material_id *cells)
{
    const bool *over = stroke->over;
    vx_material_id material = stroke->material;
    int64_t width = vx_box_side(box, 0);
    for (int64_t y = box.from[1]; y <= box.to[1]; y++) {
        for (int64_t z = box.from[2]; z <= box.to[2]; z++) {
            vx_material_id *row = &cells[vx_voxel_cell(box.from[0], y, z)];
            for (int64_t x = 0; x < width; x++)
                if (!over || over[row[x]])
                    row[x] = material;
        }
    }
}

static void paint_cells(const vx_stroke *stroke, vx_box box, vx_material_id *cells)
{
    vx_cover cover = cover_of(stroke, box);
    if (cover == VX_COVERS_ALL)
        fill_cells(stroke, box, cells);
    if (cover != VX_COVERS_SOME)
        return;
    int axis = longest_axis(box);
    vx_box low = box, high = box;
    high.from[axis] += (int32_t)(vx_box_side(box, axis) / 2);
    low.to[axis] = high.from[axis] - 1;
    paint_cells(stroke, low, cells);
    paint_cells(stroke, high, cells);
}

/* Returns whether a node is known to hold nothing that the stroke would change. */
static bool is_spared(const vx_stroke *stroke, const vx_node *node)
{
    if (!node)
        return !changes(stroke, VX_AIR);
    if (!node->chunk || ((const vx_open_node *)node)->is_open)
        return false;
    for (size_t entry = 0; entry < node->chunk->palette_size; entry++)
        if (changes(stroke, node->chunk->palette[entry]))
            return false;
    return true;
}

static bool is_one_material(const vx_node *node)
{
    return !node ||
           (node->chunk && node->chunk->bits == 0 && !((const vx_open_node *)node)->is_open);
}

static bool is_whole_node(vx_box box, int level)
{
    int64_t side = vx_node_side(level);
    return vx_box_side(box, 0) == side && vx_box_side(box, 1) == side &&
           vx_box_side(box, 2) == side;
}

static vx_status paint_node(painter *job, const vx_node **link, const int32_t corner[3], int level)
{
    const vx_stroke *stroke = job->stroke;
    vx_box box = vx_box_intersection(vx_node_cube(corner, level), stroke->bounds);
    if (vx_box_is_empty(box) || is_spared(stroke, *link))
        return VX_OK;
    vx_cover cover = cover_of(stroke, box);
    if (cover == VX_COVERS_NONE)
        return VX_OK;
    if (cover == VX_COVERS_ALL && is_whole_node(box, level) &&
        (!stroke->over || is_one_material(*link))) {
        const vx_chunk *uniform;
        VX_TRY(vx_tree_uniform(job->tree, stroke->material, &uniform));
        return vx_tree_replace(job->tree, link, level, uniform);
    }

    VX_TRY(vx_tree_open_node(job->tree, link, level));
    vx_open_node *opened = (vx_open_node *)*link;
    if (level == 0) {
        paint_cells(stroke, box, opened->cells);
        return ++job->chunks > CHUNKS_LEFT_OPEN ? vx_tree_close_node(job->tree, link, 0) : VX_OK;
    }
    VX_TRY(vx_poll(job->tree->context));
    for (unsigned child = 0; child < 8; child++) {
        int32_t child_corner[3];
        vx_child_corner(corner, level, child, child_corner);
        VX_TRY(paint_node(job, &opened->node.children[child], child_corner, level - 1));
    }
    return VX_OK;
}

/* Painting starts from the smallest 2 x 2 x 2 nodes that contain the bounds, and not from the
 * root. */
vx_status vx_tree_paint(vx_tree *tree, const vx_stroke *stroke)
{
    vx_box bounds = stroke->bounds;
    if (vx_box_is_empty(bounds))
        return VX_OK;
    VX_TRY(vx_tree_make_room(tree));
    int level = 0;
    while (vx_node_side(level) < vx_box_side(bounds, longest_axis(bounds)))
        level++;

    painter job = {.tree = tree, .stroke = stroke};
    vx_box first = vx_node_cube(bounds.from, level);
    for (unsigned corner = 0; corner < 8; corner++) {
        int32_t at[3];
        bool reached = true;
        for (int axis = 0; axis < 3; axis++) {
            bool beyond = corner >> axis & 1;
            at[axis] = beyond ? bounds.to[axis] : bounds.from[axis];
            reached = reached && (!beyond || at[axis] > first.to[axis]);
        }
        if (!reached)
            continue;
        const vx_node **link;
        vx_box cube = vx_node_cube(at, level);
        VX_TRY(vx_tree_reach(tree, at, level, &link));
        VX_TRY(paint_node(&job, link, cube.from, level));
    }
    return VX_OK;
}
