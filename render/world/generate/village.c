/* Generates a village along the river: a lane on each bank, bridges between them, houses and fields
 * that face the water, and a tower behind. All lots are planned first, because they level the
 * height map, and the ground must exist before anything is built on it. */
#include <stdlib.h>

#include "render/base/memory.h"
#include "render/math3d/vector.h"
#include "render/world/generate/buildings.h"
#include "render/world/generate/terrain.h"

enum {
    LANE_FROM_BANK = 5,
    PLAIN = 18,
    BRIDGE_SPACING = 56,
    LAMP_SPACING = 17,
    TERRACE = 4, /* voxels over which levelled ground meets the rest */
    NORTH_BANK = -1,
    SOUTH_BANK = 1,
};

typedef enum lot_use { LOT_HOUSE, LOT_FIELD, LOT_TOWER, LOT_BRIDGE, LOT_LAMP } lot_use;

typedef struct lot {
    lot_use use;
    vx_local_space space;
    vx_house house; /* other uses read only its half width and depth */
} lot;

typedef struct village {
    vx_landscape landscape;
    lot *lots;
    size_t lot_count, lot_capacity;
} village;

static int lane_at(const vx_landscape *landscape, int x, int bank)
{
    return (int)floor(vx_river_at(landscape, x).middle +
                      bank * (VX_RIVER_HALF_WIDTH * landscape->scale + LANE_FROM_BANK));
}

static void pave(vx_landscape *landscape, int x, int z)
{
    vx_ground_column *column = vx_landscape_column(landscape, x, z);
    if (column->height > landscape->water)
        column->top = VX_PATH;
    column->taken = true;
}

static void pave_between(vx_landscape *landscape, int x, int one_z, int other_z)
{
    for (int z = one_z < other_z ? one_z : other_z; z <= one_z || z <= other_z; z++)
        pave(landscape, x, z);
}

static void add_lot(village *plan, lot added)
{
    vx_landscape *landscape = &plan->landscape;
    if (landscape->status == VX_OK)
        landscape->status = vx_reserve(landscape->context, &plan->lots, &plan->lot_capacity,
                                       plan->lot_count + 1, sizeof added);
    if (landscape->status == VX_OK)
        plan->lots[plan->lot_count++] = added;
}

/* Reserves a rectangle around the origin, levels it, and slopes the free ground around toward
 * it. */
static void level(vx_local_space space, int half_width, int half_depth)
{
    for (int dz = -half_depth - TERRACE; dz <= half_depth + TERRACE; dz++) {
        for (int dx = -half_width - TERRACE; dx <= half_width + TERRACE; dx++) {
            vx_ground_column *column =
                vx_landscape_column(space.landscape, space.x + dx, space.z + dz);
            double away = vx_max(vx_max(abs(dx) - half_width, abs(dz) - half_depth), 0);
            if (away > 0 && (column->taken || column->height <= space.landscape->water))
                continue;
            double eased = space.y + (column->height - space.y) * away / (TERRACE + 1);
            column->height = (int16_t)vx_min(eased + 0.5, space.landscape->size[1]);
            column->taken = away == 0;
        }
    }
}

static bool is_free(vx_local_space space, int half_width, int half_depth)
{
    for (int dz = -half_depth; dz <= half_depth; dz++) {
        for (int dx = -half_width; dx <= half_width; dx++) {
            const vx_ground_column *column =
                vx_landscape_column(space.landscape, space.x + dx, space.z + dz);
            if (column->taken || column->height <= space.landscape->water ||
                abs(column->height - space.y) > 2 * TERRACE)
                return false;
        }
    }
    return true;
}

/* Finds room for a lot, `setback` or a little more behind a bank's lane, and joins it to the
 * lane. */
static bool place_lot(village *plan, lot wanted, int x, int bank, int setback)
{
    vx_landscape *landscape = &plan->landscape;
    int half_width = wanted.house.half_width + 1, half_depth = wanted.house.half_depth + 1;
    int lane = lane_at(landscape, x, bank);
    for (int tried = 0; tried < 6; tried++) {
        int z = lane + bank * (setback + tried + half_depth), door = z - bank * half_depth;
        int y = vx_landscape_column(landscape, x, door)->height;
        wanted.space = (vx_local_space){landscape, x, y, z, bank == NORTH_BANK ? 2 : 0};
        if (!is_free(wanted.space, half_width, half_depth))
            continue;
        level(wanted.space, half_width, half_depth);
        pave_between(landscape, x, lane, door);
        add_lot(plan, wanted);
        return true;
    }
    return false;
}

static void plan_lanes(village *plan, int bank)
{
    vx_landscape *landscape = &plan->landscape;
    for (int x = 0; x < landscape->size[0]; x++) {
        int z = lane_at(landscape, x, bank), verge = z - 2 * bank;
        pave_between(landscape, x, z - 1, z + 1);
        vx_ground_column *column = vx_landscape_column(landscape, x, verge);
        if ((x + 4 * bank) % LAMP_SPACING == 8 && !column->taken &&
            column->height > landscape->water) {
            column->taken = true;
            add_lot(plan, (lot){LOT_LAMP, .space = {landscape, x, column->height, verge, 0}});
        }
    }
}

