#include "render/pipeline/mesh/greedy.h"

#include "render/base/memory.h"

/* Where each axis lies in a cell's index. */
static const unsigned shift_of[3] = {0, 8, 4};

static inline bool joins(const vx_chunk *chunk, const vx_cell_set *exposed, unsigned cell,
                         vx_material_id material)
{
    return (exposed->words[cell / 64] >> cell % 64 & 1) && vx_chunk_cell(chunk, cell) == material;
}

/* How many of the `most` cells from `first` on continue the quad. */
static inline unsigned run_length(const vx_chunk *chunk, const vx_cell_set *exposed, unsigned first,
                                  unsigned shift, unsigned most, vx_material_id material)
{
    unsigned length = 0;
    while (length < most && joins(chunk, exposed, first + (length << shift), material))
        length++;
    return length;
}

static inline void take_run(vx_cell_set *exposed, unsigned first, unsigned shift, unsigned length)
{
    if (shift == 0) {
        exposed->words[first / 64] &= ~((((uint64_t)1 << length) - 1) << first % 64);
        return;
    }
    for (unsigned cell = first; length > 0; length--, cell += 1u << shift)
        exposed->words[cell / 64] &= ~((uint64_t)1 << cell % 64);
}

vx_status vx_mesh_cubes(vx_context *context, const vx_chunk *chunk, unsigned face, bool translucent,
                        vx_cell_set *exposed, vx_quad_list *list)
{
    VX_TRY(vx_reserve(context, &list->quads, &list->capacity, list->count + VX_CHUNK_CELLS,
                      sizeof *list->quads));
    vx_quad *next = list->quads + list->count;
    int axis = (int)face / 2;
    unsigned u_shift = shift_of[vx_u_axis(axis)], v_shift = shift_of[vx_v_axis(axis)];

    /* The lowest cell that is left is always the low corner of a quad. */
    for (unsigned word = 0; word < VX_COUNT(exposed->words); word++)
        while (exposed->words[word]) {
            unsigned cell = word * 64 + (unsigned)__builtin_ctzll(exposed->words[word]);
            unsigned u = cell >> u_shift & 15, v = cell >> v_shift & 15;
            vx_material_id material = vx_chunk_cell(chunk, cell);

            unsigned width = 1 + run_length(chunk, exposed, cell + (1u << u_shift), u_shift,
                                            VX_CHUNK_SIDE - 1 - u, material);
            unsigned height = 0, row = cell;
            do {
                take_run(exposed, row, u_shift, width);
                row += 1u << v_shift;
            } while (v + ++height < VX_CHUNK_SIDE &&
                     run_length(chunk, exposed, row, u_shift, width, material) == width);

            unsigned plane = (cell >> shift_of[axis] & 15) + (face % 2 == 0);
            *next++ = (vx_quad){
                vx_span(16 * u, 16 * (u + width), 16 * v, 16 * (v + height)),
                vx_paint(material, vx_side_of(face), face, translucent, 16 * plane),
            };
        }
    list->count = (size_t)(next - list->quads);
    return VX_OK;
}
