/* Where a voxel is smaller than a pixel, most quads hold no pixel's centre and the rest hold one.
 * A lane is then one grain at one pixel, and eight chunks are drawn at once. The tests and their
 * roundings are those of batch.h, so the pixels are the same. */
#include "render/pipeline/kernels/dust.h"

#include "render/pipeline/kernels/batch.h"

enum {
    WINDOW_CELLS = 8, /* on a side */
    WIDEST_GRAIN = 4, /* pixels */
    SURVIVORS = 256,  /* grains that are settled together */
    PAIR_ROOM = (SURVIVORS + VX_WIDEST_VECTOR) * WIDEST_GRAIN * WIDEST_GRAIN + VX_WIDEST_VECTOR
};

/* A pair's place, from the lowest bit: x in the window, how many more pixels lie to its right, the
 * same two for y, and the material. */
enum { MORE_SHIFT = 5, Y_SHIFT = 8, MATERIAL_SHIFT = 16 };

/* Of the grains that a pixel meets, the one with the greatest claim shows. From the highest bit:
 * its chunk's turn from the back, its key, and its id with the face reversed. */
enum { TURN_SHIFT = 28, KEY_RANGE = 1 << 27, REVERSED_FACE = 7 << VX_PAINT_FACE_SHIFT };

/* Offsets beyond this would be rounded otherwise from a chunk's corner than from the dust's. */
#define EXACT_OFFSET 0x1p23

/* The pairs of a grain and a pixel that wait to be tested, and the claims of those that were. */
typedef struct cloud {
    _Alignas(64) uint64_t claims[WINDOW_CELLS * WINDOW_CELLS][VX_CELL_PIXELS];
    uint32_t grains[PAIR_ROOM], places[PAIR_ROOM], keys[PAIR_ROOM];
    float wholes[3][8], fractions[3][8]; /* as in a `placing`, by face */
    vx_canvas *canvas;
    vx_rect cells;       /* the window */
    int count;           /* of pairs */
    int32_t least_key;   /* the bits of a float, which a claim's key counts from */
    int32_t last_octant; /* the chunk at the back */
    bool tied;
} cloud;

INLINE floats field(ints grains, int shift, int32_t last)
{
    return to_floats(grains >> shift & last);
}

INLINE floats plane_of(ints grains)
{
    return to_floats((ints)((uints)grains >> VX_GRAIN_PLANE_SHIFT));
}

INLINE int add_pairs(cloud *self, int count, ints grains, ints places, unsigned lanes)
{
    append(self->grains + count, grains, lanes, self->canvas->packing);
    return (int)(append(self->places + count, places, lanes, self->canvas->packing) - self->places);
}

/* Adds a pair for each further pixel along x or y. */
INLINE int spread(cloud *self, int count, int shift)
{
    for (int first = 0; first < count;) {
        int lanes = count - first < LANES ? count - first : LANES;
        ints places = load_ints(self->places + first);
        unsigned more = bits_of(having(places, 3 << MORE_SHIFT << shift)) & ((1u << lanes) - 1);
        uints next = (uints)places + ((1u << shift) - (1u << MORE_SHIFT << shift));
        count = add_pairs(self, count, load_ints(self->grains + first), (ints)next, more);
        first += lanes;
    }
    return count;
}

INLINE floats bound_at(const cloud *self, int along, ints faces, floats voxels)
{
    return pick_floats(self->wholes[along], faces) + voxels -
           pick_floats(self->fractions[along], faces);
}

/* Keeps the pairs that meet, and counts them. Their `places` become indices of claims, and their
 * `keys` and `grains` a claim's high and low half. */
