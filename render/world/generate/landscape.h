/* A landscape while it is being generated: its height map, seeded noise, and functions that place
 * voxels on it. After a failure these functions do nothing, so a generator only needs to check the
 * status at the end. */
#ifndef VX_WORLD_GENERATE_LANDSCAPE_H
#define VX_WORLD_GENERATE_LANDSCAPE_H

#include "render/world/generate/generators.h"

/* The generators' materials, which are numbered after the built-in ones. */
enum {
    VX_MEADOW = VX_BUILTIN_MATERIALS,
    VX_TURF, /* grass that is green on its sides too, for slopes */
    VX_SLATE,
    VX_PINE,
    VX_BIRCH,
    VX_BIRCH_LEAVES,
    VX_BLOSSOM,
    VX_MAPLE,
    VX_PATH,
    VX_COBBLE,
    VX_PLASTER,
    VX_RED_ROOF,
    VX_BLUE_ROOF,
    VX_THATCH,
    VX_WINDOW,
    VX_WHEAT,
    VX_BANNER,
    VX_POPPY,
    VX_DAISY,
    VX_LANDSCAPE_MATERIALS
};

typedef struct vx_ground_column {
    int16_t height; /* of the first voxel above the ground */
    uint8_t top;    /* the material of the ground's last voxel */
    bool taken;     /* nothing more may grow or be built here */
} vx_ground_column;

typedef struct vx_landscape {
    vx_context *context;
    vx_builder *builder;
    vx_status status;
    uint64_t seed;
    int size[3];
    int water;    /* the first level above the water */
    double scale; /* the size of hills and rivers: 1 in a world of the default size */
    vx_ground_column *columns;
    vx_ground_column outside;
} vx_landscape;

/* Starts a landscape. vx_landscape_end frees it and returns its status. */
vx_landscape vx_landscape_begin(vx_context *context, vx_builder *builder,
                                const vx_generator *generator);
vx_status vx_landscape_end(vx_landscape *landscape);
/* Polls the deadline, and returns whether work may go on. */
bool vx_landscape_goes_on(vx_landscape *landscape);

/* Returns a column of the height map. Outside the world it is a dummy that is marked as taken. */
vx_ground_column *vx_landscape_column(vx_landscape *landscape, int x, int z);

/* Returns a random number in [0, 1) that depends only on the seed, the purpose and the position. */
double vx_landscape_chance(const vx_landscape *landscape, unsigned purpose, int x, int z);
/* Returns smooth noise, mostly between -0.5 and 0.5, with features about `wavelength` voxels
 * across. */
double vx_landscape_noise(const vx_landscape *landscape, unsigned purpose, double x, double z,
                          double wavelength, int octaves);

/* The coordinate system in which one building or tree is made: an origin, and quarter turns about
 * the vertical. */
typedef struct vx_local_space {
    vx_landscape *landscape;
    int x, y, z, turns;
} vx_local_space;

/* These fill a box or set a voxel in local coordinates. Voxels outside the world are skipped. */
void vx_local_shapes(vx_local_space space, vx_box box, unsigned material, vx_shape shape);
void vx_local_fill(vx_local_space space, vx_box box, unsigned material);
void vx_local_set(vx_local_space space, int x, int y, int z, unsigned material, vx_shape_kind kind);
/* Fills a horizontal disc around the local y axis. */
void vx_local_disc(vx_local_space space, int y, double radius, unsigned material);

/* Returns the world's number for one of the materials above, in a given shape. */
vx_material_id vx_landscape_material(vx_landscape *landscape, unsigned material, vx_shape shape);

/* Each use of random numbers has a purpose of its own, so that they are independent. */
enum {
    VX_FOR_HILLS,
    VX_FOR_RANGES,
    VX_FOR_RIDGES,
    VX_FOR_RIVER,
    VX_FOR_BANKS,
    VX_FOR_PATCHES,
    VX_FOR_STRATA,
    VX_FOR_FOREST,
    VX_FOR_TREE_X,
    VX_FOR_TREE_Z,
    VX_FOR_TREE,
    VX_FOR_SPECIES,
    VX_FOR_GROVES,
    VX_FOR_GROWTH,
    VX_FOR_FLOWERS,
    VX_FOR_HOUSES,
    VX_FOR_ROOFS,
    VX_FOR_LEAVES, /* must be last, as the numbers after it are for a tree's layers */
};

#endif
