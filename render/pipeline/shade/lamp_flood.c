/* The flood runs in the 3 x 3 x 3 chunks around the one that is to be lit, once for each kind of
 * lamp there. Where lights meet, each channel takes the brightest. */
#include "render/pipeline/shade/lamp_flood.h"

#include <string.h>

#include "render/base/memory.h"

enum {
    CHUNKS = 27,
    SIDE = 3 * VX_CHUNK_SIDE,
    /* The cells that touch the corners of the middle chunk. */
    FIRST = VX_CHUNK_SIDE - 1,
    LAST = 2 * VX_CHUNK_SIDE,
    CELLS = LAST - FIRST + 1
};

/* The share of a lamp's colour at each level, in 256ths: about (level / 15) ^ 1.5. */
static const uint16_t falloff[VX_LAMP_LEVELS + 1] = {0,   4,   12,  23,  35,  49,  65,  82,
                                                     100, 119, 139, 161, 183, 207, 231, 256};

/* A set of cells, as bit x of rows[y][z]. */
typedef struct cell_set {
    uint64_t rows[SIDE][SIDE];
} cell_set;

/* The rows outside which a set is empty. */
typedef struct row_range {
    int low[2], high[2]; /* y and z, inclusive */
} row_range;

static const row_range no_rows = {{SIDE, SIDE}, {-1, -1}};

typedef struct flood {
    const vx_lamps *lamps;
    const vx_chunk *chunks[CHUNKS]; /* by y, z and x */
    bool has_walls[CHUNKS / 3];     /* for each row of three chunks */
    bool is_lit;
    cell_set walls, reached, fronts[2];
    vx_color cells[CELLS][CELLS][CELLS];
} flood;

#define NO_LAMP UINT32_MAX

/* Returns a kind as one number, which is 0 for a material that gives no light. */
static uint32_t word_of(vx_lamp_kind kind)
{
    return kind.color[0] | (uint32_t)kind.color[1] << 8 | (uint32_t)kind.color[2] << 16 |
           (uint32_t)kind.level << 24;
}

/* Returns the least word above `after` among a chunk's lamps, or NO_LAMP. The chunk may be NULL. */
static uint32_t next_word(const vx_lamps *lamps, const vx_chunk *chunk, uint32_t after)
{
    uint32_t next = NO_LAMP;
    for (size_t entry = 0; chunk && entry < chunk->palette_size; entry++) {
        const uint32_t word = word_of(lamps->kinds[chunk->palette[entry]]);
        next = word > after && word < next ? word : next;
    }
    return next;
}

static uint32_t least_of(const uint32_t words[CHUNKS])
{
    uint32_t least = NO_LAMP;
    for (int i = 0; i < CHUNKS; i++)
        least = words[i] < least ? words[i] : least;
    return least;
}

static int distance_of(int coordinate)
{
    return coordinate < FIRST ? FIRST - coordinate : coordinate > LAST ? coordinate - LAST : 0;
}

/* Returns the cells of a row from which light of this level can still get to the middle. */
static uint64_t within_reach(int y, int z, int level)
{
    const int left = level - 1 - distance_of(y) - distance_of(z);
    return left < 0 || left > FIRST
               ? 0
               : ((uint64_t)2 << (LAST + left)) - ((uint64_t)1 << (FIRST - left));
}

static void include(row_range *range, int y, int z)
{
    range->low[0] = y < range->low[0] ? y : range->low[0];
    range->low[1] = z < range->low[1] ? z : range->low[1];
    range->high[0] = y > range->high[0] ? y : range->high[0];
    range->high[1] = z > range->high[1] ? z : range->high[1];
}

/* Adds one chunk's lamps of a kind to the first front. */
static void add_lamps(flood *self, int index, vx_lamp_kind kind, row_range *range)
{
    const vx_chunk *chunk = self->chunks[index];
    bool chosen[VX_CHUNK_CELLS];
    for (size_t i = 0; i < chunk->palette_size; i++)
        chosen[i] = word_of(self->lamps->kinds[chunk->palette[i]]) == word_of(kind);
    uint16_t rows[VX_CHUNK_ROWS];
    const int layers = index / 9 == 1 ? VX_CHUNK_SIDE : kind.level;
    const int first = index / 9 == 0 ? VX_CHUNK_SIDE - layers : 0;
    vx_chunk_select(chunk, chosen, (unsigned)first, (unsigned)layers, rows);
    for (int row = first * VX_CHUNK_SIDE; row < (first + layers) * VX_CHUNK_SIDE; row++) {
        if (!rows[row])
            continue;
        const int y = index / 9 * VX_CHUNK_SIDE + row / VX_CHUNK_SIDE;
        const int z = index / 3 % 3 * VX_CHUNK_SIDE + row % VX_CHUNK_SIDE;
        const uint64_t lamps =
            ((uint64_t)rows[row] << index % 3 * VX_CHUNK_SIDE) & within_reach(y, z, kind.level);
        if (lamps) {
            self->fronts[0].rows[y][z] |= lamps;
            include(range, y, z);
        }
    }
}