INLINE int keep_hits(cloud *self, int count)
{
    const vx_canvas *canvas = self->canvas;
    /* vx_side_of as a constant table, since filling one for each call is measurably slower. */
    static const uint32_t sides[8] = {VX_SIDE_SIDE,   VX_SIDE_SIDE, VX_SIDE_TOP,
                                      VX_SIDE_BOTTOM, VX_SIDE_SIDE, VX_SIDE_SIDE};
    int hits = 0;
    for (int first = 0; first < count; first += LANES) {
        ints grains = load_ints(self->grains + first), places = load_ints(self->places + first);
        ints column = places >> 2, row = places >> (Y_SHIFT + 2);
        ints pixel = (places & 3) | (places >> (Y_SHIFT - 2) & 12);
        floats ray[3];
        EACH_AXIS
        {
            const vx_ramp *ramp = canvas->ramps[axis];
            ray[axis] = (pick_floats(ramp->columns + self->cells.left, column) +
                         pick_floats(ramp->rows + self->cells.top, row)) +
                        pick_in_cell(ramp->within, pixel);
        }
        mask level = having(grains, VX_FACE_UP),
             along_x = having(grains, VX_FACE_UP | VX_FACE_SOUTH);
        floats key = choose(level, ray[1], choose(along_x, ray[2], ray[0])) *
                     (1 / bound_at(self, 0, grains, plane_of(grains)));
        floats u = field(grains, VX_GRAIN_U_SHIFT, 31), v = field(grains, VX_GRAIN_V_SHIFT, 31);
        floats far_u = u + field(grains, VX_GRAIN_WIDTH_SHIFT, 3) + 1;
        floats far_v = v + field(grains, VX_GRAIN_HEIGHT_SHIFT, 3) + 1;
        mask inside = both_within(
            choose(along_x, ray[0], ray[2]), lowered(bound_at(self, 1, grains, u)) * key,
            raised(bound_at(self, 1, grains, far_u)) * key, choose(level, ray[2], ray[1]),
            lowered(bound_at(self, 2, grains, v)) * key,
            raised(bound_at(self, 2, grains, far_v)) * key);
        unsigned met = bits_of(inside & at_most(key, all(canvas->near_key)) &
                               below(all(canvas->blank_keys[0]), key) &
                               ints_below(lane_numbers(), all_ints(count - first)));

        ints turn = (grains >> VX_GRAIN_OCTANT_SHIFT ^ self->last_octant) & 7;
        ints id = (ints)((uints)places >> MATERIAL_SHIFT << VX_PAINT_MATERIAL_SHIFT) |
                  pick(sides, grains) | (~grains & 7) << VX_PAINT_FACE_SHIFT;
        append(self->keys + hits,
               (ints)((uints)key - (uint32_t)self->least_key) | turn << TURN_SHIFT, met,
               canvas->packing);
        hits = add_pairs(self, hits, id, (row & 7) << 7 | (column & 7) << 4 | pixel, met);
    }
    return hits;
}

/* Two claims tie if they differ in their surface alone. */
static void settle(cloud *self)
{
    int hits = keep_hits(self, spread(self, spread(self, self->count, 0), Y_SHIFT));
    uint64_t *claims = (uint64_t *)self->claims, closest = UINT64_MAX;
    for (int i = 0; i < hits; i++) {
        uint64_t *held = &claims[self->places[i]];
        uint64_t claim = (uint64_t)self->keys[i] << 32 | self->grains[i];
        uint64_t difference = (claim ^ *held) - 1;
        closest = difference < closest ? difference : closest;
        *held = claim > *held ? claim : *held;
    }
    self->tied |= closest < VX_SURFACE_MASK;
    self->count = 0;
}

/* Pairs each grain of a face with the first pixel that it may cover. */
static void sift(cloud *self, const vx_dust_view *view, const vx_dust *dust, int face, float eye)
{
    const float half = VX_DUST_SIDE / 2.0f, outward = face % 2 ? -1.0f : 1.0f;
    const int axes[3] = {face / 2, vx_u_axis(face / 2), vx_v_axis(face / 2)};
    const vx_lens window = {.last_x = view->last_x, .last_y = view->last_y};
    const far_lens far = view->far;
    const vx_material_id *materials = vx_dust_materials(dust);
    for (int first = (int)dust->starts[face], end = (int)dust->starts[face + 1]; first < end;) {
        int count = self->count;
        for (; first < end && count <= SURVIVORS; first += LANES) {
            ints grains = load_ints(dust->grains + first);
            floats plane = plane_of(grains);
            floats half_u = field(grains, VX_GRAIN_WIDTH_SHIFT, 3) * 0.5f + 0.5f;
            floats half_v = field(grains, VX_GRAIN_HEIGHT_SHIFT, 3) * 0.5f + 0.5f;
            floats middle[3] = {plane - half, field(grains, VX_GRAIN_U_SHIFT, 31) - half + half_u,
                                field(grains, VX_GRAIN_V_SHIFT, 31) - half + half_v};
            extent whole = far_extent(&far, axes, middle, half_u, half_v);
            rects pixels = rects_of(&whole, &window, far.margin, DISTANT);
            mask facing = below(plane * outward, all(eye * outward));
            uints places = (uints)pixels.left | (uints)(pixels.right - pixels.left) << MORE_SHIFT |
                           (uints)pixels.top << Y_SHIFT |
                           (uints)(pixels.bottom - pixels.top) << (Y_SHIFT + MORE_SHIFT) |
                           (uints)widen(materials + first) << MATERIAL_SHIFT;
            count = add_pairs(
                self, count, grains, (ints)places,
                bits_of(pixels.any & facing & ints_below(lane_numbers(), all_ints(end - first))));
        }
        self->count = count;
        if (count > SURVIVORS)
            settle(self);
    }
}

static void clear_claims(cloud *self)
{
    for (int row = 0; row <= self->cells.bottom - self->cells.top; row++)
        for (int column = 0; column <= self->cells.right - self->cells.left; column++)
#pragma GCC unroll 8
            for (int first = 0; first < VX_CELL_PIXELS; first += LANES / 2)
                store_ints(self->claims[row * WINDOW_CELLS + column] + first, all_ints(0));
}