static void plan_bridges(village *plan)
{
    vx_landscape *landscape = &plan->landscape;
    int count = landscape->size[0] < 2 * BRIDGE_SPACING ? 1 : landscape->size[0] / BRIDGE_SPACING;
    for (int i = 0; i < count; i++) {
        int x = landscape->size[0] * (2 * i + 1) / (2 * count);
        int north = lane_at(landscape, x, NORTH_BANK), south = lane_at(landscape, x, SOUTH_BANK);
        int half_length = (south - north) / 2 - 2, z = (north + south) / 2;
        int y = (vx_landscape_column(landscape, x, north)->height +
                 vx_landscape_column(landscape, x, south)->height) /
                2;
        for (int end = -half_length; end <= half_length; end += 2 * half_length)
            level((vx_local_space){landscape, x, y, z + end, 0}, VX_BRIDGE_REACH, 0);
        for (int dx = -VX_BRIDGE_REACH; dx <= VX_BRIDGE_REACH; dx++)
            pave_between(landscape, x + dx, north, south);
        add_lot(plan, (lot){LOT_BRIDGE, {landscape, x, y, z, 0}, {.half_depth = half_length}});
    }
}

static void plan_tower(village *plan)
{
    lot tower = {LOT_TOWER, .house = {.half_width = VX_TOWER_REACH, .half_depth = VX_TOWER_REACH}};
    int width = plan->landscape.size[0], first = width * 5 / 8;
    for (int setback = 10; setback > 0; setback -= 8)
        for (int tried = 0; tried < width; tried += 3)
            if (place_lot(plan, tower, (first + tried) % width, NORTH_BANK, setback))
                return;
}

static vx_house design_house(const vx_landscape *landscape, int x, int row)
{
    static const vx_house designs[] = {
        {4, 3, .storeys = 1},
        {5, 3, .storeys = 1},
        {4, 3, .storeys = 2},
        {3, 4, 1, .gable_in_front = true},
        {3, 4, 2, .gable_in_front = true},
    };
    static const uint8_t roofs[] = {VX_RED_ROOF, VX_RED_ROOF, VX_RED_ROOF, VX_BLUE_ROOF, VX_THATCH};
    size_t count = VX_COUNT(designs);
    vx_house house =
        designs[(size_t)(vx_landscape_chance(landscape, VX_FOR_HOUSES, x, row) * (double)count)];
    house.roof =
        roofs[(size_t)(vx_landscape_chance(landscape, VX_FOR_ROOFS, x, row) * sizeof roofs)];
    return house;
}

/* Every third lot or so on the south bank is a field, which keeps the view of the river open. */
static void plan_lots(village *plan, int bank)
{
    vx_landscape *landscape = &plan->landscape;
    int placed = 0;
    for (int x = 2; x < landscape->size[0] && vx_landscape_goes_on(landscape); x++) {
        lot wanted = {LOT_HOUSE, .house = design_house(landscape, x, bank)};
        if (bank == SOUTH_BANK && placed % 3 == 2)
            wanted = (lot){LOT_FIELD, .house = {.half_width = 7, .half_depth = 5}};
        int half_width = wanted.house.half_width;
        if (place_lot(plan, wanted, x + half_width + 1, bank, 3)) {
            x +=
                2 * half_width + 4 + (int)(4 * vx_landscape_chance(landscape, VX_FOR_HOUSES, x, 0));
            placed++;
        }
    }
}

static void build_lot(const lot *built)
{
    vx_local_space space = built->space;
    switch (built->use) {
    case LOT_HOUSE:
        vx_build_house(space, &built->house);
        break;
    case LOT_FIELD:
        vx_build_field(space, built->house.half_width, built->house.half_depth);
        break;
    case LOT_TOWER:
        vx_build_tower(space, (int)vx_clamp(space.landscape->size[1] - space.y - 16, 8, 26));
        break;
    case LOT_BRIDGE:
        vx_build_bridge(space, built->house.half_depth);
        break;
    case LOT_LAMP:
        vx_build_lamp_post(space);
        break;
    }
}

vx_status vx_build_village(vx_context *context, vx_builder *builder, const vx_generator *generator)
{
    village plan = {.landscape = vx_landscape_begin(context, builder, generator)};
    vx_landscape *landscape = &plan.landscape;
    vx_terrain_plan(landscape, PLAIN);
    plan_bridges(&plan);
    plan_lanes(&plan, NORTH_BANK);
    plan_lanes(&plan, SOUTH_BANK);
    plan_tower(&plan);
    plan_lots(&plan, NORTH_BANK);
    plan_lots(&plan, SOUTH_BANK);

    vx_terrain_raise(landscape);
    vx_plant_flowers(landscape);
    vx_plant_trees(landscape, 0.5);
    for (size_t i = 0; i < plan.lot_count && vx_landscape_goes_on(landscape); i++)
        build_lot(&plan.lots[i]);
    vx_free(plan.lots);
    return vx_landscape_end(landscape);
}
