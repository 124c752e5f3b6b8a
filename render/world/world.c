#include "render/world/world.h"

#include "render/world/table.h"

static bool contains(vx_box outer, vx_box inner)
{
    for (int axis = 0; axis < 3; axis++)
        if (inner.from[axis] < outer.from[axis] || inner.to[axis] > outer.to[axis])
            return false;
    return true;
}

typedef struct walk {
    vx_box within;
    vx_leaf_visitor *visit;
    void *argument;
} walk;

static vx_status walk_node(const walk *job, const vx_node *node, const int32_t corner[3], int level)
{
    vx_box tight = vx_tight_box(node, corner), box = vx_box_intersection(tight, job->within);
    if (vx_box_is_empty(box))
        return VX_OK;
    if (node->chunk) {
        vx_leaf leaf = {
            node->chunk, level, {corner[0], corner[1], corner[2]}, box, contains(box, tight)};
        return job->visit(job->argument, &leaf);
    }
    for (unsigned child = 0; child < 8; child++) {
        if (!node->children[child])
            continue;
        int32_t child_corner[3];
        vx_child_corner(corner, level, child, child_corner);
        VX_TRY(walk_node(job, node->children[child], child_corner, level - 1));
    }
    return VX_OK;
}

vx_status vx_world_walk(const vx_world *world, vx_box within, vx_leaf_visitor *visit,
                        void *argument)
{
    walk job = {within, visit, argument};
    return world->root ? walk_node(&job, world->root, VX_ALL_SPACE.from, VX_ROOT_LEVEL) : VX_OK;
}

void vx_world_path(const vx_world *world, const int32_t at[3], vx_octree_path *path)
{
    const vx_node *node = world->root;
    for (int level = VX_ROOT_LEVEL; level >= 0; level--) {
        path->nodes[level] = node;
        if (level > 0 && node && !node->chunk)
            node = node->children[vx_child_at(at, level)];
    }
    for (int axis = 0; axis < 3; axis++)
        path->at[axis] = at[axis];
}

const vx_chunk *vx_path_chunk(const vx_octree_path *path, const int step[3])
{
    int32_t at[3];
    for (int axis = 0; axis < 3; axis++)
        if (__builtin_add_overflow(path->at[axis], step[axis] * VX_CHUNK_SIDE, &at[axis]))
            return NULL;
    int level = vx_common_level(path->at, at);
    const vx_node *node = vx_node_at(path->nodes[level], level, at);
    return node ? node->chunk : NULL;
}

vx_material_id vx_world_voxel(const vx_world *world, const int32_t at[3])
{
    const vx_node *node = vx_node_at(world->root, VX_ROOT_LEVEL, at);
    return node ? vx_chunk_cell(node->chunk, vx_voxel_cell(at[0], at[1], at[2])) : VX_AIR;
}

vx_box vx_world_bounds(const vx_world *world)
{
    if (world->pages)
        return world->page_operations->bounds(world->pages);
    return world->root ? vx_tight_box(world->root, VX_ALL_SPACE.from) : VX_NO_BOX;
}

vx_box vx_world_visible_bounds(const vx_world *world)
{
    return world->visible;
}

static bool is_shown(const vx_world *world, vx_material_id id)
{
    return id != VX_AIR && !world->materials[id].hidden;
}

static void show_cells(vx_world *world, const vx_leaf *leaf)
{
    vx_material_id cells[VX_CHUNK_CELLS];
    vx_chunk_unpack(leaf->chunk, cells);
    for (int32_t row = 0; row < VX_CHUNK_ROWS; row++) {
        unsigned shown = 0;
        for (int x = 0; x < VX_CHUNK_SIDE; x++)
            shown |= (unsigned)is_shown(world, cells[row * VX_CHUNK_SIDE + x]) << x;
        if (!shown)
            continue;
        int32_t x = leaf->corner[0], y = leaf->corner[1] + row / VX_CHUNK_SIDE,
                z = leaf->corner[2] + row % VX_CHUNK_SIDE;
        vx_box run = {{x + __builtin_ctz(shown), y, z}, {x + (31 - __builtin_clz(shown)), y, z}};
        world->visible = vx_box_union(world->visible, run);
    }
}

typedef struct bounds_search {
    vx_context *context;
    vx_world *world;
} bounds_search;

static vx_status show_leaf(void *argument, const vx_leaf *leaf)
{
    const bounds_search *search = argument;
    vx_world *world = search->world;
    if (contains(world->visible, leaf->box))
        return VX_OK;
    size_t shown = 0, solid = 0;
    for (size_t entry = 0; entry < leaf->chunk->palette_size; entry++) {
        shown += is_shown(world, leaf->chunk->palette[entry]);
        solid += leaf->chunk->palette[entry] != VX_AIR;
    }
    if (shown == solid)
        world->visible = vx_box_union(world->visible, leaf->box);
    else if (shown > 0)
        show_cells(world, leaf);
    return vx_poll(search->context);
}

static vx_status find_visible_bounds(vx_context *context, vx_world *world)
{
    bool hides = false;
    for (size_t id = VX_AIR + 1; id < world->material_count; id++)
        hides = hides || world->materials[id].hidden;
    world->visible = hides ? VX_NO_BOX : vx_world_bounds(world);
    return hides ? vx_world_walk(world, VX_ALL_SPACE, show_leaf, &(bounds_search){context, world})
                 : VX_OK;
}

static void release_world(void *object)
{
    vx_world *world = object;
    vx_slot_set(&world->drawing, NULL);
    vx_drop(world->root);
    vx_drop(world->pages);
    vx_drop(world->table);
    vx_drop(world->facts);
    vx_drop(world->credits);
    vx_drop(world->cameras);
}

vx_status vx_world_new(vx_context *context, const vx_node *root, const vx_table *table,
                       vx_world **made)
{
    vx_world *world = vx_new(context, sizeof *world, release_world);
    if (!world)
        return VX_NO_MEMORY;
    world->root = vx_keep(root);
    world->table = vx_keep(table);
    world->materials = table->materials;
    world->material_count = table->count;
    vx_status status = find_visible_bounds(context, world);
    if (status == VX_OK)
        *made = world;
    else
        vx_drop(world);
    return status;
}

static vx_status forget_meshes(void *unused, const vx_leaf *leaf)
{
    (void)unused;
    for (size_t slot = 0; slot < VX_MESH_SLOTS; slot++)
        vx_slot_set(&leaf->chunk->meshes[slot], NULL);
    return VX_OK;
}

const vx_slot *vx_world_material_cache(const vx_world *world)
{
    return &world->table->drawing;
}

void *vx_world_take_earlier_cache(const vx_world *world)
{
    void *cache = vx_slot_get(&world->table->earlier_drawing);
    vx_slot_set(&world->table->earlier_drawing, NULL);
    return cache;
}

void vx_world_forget_drawing(const vx_world *world)
{
    vx_slot_set(&world->table->earlier_drawing, NULL);
    vx_slot_set(vx_world_material_cache(world), NULL);
    vx_slot_set(&world->drawing, NULL);
    vx_world_walk(world, VX_ALL_SPACE, forget_meshes, NULL);
    if (world->pages)
        world->page_operations->forget(world->pages);
}
