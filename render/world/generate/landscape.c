#include "render/world/generate/landscape.h"

#include "render/base/hash.h"
#include "render/base/memory.h"
#include "render/math3d/vector.h"

typedef struct recipe {
    const char *name;
    vx_pattern pattern;
    vx_color color, accent;
    float emissive;
} recipe;

#define RECIPE(id) [(id)-VX_BUILTIN_MATERIALS]

static const recipe recipes[VX_LANDSCAPE_MATERIALS - VX_BUILTIN_MATERIALS] = {
    RECIPE(VX_MEADOW) = {"meadow", VX_PATTERN_GRASS, .color = VX_HEX(0x7cb248)},
    RECIPE(VX_TURF) = {"turf", VX_PATTERN_GRASS, .color = VX_HEX(0x6aa843)},
    RECIPE(VX_SLATE) = {"slate", VX_PATTERN_STRATA, .color = VX_HEX(0x74757c)},
    RECIPE(VX_PINE) = {"pine", VX_PATTERN_LEAVES, .color = VX_HEX(0x2f6b45)},
    RECIPE(VX_BIRCH) = {"birch", VX_PATTERN_BIRCH, VX_HEX(0xe0dcd0), .accent = VX_HEX(0x45403a)},
    RECIPE(VX_BIRCH_LEAVES) = {"birch_leaves", VX_PATTERN_LEAVES, .color = VX_HEX(0x8fb83e)},
    RECIPE(VX_BLOSSOM) = {"blossom", VX_PATTERN_LEAVES, VX_HEX(0xeda6bf),
                          .accent = VX_HEX(0xfde8ee)},
    RECIPE(VX_MAPLE) = {"maple", VX_PATTERN_LEAVES, .color = VX_HEX(0xdd8a2e)},
    RECIPE(VX_PATH) = {"path", VX_PATTERN_GRAIN, .color = VX_HEX(0xbca070)},
    RECIPE(VX_COBBLE) = {"cobble", VX_PATTERN_COBBLE, .color = VX_HEX(0x9b9891)},
    RECIPE(VX_PLASTER) = {"plaster", VX_PATTERN_SMOOTH, .color = VX_HEX(0xf0e5cd)},
    RECIPE(VX_RED_ROOF) = {"red_roof", VX_PATTERN_TILES, .color = VX_HEX(0xc2553a)},
    RECIPE(VX_BLUE_ROOF) = {"blue_roof", VX_PATTERN_TILES, .color = VX_HEX(0x4d6d96)},
    RECIPE(VX_THATCH) = {"thatch", VX_PATTERN_RIBS, .color = VX_HEX(0xcba24e)},
    RECIPE(VX_WINDOW) = {"window", VX_PATTERN_WINDOW, VX_HEX(0x7a5530), VX_HEX(0xffd27d), 0.7f},
    RECIPE(VX_WHEAT) = {"wheat", VX_PATTERN_RIBS, .color = VX_HEX(0xe2bd52)},
    RECIPE(VX_BANNER) = {"banner", VX_PATTERN_CLOTH, .color = VX_HEX(0xd63a34)},
    RECIPE(VX_POPPY) = {"poppy", VX_PATTERN_PLAIN, .color = VX_HEX(0xe0443a)},
    RECIPE(VX_DAISY) = {"daisy", VX_PATTERN_PLAIN, .color = VX_HEX(0xfaf3d8)},
};

vx_landscape vx_landscape_begin(vx_context *context, vx_builder *builder,
                                const vx_generator *generator)
{
    const int32_t *size = generator->size;
    vx_landscape landscape = {
        .context = context,
        .builder = builder,
        .seed = vx_hash_mix(generator->seed, 0),
        .size = {size[0], size[1], size[2]},
        .water = (size[1] + 3) / 6,
        .scale = vx_max(vx_min(2 * size[1], vx_max(size[0], size[2])) / 128, 0.25),
        .columns =
            vx_alloc_zeroed(context, (size_t)size[0] * (size_t)size[2], sizeof(vx_ground_column)),
    };
    landscape.status = landscape.columns ? VX_OK : VX_NO_MEMORY;
    return landscape;
}

vx_status vx_landscape_end(vx_landscape *landscape)
{
    vx_free(landscape->columns);
    return landscape->status;
}

bool vx_landscape_goes_on(vx_landscape *landscape)
{
    if (landscape->status == VX_OK)
        landscape->status = vx_poll(landscape->context);
    return landscape->status == VX_OK;
}

vx_ground_column *vx_landscape_column(vx_landscape *landscape, int x, int z)
{
    if (landscape->columns && x >= 0 && x < landscape->size[0] && z >= 0 && z < landscape->size[2])
        return &landscape->columns[z * landscape->size[0] + x];
    landscape->outside = (vx_ground_column){.taken = true};
    return &landscape->outside;
}

