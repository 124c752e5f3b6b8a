/* Generates the deepest Menger sponge that fits, stretched to fill the size. Its colour is a
 * gradient from one corner to the opposite one. */
#include "render/world/generate/generators.h"

enum { SHADES = 48, STOPS = 4 };

static const vx_color gradients[][STOPS] = {
    {VX_HEX(0x3f62b0), VX_HEX(0x9a62b4), VX_HEX(0xee7470), VX_HEX(0xffd57e)},
    {VX_HEX(0x2f5590), VX_HEX(0x2b95a8), VX_HEX(0x6ccba4), VX_HEX(0xf2f0b0)},
    {VX_HEX(0x7a3450), VX_HEX(0xc04f42), VX_HEX(0xec9448), VX_HEX(0xfbe6ae)},
    {VX_HEX(0x4a4a9c), VX_HEX(0x6f88dc), VX_HEX(0xa4c8f0), VX_HEX(0xfbeaf2)},
};

typedef struct sponge {
    const int32_t *size;
    int64_t cells; /* along each side: a power of three */
    vx_material_id palette[1 + SHADES];
} sponge;

/* Returns a bit for each level at which a coordinate lies in the middle third. */
static unsigned middles(const sponge *solid, int axis, int64_t coordinate)
{
    unsigned bits = 0, level = 0;
    for (int64_t cell = coordinate * solid->cells / solid->size[axis]; cell > 0; cell /= 3)
        bits |= (unsigned)(cell % 3 == 1) << level++;
    return bits;
}

static uint8_t blend(uint8_t a, uint8_t b, int share)
{
    return (uint8_t)((a * (SHADES - share) + b * share) / SHADES);
}

static vx_status mix_palette(vx_builder *builder, const vx_color *stops, vx_material_id *shades)
{
    for (int shade = 0; shade < SHADES; shade++) {
        int position = shade * (STOPS - 1), share = position % SHADES;
        vx_color a = stops[position / SHADES], b = stops[position / SHADES + 1];
        vx_color color = {blend(a.r, b.r, share), blend(a.g, b.g, share), blend(a.b, b.b, share),
                          255};
        VX_TRY(vx_builder_color(builder, color, &shades[shade]));
    }
    return VX_OK;
}

/* Returns an axis's part of the gradient. Half of the gradient runs upward, and a quarter along
 * each other axis. */
static unsigned shade_share(const sponge *solid, int axis, int64_t coordinate)
{
    return (unsigned)(coordinate * 256 * SHADES / (axis == 1 ? 2 : 4) / solid->size[axis]);
}

static vx_status add_block(vx_builder *builder, const sponge *solid, const int64_t corner[3])
{
    uint8_t cells[VX_CHUNK_CELLS];
    unsigned holes[3][VX_CHUNK_SIDE] = {{0}}, shares[3][VX_CHUNK_SIDE] = {{0}};
    vx_grid grid = {cells, 1, .strides = {1, VX_CHUNK_ROWS, VX_CHUNK_SIDE},
                    .palette = solid->palette, .palette_size = VX_COUNT(solid->palette)};
    for (int axis = 0; axis < 3; axis++) {
        int64_t rest = solid->size[axis] - corner[axis];
        grid.origin[axis] = corner[axis];
        grid.size[axis] = rest < VX_CHUNK_SIDE ? rest : VX_CHUNK_SIDE;
        for (int64_t i = 0; i < grid.size[axis]; i++) {
            holes[axis][i] = middles(solid, axis, corner[axis] + i);
            shares[axis][i] = shade_share(solid, axis, corner[axis] + i);
        }
    }
    for (unsigned y = 0; y < grid.size[1]; y++) {
        for (unsigned z = 0; z < grid.size[2]; z++) {
            for (unsigned x = 0; x < grid.size[0]; x++) {
                unsigned a = holes[0][x], b = holes[1][y], c = holes[2][z];
                unsigned shade = (shares[0][x] + shares[1][y] + shares[2][z]) / 256;
                cells[vx_cell_index(x, y, z)] = (a & b) | (c & (a | b)) ? 0 : (uint8_t)(1 + shade);
            }
        }
    }
    return vx_builder_grid(builder, &grid);
}

vx_status vx_build_menger(vx_context *context, vx_builder *builder, const vx_generator *generator)
{
    const int32_t *size = generator->size;
    sponge solid = {.size = size, .cells = 1};
    while (solid.cells * 3 <= size[0] && solid.cells * 3 <= size[1] && solid.cells * 3 <= size[2])
        solid.cells *= 3;
    VX_TRY(
        mix_palette(builder, gradients[generator->seed % VX_COUNT(gradients)], &solid.palette[1]));
    for (int64_t y = 0; y < size[1]; y += VX_CHUNK_SIDE) {
        for (int64_t z = 0; z < size[2]; z += VX_CHUNK_SIDE) {
            VX_TRY(vx_poll(context));
            for (int64_t x = 0; x < size[0]; x += VX_CHUNK_SIDE)
                VX_TRY(add_block(builder, &solid, (int64_t[]){x, y, z}));
        }
    }
    return VX_OK;
}
