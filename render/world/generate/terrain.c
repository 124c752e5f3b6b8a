#include "render/world/generate/terrain.h"

#include "render/base/memory.h"
#include "render/math3d/vector.h"

enum {
    TILE = 64,
    LAYER_GAP = 64, /* padding, or a column's cells would compete for one cache set */
    SOIL_DEPTH = 4,
};

/* Returns 0 up to `low` and 1 from `high` on, and rises smoothly in between. */
static double ramp(double value, double low, double high)
{
    double t = vx_clamp((value - low) / (high - low), 0, 1);
    return t * t * (3 - 2 * t);
}

vx_river vx_river_at(const vx_landscape *landscape, int x)
{
    double scale = landscape->scale;
    double bend = vx_landscape_noise(landscape, VX_FOR_RIVER, x, 0, 62 * scale, 1);
    double swell = vx_landscape_noise(landscape, VX_FOR_BANKS, x, 0, 30 * scale, 1);
    double sweep = vx_landscape_noise(landscape, VX_FOR_RIVER, x, 1000, 170 * scale, 1);
    return (vx_river){(0.62 + 0.2 * sweep) * landscape->size[2] + 32 * scale * bend,
                      (VX_RIVER_HALF_WIDTH + 3 * swell) * scale};
}

/* Returns how mountainous a place is: up to 1, and below 0 in the basins of lakes. One massif
 * stands in the north-west, so that the default camera sees it behind the rest. A larger world has
 * more ranges and basins farther out. */
static double mountain_share(const vx_landscape *landscape, int x, int z)
{
    double scale = landscape->scale;
    double dx = (x / scale - 30) / 1.5, dz = z / scale - 14, distance = sqrt(dx * dx + dz * dz);
    double ranges = vx_landscape_noise(landscape, VX_FOR_RANGES, x, z, 110 * scale, 2);
    double range = ramp(ranges, -0.08, 0.46) * ramp(distance, 130, 190);
    double basin = ramp(-ranges, 0.08, 0.3) * ramp(distance, 60, 130);
    return 1 - ramp(distance, -8, 54) + range - 0.22 * basin;
}

/* Returns the ground's height above the water, in 64ths of the world's height. */
static double relief(const vx_landscape *landscape, int x, int z, double beyond_plain)
{
    double scale = landscape->scale;
    double hills = vx_landscape_noise(landscape, VX_FOR_HILLS, x, z, 46 * scale, 3);
    double ridge = 1 - 2 * fabs(vx_landscape_noise(landscape, VX_FOR_RIDGES, x, z, 40 * scale, 4));
    double mountains = mountain_share(landscape, x, z) * (25 + 23 * ridge * fabs(ridge));
    double upland = ramp(beyond_plain, -4 * scale, 18 * scale);
    return 2.4 + 2 * hills + upland * (3 + 13 * hills + mountains);
}

static int16_t ground_height(const vx_landscape *landscape, int x, int z, vx_river river,
                             double plain)
{
    double scale = landscape->scale, unit = landscape->size[1] / 64.0;
    double beyond_bank =
        fabs(z - river.middle) - river.half_width +
        3 * scale * vx_landscape_noise(landscape, VX_FOR_BANKS, x, z, 13 * scale, 2);
    double land = relief(landscape, x, z, beyond_bank - plain);
    double height = -4.5 + (land + 4.5) * ramp(beyond_bank, -6 * scale, 4 * scale);
    return (int16_t)vx_clamp(landscape->water + height * unit + 0.5, 1, landscape->size[1]);
}

/* Returns how far the ground drops to its lowest neighbour. */
static int drop_at(vx_landscape *landscape, int x, int z)
{
    static const int steps[4][2] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    int height = vx_landscape_column(landscape, x, z)->height, drop = 0;
    for (size_t i = 0; i < VX_COUNT(steps); i++) {
        int beside = vx_landscape_column(landscape, x + steps[i][0], z + steps[i][1])->height;
        if (beside > 0 && height - beside > drop)
            drop = height - beside;
    }
    return drop;
}

static uint8_t ground_cover(vx_landscape *landscape, int x, int z)
{
    int above_water = vx_landscape_column(landscape, x, z)->height - landscape->water,
        drop = drop_at(landscape, x, z);
    double patch = vx_landscape_noise(landscape, VX_FOR_PATCHES, x, z, 15 * landscape->scale, 3);
    double altitude = above_water * 64.0 / landscape->size[1] + 9 * patch;
    if (above_water < -1)
        return patch > 0.1 ? VX_GRAVEL : VX_SAND;
    if (above_water <= 0 || (above_water == 1 && patch > 0))
        return VX_SAND;
    if (altitude > 33)
        return drop > 3 ? VX_STONE : VX_SNOW;
    if (altitude > 25 || (drop > 2 && altitude > 8))
        return VX_STONE;
    return patch < -0.06 ? VX_MEADOW : drop > 0 ? VX_TURF : VX_GRASS;
}

