/* How much of the sun each pixel of a run loses, and the pages that tell. */
#include "render/pipeline/kernels/run.h"

/* A point is tested this many texels off its surface and toward the sun. The four texels around
 * it then see its own face behind it: no acne, and a shadow still starts at its caster's foot. */
#define NORMAL_OFFSET 1.0f
#define SUNWARD_OFFSET 0.5f

#define FINEST_TEXEL 0x1p-9f
#define BLUR 0.0625f /* voxels */
#define COARSEST_TEXEL 0x1p28f

/* Four heights within so many texels of each other are one surface, and the first speaks for all.
 */
#define EDGE_HEIGHT 4.0f

static void copy_into_rows(const vx_canvas *canvas, float *heights)
{
    const vx_layer *layer = canvas->layer;
    const vx_target whole = {{0, 0, VX_PAGE_SIDE - 1, VX_PAGE_SIDE - 1}, heights, VX_PAGE_SIDE};
    strip cells;
    for (int row = 0; row < VX_PAGE_SIDE / VX_CELL_SIDE; row++) {
        for (int column = 0; column < VX_PAGE_SIDE / VX_CELL_SIDE; column++) {
            int cell = row * VX_CELL_STRIDE + column;
            memcpy(cells.pixels + column * VX_CELL_PIXELS,
                   layer->drawn.cells[cell] ? layer->cells[cell].keys : canvas->blank_keys,
                   sizeof canvas->blank_keys);
        }
        VX_KERNEL(vx_deliver)(&cells, row, &whole);
    }
}

static void mark_edges(float *heights, float texel)
{
    heights[VX_PAGE_SIDE * VX_PAGE_SIDE] = 0;
    floats step = all(EDGE_HEIGHT * texel);
    for (float *upper = heights; upper < heights + VX_PAGE_SIDE * VX_PAGE_STRIDE; upper += LANES) {
        floats own = load_floats(upper), right = load_floats(upper + 1);
        floats under = load_floats(upper + VX_PAGE_SIDE),
               across = load_floats(upper + VX_PAGE_SIDE + 1);
        floats lowest = lesser(lesser(own, right), lesser(under, across));
        floats highest = greater(greater(own, right), greater(under, across));
        ints edge = only(below(lowest + step, highest), all_ints(VX_HEIGHT_AT_EDGE));
        store_ints(upper, ((ints)own & ~VX_HEIGHT_AT_EDGE) | edge);
    }
}

static void turn_into_cells(float *heights)
{
    uint32_t band[VX_CELL_SIDE * VX_PAGE_SIDE];
    for (int row = 0; row < VX_PAGE_SIDE; row += VX_CELL_SIDE) {
        float *cells = heights + row * VX_PAGE_SIDE;
        memcpy(band, cells, sizeof band);
        for (int at = 0; at < VX_CELL_SIDE * VX_PAGE_SIDE; at += LANES) {
            int x = at / VX_CELL_PIXELS * VX_CELL_SIDE, y = at % VX_CELL_PIXELS / VX_CELL_SIDE;
            store_ints(cells + at, load_rows(band + y * VX_PAGE_SIDE + x, VX_PAGE_SIDE));
        }
    }
}

void VX_KERNEL(vx_write_page)(const vx_canvas *canvas, float *heights)
{
    copy_into_rows(canvas, heights);
    mark_edges(heights, (float)vx_length(canvas->rays.across));
    turn_into_cells(heights);
}

/* A point in the sun's view, from the tile's origin. */
typedef struct sun_points {
    floats across, down, height, texel;
} sun_points;

INLINE ints place_of_row(ints row)
{
    return (row & ~3) * VX_PAGE_SIDE + (row & 3) * VX_CELL_SIDE;
}

INLINE ints place_of_column(ints column)
{
    return (column & ~3) * VX_CELL_SIDE + (column & 3);
}

INLINE halves blocked(ints heights, floats height)
{
    return (halves)only(below(height, (floats)heights), all_ints(-1));
}

