/* Quad setup, which projects a chunk's quads and lists the stamps that each may change. Most quads
 * of a frame cover a few pixels or none. So this works on flat lists, in which no branch depends on
 * a single quad. */
#include "render/pipeline/kernels/batch.h"
#include "render/pipeline/kernels/distant.h"

#define SIXTEENTH (1.0f / 16)

/* The position of a chunk's corner relative to the rays' origin, along a face's axis, u and v. */
typedef struct face_setup {
    int axes[3];
    bool positive; /* the face looks in the positive direction */
    /* In perspective, an offset is whole + local - fraction. It is then rounded only once, and is
     * equal for the two chunks that share an edge. */
    float whole[3], fraction[3];
    /* With parallel rays, these are the values at the corner, what a step along the axis adds, and
     * the margin for rounding. */
    float start[3], slope[3], growth[3];
} face_setup;

/* The quads of a batch that may cover a pixel. A small quad is stored as a visit to the first of
 * its 2 x 2 stamps. Its higher bits index the rasteriser's column and row masks. */
typedef struct visible_quads {
    uint32_t small[BATCH_ROOM], large[BATCH_ROOM];
    uint32_t *small_end, *large_end;
    uint32_t *visits_end; /* for distant quads of one pixel, which are visited without a test */
} visible_quads;

static void place_in_parallel(const vx_rasterizer *raster, const int32_t corner[3],
                              face_setup *place)
{
    const vx_rays *rays = &raster->rays;
    int axis = place->axes[0];
    double plane = corner[axis] - rays->origin.at[axis], per_step = -1 / rays->forward.at[axis];
    place->start[0] = (float)(plane * per_step);
    place->slope[0] = (float)per_step;
    for (int i = 1; i < 3; i++) {
        int along = place->axes[i];
        double slope = rays->forward.at[along] * per_step;
        place->start[i] = (float)(corner[along] - rays->origin.at[along] + plane * slope);
        place->slope[i] = (float)slope;
        place->growth[i] = VX_ROUNDING * (raster->gradients[axis][i].largest +
                                          VX_CHUNK_SIDE * (1 + fabsf(place->slope[i])));
    }
}

/* Sets up one direction of faces. */
static void place_face(const vx_rasterizer *raster, const int32_t corner[3], int face,
                       face_setup *place)
{
    int axis = face / 2;
    *place =
        (face_setup){.axes = {axis, vx_u_axis(axis), vx_v_axis(axis)}, .positive = face % 2 == 0};
    if (raster->rays.orthographic) {
        place_in_parallel(raster, corner, place);
        return;
    }
    for (int i = 0; i < 3; i++) {
        place->whole[i] = (float)(corner[place->axes[i]] - raster->whole_origin.at[place->axes[i]]);
        place->fraction[i] = raster->origin_fraction[place->axes[i]];
    }
}

/* Quads in voxels from the chunk's corner. Index 0 is the plane, 1 is u and 2 is v. */
typedef struct unpacked {
    floats low[3], high[3];
} unpacked;

INLINE unpacked unpack(const batch *quads, int first)
{
    uints span = (uints)load_ints(quads->spans + first);
    uints plane = (uints)load_ints(quads->attributes + first) >> VX_QUAD_PLANE_SHIFT;
    unpacked quad = {{to_floats((ints)plane) * SIXTEENTH, to_floats((ints)(span & 255)) * SIXTEENTH,
                      to_floats((ints)(span >> 16 & 255)) * SIXTEENTH},
                     {all(0), to_floats((ints)(span >> 8 & 255) + 1) * SIXTEENTH,
                      to_floats((ints)(span >> 24) + 1) * SIXTEENTH}};
    return quad;
}

/* Fills the batch, and returns which quads face the eye. */
INLINE mask bound(const face_setup *place, const unpacked *quad, bool parallel, batch *quads,
                  int first)
{
    floats low[3], high[3];
#pragma GCC unroll 2
    for (int i = 1; i < 3; i++)
        if (parallel) {
            floats shift = place->start[i] + quad->low[0] * place->slope[i];
            low[i] = shift + quad->low[i] - place->growth[i];
            high[i] = shift + quad->high[i] + place->growth[i];
        } else {
            low[i] = lowered(place->whole[i] + quad->low[i] - place->fraction[i]);
            high[i] = raised(place->whole[i] + quad->high[i] - place->fraction[i]);
        }
    store_floats(quads->low_u + first, low[1]);
    store_floats(quads->high_u + first, high[1]);
    store_floats(quads->low_v + first, low[2]);
    store_floats(quads->high_v + first, high[2]);
    if (parallel) {
        store_floats(quads->plane + first, place->start[0] + quad->low[0] * place->slope[0]);
        return mask_of(~0u, 0);
    }
    floats plane = place->whole[0] + quad->low[0] - place->fraction[0];
    store_floats(quads->plane + first, 1 / plane);
    return below(all(0), plane * (place->positive ? -1.0f : 1.0f));
}

