#include "render/trace/scene/lamp_faces.h"

enum {
    SIDE = VX_CHUNK_SIDE,
    /* A lamp that fills a larger node of the octree is so large that scattered rays find it. */
    LARGEST_LEVEL = 5,
};

typedef struct finder {
    vx_context *context;
    const vx_ray_grid *grid;
    vx_bounded_list *faces;
    int64_t corner[3]; /* of the chunk */
    vx_material_id cells[VX_CHUNK_CELLS];
} finder;

/* The materials of one layer's open faces, by v and u, and VX_AIR where there is none. */
typedef vx_material_id layer_faces[SIDE][SIDE];

static bool is_open_toward(const vx_cell_look *look, int face, const vx_cell_look *beside)
{
    const int axis = face / 2;
    const bool touches = face % 2 ? look->glow_low[axis] == 0 : look->glow_high[axis] == 1;
    if (look->is_liquid && beside->is_liquid && beside->medium.key == look->medium.key)
        return false;
    return !touches || vx_class_under(beside, NULL) != VX_OPAQUE_CELL;
}

static bool is_open(const finder *self, const vx_cell_look *look, const unsigned at[3], int face)
{
    const int *step = vx_grid_steps[face];
    const unsigned next[3] = {at[0] + (unsigned)step[0], at[1] + (unsigned)step[1],
                              at[2] + (unsigned)step[2]};
    if (next[face / 2] < SIDE)
        return is_open_toward(
            look, face, &self->grid->looks[self->cells[vx_cell_index(next[0], next[1], next[2])]]);
    uint32_t cell[3];
    for (int i = 0; i < 3; i++)
        cell[i] = (uint32_t)self->corner[i] + at[i] - self->grid->origin[i];
    return is_open_toward(look, face, vx_grid_look(self->grid, cell, step));
}

static bool spans_cell(const vx_cell_look *look, int axis)
{
    return look->glow_low[axis] == 0 && look->glow_high[axis] == 1;
}

static bool is_row_of(const vx_material_id *row, unsigned count, vx_material_id material)
{
    for (unsigned i = 0; i < count; i++)
        if (row[i] != material)
            return false;
    return true;
}

/* Takes the largest rectangle that starts at `at` out of the layer, and adds it. */
static vx_status take_rectangle(finder *self, layer_faces layer, int face, const unsigned at[3])
{
    const int axis = face / 2, u_axis = vx_u_axis(axis), v_axis = vx_v_axis(axis);
    const unsigned u = at[u_axis], v = at[v_axis];
    const vx_material_id material = layer[v][u];
    const vx_cell_look *look = &self->grid->looks[material];
    unsigned size[3] = {1, 1, 1};
    while (spans_cell(look, u_axis) && u + size[u_axis] < SIDE &&
           layer[v][u + size[u_axis]] == material)
        size[u_axis]++;
    while (spans_cell(look, v_axis) && v + size[v_axis] < SIDE &&
           is_row_of(&layer[v + size[v_axis]][u], size[u_axis], material))
        size[v_axis]++;
    for (unsigned row = v; row < v + size[v_axis]; row++)
        memset(&layer[row][u], 0, size[u_axis] * sizeof material);

    vx_bounds bounds;
    for (int i = 0; i < 3; i++) {
        double start = (double)(self->corner[i] + at[i]);
        bounds.low.at[i] = start + look->glow_low[i];
        bounds.high.at[i] = start + (size[i] - 1) + look->glow_high[i];
    }
    bounds.low.at[axis] = bounds.high.at[axis] =
        face % 2 ? bounds.low.at[axis] : bounds.high.at[axis];
    if (bounds.high.at[u_axis] <= bounds.low.at[u_axis] ||
        bounds.high.at[v_axis] <= bounds.low.at[v_axis])
        return VX_OK;
    return vx_bounded_add(self->context, self->faces, bounds,
                          (size_t)material * VX_FACES + (size_t)face);
}

