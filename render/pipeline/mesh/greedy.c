#include "render/pipeline/mesh/greedy.h"

#include "render/base/memory.h"

enum { X, Y, Z, WORDS = VX_CHUNK_CELLS / 64, WORDS_A_LAYER = 4 };

/* The bit masks for the faces of one direction, arranged so that a quad's u runs along the bits of
 * a row. */
typedef struct face_masks {
    vx_cell_set *exposed;
    const vx_cell_set *alike_u, *alike_v; /* the next cell along u or v has the same material */
} face_masks;

static bool is_empty(const uint64_t *words, size_t count)
{
    uint64_t any = 0;
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++)
        any |= words[i];
    return any == 0;
}

/* Exchanges the bits of `high` under the mask with those of `low` that lie `shift` above it. */
static inline void exchange(uint64_t *low, uint64_t *high, unsigned shift, uint64_t mask)
{
    uint64_t difference = (*low >> shift ^ *high) & mask;
    *high ^= difference;
    *low ^= difference << shift;
}

/* Transposes each layer's 16 x 16 bits, by swapping ever smaller squares across its diagonal. */
static void swap_x_and_z(vx_cell_set *set)
{
    for (uint64_t *layer = set->words; layer < set->words + WORDS; layer += WORDS_A_LAYER) {
        if (is_empty(layer, WORDS_A_LAYER))
            continue;
        exchange(&layer[0], &layer[2], 8, 0x00ff00ff00ff00ffu);
        exchange(&layer[1], &layer[3], 8, 0x00ff00ff00ff00ffu);
        exchange(&layer[0], &layer[1], 4, 0x0f0f0f0f0f0f0f0fu);
        exchange(&layer[2], &layer[3], 4, 0x0f0f0f0f0f0f0f0fu);
#pragma GCC unroll 4
        for (int word = 0; word < WORDS_A_LAYER; word++) {
            exchange(&layer[word], &layer[word], 30, 0x00000000ccccccccu);
            exchange(&layer[word], &layer[word], 15, 0x0000aaaa0000aaaau);
        }
    }
}

/* Returns a bit for each word of the set that is not zero. */
static uint64_t words_in_use(const vx_cell_set *set)
{
    uint64_t used = 0;
#pragma GCC unroll 8
    for (size_t word = WORDS; word-- > 0;)
        used = used + used + (set->words[word] != 0);
    return used;
}

/* Removes a quad's rows from the masks, and returns how many there were. Words that become empty
 * are removed from `used`. */
static inline unsigned take_rows(face_masks cells, unsigned cell, unsigned width, unsigned step,
                                 uint64_t *used)
{
    uint64_t *exposed = cells.exposed->words, row = ((uint64_t)1 << width) - 1, missing;
    unsigned height = 0;
    do {
        exposed[cell / 64] &= ~(row << cell % 64);
        *used ^= (uint64_t)(exposed[cell / 64] == 0) << cell / 64;
        uint64_t alike = cells.alike_v->words[cell / 64] >> cell % 64;
        cell = (cell + step) % VX_CHUNK_CELLS;
        missing = row & ~(alike & exposed[cell / 64] >> cell % 64);
        height++;
    } while (!missing);
    return height;
}

/* This is specialised for each axis. The lowest remaining cell is always the low corner of a
 * quad. */
static inline __attribute__((always_inline)) vx_quad *
add_quads(const vx_neighbourhood *neighbourhood, face_masks cells, int axis, uint32_t attributes,
          vx_quad *next)
{
    const vx_chunk *chunk = neighbourhood->chunk;
    const vx_traits *traits = neighbourhood->traits;
    const unsigned face = vx_bucket_of(attributes) % VX_FIRST_TRANSLUCENT_BUCKET;
    for (uint64_t used = words_in_use(cells.exposed); used;) {
        unsigned word = (unsigned)__builtin_ctzll(used);
        uint64_t left = cells.exposed->words[word];
        unsigned bit = (unsigned)__builtin_ctzll(left), cell = word * 64 + bit;
        uint64_t continued = (left >> 1 & cells.alike_u->words[word]) >> bit;
        unsigned width = 1 + (unsigned)__builtin_ctzll(~continued);
        unsigned height = take_rows(cells, cell, width, axis == Y ? 16 : 256, &used);

        unsigned u = cell & 15, row = cell >> 4 & 15, y = cell >> 8;
        unsigned v = axis == Y ? row : y, plane = axis == Y ? y : row;
        vx_material_id material = vx_chunk_cell(chunk, axis == X ? vx_cell_index(row, y, u) : cell);
        *next++ = (vx_quad){
            vx_span(16 * u, 16 * (u + width), 16 * v, 16 * (v + height)),
            attributes + vx_quad_attributes(traits[material].cube[face], 0, false, 16 * plane)};
    }
    return next;
}

static vx_quad *add_face(const vx_neighbourhood *neighbourhood, const vx_cell_set alike[3],
                         unsigned face, bool translucent, vx_cell_set *exposed, vx_quad *next)
{
    uint32_t attributes = vx_quad_attributes(0, face, translucent, face % 2 ? 0 : 16);
    if (face / 2 == Y)
        return add_quads(neighbourhood, (face_masks){exposed, &alike[X], &alike[Z]}, Y, attributes,
                         next);
    if (face / 2 == Z)
        return add_quads(neighbourhood, (face_masks){exposed, &alike[X], &alike[Y]}, Z, attributes,
                         next);
    swap_x_and_z(exposed);
    return add_quads(neighbourhood, (face_masks){exposed, &alike[Z], &alike[Y]}, X, attributes,
                     next);
}

vx_status vx_mesh_cubes(vx_context *context, const vx_neighbourhood *neighbourhood,
                        bool translucent, vx_cell_set exposed[VX_FACES], vx_quad_list *list)
{
    unsigned faces = 0;
    for (unsigned face = 0; face < VX_FACES; face++)
        faces |= (unsigned)!is_empty(exposed[face].words, WORDS) << face;
    if (!faces)
        return VX_OK;

    vx_cell_set alike[3];
    vx_chunk_same_as_next(neighbourhood->chunk, alike[X].rows, alike[Y].rows, alike[Z].rows);
    /* The loop runs backwards so that the faces along x, which need the masks transposed, come
     * last. */
    for (unsigned face = VX_FACES; face-- > 0;) {
        if (face == VX_FACE_WEST && faces & (1 << VX_FACE_WEST | 1 << VX_FACE_EAST)) {
            swap_x_and_z(&alike[Y]);
            swap_x_and_z(&alike[Z]);
        }
        if (!(faces >> face & 1))
            continue;
        VX_TRY(vx_reserve(context, &list->quads, &list->capacity, list->count + VX_CHUNK_CELLS,
                          sizeof *list->quads));
        vx_quad *end = add_face(neighbourhood, alike, face, translucent, &exposed[face],
                                list->quads + list->count);
        list->count = (size_t)(end - list->quads);
    }
    return VX_OK;
}