void vx_terrain_plan(vx_landscape *landscape, double plain)
{
    for (int x = 0; x < landscape->size[0] && vx_landscape_goes_on(landscape); x++) {
        vx_river river = vx_river_at(landscape, x);
        for (int z = 0; z < landscape->size[2]; z++)
            vx_landscape_column(landscape, x, z)->height =
                ground_height(landscape, x, z, river, plain);
    }
    for (int z = 0; z < landscape->size[2] && vx_landscape_goes_on(landscape); z++)
        for (int x = 0; x < landscape->size[0]; x++)
            vx_landscape_column(landscape, x, z)->top = ground_cover(landscape, x, z);
}

/* Writes `count` cells upward, `stride` apart. */
static void raise_column(vx_landscape *landscape, int x, int z, uint8_t *cells, size_t stride,
                         int count)
{
    static const uint8_t strata[] = {VX_STONE, VX_STONE,  VX_STONE, VX_SLATE, VX_SLATE, VX_STONE,
                                     VX_STONE, VX_GRAVEL, VX_STONE, VX_STONE, VX_SLATE};
    vx_ground_column column = *vx_landscape_column(landscape, x, z);
    bool rocky = column.top == VX_STONE || column.top == VX_SNOW;
    uint8_t soil = column.top == VX_SAND || column.top == VX_GRAVEL ? column.top : VX_DIRT;
    int fold = (int)(20 + 9 * vx_landscape_noise(landscape, VX_FOR_STRATA, x, z, 37, 1));
    size_t stratum = (size_t)fold % VX_COUNT(strata);
    for (int y = 0; y < count; y++, cells += stride) {
        int depth = column.height - y;
        if (depth <= 0)
            *cells = y < landscape->water ? VX_WATER : VX_AIR;
        else if (depth == 1 || (depth == 2 && column.top == VX_SNOW))
            *cells = column.top;
        else if (depth <= SOIL_DEPTH && !rocky)
            *cells = soil;
        else
            *cells = strata[stratum];
        stratum = stratum + 1 < VX_COUNT(strata) ? stratum + 1 : 0;
    }
}

static void raise_tile(vx_landscape *landscape, int x, int z, uint8_t *cells,
                       const vx_material_id *palette)
{
    int width = landscape->size[0] - x < TILE ? landscape->size[0] - x : TILE;
    int depth = landscape->size[2] - z < TILE ? landscape->size[2] - z : TILE;
    int height = landscape->water, area = width * depth;
    for (int i = 0; i < area; i++) {
        int ground = vx_landscape_column(landscape, x + i % width, z + i / width)->height;
        height = ground > height ? ground : height;
    }
    size_t layer = (size_t)area + LAYER_GAP;
    for (int i = 0; i < area; i++)
        raise_column(landscape, x + i % width, z + i / width, cells + i, layer, height);
    vx_grid grid = {
        cells,   1,          {x, 0, z}, {width, height, depth}, {1, (int64_t)layer, width},
        palette, VX_PATH + 1};
    landscape->status = vx_builder_grid(landscape->builder, &grid);
}

void vx_terrain_raise(vx_landscape *landscape)
{
    vx_material_id palette[VX_PATH + 1];
    for (unsigned id = 0; id < VX_COUNT(palette); id++)
        palette[id] = vx_landscape_material(landscape, id, (vx_shape){0});
    if (landscape->status != VX_OK)
        return;
    uint8_t *cells =
        vx_alloc(landscape->context, TILE * TILE + LAYER_GAP, (size_t)landscape->size[1]);
    if (!cells)
        landscape->status = VX_NO_MEMORY;
    for (int z = 0; cells && z < landscape->size[2]; z += TILE)
        for (int x = 0; x < landscape->size[0] && vx_landscape_goes_on(landscape); x += TILE)
            raise_tile(landscape, x, z, cells, palette);
    vx_free(cells);
}

vx_status vx_build_terrain(vx_context *context, vx_builder *builder, const vx_generator *generator)
{
    vx_landscape landscape = vx_landscape_begin(context, builder, generator);
    vx_terrain_plan(&landscape, 2 * landscape.scale);
    vx_terrain_raise(&landscape);
    vx_plant_trees(&landscape, 0.4);
    return vx_landscape_end(&landscape);
}