/* Reads the opaque cubes of one row of three chunks. */
static void read_walls(flood *self, int y, int z)
{
    uint16_t rows[3][VX_CHUNK_ROWS] = {{0}};
    for (int x = 0; x < 3; x++) {
        const vx_chunk *chunk = self->chunks[(y * 3 + z) * 3 + x];
        bool chosen[VX_CHUNK_CELLS];
        for (size_t i = 0; chunk && i < chunk->palette_size; i++)
            chosen[i] = self->lamps->appearance->traits[chunk->palette[i]].fill == VX_FILL_SOLID;
        if (chunk)
            vx_chunk_select(chunk, chosen, 0, VX_CHUNK_SIDE, rows[x]);
    }
    for (int row = 0; row < VX_CHUNK_ROWS; row++)
        self->walls.rows[y * VX_CHUNK_SIDE + row / VX_CHUNK_SIDE]
                        [z * VX_CHUNK_SIDE + row % VX_CHUNK_SIDE] =
            rows[0][row] | (uint64_t)rows[1][row] << VX_CHUNK_SIDE |
            (uint64_t)rows[2][row] << 2 * VX_CHUNK_SIDE;
    self->has_walls[y * 3 + z] = true;
}

static vx_color brighter(vx_color a, vx_color b)
{
    return (vx_color){a.r > b.r ? a.r : b.r, a.g > b.g ? a.g : b.g, a.b > b.b ? a.b : b.b, 0};
}

/* Marks a front as reached, and lights those of its cells that touch the middle chunk. */
static void light_front(flood *self, const cell_set *front, row_range range, vx_lamp_kind kind,
                        int level)
{
    const vx_color light = {(uint8_t)(kind.color[0] * falloff[level] >> 8),
                            (uint8_t)(kind.color[1] * falloff[level] >> 8),
                            (uint8_t)(kind.color[2] * falloff[level] >> 8), 0};
    for (int y = range.low[0]; y <= range.high[0]; y++)
        for (int z = range.low[1]; z <= range.high[1]; z++) {
            self->reached.rows[y][z] |= front->rows[y][z];
            uint64_t cells = (front->rows[y][z] & within_reach(y, z, 1)) >> FIRST;
            self->is_lit |= cells != 0;
            for (; cells; cells &= cells - 1) {
                vx_color *cell = &self->cells[y - FIRST][z - FIRST][__builtin_ctzll(cells)];
                *cell = brighter(*cell, light);
            }
        }
}

/* Fills `next`, which is empty, with the cells that get this level from the front. */
static row_range advance(flood *self, const cell_set *front, row_range range, int level,
                         cell_set *next)
{
    const int nearest = FIRST - (level - 1), farthest = LAST + (level - 1);
    for (int i = 0; i < 2; i++) {
        range.low[i] = range.low[i] > nearest ? range.low[i] - 1 : nearest;
        range.high[i] = range.high[i] < farthest ? range.high[i] + 1 : farthest;
    }
    row_range filled = no_rows;
    for (int y = range.low[0]; y <= range.high[0]; y++)
        for (int z = range.low[1]; z <= range.high[1]; z++) {
            const uint64_t row = front->rows[y][z];
            uint64_t cells = row << 1 | row >> 1 | front->rows[y][z - 1] | front->rows[y][z + 1] |
                             front->rows[y - 1][z] | front->rows[y + 1][z];
            if (!cells)
                continue;
            if (!self->has_walls[y / VX_CHUNK_SIDE * 3 + z / VX_CHUNK_SIDE])
                read_walls(self, y / VX_CHUNK_SIDE, z / VX_CHUNK_SIDE);
            cells &=
                within_reach(y, z, level) & ~self->walls.rows[y][z] & ~self->reached.rows[y][z];
            next->rows[y][z] = cells;
            if (cells)
                include(&filled, y, z);
        }
    return filled;
}

static void clear_rows(cell_set *set, row_range range)
{
    for (int y = range.low[0]; y <= range.high[0]; y++)
        memset(&set->rows[y][range.low[1]], 0,
               (size_t)(range.high[1] - range.low[1] + 1) * sizeof **set->rows);
}

