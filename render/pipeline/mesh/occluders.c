#include "render/pipeline/mesh/occluders.h"

#include "render/base/hash_long.h"

/* Foliage counts in every other cell of a chequerboard, so it hides half as much of the sky. */
static void find_cells(const vx_chunk *chunk, const vx_traits *traits, vx_cell_set *cells)
{
    vx_cell_set room;
    memcpy(cells, vx_cells_of(chunk, traits, VX_CLASS_SOLID, 0, VX_CHUNK_SIDE, &room), sizeof room);
    const uint16_t *foliage = vx_cells_of(chunk, traits, VX_CLASS_FOLIAGE, 0, VX_CHUNK_SIDE, &room);
    for (size_t word = 0; word < VX_COUNT(cells->words); word++) {
        uint64_t leaves;
        memcpy(&leaves, foliage + 4 * word, sizeof leaves);
        cells->words[word] |= leaves & (word / 4 % 2 ? 0x5555aaaa5555aaaau : 0xaaaa5555aaaa5555u);
    }
}

/* A word holds four rows of one layer, so its nibbles are summed down the rows and the layers. */
static void find_cover(vx_occluders *made)
{
    for (size_t brick = 0; brick < (size_t)VX_BRICKS_A_SIDE * VX_BRICKS_A_SIDE; brick++) {
        const size_t y = brick / VX_BRICKS_A_SIDE, z = brick % VX_BRICKS_A_SIDE;
        uint64_t sums[2] = {0, 0}; /* of the even bricks along x, and of the odd ones */
        for (size_t layer = 0; layer < VX_BRICK_SIDE; layer++) {
            uint64_t bits = made->cells.words[(y * VX_BRICK_SIDE + layer) * 4 + z];
            bits -= bits >> 1 & 0x5555555555555555u;
            bits = (bits & 0x3333333333333333u) + (bits >> 2 & 0x3333333333333333u);
            sums[0] += bits & 0x0f0f0f0f0f0f0f0fu;
            sums[1] += bits >> 4 & 0x0f0f0f0f0f0f0f0fu;
        }
        for (size_t x = 0; x < VX_BRICKS_A_SIDE; x++) {
            uint8_t count = (uint8_t)(sums[x % 2] * 0x0001000100010001u >> (48 + x / 2 * 8));
            made->cover[y][z][x] = count < VX_FULL_COVER ? count : VX_FULL_COVER;
        }
    }
}

static const vx_occluders *occluders_at(const vx_neighbourhood *neighbourhood, const int step[3],
                                        vx_occluder_cache *cache, uint64_t walk)
{
    static const vx_occluders none;
    const vx_chunk *chunk = vx_path_chunk(&neighbourhood->path, step);
    if (!chunk)
        return &none;
    uint32_t at[3];
    for (int axis = 0; axis < 3; axis++)
        at[axis] = (uint32_t)((neighbourhood->path.at[axis] >> VX_CHUNK_SHIFT) + step[axis]);
    struct vx_kept_occluders *kept = &cache->places[at[1] % 4][at[2] % 8][at[0] % 8];
    if (kept->chunk != chunk || kept->traits != neighbourhood->traits || kept->walk != walk) {
        kept->chunk = chunk;
        kept->traits = neighbourhood->traits;
        kept->walk = walk;
        find_cells(chunk, kept->traits, &kept->occluders.cells);
        find_cover(&kept->occluders);
        kept->occluders.hash = vx_hash_long(0, &kept->occluders.cells, sizeof(vx_cell_set));
    }
    return &kept->occluders;
}

void vx_find_occluders(const vx_neighbourhood *neighbourhood, vx_occluder_cache *cache,
                       uint64_t walk, vx_occluder_grid *grid)
{
    for (int y = 0; y < 3; y++)
        for (int z = 0; z < 3; z++)
            for (int x = 0; x < 3; x++)
                grid->chunks[y][z][x] =
                    occluders_at(neighbourhood, (int[]){x - 1, y - 1, z - 1}, cache, walk);
}
