#include "render/world/generate/buildings.h"

#include <stdlib.h>

enum { STOREY = 4, FACING_NORTH = 0, FACING_SOUTH = 2 };

static vx_local_space turned(vx_local_space space, int turns)
{
    space.turns = (space.turns + turns) % 4;
    return space;
}

static vx_shape facing(vx_shape_kind kind, uint8_t turns)
{
    return (vx_shape){.kind = (uint8_t)kind, .turns = turns};
}

/* Builds the north wall, of plaster between timbers on a row of stone. */
static void build_wall(vx_local_space space, int half_width, int half_depth, int storeys)
{
    int z = -half_depth, top = storeys * STOREY;
    vx_local_fill(space, (vx_box){{-half_width, 0, z}, {half_width, 0, z}}, VX_COBBLE);
    vx_local_fill(space, (vx_box){{-half_width, 1, z}, {half_width, top, z}}, VX_PLASTER);
    for (int floor = 0; floor < top; floor += STOREY) {
        int beam = floor + STOREY;
        vx_local_fill(space, (vx_box){{-half_width, beam, z}, {half_width, beam, z}}, VX_PLANKS);
        for (int x = half_width - 2; x >= 0; x -= 4) {
            vx_local_set(space, x, floor + 2, z, VX_WINDOW, VX_SHAPE_CUBE);
            vx_local_set(space, -x, floor + 2, z, VX_WINDOW, VX_SHAPE_CUBE);
        }
    }
    vx_local_fill(space, (vx_box){{-half_width, 0, z}, {-half_width, top, z}}, VX_WOOD);
    vx_local_fill(space, (vx_box){{half_width, 0, z}, {half_width, top, z}}, VX_WOOD);
}

/* Builds a roof whose ridge runs from east to west, with its eaves at `y`. */
static void build_roof(vx_local_space space, int half_width, int half_depth, int y, unsigned tiles)
{
    int end = half_width + 1, chimney = half_width - 1, ridge = y + half_depth + 1;
    for (int z = half_depth + 1; z > 0; z--) {
        int level = ridge - z;
        if (level > y)
            vx_local_fill(space, (vx_box){{-half_width, level, -z}, {half_width, level, z}},
                          VX_PLASTER);
        vx_local_shapes(space, (vx_box){{-end, level, -z}, {end, level, -z}}, tiles,
                        facing(VX_SHAPE_STAIRS, FACING_SOUTH));
        vx_local_shapes(space, (vx_box){{-end, level, z}, {end, level, z}}, tiles,
                        facing(VX_SHAPE_STAIRS, FACING_NORTH));
    }
    vx_local_shapes(space, (vx_box){{-end, ridge, 0}, {end, ridge, 0}}, tiles,
                    facing(VX_SHAPE_SLAB, 0));
    vx_local_set(space, -half_width, y + 2, 0, VX_WINDOW, VX_SHAPE_CUBE);
    vx_local_set(space, half_width, y + 2, 0, VX_WINDOW, VX_SHAPE_CUBE);
    vx_local_fill(space, (vx_box){{chimney, y + 1, 1}, {chimney, ridge + 1, 1}}, VX_BRICK);
}

static void build_door(vx_local_space space, int z)
{
    vx_local_shapes(space, (vx_box){{0, 0, z}, {0, 1, z}}, VX_WOOD,
                    facing(VX_SHAPE_DOOR, FACING_NORTH));
    vx_local_shapes(space, (vx_box){{0, 2, z - 1}, {0, 2, z - 1}}, VX_PLANKS,
                    (vx_shape){.kind = VX_SHAPE_SLAB, .variant = VX_SHAPE_HANGING});
}

void vx_build_house(vx_local_space space, const vx_house *house)
{
    int halves[2] = {house->half_width, house->half_depth}, gable = house->gable_in_front;
    vx_local_fill(space, (vx_box){{-halves[0], -1, -halves[1]}, {halves[0], -1, halves[1]}},
                  VX_PLANKS);
    for (int side = 0; side < 4; side++)
        build_wall(turned(space, side), halves[side % 2], halves[1 - side % 2], house->storeys);
    build_roof(turned(space, gable), halves[gable], halves[1 - gable], house->storeys * STOREY,
               house->roof);
    build_door(space, -house->half_depth);
}

