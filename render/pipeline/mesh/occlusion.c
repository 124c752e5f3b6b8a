#include "render/pipeline/mesh/occlusion.h"

#include "render/base/hash.h"
#include "render/base/memory.h"

enum { REACH = 3, SIDE = VX_CHUNK_SIDE + 2 * REACH, WINDOW = 2 * REACH };

/* Solid voxels as rows[layer][v], bit u, for the faces of each axis; all counted from -REACH. */
typedef struct surroundings {
    uint32_t rows[3][SIDE][SIDE];
} surroundings;

static void copy_solids(const vx_site *site, const int step[3], uint32_t rows[SIDE][SIDE])
{
    vx_cell_set solids;
    vx_site_solids(site, step, REACH, &solids);
    int first[3], end[3];
    for (int axis = 0; axis < 3; axis++) {
        first[axis] = step[axis] < 0 ? 0 : step[axis] * VX_CHUNK_SIDE + REACH;
        end[axis] = step[axis] > 0 ? SIDE : (step[axis] + 1) * VX_CHUNK_SIDE + REACH;
    }
    for (int y = first[1]; y < end[1]; y++)
        for (int z = first[2]; z < end[2]; z++) {
            uint64_t row = solids.rows[((y - REACH) & 15) * VX_CHUNK_SIDE + ((z - REACH) & 15)];
            row = row << (step[0] + 1) * VX_CHUNK_SIDE >> (VX_CHUNK_SIDE - REACH);
            rows[y][z] |= (uint32_t)row & ((1u << SIDE) - 1);
        }
}

/* Swaps ever smaller blocks across the diagonal. */
static void transpose_bits(uint32_t rows[32])
{
    uint32_t mask = 0x0000ffff;
    for (unsigned size = 16; size > 0; size /= 2, mask ^= mask << size)
        for (unsigned row = 0; row < 32; row = (row + size + 1) & ~size) {
            uint32_t differing = (rows[row] >> size ^ rows[row + size]) & mask;
            rows[row] ^= differing << size;
            rows[row + size] ^= differing;
        }
}

static void turn_to_walls(surroundings *around)
{
    for (int y = 0; y < SIDE; y++) {
        uint32_t layer[32] = {0};
        memcpy(layer, around->rows[1][y], sizeof around->rows[1][y]);
        for (int z = 0; z < SIDE; z++)
            around->rows[2][z][y] = layer[z];
        transpose_bits(layer);
        for (int x = 0; x < SIDE; x++)
            around->rows[0][x][y] = layer[x];
    }
}

/* The weight of the six voxels of a row around a corner, given the weights from the outside in. */
#define PAIR(bits, i) (((bits) >> (i)&1) + ((bits) >> (5 - (i)) & 1))
#define ROW(n, a, b, c) (PAIR(n, 0) * (a) + PAIR(n, 1) * (b) + PAIR(n, 2) * (c))
#define ROWS_4(n, ...)                                                         \
    ROW(n, __VA_ARGS__), ROW((n) + 1, __VA_ARGS__), ROW((n) + 2, __VA_ARGS__), \
        ROW((n) + 3, __VA_ARGS__)
#define ROWS_16(n, ...)                                                                 \
    ROWS_4(n, __VA_ARGS__), ROWS_4((n) + 4, __VA_ARGS__), ROWS_4((n) + 8, __VA_ARGS__), \
        ROWS_4((n) + 12, __VA_ARGS__)
#define ROWS(...)                                                                    \
    {                                                                                \
        ROWS_16(0, __VA_ARGS__), ROWS_16(16, __VA_ARGS__), ROWS_16(32, __VA_ARGS__), \
            ROWS_16(48, __VA_ARGS__)                                                 \
    }

/* By height above the face, then by row from the outside in. What touches the corner counts most,
 * and higher up the weight spreads. The sum is 256, so the foot of a high wall loses half. */
static const uint8_t weights[REACH][REACH][1 << WINDOW] = {
    {ROWS(0, 1, 1), ROWS(1, 2, 4), ROWS(1, 4, 18)},
    {ROWS(1, 1, 2), ROWS(1, 2, 3), ROWS(2, 3, 4)},
    {ROWS(1, 1, 1), ROWS(1, 2, 2), ROWS(1, 2, 2)},
};