/* Spreads the light of the least of each chunk's next `words`, and moves those on. It leaves the
 * fronts and `reached` empty, as it finds them. */
static void spread(flood *self, uint32_t words[CHUNKS])
{
    const uint32_t word = least_of(words);
    const vx_lamp_kind kind = {{(uint8_t)word, (uint8_t)(word >> 8), (uint8_t)(word >> 16)},
                               (uint8_t)(word >> 24)};
    row_range range = no_rows, whole = no_rows;
    for (int i = 0; i < CHUNKS; i++)
        if (words[i] == word) {
            add_lamps(self, i, kind, &range);
            words[i] = next_word(self->lamps, self->chunks[i], word);
        }
    for (int level = kind.level; range.high[0] >= 0; level--) {
        cell_set *front = &self->fronts[(kind.level - level) % 2];
        cell_set *next = &self->fronts[(kind.level - level + 1) % 2];
        light_front(self, front, range, kind, level);
        include(&whole, range.low[0], range.low[1]);
        include(&whole, range.high[0], range.high[1]);
        const row_range further =
            level > 1 ? advance(self, front, range, level - 1, next) : no_rows;
        clear_rows(front, range);
        range = further;
    }
    clear_rows(&self->reached, whole);
}

typedef uint8_t four_cells __attribute__((vector_size(4 * sizeof(vx_color))));

/* Raises each cell to the one that lies `step` after it. */
static void take_brighter(vx_color *cells, size_t step)
{
    for (size_t i = 0; i + step + 4 <= (size_t)CELLS * CELLS * CELLS + 3; i += 4) {
        four_cells own, other;
        memcpy(&own, cells + i, sizeof own);
        memcpy(&other, cells + i + step, sizeof other);
        const four_cells keeps = (four_cells)(own > other);
        own = (own & keeps) | (other & ~keeps);
        memcpy(cells + i, &own, sizeof own);
    }
}

/* A corner has the light of the brightest cell that touches it. Walls are dark, so no light gets
 * from one of their sides to the other. */
static void find_corners(flood *self, vx_color *corners)
{
    vx_color cells[CELLS * CELLS * CELLS + 3] = {{0}};
    memcpy(cells, self->cells, sizeof self->cells);
    for (size_t step = 1; step <= (size_t)CELLS * CELLS; step *= CELLS)
        take_brighter(cells, step);
    for (size_t y = 0; y < VX_CORNERS_A_SIDE; y++)
        for (size_t z = 0; z < VX_CORNERS_A_SIDE; z++, corners += VX_CORNERS_A_SIDE)
            memcpy(corners, cells + (y * CELLS + z) * CELLS, VX_CORNERS_A_SIDE * sizeof *corners);
}

vx_status vx_flood_chunk(vx_context *context, const vx_lamps *lamps, const int32_t corner[3],
                         const vx_chunk_light **light)
{
    vx_octree_path path;
    const vx_chunk *chunks[CHUNKS];
    vx_world_path(lamps->world, corner, &path);
    uint32_t words[CHUNKS];
    for (int i = 0; i < CHUNKS; i++) {
        chunks[i] = vx_path_chunk(&path, (int[]){i % 3 - 1, i / 9 - 1, i / 3 % 3 - 1});
        words[i] = next_word(lamps, chunks[i], 0);
    }
    const bool has_lamps = least_of(words) != NO_LAMP;
    flood *self = has_lamps ? vx_alloc_zeroed(context, 1, sizeof *self) : NULL;
    vx_status status = has_lamps && !self ? VX_NO_MEMORY : VX_OK;
    if (self) {
        self->lamps = lamps;
        memcpy((void *)self->chunks, (const void *)chunks, sizeof chunks);
    }
    while (self && status == VX_OK && least_of(words) != NO_LAMP) {
        spread(self, words);
        status = vx_poll(context);
    }
    const size_t corners = self && self->is_lit
                               ? (size_t)VX_CORNERS_A_SIDE * VX_CORNERS_A_SIDE * VX_CORNERS_A_SIDE
                               : 0;
    vx_chunk_light *made = NULL;
    if (status == VX_OK &&
        !(made = vx_new(context, sizeof *made + corners * sizeof(vx_color), NULL)))
        status = VX_NO_MEMORY;
    if (made && corners)
        find_corners(self, made->corners);
    else if (made)
        made->dark = true;
    vx_free(self);
    *light = made;
    return status;
}
