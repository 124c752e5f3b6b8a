/* Close up, most cells show one surface. All that depends on it is then worked out once for a
 * stretch of cells, and its texture is small enough to be picked from without a gather. */
#include "render/pipeline/kernels/even.h"

#include "render/pipeline/kernels/texels.h"

/* What is the same along a row. */
typedef struct course {
    beam beams[3];
    halves drift;
    const uint32_t *places;
    const vx_cell *cells;
    float start[3], base_depth;
} course;

/* Neighbouring cells of one id. Their colours are texels' indices at first. */
typedef struct stretch {
    const uint32_t *texels;
    int first, end;
} stretch;

INLINE bool shows_only(const vx_cell *cell, uint32_t id)
{
    mask alike = equal(load_ints(cell->ids), all_ints((int32_t)id));
#pragma GCC unroll 4
    for (int first = LANES; first < VX_CELL_PIXELS; first += LANES)
        alike &= equal(load_ints(cell->ids + first), all_ints((int32_t)id));
    return bits_of(alike) == EVERY_LANE;
}

static uint64_t cells_filled(const uint16_t *row)
{
    uint64_t columns = 0;
#pragma GCC unroll 16
    for (int first = 0; first < VX_TILE_CELLS; first += LANES)
        columns |= (uint64_t)bits_of(equal(widen(row + first), all_ints(0xffff))) << first;
    return columns;
}

static void light_texture(const vx_shader *shader, const vx_color *texels, int face, uint32_t *lit)
{
    const vx_facings *facings = &shader->stage->world.facings;
    const colors tint = {(halves)all_ints((int32_t)facings->tints[0][face]),
                         (halves)all_ints((int32_t)facings->tints[1][face])};
    const halves sheen = sheen_of(shader);
    for (int first = 0; first < VX_SMALL_TEXELS; first += LANES) {
        colors levels = with_sheen(unpack_pixels(load_ints(texels + first)), sheen);
        store_ints(lit + first,
                   pack_pixels(tinted(levels, tint)) | all_pixels((vx_color){.a = 255}));
    }
}

/* NULL for a surface that must go the long way. */
static const uint32_t *lit_texture(const vx_shader *shader, lit_textures *known, uint32_t id)
{
    unsigned slot = (id * 0x9e3779b1u) >> (32 - LIT_SLOT_BITS);
    for (; known->slots[slot]; slot = (slot + 1) % LIT_SLOTS)
        if (known->ids[slot] == id)
            return known->slots[slot];
    if (id & VX_ID_ACTOR || known->count == LIT_TEXTURES)
        return NULL;
    const vx_atlas *atlas = shader->stage->world.atlas;
    const uint32_t place = atlas->places[id & VX_SURFACE_MASK];
    const uint32_t side = 1u << (place & VX_PLACE_SIDE_MASK);
    if (place & VX_PLACE_EMISSIVE || side * side > VX_SMALL_TEXELS)
        return NULL;
    uint32_t *lit = known->texels[known->count++];
    light_texture(shader, atlas->texels + (place >> VX_PLACE_TEXEL_SHIFT) + side * side,
                  (int)vx_bucket_of(id), lit);
    known->ids[slot] = id;
    return known->slots[slot] = lit;
}

/* Returns the first column before `end` that shows another id, or `end`. */
INLINE int take_stretch(const course *along, int column, int end, row_work *work, bool parallel)
{
    const vx_cell *cell = &along->cells[column];
    const uint32_t id = cell->ids[0], place = along->places[id & VX_SURFACE_MASK];
    const uint32_t side = 1u << (place & VX_PLACE_SIDE_MASK);
    const int face = (int)vx_bucket_of(id), u = vx_u_axis(face / 2), v = vx_v_axis(face / 2);
    const beam across = along->beams[u], down = along->beams[v];
    const floats start[2] = {all(along->start[u]), all(along->start[v])};
    const halves flips = (halves)all_ints((int32_t)flips_of(face));
    const halves drift = place & VX_PLACE_ANIMATED ? along->drift : all_halves(0, 0);
    floats number = all((float)column);
    do {
        __builtin_prefetch(cell[VX_CELL_STRIDE].keys);
        __builtin_prefetch(cell[VX_CELL_STRIDE].ids);
#pragma GCC unroll 4
        for (int first = 0; first < VX_CELL_PIXELS; first += LANES) {
            size_t at = (size_t)column * VX_CELL_PIXELS + (size_t)first;
            floats depth = depth_of_keys(load_floats(cell->keys + first), parallel);
            store_ints(work->depths.pixels + at,
                       (ints)(parallel ? depth + along->base_depth : depth));
            halves point = point_of(offset_in(&across, number, first, depth, parallel) + start[0],
                                    offset_in(&down, number, first, depth, parallel) + start[1]);
            halves texel = part_of((point ^ flips) - drift, all_halves(side, side));
            store_ints(work->colors.pixels + at, sum_of_products(texel, all_halves(1, side)));
        }
        number += 1;
    } while (++column < end && shows_only(++cell, id));
    return column;
}

INLINE void fetch_texels(stretch cells, strip *found)
{
    held_table texture;
    hold(&texture, cells.texels);
    uint32_t *end = found->pixels + cells.end * VX_CELL_PIXELS;
    for (uint32_t *at = found->pixels + cells.first * VX_CELL_PIXELS; at < end; at += LANES)
        store_ints(at, pick_held(&texture, load_ints(at)));
}

uint64_t VX_KERNEL(vx_shade_even_cells)(const vx_shader *shader, int row, lit_textures *known,
                                        row_work *work)
{
    uint64_t candidates = cells_filled(&shader->opaque->drawn.cells[row * VX_CELL_STRIDE]),
             taken = 0;
    if (!candidates)
        return 0;
    course along;
    along.places = shader->stage->world.atlas->places;
    along.cells = &shader->opaque->cells[row * VX_CELL_STRIDE];
    along.base_depth = (float)shader->base_depth;
    along.drift = drift_of(shader);
    set_beams(along.beams, &shader->rays, STEPS_A_TEXTURE, row);
    EACH_AXIS along.start[axis] = start_along(&shader->rays, axis);

    stretch stretches[VX_TILE_CELLS], *next = stretches;
    while (candidates) {
        int first = __builtin_ctzll(candidates);
        uint64_t gaps = candidates + ((uint64_t)1 << first); /* the carry stops at the first gap */
        int end = gaps ? __builtin_ctzll(gaps) : VX_TILE_CELLS;
        uint32_t id = along.cells[first].ids[0];
        const uint32_t *texels =
            shows_only(&along.cells[first], id) ? lit_texture(shader, known, id) : NULL;
        if (!texels) {
            candidates &= candidates - 1;
            continue;
        }
        end = shader->rays.orthographic ? take_stretch(&along, first, end, work, true)
                                        : take_stretch(&along, first, end, work, false);
        *next++ = (stretch){texels, first, end};
        taken |= columns_between(first, end - 1);
        candidates &= ~taken;
    }
    for (const stretch *cells = stretches; cells < next; cells++)
        fetch_texels(*cells, &work->colors);
    return taken;
}
