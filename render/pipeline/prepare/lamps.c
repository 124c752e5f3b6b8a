#include "render/pipeline/prepare/lamps.h"

#include <string.h>

#include "render/base/memory.h"
#include "render/pipeline/prepare/mean_color.h"

enum {
    BUDGET_SHARE = 8,
    FEWEST_CHUNKS = 64,
    LARGEST_MARKED_LEVEL = 4, /* A larger node of lamps would set much of the filter anyway. */
    COLOR_STEP = 8            /* Lamps of nearly one colour are spread together. */
};

#define BRIGHTEST 1.6 /* times the light of a lamp whose `emissive` is 1 */

typedef struct search {
    vx_context *context;
    vx_lamps *lamps;
    bool any;
} search;

/* Up to an `emissive` of 1 a lamp reaches farther, and beyond that it grows brighter. */
static vx_status describe(const search *self, vx_material_id id, vx_lamp_kind *kind)
{
    const double strength = sqrt((double)self->lamps->world->materials[id].emissive);
    vx_color color;
    VX_TRY(vx_mean_color(self->context, self->lamps->appearance, id, &color));
    const uint8_t levels[] = {color.r, color.g, color.b};
    for (int i = 0; i < 3; i++) {
        double light = levels[i] / 255.0 * 1.2 * VX_LAMP_ONE * vx_clamp(strength, 1, BRIGHTEST);
        kind->color[i] = (uint8_t)(floor(light / COLOR_STEP + 0.5) * COLOR_STEP);
    }
    kind->level = (uint8_t)vx_clamp(strength * VX_LAMP_LEVELS + 0.5, 1, VX_LAMP_LEVELS);
    return VX_OK;
}

static uint32_t filter_place(int64_t x, int64_t y, int64_t z)
{
    return VX_PICK_SEED((uint32_t)x, (uint32_t)y, (uint32_t)z) * 0x2c1b3c6du /
           (UINT32_MAX / VX_LAMP_FILTER_SIZE + 1);
}

int vx_lit_layers(const vx_lamps *lamps, const int32_t corner[3])
{
    return lamps->lit_layers[filter_place(corner[0] >> VX_CHUNK_SHIFT, corner[1] >> VX_CHUNK_SHIFT,
                                          corner[2] >> VX_CHUNK_SHIFT)];
}

/* Returns the steps along one axis from a range of cells to one that touches a chunk. */
static int64_t steps_to(int64_t chunk, int64_t low, int64_t high)
{
    const int64_t before = chunk * VX_CHUNK_SIDE - 1, after = (chunk + 1) * VX_CHUNK_SIDE;
    return high < before ? before - high : low > after ? low - after : 0;
}

/* Marks the corners that light of this level can reach from a box of cells. */
static void mark_around(vx_lamps *lamps, const int64_t low[3], const int64_t high[3], int level)
{
    for (int64_t z = (low[2] - level) >> VX_CHUNK_SHIFT; z <= (high[2] + level) >> VX_CHUNK_SHIFT;
         z++)
        for (int64_t x = (low[0] - level) >> VX_CHUNK_SHIFT;
             x <= (high[0] + level) >> VX_CHUNK_SHIFT; x++) {
            const int64_t left =
                level - steps_to(x, low[0], high[0]) - steps_to(z, low[2], high[2]);
            for (int64_t y = (low[1] - left) >> VX_CHUNK_SHIFT;
                 left > 0 && y <= (high[1] + left) >> VX_CHUNK_SHIFT; y++) {
                const int64_t layers = high[1] + left + 1 - y * VX_CHUNK_SIDE;
                uint8_t *known = &lamps->lit_layers[filter_place(x, y, z)];
                if (layers > *known)
                    *known = (uint8_t)(layers < VX_CORNERS_A_SIDE ? layers : VX_CORNERS_A_SIDE);
            }
        }
}

/* Marks the reach of the box around a leaf's chosen cells. */
static void mark_reach(vx_lamps *lamps, const vx_leaf *leaf, const bool *chosen, int level)
{
    uint16_t rows[VX_CHUNK_ROWS], layers[VX_CHUNK_SIDE] = {0}, plan[VX_CHUNK_SIDE] = {0};
    vx_chunk_select(leaf->chunk, chosen, 0, VX_CHUNK_SIDE, rows);
    for (unsigned y = 0; y < VX_CHUNK_SIDE; y++)
#pragma GCC unroll 16
        for (unsigned z = 0; z < VX_CHUNK_SIDE; z++) {
            layers[y] |= rows[y * VX_CHUNK_SIDE + z];
            plan[z] |= rows[y * VX_CHUNK_SIDE + z];
        }
    unsigned used[3] = {0};
    for (unsigned i = 0; i < VX_CHUNK_SIDE; i++) {
        used[0] |= layers[i];
        used[1] |= (unsigned)(layers[i] != 0) << i;
        used[2] |= (unsigned)(plan[i] != 0) << i;
    }
    int64_t low[3], high[3];
    for (int axis = 0; axis < 3; axis++) {
        const int64_t corner = leaf->corner[axis],
                      last = corner + vx_node_side(leaf->level) - VX_CHUNK_SIDE;
        low[axis] = corner + __builtin_ctz(used[axis]);
        high[axis] = last + 31 - __builtin_clz(used[axis]);
    }
    mark_around(lamps, low, high, level);
}

static vx_status search_leaf(void *argument, const vx_leaf *leaf)
{
    search *self = argument;
    vx_lamps *lamps = self->lamps;
    bool chosen[VX_CHUNK_CELLS];
    int level = 0;
    for (size_t i = 0; i < leaf->chunk->palette_size; i++) {
        const vx_material_id id = leaf->chunk->palette[i];
        const vx_material *material = &lamps->world->materials[id];
        chosen[i] = material->emissive > 0 && !material->hidden;
        if (chosen[i] && !lamps->kinds[id].level)
            VX_TRY(describe(self, id, &lamps->kinds[id]));
        level = lamps->kinds[id].level > level ? lamps->kinds[id].level : level;
    }
    if (level == 0)
        return VX_OK;
    self->any = true;
    if (leaf->level > LARGEST_MARKED_LEVEL)
        memset(lamps->lit_layers, VX_CORNERS_A_SIDE, sizeof lamps->lit_layers);
    else
        mark_reach(lamps, leaf, chosen, level);
    return vx_poll(self->context);
}

static void release_lamps(void *object)
{
    vx_lamps *lamps = object;
    vx_drop(lamps->appearance);
    vx_drop(lamps->chunks);
}

vx_status vx_lamps_new(vx_context *context, const vx_world *world, const vx_appearance *appearance,
                       vx_lamps **lamps)
{
    vx_lamps *made =
        vx_new(context, sizeof *made + world->material_count * sizeof *made->kinds, release_lamps);
    if (!made)
        return VX_NO_MEMORY;
    made->world = world;
    made->appearance = vx_keep(appearance);
    search self = {context, made, false};
    vx_status status = vx_world_walk(world, VX_ALL_SPACE, search_leaf, &self);
    const size_t fit = context->budget->limit / BUDGET_SHARE / sizeof(vx_color) /
                       VX_CORNERS_A_SIDE / VX_CORNERS_A_SIDE / VX_CORNERS_A_SIDE;
    if (status == VX_OK && self.any &&
        !(made->chunks = vx_cache_new(context, fit < FEWEST_CHUNKS ? FEWEST_CHUNKS : fit)))
        status = VX_NO_MEMORY;
    if (status == VX_OK)
        *lamps = made;
    else
        vx_drop(made);
    return status;
}