/* `layers` are those above the face, nearest first. */
static uint32_t corner_occlusion(const uint32_t *const layers[REACH], uint32_t u, uint32_t v)
{
    uint32_t sum = 0;
#pragma GCC unroll 3
    for (unsigned height = 0; height < REACH; height++)
#pragma GCC unroll 3
        for (unsigned row = 0; row < REACH; row++) {
            sum += weights[height][row][layers[height][v + row] >> u & 63];
            sum += weights[height][row][layers[height][v + WINDOW - 1 - row] >> u & 63];
        }
    return sum < 255 ? sum : 255;
}

static void find_layers(const surroundings *around, uint32_t paint, const uint32_t *layers[REACH])
{
    int face = (int)vx_bucket_of(paint), plane = (int)(paint >> VX_PAINT_PLANE_SHIFT);
    int first = face % 2 ? (plane + 15) / 16 - 1 : plane / 16; /* within a shape, its own voxel */
    for (int height = 0; height < REACH; height++)
        layers[height] = around->rows[face / 2][REACH + first + (face % 2 ? -height : height)];
}

/* Returns whether anything occludes the quad. */
static bool occlude_quad(const surroundings *around, vx_quad quad, uint32_t *words)
{
    const uint32_t *layers[REACH];
    find_layers(around, quad.paint, layers);
    uint32_t u = quad.span >> 4 & 15, v = quad.span >> 20 & 15;
    uint32_t columns = vx_span_columns(quad.span), rows = vx_span_rows(quad.span);

    uint32_t nearby = 0;
    for (uint32_t row = v; row < v + rows + WINDOW; row++)
        nearby |= layers[0][row] | layers[1][row] | layers[2][row];
    if (!(nearby >> u & ((1u << (columns + WINDOW)) - 1)))
        return false;

    uint32_t edges_below[VX_CHUNK_SIDE] = {0};
    for (uint32_t row = 0; row <= rows; row++) {
        uint32_t edge = corner_occlusion(layers, u, v + row) << 8;
        for (uint32_t column = 0; column < columns; column++) {
            edge = edge >> 8 | corner_occlusion(layers, u + column + 1, v + row) << 8;
            if (row > 0)
                *words++ = edges_below[column] | edge << 16;
            edges_below[column] = edge;
        }
    }
    return true;
}

static vx_occlusion *occlude_mesh(vx_context *context, const surroundings *around,
                                  const vx_mesh *mesh)
{
    const uint32_t *spans = vx_mesh_spans(mesh), *paints = vx_mesh_paints(mesh);
    uint32_t quads = mesh->starts[VX_FIRST_TRANSLUCENT_BUCKET], most = quads, used = quads;
    for (uint32_t i = 0; i < quads; i++)
        most += vx_span_columns(spans[i]) * vx_span_rows(spans[i]);
    uint32_t *words = vx_alloc(context, most, sizeof *words);
    if (!words)
        return NULL;

    for (uint32_t i = 0; i < quads; i++) {
        words[i] = occlude_quad(around, (vx_quad){spans[i], paints[i]}, words + used) ? used : 0;
        if (words[i])
            used += vx_span_columns(spans[i]) * vx_span_rows(spans[i]);
    }
    size_t room = used + VX_NEARBY_WORDS;
    vx_occlusion *occlusion = vx_new(context, sizeof *occlusion + room * sizeof *words, NULL);
    if (occlusion)
        memcpy(occlusion->words, words, used * sizeof *words);
    vx_free(words);
    return occlusion;
}

vx_status vx_occlusion_get(vx_context *context, const vx_site *site, const vx_mesh *mesh,
                           const vx_occlusion **occlusion)
{
    surroundings around;
    memset(around.rows[1], 0, sizeof around.rows[1]);
    for (int i = 0; i < 27; i++)
        copy_solids(site, (int[3]){i % 3 - 1, i / 9 - 1, i / 3 % 3 - 1}, around.rows[1]);
    uint64_t key = vx_hash_bytes(0, around.rows[1], sizeof around.rows[1]);

    *occlusion = vx_slot_get(&mesh->occlusion);
    if (*occlusion && (*occlusion)->key == key)
        return VX_OK;
    vx_drop(*occlusion);

    turn_to_walls(&around);
    vx_occlusion *made = occlude_mesh(context, &around, mesh);
    *occlusion = made;
    if (!made)
        return VX_NO_MEMORY;
    made->key = key;
    vx_slot_set(&mesh->occlusion, made);
    return VX_OK;
}
