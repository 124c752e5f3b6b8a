#include "render/pipeline/mesh/face_culling.h"

#include "render/base/hash.h"

enum { LAST = VX_CHUNK_SIDE - 1 };

/* Half of a chunk's layer: eight rows along x, one after another in z. */
typedef uint16_t half_layer __attribute__((vector_size(16)));

enum { HALF = sizeof(half_layer) / sizeof(uint16_t) };

static inline half_layer load(const uint16_t *rows, size_t first)
{
    half_layer half;
    memcpy(&half, rows + first, sizeof half);
    return half;
}

static inline void expose(vx_cell_set *exposed, size_t first, half_layer own, half_layer covered)
{
    half_layer half = own & ~covered;
    memcpy(exposed->rows + first, &half, sizeof half);
}

/* For each direction, the exposed faces on that border of the chunk. Neighbours can affect only
 * these. */
typedef uint16_t outer_faces[VX_FACES][VX_CHUNK_SIDE];

static void expose_along_x(const uint16_t *own, const uint16_t *east, const uint16_t *west,
                           vx_cell_set exposed[VX_FACES], outer_faces outer)
{
    for (size_t half = 0; half < VX_CHUNK_SIDE; half += HALF) {
        half_layer east_side = {0}, west_side = {0};
        for (size_t first = half; first < VX_CHUNK_ROWS; first += VX_CHUNK_SIDE) {
            half_layer rows = load(own, first);
            half_layer after = rows >> 1 | load(east, first) << LAST;
            half_layer before = rows << 1 | load(west, first) >> LAST;
            expose(&exposed[VX_FACE_EAST], first, rows, after);
            expose(&exposed[VX_FACE_WEST], first, rows, before);
            east_side = east_side << 1 | (rows & ~after) >> LAST;
            west_side = west_side << 1 | (rows & ~before & 1);
        }
        memcpy(&outer[VX_FACE_EAST][half], &east_side, sizeof east_side);
        memcpy(&outer[VX_FACE_WEST][half], &west_side, sizeof west_side);
    }
}

/* Handles y and z, where the next cell is `step` rows on. The rows on the two borders, which lie
 * `stride` apart, are first tested against the wrong rows and then corrected. */
static inline void expose_along_rows(const uint16_t *own, const uint16_t *const beside[2],
                                     size_t step, size_t stride, vx_cell_set exposed[2],
                                     uint16_t (*outer)[VX_CHUNK_SIDE])
{
    for (size_t next = 0; next < VX_CHUNK_ROWS - step; next += HALF) {
        size_t first = next + step + HALF > VX_CHUNK_ROWS ? VX_CHUNK_ROWS - step - HALF : next;
        half_layer low = load(own, first), high = load(own, first + step);
        expose(&exposed[0], first, low, high);
        expose(&exposed[1], first + step, high, low);
    }
    for (size_t i = 0; i < VX_CHUNK_SIDE; i++) {
        size_t low = i * stride, high = low + LAST * step;
        exposed[0].rows[high] = outer[0][i] = (uint16_t)(own[high] & ~beside[0][low]);
        exposed[1].rows[low] = outer[1][i] = (uint16_t)(own[low] & ~beside[1][high]);
    }
}

uint64_t vx_find_exposed(const vx_neighbourhood *neighbourhood, unsigned classes,
                         vx_cell_set exposed[VX_FACES])
{
    vx_cell_set own_room, room[VX_FACES];
    const uint16_t *own = vx_neighbour_cells(neighbourhood, (int[3]){0}, 0, classes, &own_room),
                   *beside[VX_FACES];
    for (int face = 0; face < VX_FACES; face++)
        beside[face] =
            vx_neighbour_cells(neighbourhood, vx_face_steps[face], 1, classes, &room[face]);

    outer_faces outer;
    expose_along_x(own, beside[VX_FACE_EAST], beside[VX_FACE_WEST], exposed, outer);
    expose_along_rows(own, &beside[VX_FACE_UP], VX_CHUNK_SIDE, 1, &exposed[VX_FACE_UP],
                      outer + VX_FACE_UP);
    expose_along_rows(own, &beside[VX_FACE_SOUTH], 1, VX_CHUNK_SIDE, &exposed[VX_FACE_SOUTH],
                      outer + VX_FACE_SOUTH);
    return vx_hash_bytes(0, outer, sizeof outer);
}