static uint64_t hash_of(const vx_landscape *landscape, unsigned purpose, int x, int z)
{
    return vx_hash_mix(landscape->seed + (uint64_t)purpose * 0x9e3779b97f4a7c15u,
                       (uint64_t)(uint32_t)x << 32 | (uint32_t)z);
}

double vx_landscape_chance(const vx_landscape *landscape, unsigned purpose, int x, int z)
{
    return vx_hash_unit(hash_of(landscape, purpose, x, z));
}

/* The height at (dx, dz) of a plane through a lattice point, tilted as its hash says. */
static double tilt(uint64_t hash, double dx, double dz)
{
    return ((double)(hash & 0xffff) * dx + (double)(hash >> 48) * dz) / 32768 - dx - dz;
}

static double gradient_noise(const vx_landscape *landscape, unsigned purpose, double x, double z)
{
    int i = (int)floor(x), k = (int)floor(z);
    double dx = x - i, dz = z - k, u = dx * dx * (3 - 2 * dx), v = dz * dz * (3 - 2 * dz);
    double north = tilt(hash_of(landscape, purpose, i, k), dx, dz) * (1 - u) +
                   tilt(hash_of(landscape, purpose, i + 1, k), dx - 1, dz) * u;
    double south = tilt(hash_of(landscape, purpose, i, k + 1), dx, dz - 1) * (1 - u) +
                   tilt(hash_of(landscape, purpose, i + 1, k + 1), dx - 1, dz - 1) * u;
    return north * (1 - v) + south * v;
}

double vx_landscape_noise(const vx_landscape *landscape, unsigned purpose, double x, double z,
                          double wavelength, int octaves)
{
    double sum = 0, weight = 1;
    x /= wavelength;
    z /= wavelength;
    for (int octave = 0; octave < octaves; octave++) {
        /* Each octave is turned against the last, so that no lattice shows. */
        double turned_x = 0.8 * x - 0.6 * z + 0.37, turned_z = 0.6 * x + 0.8 * z + 0.71;
        sum += weight * gradient_noise(landscape, purpose, turned_x, turned_z);
        x = 2 * turned_x;
        z = 2 * turned_z;
        weight *= 0.45;
    }
    return sum;
}

static vx_material material_of(unsigned id)
{
    if (id < VX_BUILTIN_MATERIALS)
        return *vx_builtin_material((vx_material_id)id);
    const recipe *made = &recipes[id - VX_BUILTIN_MATERIALS];
    vx_material material = vx_plain_material(made->name, made->color);
    material.emissive = made->emissive;
    for (size_t side = 0; side < VX_SIDES; side++)
        material.surfaces[side] =
            (vx_surface){made->color, made->accent, (uint8_t)made->pattern, NULL};
    if (id == VX_POPPY || id == VX_DAISY) {
        material.surfaces[VX_SIDE_SIDE] =
            vx_builtin_material(VX_GRASS)->surfaces[VX_SIDE_TOP]; /* the stem */
    }
    return material;
}

vx_material_id vx_landscape_material(vx_landscape *landscape, unsigned material, vx_shape shape)
{
    vx_material_id id = VX_AIR;
    vx_material shaped = material_of(material);
    shaped.shape = shape;
    if (landscape->status == VX_OK)
        landscape->status = vx_builder_material(landscape->builder, &shaped, &id);
    return id;
}

static vx_box turned_box(vx_box box, int turns)
{
    for (; turns > 0; turns--)
        box =
            (vx_box){{-box.to[2], box.from[1], box.from[0]}, {-box.from[2], box.to[1], box.to[0]}};
    return box;
}

void vx_local_shapes(vx_local_space space, vx_box box, unsigned material, vx_shape shape)
{
    vx_landscape *landscape = space.landscape;
    int origin[3] = {space.x, space.y, space.z};
    vx_box world = {.to = {landscape->size[0] - 1, landscape->size[1] - 1, landscape->size[2] - 1}};
    box = turned_box(box, space.turns);
    for (int axis = 0; axis < 3; axis++) {
        box.from[axis] += origin[axis];
        box.to[axis] += origin[axis];
    }
    vx_material_id id =
        vx_landscape_material(landscape, material, vx_shape_turned(shape, space.turns));
    if (landscape->status == VX_OK)
        landscape->status =
            vx_builder_fill(landscape->builder, vx_box_intersection(box, world), id);
}

void vx_local_fill(vx_local_space space, vx_box box, unsigned material)
{
    vx_local_shapes(space, box, material, (vx_shape){0});
}

void vx_local_set(vx_local_space space, int x, int y, int z, unsigned material, vx_shape_kind kind)
{
    vx_local_shapes(space, (vx_box){{x, y, z}, {x, y, z}}, material,
                    (vx_shape){.kind = (uint8_t)kind});
}

void vx_local_disc(vx_local_space space, int y, double radius, unsigned material)
{
    for (int z = -(int)radius; z <= (int)radius; z++) {
        int reach = (int)sqrt(radius * radius - z * z);
        vx_local_fill(space, (vx_box){{-reach, y, z}, {reach, y, z}}, material);
    }
}
