#include "render/math3d/vector.h"
#include "render/world/generate/terrain.h"

enum { TREE_SPACING = 6, CROWN_REACH = 3, TALLEST_TREE = 14 };

static bool is_free_grass(const vx_ground_column *column)
{
    unsigned top = column->top;
    return !column->taken && (top == VX_GRASS || top == VX_TURF || top == VX_MEADOW);
}

/* Grows a round layer of leaves with a ragged edge. It does not cut into the hillside. */
static void grow_layer(vx_local_space tree, int y, double radius, vx_material_id leaves)
{
    vx_landscape *landscape = tree.landscape;
    for (int dz = -CROWN_REACH; dz <= CROWN_REACH; dz++) {
        for (int dx = -CROWN_REACH; dx <= CROWN_REACH; dx++) {
            int x = tree.x + dx, z = tree.z + dz;
            double ragged =
                0.5 * vx_landscape_chance(landscape, VX_FOR_LEAVES + (unsigned)y, x, z) - 0.25;
            if (landscape->status == VX_OK && sqrt(dx * dx + dz * dz) <= radius + ragged &&
                tree.y + y >= vx_landscape_column(landscape, x, z)->height)
                landscape->status = vx_builder_set(landscape->builder, x, tree.y + y, z, leaves);
        }
    }
}

static void grow_conifer(vx_local_space tree, double growth)
{
    int height = 8 + (int)(growth * 6);
    vx_material_id needles = vx_landscape_material(tree.landscape, VX_PINE, (vx_shape){0});
    for (int y = 2; y < height; y++) {
        int below_tip = height - 1 - y;
        double radius = 0.4 + 3.0 * below_tip / height + (below_tip % 2 ? -0.45 : 0.35);
        grow_layer(tree, y, vx_max(radius, 0.3), needles);
    }
    vx_local_fill(tree, (vx_box){{0, 0, 0}, {0, 2, 0}}, VX_WOOD);
}

static void grow_broadleaf(vx_local_space tree, double growth, unsigned foliage)
{
    bool birch = foliage == VX_BIRCH_LEAVES;
    double width = (birch ? 2.0 : 2.6) + 0.8 * growth, half_height = birch ? 3.4 : 2.7;
    int middle = (birch ? 6 : 4) + (int)(growth * 3);
    vx_material_id leaves = vx_landscape_material(tree.landscape, foliage, (vx_shape){0});
    for (int y = -(int)half_height; y <= (int)half_height; y++)
        grow_layer(tree, middle + y, width * sqrt(1 - y * y / (half_height * half_height)), leaves);
    vx_local_fill(tree, (vx_box){{0, 0, 0}, {0, middle, 0}}, birch ? VX_BIRCH : VX_WOOD);
}

/* Chooses a tree's leaves, so that trees of one kind stand together, with a few exceptions. */
static unsigned foliage_at(const vx_landscape *landscape, int x, int z)
{
    double stray = vx_landscape_chance(landscape, VX_FOR_SPECIES, x, z);
    double grove = vx_landscape_noise(landscape, VX_FOR_GROVES, x, z, 30 * landscape->scale, 1);
    grove += 0.3 * (stray - 0.5);
    if (fabs(grove) > 0.27)
        return grove > 0 ? VX_BLOSSOM : VX_MAPLE;
    return grove < -0.08 ? VX_BIRCH_LEAVES : VX_LEAVES;
}

static void grow_tree(vx_local_space tree)
{
    vx_landscape *landscape = tree.landscape;
    double growth = vx_landscape_chance(landscape, VX_FOR_GROWTH, tree.x, tree.z);
    double altitude = (tree.y - landscape->water) * 64.0 / landscape->size[1];
    if (altitude > 5 + 8 * vx_landscape_chance(landscape, VX_FOR_GROVES, tree.x, tree.z))
        grow_conifer(tree, growth);
    else
        grow_broadleaf(tree, growth, foliage_at(landscape, tree.x, tree.z));
}

static bool has_room(vx_landscape *landscape, int x, int z)
{
    const vx_ground_column *column = vx_landscape_column(landscape, x, z);
    bool room = is_free_grass(column) && column->height + TALLEST_TREE <= landscape->size[1];
    for (int dz = -CROWN_REACH; room && dz <= CROWN_REACH; dz += CROWN_REACH)
        for (int dx = -CROWN_REACH; room && dx <= CROWN_REACH; dx += CROWN_REACH)
            room = !vx_landscape_column(landscape, x + dx, z + dz)->taken;
    return room;
}

void vx_plant_trees(vx_landscape *landscape, double density)
{
    for (int row = 0; row < landscape->size[2]; row += TREE_SPACING) {
        for (int place = 0; place < landscape->size[0] && vx_landscape_goes_on(landscape);
             place += TREE_SPACING) {
            int x = place + (int)(4 * vx_landscape_chance(landscape, VX_FOR_TREE_X, place, row));
            int z = row + (int)(4 * vx_landscape_chance(landscape, VX_FOR_TREE_Z, place, row));
            double forest =
                vx_landscape_noise(landscape, VX_FOR_FOREST, x, z, 38 * landscape->scale, 2);
            double wooded = density + 3 * forest;
            if (vx_landscape_chance(landscape, VX_FOR_TREE, x, z) < vx_max(wooded, 0.05) &&
                has_room(landscape, x, z))
                grow_tree((vx_local_space){landscape, x,
                                           vx_landscape_column(landscape, x, z)->height, z, 0});
        }
    }
}

void vx_plant_flowers(vx_landscape *landscape)
{
    for (int z = 0; z < landscape->size[2] && vx_landscape_goes_on(landscape); z++) {
        for (int x = 0; x < landscape->size[0]; x++) {
            const vx_ground_column *column = vx_landscape_column(landscape, x, z);
            if (vx_landscape_chance(landscape, VX_FOR_FLOWERS, x, z) > 0.12 ||
                !is_free_grass(column))
                continue;
            double bed = vx_landscape_noise(landscape, VX_FOR_FLOWERS, x, z, 11, 1);
            if (fabs(bed) > 0.22)
                vx_local_set((vx_local_space){landscape, x, column->height, z, 0}, 0, 0, 0,
                             bed > 0 ? VX_POPPY : VX_DAISY, VX_SHAPE_FLOWER);
        }
    }
}