static vx_status add_layer(finder *self, int face, unsigned depth)
{
    const int axis = face / 2, u_axis = vx_u_axis(axis), v_axis = vx_v_axis(axis);
    layer_faces layer;
    unsigned at[3];
    at[axis] = depth;
    for (at[v_axis] = 0; at[v_axis] < SIDE; at[v_axis]++) {
        for (at[u_axis] = 0; at[u_axis] < SIDE; at[u_axis]++) {
            vx_material_id material = self->cells[vx_cell_index(at[0], at[1], at[2])];
            const vx_cell_look *look = &self->grid->looks[material];
            layer[at[v_axis]][at[u_axis]] =
                look->glow > 0 && is_open(self, look, at, face) ? material : VX_AIR;
        }
    }
    for (at[v_axis] = 0; at[v_axis] < SIDE; at[v_axis]++)
        for (at[u_axis] = 0; at[u_axis] < SIDE; at[u_axis]++)
            if (layer[at[v_axis]][at[u_axis]])
                VX_TRY(take_rectangle(self, layer, face, at));
    return VX_OK;
}

/* Returns the layers of one of a leaf's chunks in which a face may be open. A body of one material
 * that hides its own faces has them only on its outside. */
static unsigned layers_to_search(const finder *self, const vx_leaf *leaf, int face,
                                 unsigned glowing)
{
    const vx_cell_look *look = &self->grid->looks[self->cells[0]];
    if (leaf->chunk->bits > 0 || is_open_toward(look, face, look))
        return glowing;
    const int64_t from_start = self->corner[face / 2] - leaf->corner[face / 2];
    if (face % 2)
        return from_start == 0;
    return (unsigned)(from_start + SIDE == vx_node_side(leaf->level)) << (SIDE - 1);
}

static vx_status add_cube(finder *self, const vx_leaf *leaf, const int32_t corner[3], int level,
                          const unsigned glowing_layers[3])
{
    for (unsigned child = 0; child < 8 && level > 0; child++) {
        int32_t inner[3];
        vx_child_corner(corner, level, child, inner);
        VX_TRY(add_cube(self, leaf, inner, level - 1, glowing_layers));
    }
    if (level > 0)
        return VX_OK;
    for (int axis = 0; axis < 3; axis++)
        self->corner[axis] = corner[axis];
    for (int face = 0; face < VX_FACES; face++)
        for (unsigned left = layers_to_search(self, leaf, face, glowing_layers[face / 2]); left;
             left &= left - 1)
            VX_TRY(add_layer(self, face, (unsigned)__builtin_ctz(left)));
    return vx_poll(self->context);
}

static vx_status add_leaf(void *argument, const vx_leaf *leaf)
{
    finder *self = argument;
    bool glows = false;
    for (size_t i = 0; i < leaf->chunk->palette_size; i++)
        glows |= self->grid->looks[leaf->chunk->palette[i]].glow > 0;
    if (!glows || leaf->level > LARGEST_LEVEL)
        return VX_OK;
    vx_chunk_unpack(leaf->chunk, self->cells);
    unsigned layers[3] = {0};
    for (unsigned i = 0; i < VX_CHUNK_CELLS; i++) {
        if (self->grid->looks[self->cells[i]].glow > 0) {
            layers[0] |= 1u << i % SIDE;
            layers[1] |= 1u << i / VX_CHUNK_ROWS;
            layers[2] |= 1u << i / SIDE % SIDE;
        }
    }
    return add_cube(self, leaf, leaf->corner, leaf->level, layers);
}

vx_status vx_find_lamp_faces(vx_context *context, const vx_ray_grid *grid, vx_bounded_list *faces)
{
    finder self = {.context = context, .grid = grid, .faces = faces};
    return grid->has_lamps
               ? vx_world_walk(grid->world, vx_world_bounds(grid->world), add_leaf, &self)
               : VX_OK;
}
