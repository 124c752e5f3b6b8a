#include "render/pipeline/mesh/far_occlusion.h"

enum {
    BRICKS = 3 * VX_BRICKS_A_SIDE,
    /* The blur's weights on two axes, two layers of bricks, and the blend of two such pairs. */
    FULL_SUM = VX_FULL_COVER * 12 * 12 * 2 * VX_BRICK_SIDE,
    DARKEST_SUM = FULL_SUM / 4 * 3
};

/* Blurs the six bricks around a node with the weights 1, 2, 3, 3, 2, 1. */
static void blur(const vx_brick_layers *bricks, size_t stride, vx_brick_layers *node)
{
    const vx_brick_layers inner = bricks[2 * stride] + bricks[3 * stride];
    const vx_brick_layers middle = inner + bricks[stride] + bricks[4 * stride];
    *node = inner + middle + middle + bricks[0] + bricks[5 * stride];
}

void vx_far_occlusion_begin(vx_far_occlusion *far, const vx_occluder_grid *grid, int axis)
{
    union {
        vx_brick_layers vectors[BRICKS][BRICKS]; /* by v and u */
        uint16_t all[BRICKS * BRICKS * 16];
    } bricks = {0};
    size_t strides[3];
    strides[axis] = 1, strides[vx_u_axis(axis)] = 16,
    strides[vx_v_axis(axis)] = 16 * (size_t)BRICKS;
    for (size_t i = 0; i < 27; i++) {
        const vx_occluders *chunk = grid->chunks[i / 9][i / 3 % 3][i % 3];
        uint16_t *first =
            bricks.all +
            VX_BRICKS_A_SIDE * (i / 9 * strides[1] + i / 3 % 3 * strides[2] + i % 3 * strides[0]);
        for (size_t y = 0; y < VX_BRICKS_A_SIDE && chunk->hash; y++)
#pragma GCC unroll 16
            for (size_t brick = 0; brick < 16; brick++)
                first[y * strides[1] + brick / 4 * strides[2] + brick % 4 * strides[0]] =
                    chunk->cover[y][brick / 4][brick % 4];
    }
    vx_brick_layers rows[BRICKS][VX_FAR_NODES];
    for (size_t v = 1; v < BRICKS - 1; v++)
        for (size_t u = 0; u < VX_FAR_NODES; u++)
            blur(&bricks.vectors[v][u + 1], 1, &rows[v][u]);
    for (size_t v = 0; v < VX_FAR_NODES; v++)
        for (size_t u = 0; u < VX_FAR_NODES; u++)
            blur(&rows[0][0] + (v + 1) * VX_FAR_NODES + u, VX_FAR_NODES, &far->sums[v][u]);
    far->known[0] = far->known[1] = far->open[0] = far->open[1] = 0;
}

/* Takes the three layers of bricks after the one that the plane lies in, the outer two by how far
 * it lies into that. So the result does not jump from one plane to the next. */
static void find_plane(vx_far_occlusion *far, unsigned negative, unsigned plane)
{
    const unsigned along = negative ? VX_CHUNK_SIDE - plane : plane, part = along % VX_BRICK_SIDE;
    unsigned layers[3], any = 0;
    for (unsigned i = 0; i < 3; i++) {
        layers[i] = VX_BRICKS_A_SIDE + along / VX_BRICK_SIDE + 1 + i;
        layers[i] = negative ? BRICKS - 1 - layers[i] : layers[i];
    }
    for (size_t v = 0; v < VX_FAR_NODES; v++) {
        unsigned nodes[VX_FAR_NODES + 1] = {0};
        for (size_t u = 0; u < VX_FAR_NODES; u++) {
            const uint16_t *sums = (const uint16_t *)&far->sums[v][u];
            unsigned sum = sums[layers[0]] * (VX_BRICK_SIDE - part) +
                           sums[layers[1]] * (unsigned)VX_BRICK_SIDE + sums[layers[2]] * part;
            nodes[u] =
                (sum < DARKEST_SUM ? sum : DARKEST_SUM) * VX_MOST_FAR_OCCLUSION / DARKEST_SUM;
            any |= nodes[u];
        }
        for (size_t u = 0; u < VX_FAR_NODES; u++) { /* four corners at once, a byte each */
            const uint64_t wide = (nodes[u] * UINT64_C(0x0001000200030004) +
                                   nodes[u + 1] * UINT64_C(0x0003000200010000)) >>
                                      2 &
                                  0x00ff00ff00ff00ffu;
            const uint64_t pairs = wide | wide >> 8;
            const uint32_t corners = (uint32_t)((pairs & 0xffff) | (pairs >> 16 & 0xffff0000u));
            memcpy(&far->planes[negative][plane][v][VX_BRICK_SIDE * u], &corners, sizeof corners);
        }
    }
    memset(far->planes[negative][plane][VX_FAR_NODES], 0, sizeof ***far->planes);
    far->known[negative] |= 1u << plane;
    far->open[negative] |= (uint32_t)(any == 0) << plane;
}

/* Returns two corners that lie side by side, in the halves of a word. */
static inline uint32_t two_corners(const uint8_t *row)
{
    return row[0] | (uint32_t)row[1] << 16;
}

static inline uint32_t in_bytes(uint32_t fourfold_halves)
{
    return (fourfold_halves >> 2 & 0xff) | (fourfold_halves >> 10 & 0xff00);
}

bool vx_far_occlusion_add(vx_far_occlusion *far, vx_quad quad, bool has_words, uint32_t *words)
{
    const unsigned negative = vx_bucket_of(quad.attributes) % 2;
    const unsigned plane = ((quad.attributes >> VX_QUAD_PLANE_SHIFT) + 8) / 16;
    if (!(far->known[negative] >> plane & 1))
        find_plane(far, negative, plane);
    if (!has_words && far->open[negative] >> plane & 1)
        return false;
    const uint32_t u = vx_span_first_column(quad.span), columns = vx_span_columns(quad.span);
    const uint32_t first_row = vx_span_first_row(quad.span);
    uint32_t any = 0;
    for (uint32_t v = first_row; v < first_row + vx_span_rows(quad.span); v++) {
        const uint8_t *before = far->planes[negative][plane][v / VX_BRICK_SIDE] + u;
        const uint8_t *after = far->planes[negative][plane][v / VX_BRICK_SIDE + 1] + u;
        for (uint32_t column = 0; column < columns; column++, words++) {
            const uint32_t low = two_corners(before + column), high = two_corners(after + column);
            const uint32_t edge = low * VX_BRICK_SIDE + (high - low) * (v % VX_BRICK_SIDE);
            /* The near part gives up a quarter, so that the sum fits a byte. */
            const uint32_t near = has_words ? *words - (*words >> 2 & 0x3f3f3f3f) : 0;
            any |= *words = near + (in_bytes(edge) | in_bytes(edge + high - low) << 16);
        }
    }
    return any != 0;
}
