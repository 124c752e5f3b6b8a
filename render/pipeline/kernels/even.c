/* Close up, most cells show one surface. All that depends on it is then worked out once for a
 * stretch of cells, and its texture is small enough to be picked from without a gather. */
#include "render/pipeline/kernels/even.h"

#include "render/pipeline/kernels/texels.h"

typedef struct even_cell {
    uint32_t column, id;
} even_cell;

/* What is the same along a row. */
typedef struct course {
    beam beams[3];
    halves drift;
    const uint32_t *places;
    const vx_cell *cells;
    float start[3], base_depth;
} course;

static int find_even_cells(const vx_cell *cells, const uint16_t *drawn, uint64_t columns,
                           even_cell *found)
{
    int count = 0;
    for (; columns; columns &= columns - 1) {
        uint32_t column = (uint32_t)__builtin_ctzll(columns), id = cells[column].ids[0];
        unsigned alike = 0;
#pragma GCC unroll 4
        for (int first = 0; first < VX_CELL_PIXELS; first += LANES)
            alike |= bits_of(equal(load_ints(cells[column].ids + first), all_ints((int32_t)id)))
                     << first;
        found[count] = (even_cell){column, id};
        count += (alike & drawn[column]) == 0xffff;
    }
    return count;
}

/* Those that take the short cut. Their places in the strip hold texels' indices at first. */
typedef struct taken_cells {
    uint32_t *pixels[VX_TILE_CELLS];
    const uint32_t *texels[VX_TILE_CELLS];
    int count;
} taken_cells;

static void light_texture(const vx_shader *shader, const vx_color *texels, int face, uint32_t *lit)
{
    const vx_facings *facings = &shader->stage->world.facings;
    const colors tint = {(halves)all_ints((int32_t)facings->tints[0][face]),
                         (halves)all_ints((int32_t)facings->tints[1][face])};
    const halves sheen = sheen_of(shader);
    for (int first = 0; first < VX_SMALL_TEXELS; first += LANES) {
        colors levels = with_sheen(unpack_pixels(load_ints(texels + first)), sheen);
        store_ints(lit + first, pack_pixels(tinted(levels, tint)) | all_pixels((vx_color){.a = 255}));
    }
}

/* NULL for a surface that must go the long way. */
static const uint32_t *lit_texture(const vx_shader *shader, lit_textures *known, uint32_t id)
{
    unsigned slot = (id * 0x9e3779b1u) >> (32 - LIT_SLOT_BITS);
    for (; known->slots[slot]; slot = (slot + 1) % LIT_SLOTS)
        if (known->ids[slot] == id)
            return known->slots[slot];
    const vx_atlas *atlas = shader->stage->world.atlas;
    const uint32_t place = id & VX_ID_ACTOR ? 0 : atlas->places[id & VX_SURFACE_MASK];
    const uint32_t side = 1u << (place & VX_PLACE_SIDE_MASK);
    if (id & VX_ID_ACTOR || place & VX_PLACE_EMISSIVE || side * side > VX_SMALL_TEXELS ||
        known->count == LIT_TEXTURES)
        return NULL;
    uint32_t *lit = known->texels[known->count++];
    light_texture(shader, atlas->texels + (place >> VX_PLACE_TEXEL_SHIFT) + side * side,
                  (int)vx_bucket_of(id), lit);
    known->ids[slot] = id;
    return known->slots[slot] = lit;
}

/* Returns the first cell with another id. */
INLINE const even_cell *take_stretch(const course *along, const even_cell *next,
                                     const uint32_t *texels, row_work *work, taken_cells *taken, bool parallel)
{
    const uint32_t id = next->id, place = along->places[id & VX_SURFACE_MASK];
    const uint32_t side = 1u << (place & VX_PLACE_SIDE_MASK);
    const int face = (int)vx_bucket_of(id), u = vx_u_axis(face / 2), v = vx_v_axis(face / 2);
    const beam across = along->beams[u], down = along->beams[v];
    const floats start[2] = {all(along->start[u]), all(along->start[v])};
    const halves flips = (halves)all_ints((int32_t)flips_of(face));
    const halves drift = place & VX_PLACE_ANIMATED ? along->drift : all_halves(0, 0);
    const vx_cell *keyed = along->cells;
    int count = taken->count;
    for (; next->id == id; next++, count++) {
        uint32_t column = next->column, *pixels = work->colors.pixels + column * VX_CELL_PIXELS;
        taken->pixels[count] = pixels;
        taken->texels[count] = texels;
        work->unshaded[column] = 0;
        __builtin_prefetch(keyed[column + VX_CELL_STRIDE].keys);
        __builtin_prefetch(keyed[column + VX_CELL_STRIDE].ids);
#pragma GCC unroll 4
        for (int first = 0; first < VX_CELL_PIXELS; first += LANES) {
            spot at = {(uint16_t)column, (uint16_t)first, 0};
            floats depth = depth_of_keys(load_floats(keyed[at.column].keys + first), parallel);
            store_ints(work->depths.pixels + column * VX_CELL_PIXELS + first, (ints)(parallel ? depth + along->base_depth : depth));
            halves point = point_of(offset_at(&across, at, depth, parallel) + start[0],
                                    offset_at(&down, at, depth, parallel) + start[1]);
            halves texel = part_of((point ^ flips) - drift, all_halves(side, side));
            store_ints(pixels + first, sum_of_products(texel, all_halves(1, side)));
        }
    }
    taken->count = count;
    return next;
}

static void fetch_texels(const taken_cells *taken)
{
    for (int i = 0, count = taken->count; i < count;) {
        const uint32_t *texels = taken->texels[i];
        held_table texture;
        hold(&texture, texels);
        for (; i < count && taken->texels[i] == texels; i++) {
            uint32_t *pixels = taken->pixels[i];
#pragma GCC unroll 4
            for (int first = 0; first < VX_CELL_PIXELS; first += LANES)
                store_ints(pixels + first, pick_held(&texture, load_ints(pixels + first)));
        }
    }
}

uint64_t VX_KERNEL(vx_shade_even_cells)(const vx_shader *shader, int row, lit_textures *known, row_work *work)
{
    const vx_cell *keyed = &shader->opaque->cells[row * VX_CELL_STRIDE];
    even_cell found[VX_TILE_CELLS + 1];
    uint64_t touched = cells_touched(work->unshaded);
    int count = find_even_cells(keyed, work->unshaded, touched, found);
    if (count == 0)
        return 0;
    found[count].id = ~found[count - 1].id; /* ends the last stretch */

    course along;
    along.places = shader->stage->world.atlas->places, along.cells = keyed;
    along.base_depth = (float)shader->base_depth;
    along.drift = drift_of(shader);
    set_beams(along.beams, &shader->rays, STEPS_A_TEXTURE, row);
    EACH_AXIS along.start[axis] = start_along(&shader->rays, axis);
    taken_cells taken;
    taken.count = 0;
    for (const even_cell *next = found; next < found + count;) {
        const uint32_t *texels = lit_texture(shader, known, next->id);
        if (!texels)
            next++;
        else if (shader->rays.orthographic)
            next = take_stretch(&along, next, texels, work, &taken, true);
        else
            next = take_stretch(&along, next, texels, work, &taken, false);
    }
    fetch_texels(&taken);
    return touched & ~cells_touched(work->unshaded);
}
