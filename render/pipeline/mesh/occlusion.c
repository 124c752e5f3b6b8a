#include "render/pipeline/mesh/occlusion.h"

#include "render/base/hash.h"
#include "render/base/memory.h"
#include "render/pipeline/mesh/far_occlusion.h"

enum {
    REACH = 3,
    SIDE = VX_CHUNK_SIDE + 2 * REACH,
    PADDED_SIDE = 24, /* whole vectors */
    WINDOW = 2 * REACH,
    STRIP = 2, /* the columns of a quad that one multiplication handles */
};

/* The solid voxels in and around a chunk, for the faces of each axis, as bit u of rows[layer][v].
 * All three count from -REACH. */
typedef struct surroundings {
    uint32_t rows[3][SIDE][PADDED_SIDE];
} surroundings;

/* Copies the solid voxels of three chunks that lie in a row along x. */
static void copy_solids(const vx_occluder_grid *grid, int step_y, int step_z,
                        uint32_t rows[SIDE][PADDED_SIDE])
{
    static const int starts[] = {0, REACH, REACH + VX_CHUNK_SIDE, SIDE};
    const vx_occluders *const *chunks = grid->chunks[step_y + 1][step_z + 1];
    const uint16_t *west = chunks[0]->cells.rows, *middle = chunks[1]->cells.rows,
                   *east = chunks[2]->cells.rows;
    for (int y = starts[step_y + 1]; y < starts[step_y + 2]; y++)
        for (int z = starts[step_z + 1]; z < starts[step_z + 2]; z++) {
            int row = ((y - REACH) & 15) * VX_CHUNK_SIDE + ((z - REACH) & 15);
            rows[y][z] = (uint32_t)west[row] >> (VX_CHUNK_SIDE - REACH) |
                         (uint32_t)middle[row] << REACH |
                         (east[row] & ((1u << REACH) - 1)) << (REACH + VX_CHUNK_SIDE);
        }
}

typedef uint32_t four_rows __attribute__((vector_size(16)));

/* Transposes four 32 x 32 bit matrices at once, by swapping ever smaller blocks across the
 * diagonal. */
static void transpose_bits(four_rows rows[32])
{
    uint32_t mask = 0x0000ffff;
#pragma GCC unroll 5
    for (unsigned size = 16; size > 0; size /= 2, mask ^= mask << size)
        for (unsigned row = 0; row < 32; row = (row + size + 1) & ~size) {
            four_rows differing = (rows[row] >> size ^ rows[row + size]) & mask;
            rows[row] ^= differing << size;
            rows[row + size] ^= differing;
        }
}

static void turn_to_walls(surroundings *around)
{
    for (int z = 0; z < SIDE; z++)
        for (int y = 0; y < PADDED_SIDE; y++)
            around->rows[2][z][y] = y < SIDE ? around->rows[1][y][z] : 0;
    for (int y = 0; y < PADDED_SIDE; y += 4) {
        four_rows layers[32] = {0};
        for (int z = 0; z < SIDE; z++)
            memcpy(&layers[z], &around->rows[2][z][y], sizeof *layers);
        transpose_bits(layers);
        for (int x = 0; x < SIDE; x++)
            memcpy(&around->rows[0][x][y], &layers[x], sizeof *layers);
    }
}

/* Packs a weight for each of the six voxels of a row around a corner, given from the outside in. */
#define ROW(a, b, c) ((a)*0x010000000001u + (b)*0x000100000100u + (c)*UINT64_C(0x000001010000))

/* How much each voxel near a corner occludes it, by height above the face and then by row from the
 * outside in. Voxels that touch the corner count most. The sum is 256, and half of that at the foot
 * of a high wall. No corner has more than 238, because the voxel above its own face is open. */
static const uint64_t weights[REACH][REACH] = {
    {ROW(0, 1, 1), ROW(1, 2, 4), ROW(1, 4, 18)},
    {ROW(1, 1, 2), ROW(1, 2, 3), ROW(2, 3, 4)},
    {ROW(1, 1, 1), ROW(1, 2, 2), ROW(1, 2, 2)},
};

/* A table that expands eight bits into a byte each. */
#define SPREAD_2(n) n, (n) + 1, (n) + 0x100, (n) + 0x101
#define SPREAD_4(n) \
    SPREAD_2(n), SPREAD_2((n) + 0x10000), SPREAD_2((n) + 0x1000000), SPREAD_2((n) + 0x1010000)
#define SPREAD_6(n)                                                          \
    SPREAD_4(n), SPREAD_4((n) + 0x100000000), SPREAD_4((n) + 0x10000000000), \
        SPREAD_4((n) + 0x10100000000)
static const uint64_t spread[256] = {SPREAD_6(0), SPREAD_6(0x1000000000000),
                                     SPREAD_6(0x100000000000000), SPREAD_6(0x101000000000000)};

static inline void spread_row(const uint32_t *const layers[REACH], uint32_t u, uint32_t v,
                              uint64_t voxels[REACH])
{
#pragma GCC unroll 3
    for (int height = 0; height < REACH; height++)
        voxels[height] = spread[layers[height][v] >> u & 255];
}

/* Returns the occlusion of three corners along u, as a byte each, from the six rows around them at
 * each height. The multiplication slides the weights along a row of voxels, and no byte
 * overflows. */
static inline uint32_t three_corners(uint64_t (*rows)[REACH])
{
    uint64_t sums = 0;
#pragma GCC unroll 3
    for (unsigned height = 0; height < REACH; height++)
#pragma GCC unroll 3
        for (unsigned row = 0; row < REACH; row++)
            sums += (rows[row][height] + rows[WINDOW - 1 - row][height]) * weights[height][row];
    return (uint32_t)(sums >> 8 * (WINDOW - 1));
}