INLINE rects project(const vx_projector *view, const anchor *base, const face_setup *place,
                     const unpacked *quad, projection kind)
{
    floats at[4][3];
#pragma GCC unroll 3
    for (int part = 0; part < 3; part++) {
        float per_u = view->axes[place->axes[1]][part], per_v = view->axes[place->axes[2]][part];
        floats plane = base->at[part] + quad->low[0] * view->axes[place->axes[0]][part];
        floats left = plane + quad->low[1] * per_u, right = plane + quad->high[1] * per_u;
        floats below = quad->low[2] * per_v, above = quad->high[2] * per_v;
        at[0][part] = left + below;
        at[1][part] = right + below;
        at[2][part] = left + above;
        at[3][part] = right + above;
    }
    extent whole = no_extent();
#pragma GCC unroll 4
    for (int corner = 0; corner < 4; corner++)
        add_corner(&whole, at[corner], view, base->slack, kind);
    rects pixels = rects_of(&whole, view, base->margin, kind);
    if (kind == AROUND) {
        floats farthest = greater(greater(at[0][2], at[1][2]), greater(at[2][2], at[3][2]));
        pixels.any &= at_most(all(view->near), farthest + base->depth_slack);
    }
    return pixels;
}

INLINE rects project_distant(const vx_projector *view, const far_projector *far,
                             const face_setup *place, const unpacked *quad)
{
    const float half = VX_CHUNK_SIDE / 2.0f;
    floats half_u = (quad->high[1] - quad->low[1]) * 0.5f,
           half_v = (quad->high[2] - quad->low[2]) * 0.5f;
    floats middle[3] = {quad->low[0] - half, quad->low[1] - half + half_u,
                        quad->low[2] - half + half_v};
    extent whole = far_extent(far, place->axes, middle, half_u, half_v);
    return rects_of(&whole, view, far->margin, DISTANT);
}

/* How one chunk is projected. */
typedef struct chunk_projection {
    anchor base;
    far_projector far; /* if it is DISTANT */
} chunk_projection;

INLINE void set_up(const vx_rasterizer *raster, const chunk_projection *seen,
                   const face_setup *place, int count, projection kind, batch *restrict quads,
                   visible_quads *restrict left)
{
    uint32_t *small_end = left->small, *large_end = left->large, *visits_end = left->visits_end;
    for (int first = 0; first < count; first += LANES) {
        unpacked quad = unpack(quads, first);
        ints index = lane_numbers() + first;
        mask facing = bound(place, &quad, kind == PARALLEL, quads, first);
        rects pixels = kind == DISTANT
                           ? project_distant(&raster->projector, &seen->far, place, &quad)
                           : project(&raster->projector, &seen->base, place, &quad, kind);
        unsigned alive = bits_of(pixels.any & facing & ints_below(index, all_ints(count)));

        uints x = (uints)pixels.left, y = (uints)pixels.top;
        uints visit = x >> 2 | y >> 2 << VISIT_Y_SHIFT | (uints)index << VISIT_QUAD_SHIFT;
        if (kind == DISTANT) {
            unsigned single_pixels = alive & bits_of(equal(pixels.left, pixels.right) &
                                                     equal(pixels.top, pixels.bottom));
            visits_end = append(visits_end, (ints)visit, single_pixels, raster->packing);
            alive &= ~single_pixels;
        }
        uints last_x = (uints)pixels.right - (x & ~3u), last_y = (uints)pixels.bottom - (y & ~3u);
        unsigned large = bits_of(having((ints)(last_x | last_y), INT32_MAX - 7));
        uints masks = (x & 3) | last_x << 2 | (y & 3) << 5 | last_y << 7;
        small_end =
            append(small_end, (ints)(visit | masks << VISIT_BITS), alive & ~large, raster->packing);
        if (kind == DISTANT && !(alive & large))
            continue;
        uints last_stamp = (uints)pixels.right >> 2 | (uints)pixels.bottom >> 2 << VISIT_Y_SHIFT;
        large_end = append(large_end, (ints)(visit | last_stamp << VISIT_BITS), alive & large,
                           raster->packing);
    }
    left->small_end = small_end;
    left->large_end = large_end;
    left->visits_end = visits_end;
}