static void build_spire(vx_local_space space, int y)
{
    enum { SPIRE = 11, POLE = 4 };
    for (int level = 0; level < SPIRE; level++) {
        double rest = 1 - (double)level / SPIRE;
        vx_local_disc(space, y + level, 0.3 + 3.7 * rest + 2.3 * rest * rest * rest, VX_BLUE_ROOF);
    }
    int tip = y + SPIRE + POLE - 1;
    vx_local_shapes(space, (vx_box){{0, y + SPIRE, 0}, {0, tip, 0}}, VX_WOOD,
                    facing(VX_SHAPE_POST, 0));
    vx_local_shapes(space, (vx_box){{1, tip - 1, 0}, {3, tip, 0}}, VX_BANNER,
                    (vx_shape){.kind = VX_SHAPE_PANE,
                               .joins = VX_JOINS_STATED | 1 << VX_FACE_EAST | 1 << VX_FACE_WEST});
}

void vx_build_tower(vx_local_space space, int height)
{
    enum { WALL = 4, BASE = 3, TOWER_STOREY = 6, LOFT = 5 };
    int loft = height - LOFT;
    for (int y = 0; y < loft; y++)
        vx_local_disc(space, y, WALL + 0.5,
                      y < BASE || y % TOWER_STOREY == 2 ? VX_COBBLE : VX_BRICK);
    for (int y = loft; y < height; y++)
        vx_local_disc(space, y, WALL + 1.4, y == loft ? VX_PLANKS : VX_PLASTER);
    for (int side = 0; side < 4; side++) {
        vx_local_space face = turned(space, side);
        for (int y = BASE + 2; y + 2 < loft; y += TOWER_STOREY)
            vx_local_fill(face, (vx_box){{0, y, -WALL}, {0, y + 1, -WALL}}, VX_WINDOW);
        vx_local_fill(face, (vx_box){{-2, loft, -WALL - 1}, {2, height - 1, -WALL - 1}}, VX_WOOD);
        vx_local_fill(face, (vx_box){{-1, loft + 1, -WALL - 1}, {1, height - 1, -WALL - 1}},
                      VX_PLASTER);
        vx_local_fill(face, (vx_box){{-1, loft + 2, -WALL - 1}, {1, loft + 2, -WALL - 1}},
                      VX_WINDOW);
    }
    build_spire(space, height);
    build_door(space, -WALL);
}

void vx_build_bridge(vx_local_space space, int half_length)
{
    enum { RISE = 5 }; /* in half voxels */
    for (int z = -half_length; z <= half_length; z++) {
        int from_end = half_length - abs(z);
        int rise = 1 + RISE * from_end * (half_length + abs(z)) / (half_length * half_length);
        int deck = (rise - 1) / 2;
        vx_local_fill(space, (vx_box){{-1, deck - 1, z}, {1, deck - 1, z}}, VX_PLANKS);
        vx_local_shapes(space, (vx_box){{-1, deck, z}, {1, deck, z}}, VX_PLANKS,
                        facing(rise % 2 ? VX_SHAPE_SLAB : VX_SHAPE_CUBE, 0));
        bool pier = from_end == 0 || abs(z) == half_length / 2;
        for (int x = -VX_BRIDGE_REACH; x <= VX_BRIDGE_REACH; x += 2 * VX_BRIDGE_REACH) {
            int foot = pier ? -space.y : deck - 1;
            vx_local_fill(space, (vx_box){{x, foot, z}, {x, deck + pier, z}}, VX_COBBLE);
            if (!pier)
                vx_local_set(space, x, deck + 1, z, VX_PLANKS, VX_SHAPE_FENCE);
            else if (from_end == 0)
                vx_local_set(space, x, deck + 2, z, VX_LAMP, VX_SHAPE_LANTERN);
        }
    }
}

void vx_build_field(vx_local_space space, int half_width, int half_depth)
{
    vx_box inside = {{1 - half_width, 0, 1 - half_depth}, {half_width - 1, 0, half_depth - 1}};
    vx_local_shapes(space, (vx_box){{-half_width, 0, -half_depth}, {half_width, 0, half_depth}},
                    VX_PLANKS, facing(VX_SHAPE_FENCE, 0));
    vx_local_shapes(space, inside, VX_WHEAT, facing(VX_SHAPE_CROP, 0));
    vx_local_fill(space, (vx_box){{0, 0, -half_depth}, {0, 0, half_depth - 1}}, VX_AIR);
    inside.from[1] = inside.to[1] = -1;
    vx_local_fill(space, inside, VX_THATCH);
    vx_local_fill(space, (vx_box){{0, -1, 1 - half_depth}, {0, -1, half_depth - 1}}, VX_DIRT);
}

void vx_build_lamp_post(vx_local_space space)
{
    vx_local_shapes(space, (vx_box){{0, 0, 0}, {0, 2, 0}}, VX_WOOD, facing(VX_SHAPE_POST, 0));
    vx_local_set(space, 0, 3, 0, VX_LAMP, VX_SHAPE_LANTERN);
}