static void find_layers(const surroundings *around, uint32_t attributes,
                        const uint32_t *layers[REACH])
{
    int face = (int)vx_bucket_of(attributes), plane = (int)(attributes >> VX_QUAD_PLANE_SHIFT);
    /* a shape's inner face starts in its own voxel */
    int first = face % 2 ? (plane + 15) / 16 - 1 : plane / 16;
    for (int height = 0; height < REACH; height++)
        layers[height] = around->rows[face / 2][REACH + first + (face % 2 ? -height : height)];
}

/* Returns whether anything occludes the quad. */
static bool occlude_quad(const surroundings *around, vx_quad quad, uint32_t *words)
{
    const uint32_t *layers[REACH];
    find_layers(around, quad.attributes, layers);
    uint32_t u = vx_span_first_column(quad.span), v = vx_span_first_row(quad.span);
    uint32_t columns = vx_span_columns(quad.span), rows = vx_span_rows(quad.span);

    uint32_t nearby = 0;
    for (uint32_t row = v; row < v + rows + WINDOW; row++)
        nearby |= layers[0][row] | layers[1][row] | layers[2][row];
    if (!(nearby >> u & ((1u << (columns + WINDOW)) - 1)))
        return false;

    for (uint32_t column = 0; column < columns; column += STRIP) {
        uint64_t voxels[SIDE][REACH];
        for (uint32_t row = 0; row < WINDOW; row++)
            spread_row(layers, u + column, v + row, voxels[row]);
        uint32_t below = three_corners(voxels), *face = words + column;
        for (uint32_t row = 1; row <= rows; row++, face += columns) {
            spread_row(layers, u + column, v + row + WINDOW - 1, voxels[row + WINDOW - 1]);
            uint32_t above = three_corners(voxels + row);
            face[column + 1 < columns] = below >> 8 | above >> 8 << 16;
            face[0] = (below & 0xffff) | above << 16;
            below = above;
        }
    }
    return true;
}

/* Appends the words of the quads that face one way, and returns how many words there are then. */
static uint32_t occlude_face(const surroundings *around, vx_far_occlusion *far, const vx_mesh *mesh,
                             unsigned face, uint32_t *words, uint32_t used)
{
    const uint32_t *spans = vx_mesh_spans(mesh), *attributes = vx_mesh_attributes(mesh);
    for (uint32_t i = mesh->starts[face]; i < mesh->starts[face + 1]; i++) {
        const vx_quad quad = {spans[i], attributes[i]};
        if (vx_far_occlusion_add(far, quad, occlude_quad(around, quad, words + used),
                                 words + used)) {
            words[i] = used;
            used += vx_span_columns(spans[i]) * vx_span_rows(spans[i]);
        }
    }
    return used;
}

static vx_occlusion *occlude_mesh(vx_context *context, const vx_occluder_grid *grid,
                                  const vx_mesh *mesh, unsigned faces)
{
    const uint32_t *spans = vx_mesh_spans(mesh);
    uint32_t quads = mesh->starts[VX_FIRST_TRANSLUCENT_BUCKET], most = quads, used = quads;
    for (unsigned face = 0; face < VX_FACES; face++) {
        faces &= ~((unsigned)(mesh->starts[face] == mesh->starts[face + 1]) << face);
        for (uint32_t i = mesh->starts[face]; faces >> face & 1 && i < mesh->starts[face + 1]; i++)
            most += vx_span_columns(spans[i]) * vx_span_rows(spans[i]);
    }
    uint32_t *words = vx_alloc(context, most, sizeof *words);
    if (!words)
        return NULL;
    memset(words, 0, quads * sizeof *words);

    surroundings around;
    vx_far_occlusion far;
    for (int i = 0; i < 9 && faces; i++)
        copy_solids(grid, i / 3 - 1, i % 3 - 1, around.rows[1]);
    if (faces & ~(1u << VX_FACE_UP | 1u << VX_FACE_DOWN))
        turn_to_walls(&around);
    for (unsigned face = 0; face < VX_FACES; face++) {
        if (face % 2 == 0 && faces >> face & 3)
            vx_far_occlusion_begin(&far, grid, (int)face / 2);
        if (faces >> face & 1)
            used = occlude_face(&around, &far, mesh, face, words, used);
    }

    size_t room = used + VX_NEARBY_WORDS;
    vx_occlusion *occlusion = vx_new(context, sizeof *occlusion + room * sizeof *words, NULL);
    if (occlusion)
        memcpy(occlusion->words, words, used * sizeof *words);
    vx_free(words);
    return occlusion;
}

vx_status vx_occlusion_get(vx_context *context, const vx_occluder_grid *grid, const vx_mesh *mesh,
                           unsigned faces, const vx_occlusion **occlusion)
{
    uint64_t key = 0;
    for (int i = 0; i < 27; i++)
        key = vx_hash_mix(key, grid->chunks[i / 9][i / 3 % 3][i % 3]->hash);
    *occlusion = vx_slot_get(&mesh->occlusion);
    if (*occlusion && (*occlusion)->key == key && !(faces & ~(*occlusion)->faces))
        return VX_OK;
    vx_drop(*occlusion);

    vx_occlusion *made = occlude_mesh(context, grid, mesh, faces);
    *occlusion = made;
    if (!made)
        return VX_NO_MEMORY;
    made->key = key;
    made->faces = faces;
    vx_slot_set(&mesh->occlusion, made);
    return VX_OK;
}