/* Returns a bit for each of four 16-bit masks that is not zero. */
INLINE unsigned nonzero_stamps(uint64_t pixels)
{
    const uint64_t low = 0x7fff7fff7fff7fffu, gathering = 0x0000200040008001u;
    uint64_t tops = (((pixels & low) + low) | pixels) & ~low;
    return (unsigned)(tops * gathering >> 60);
}

/* Appends a visit for each stamp in which a small quad's rectangle holds an open pixel. */
static uint32_t *visit_small(const vx_rasterizer *raster, const visible_quads *left, uint32_t *end)
{
    const uint64_t set_bits = 0x4332322132212110u; /* the popcounts of 0 to 15 */
    for (const uint32_t *entry = left->small; entry < left->small_end; entry++) {
        uint32_t visit = *entry & ((1u << VISIT_BITS) - 1), upper, lower;
        const uint16_t *open = &raster->open.stamps[stamp_of_visit(visit)];
        memcpy(&upper, open, sizeof upper);
        memcpy(&lower, open + VX_STAMP_STRIDE, sizeof lower);
        unsigned stamps = nonzero_stamps((upper | (uint64_t)lower << 32) &
                                         raster->column_masks[*entry >> VISIT_BITS & 31] &
                                         raster->row_masks[*entry >> (VISIT_BITS + 5)]);
        four_words visits;
        memcpy(&visits, raster->stamp_steps[stamps], sizeof visits);
        visits += visit;
        memcpy(end, &visits, sizeof visits);
        end += set_bits >> 4 * stamps & 15;
    }
    return end;
}

INLINE void draw_batch(vx_rasterizer *raster, const chunk_projection *seen, const face_setup *place,
                       int count, projection kind, batch *quads)
{
    visible_quads left;
    uint32_t visits[VISIT_ROOM];
    left.visits_end = visits;
    set_up(raster, seen, place, count, kind, quads, &left);
    uint32_t *end = visit_small(raster, &left, left.visits_end);
    if (left.large_end > left.large)
        end = VX_KERNEL(vx_visit_large)(raster, quads, left.large, left.large_end, visits, end);
    if (end > visits)
        VX_KERNEL(vx_fill_stamps)(raster, quads, visits, end);
}

void VX_KERNEL(vx_draw_chunk)(vx_rasterizer *raster, const vx_visible_chunk *chunk)
{
    const int32_t *corner = chunk->node->corner;
    chunk_projection seen = {0};
    seen.base = anchor_of(&raster->rays, &raster->projector, corner, VX_CHUNK_SIDE, chunk->nearest);
    projection kind = far_projector_of(&raster->projector, &seen.base, VX_CHUNK_SIDE, &seen.far)
                          ? DISTANT
                          : seen.base.projection;
    bool peeling = raster->peel.opaque;
    const uint32_t *starts = chunk->mesh->starts + (peeling ? VX_FIRST_TRANSLUCENT_BUCKET : 0);
    const vx_occlusion *occlusion = chunk->occlusion;
    batch quads;
    quads.occlusion = occlusion ? occlusion->words : NULL;
    quads.occlusion_share = chunk->occlusion_share;
    quads.surfaces = chunk->mesh->has_cutouts ? chunk->appearance->surfaces : NULL;

    const unsigned faces = vx_faces_toward(raster, corner);
    for (int face = 0; face < VX_FACES; face++) {
        face_setup place;
        if (starts[face] == starts[face + 1] || !(faces >> face & 1))
            continue;
        place_face(raster, corner, face, &place);
        quads.gradients = raster->gradients[face / 2];
        for (uint32_t first = starts[face]; first < starts[face + 1]; first += BATCH_QUADS) {
            uint32_t rest = starts[face + 1] - first;
            int count = rest < BATCH_QUADS ? (int)rest : BATCH_QUADS;
            quads.spans = vx_mesh_spans(chunk->mesh) + first;
            quads.attributes = vx_mesh_attributes(chunk->mesh) + first;
            quads.occlusion_starts = occlusion ? occlusion->words + first : NULL;
            if (kind == DISTANT)
                draw_batch(raster, &seen, &place, count, DISTANT, &quads);
            else if (kind == IN_FRONT)
                draw_batch(raster, &seen, &place, count, IN_FRONT, &quads);
            else if (kind == PARALLEL)
                draw_batch(raster, &seen, &place, count, PARALLEL, &quads);
            else
                draw_batch(raster, &seen, &place, count, AROUND, &quads);
        }
    }
    if (chunk->mesh->has_patches[peeling]) {
        const vx_instance_batch patches = {
            chunk->appearance,           chunk->atlas, corner, vx_mesh_instances(chunk->mesh),
            chunk->mesh->instance_count, false};
        VX_KERNEL(vx_draw_instances)(raster, &patches);
    }
}