/* Settles those of the lanes that lie on the page, and returns the others. */
INLINE mask sample_page(const vx_page_view *view, const sun_points *at, mask lanes, halves *shadow)
{
    floats x =
        clamp(at->across * view->per_texel + view->start[0], -VX_FARTHEST_TEXEL, VX_FARTHEST_TEXEL);
    floats y =
        clamp(at->down * view->per_texel + view->start[1], -VX_FARTHEST_TEXEL, VX_FARTHEST_TEXEL);
    floats left = round_down(x), top = round_down(y);
    ints column = to_ints(left) - view->first[0], row = to_ints(top) - view->first[1];
    ints outside = (column | row | (column + 1) | (row + 1)) & -VX_PAGE_SIDE;
    mask here =
        lanes & equal((ints)at->texel, (ints)all(view->texel)) & equal(outside, all_ints(0));
    if (!bits_of(here) || view->page->empty)
        return except(lanes, here);

    const float *heights = view->page->heights;
    column = only(here, column), row = only(here, row);
    ints first = gather(heights, place_of_row(row) + place_of_column(column));
    halves lost = blocked(first, at->height);
    mask at_edge = here & having(first, VX_HEIGHT_AT_EDGE);
    if (bits_of(at_edge)) {
        ints upper = place_of_row(row), lower = place_of_row(row + 1);
        ints near = place_of_column(column), far = place_of_column(column + 1);
        halves across = share_of(x - left);
        halves above = blend(lost, blocked(gather(heights, upper + far), at->height), across);
        halves under = blend(blocked(gather(heights, lower + near), at->height),
                             blocked(gather(heights, lower + far), at->height), across);
        lost =
            (halves)choose_ints(at_edge, (ints)blend(above, under, share_of(y - top)), (ints)lost);
    }
    *shadow = (halves)choose_ints(here, (ints)lost, (ints)*shadow);
    return except(lanes, here);
}

/* In perspective most pixels see their surface at a slant, and so cover more of it. Close up, a
 * texel may span several: that reads as a shadow's natural blur, and takes far fewer pages. */
INLINE floats texel_for(floats pixel, bool parallel)
{
    floats wanted = parallel ? pixel : greater(pixel * 2.5f, lesser(pixel * 6, all(BLUR)));
    return power_of_two_below(clamp(wanted, FINEST_TEXEL, COARSEST_TEXEL));
}

INLINE vx_status find_shadows(run *pixels, bool parallel)
{
    const vx_shader *shader = pixels->shader;
    const vx_facings *facings = pixels->facings;
    vx_sunlight *sunlight = shader->sunlight;
    beam beams[3];
    float lifts[3][VX_WIDEST_VECTOR]; /* by face: where it is tested, in texels from the point */
    EACH_AXIS
    {
        vx_vec3 direction = sunlight->axes[axis];
        set_beam(&beams[axis], &shader->rays, direction, pixels->row);
        for (int first = 0; first < VX_FACINGS; first += LANES) {
            floats lift = all(axis == 2 ? SUNWARD_OFFSET : 0);
            for (int i = 0; i < 3; i++)
                lift += pick_floats(facings->normals[i], lane_numbers() + first) *
                        (float)(direction.at[i] * NORMAL_OFFSET);
            store_floats(lifts[axis] + first, lift);
        }
    }
    const float pixel = (float)pixel_size(&shader->rays);
    const vx_page_view *page = sunlight->latest;

    for (int i = 0, count = pixels->count; i < count; i++) {
        spot at = pixels->spots[i];
        ints face = faces_of(pixels->ids[i]);
        ints losses = pick(facings->shadows[0], face) | pick(facings->shadows[1], face);
        mask lanes = except(mask_of(at.lanes, 0), equal(losses, all_ints(0)));
        halves shadow = all_halves(0, 0);
        if (bits_of(lanes)) {
            floats depth = pixels->depths[i], turned[3];
            floats texel = texel_for(parallel ? all(pixel) : depth * pixel, parallel);
            EACH_AXIS turned[axis] = offset_at(&beams[axis], at, depth, parallel) +
                                     pick_floats(lifts[axis], face) * texel;
            const sun_points points = {turned[0], turned[1], turned[2] + sunlight->height, texel};
            while (bits_of(lanes = sample_page(page, &points, lanes, &shadow))) {
                int lane = __builtin_ctz(bits_of(lanes));
                sun_points in_memory = points;
                const float point[2] = {in_memory.across[lane], in_memory.down[lane]};
                VX_TRY(vx_sunlight_find(shader->context, sunlight, in_memory.texel[lane], point));
                page = sunlight->latest;
            }
        }
        pixels->shadows[i] = shadow;
    }
    return VX_OK;
}

vx_status VX_KERNEL(vx_find_shadows)(run *pixels)
{
    return pixels->shader->rays.orthographic ? find_shadows(pixels, true)
                                             : find_shadows(pixels, false);
}