/* Draws the open pixels that are claimed, and closes them. */
static void grant_claims(const cloud *self)
{
    vx_canvas *canvas = self->canvas;
    vx_layer *layer = canvas->layer;
    const vx_rect window = self->cells;
    for (int row = window.top; row <= window.bottom; row++)
        for (int column = window.left; column <= window.right; column++) {
            const uint64_t *claims =
                self->claims[(row - window.top) * WINDOW_CELLS + column - window.left];
            int cell = row * VX_CELL_STRIDE + column;
            vx_cell *pixels = &layer->cells[cell];
            const float *old_keys = canvas->visited[cell] ? pixels->keys : canvas->blank_keys;
            unsigned open = canvas->open.cells[cell], newly = 0;
#pragma GCC unroll 4
            for (int first = 0; first < VX_CELL_PIXELS; first += LANES) {
                ints ids, ranks;
                load_halved(claims + first, &ids, &ranks);
                mask wins = mask_of(open, first) & having(ranks, INT32_MAX);
                floats keys = (floats)((ranks & (KEY_RANGE - 1)) + self->least_key);
                store_floats(pixels->keys + first,
                             choose(wins, keys, load_floats(old_keys + first)));
                store_only(wins, pixels->ids + first, ids ^ REVERSED_FACE);
                newly |= bits_of(wins) << first;
            }
            canvas->visited[cell] = true;
            layer->drawn.cells[cell] |= (uint16_t)newly;
            canvas->open.cells[cell] = (uint16_t)(open & ~newly);
        }
}

bool VX_KERNEL(vx_view_dust)(const vx_canvas *canvas, const int32_t corner[3], vx_rect pixels,
                             float nearest, vx_dust_view *view)
{
    view->cells =
        (vx_rect){pixels.left >> 2, pixels.top >> 2, pixels.right >> 2, pixels.bottom >> 2};
    if (view->cells.right - view->cells.left >= WINDOW_CELLS ||
        view->cells.bottom - view->cells.top >= WINDOW_CELLS)
        return false;
    anchor base = anchor_of(&canvas->rays, &canvas->lens, corner, VX_DUST_SIDE, nearest);
    far_lens *far = &view->far;
    if (!far_lens_of(&canvas->lens, &base, VX_DUST_SIDE, far))
        return false;
    bool fits = true;
    EACH_AXIS
    {
        view->offset[axis] = corner[axis] - canvas->whole_origin.at[axis];
        fits &= fabs(view->offset[axis]) < EXACT_OFFSET;
#pragma GCC unroll 2
        for (int i = 0; i < 2; i++)
            fits &= VX_GRAIN_SIDE * (far->spread[i][axis] + far->spread[i][(axis + 1) % 3]) +
                        3 * far->margin <
                    WIDEST_GRAIN;
    }
    far->middle[0] -= (float)(view->cells.left * VX_CELL_SIDE);
    far->middle[1] -= (float)(view->cells.top * VX_CELL_SIDE);
    view->last_x = (float)(pixels.right - view->cells.left * VX_CELL_SIDE);
    view->last_y = (float)(pixels.bottom - view->cells.top * VX_CELL_SIDE);
    view->key = 1 / base.at[2];
    return fits;
}

bool VX_KERNEL(vx_draw_dust)(vx_canvas *canvas, const vx_dust_view *view, const vx_dust *dust)
{
    if (dust->starts[VX_FACES] == 0)
        return true;
    cloud self; /* too large to be zeroed */
    self.canvas = canvas, self.cells = view->cells, self.count = 0, self.tied = false;
    self.least_key = ((ints)all(view->key))[0] - KEY_RANGE / 2;
    self.last_octant = 0;
    float eye[3];
    EACH_AXIS
    {
        const int axes[3] = {axis, vx_u_axis(axis), vx_v_axis(axis)};
#pragma GCC unroll 6
        for (int i = 0; i < 6; i++) {
            self.wholes[i / 2][2 * axis + i % 2] = (float)view->offset[axes[i / 2]];
            self.fractions[i / 2][2 * axis + i % 2] = canvas->origin_fraction[axes[i / 2]];
        }
        /* Only its side of each whole number counts. */
        float fraction = canvas->origin_fraction[axis];
        eye[axis] = (float)-view->offset[axis] + (fraction > 0 ? 0.5f : fraction < 0 ? -0.5f : 0);
        self.last_octant |= (eye[axis] < VX_CHUNK_SIDE) << axis;
    }
    clear_claims(&self);
    for (int face = 0; face < VX_FACES; face++)
        if (face % 2 ? eye[face / 2] < VX_DUST_SIDE : eye[face / 2] > 0)
            sift(&self, view, dust, face, eye[face / 2]);
    settle(&self);
    if (!self.tied)
        grant_claims(&self);
    return !self.tied;
}
