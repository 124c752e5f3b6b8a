/* Walks a draw tree with frustum and occlusion culling. An octree's nodes can be visited in an
 * order in which every ray meets them from front to back. So a pixel that one chunk has drawn is
 * closed to all later ones, and occlusion culling needs only one bit for each pixel. */
#include "render/base/memory.h"
#include "render/pipeline/kernels/extent.h"
#include "render/pipeline/kernels/kernels.h"

enum { CHUNKS_A_POLL = 64, QUADS_AHEAD = 96 };

typedef struct walk {
    vx_context *context;
    vx_canvas *canvas;
    const vx_mesh_tree *tree;
    unsigned chunks;
} walk;

/* The screen rectangles and least depths of a branch's children. */
typedef struct outlook {
    int32_t left[VX_WIDEST_VECTOR], top[VX_WIDEST_VECTOR];
    int32_t right[VX_WIDEST_VECTOR], bottom[VX_WIDEST_VECTOR];
    float nearest[VX_WIDEST_VECTOR];
    unsigned in_view; /* a bit for each child */
} outlook;

INLINE void project_twigs(const vx_lens *view, const anchor *base, const vx_branch *branch,
                          int first, projection kind, outlook *seen)
{
    floats low[3], sides[3][3];
#pragma GCC unroll 3
    for (int part = 0; part < 3; part++) {
        low[part] = all(base->at[part]);
#pragma GCC unroll 3
        for (int axis = 0; axis < 3; axis++) {
            low[part] += load_floats(&branch->boxes[axis][first]) * view->axes[axis][part];
            sides[axis][part] =
                load_floats(&branch->boxes[3 + axis][first]) * view->axes[axis][part];
        }
    }
    extent whole = no_extent();
    floats nearest = all(INFINITY), farthest = all(-INFINITY);
#pragma GCC unroll 8
    for (int corner = 0; corner < VX_CORNERS; corner++) {
        floats at[3] = {low[0], low[1], low[2]};
#pragma GCC unroll 9
        for (int i = 0; i < 9; i++)
            if (corner >> i / 3 & 1)
                at[i % 3] += sides[i / 3][i % 3];
        add_corner(&whole, at, view, base->slack, kind);
        nearest = lesser(at[2], nearest);
        farthest = greater(at[2], farthest);
    }
    rects pixels = rects_of(&whole, view, base->margin, kind);
    nearest -= base->depth_slack;
    pixels.any &=
        at_most(all(view->near), farthest + base->depth_slack) & at_most(nearest, all(view->far));

    store_ints(&seen->left[first], pixels.left);
    store_ints(&seen->top[first], pixels.top);
    store_ints(&seen->right[first], pixels.right);
    store_ints(&seen->bottom[first], pixels.bottom);
    store_floats(&seen->nearest[first], nearest);
    seen->in_view |= bits_of(pixels.any) << first;
}

static void look_at(const walk *self, const vx_branch *branch, float nearest, outlook *seen)
{
    const vx_lens *view = &self->canvas->lens;
    anchor base = anchor_of(&self->canvas->rays, view, branch->origin, branch->size, nearest);
    seen->in_view = 0;
    for (int first = 0; first < VX_TWIGS; first += LANES)
        if (base.projection == IN_FRONT)
            project_twigs(view, &base, branch, first, IN_FRONT, seen);
        else if (base.projection == PARALLEL)
            project_twigs(view, &base, branch, first, PARALLEL, seen);
        else
            project_twigs(view, &base, branch, first, AROUND, seen);
    seen->in_view &= branch->present;
}

static bool any_open(const vx_mask *open, vx_rect pixels)
{
    int left = pixels.left >> 2, right = pixels.right >> 2;
    int32_t top_rows = (int32_t)vx_cell_rows(pixels.top & 3, 3);
    int32_t bottom_rows = (int32_t)vx_cell_rows(0, pixels.bottom & 3);
    int32_t before_left = ~(int32_t)vx_cell_columns(pixels.left & 3, 3);
    int32_t after_right = ~(int32_t)vx_cell_columns(0, pixels.right & 3);
    const uint16_t *top = &open->cells[(pixels.top >> 2) * VX_CELL_STRIDE];
    const uint16_t *bottom = &open->cells[(pixels.bottom >> 2) * VX_CELL_STRIDE];
    for (int first = left; first <= right; first += LANES) {
        ints found = all_ints(0);
        int32_t rows = top_rows;
        for (const uint16_t *row = top; row < bottom; row += VX_CELL_STRIDE, rows = -1)
            found |= widen(row + first) & rows;
        found |= widen(bottom + first) & (rows & bottom_rows);

        ints cell = lane_numbers() + first;
        found &= ~only(equal(cell, all_ints(left)), all_ints(before_left));
        found &= ~only(equal(cell, all_ints(right)), all_ints(after_right));
        if (bits_of(having(found, 0xffff) & ints_below(cell, all_ints(right + 1))))
            return true;
    }
    return false;
}

static void close_pixels(vx_canvas *canvas, const vx_mask *done, vx_rect pixels)
{
    for (int first = pixels.left >> 2; first <= pixels.right >> 2; first += 2 * LANES)
        for (int row = pixels.top >> 2; row <= pixels.bottom >> 2; row++) {
            int cell = row * VX_CELL_STRIDE + first;
            uint16_t *open = &canvas->open.cells[cell];
            store_ints(open, load_ints(open) & ~load_ints(&done->cells[cell]));
        }
}

static vx_status visit_chunk(walk *self, vx_twig *twig, vx_rect pixels, float nearest)
{
    vx_canvas *canvas = self->canvas;
    vx_sighting chunk = {twig,   twig->grown, self->tree->world->materials,
                         pixels, nearest,     canvas->actor};
    if (++self->chunks % CHUNKS_A_POLL == 0)
        VX_TRY(vx_poll(self->context));

    uint32_t opaque = chunk.mesh->starts[VX_FIRST_TRANSLUCENT_BUCKET];
    if (canvas->notes_translucent && chunk.mesh->starts[VX_BUCKETS] > opaque) {
        VX_TRY(vx_reserve(self->context, &canvas->translucent, &canvas->translucent_capacity,
                          canvas->translucent_count + 1, sizeof chunk));
        canvas->translucent[canvas->translucent_count++] = chunk;
    }
    if (opaque == 0)
        return VX_OK;
    if (canvas->occlusion && !twig->extra)
        VX_TRY(vx_twig_occlude(self->context, self->tree, twig));
    VX_KERNEL(vx_draw_chunk)(canvas, &chunk);
    if (canvas->actor == VX_THE_WORLD) /* an actor may stand in front of what is drawn */
        close_pixels(canvas, &canvas->layer->drawn, pixels);
    return VX_OK;
}

static unsigned nearest_octant(const vx_rays *rays, const vx_branch *branch)
{
    unsigned octant = 0;
    for (unsigned axis = 0; axis < 3; axis++)
        octant |= (unsigned)(rays->orthographic ? rays->forward.at[axis] < 0
                                                : rays->origin.at[axis] >= branch->middle[axis])
                  << axis;
    return octant;
}

/* Moves bit i to bit i ^ `octant`, which is that child's place in the order from the front. */
static unsigned in_turn(unsigned twigs, unsigned octant)
{
    twigs = octant & 1 ? (twigs & 0x55) << 1 | (twigs >> 1 & 0x55) : twigs;
    twigs = octant & 2 ? (twigs & 0x33) << 2 | (twigs >> 2 & 0x33) : twigs;
    return octant & 4 ? (twigs & 0x0f) << 4 | twigs >> 4 : twigs;
}

INLINE void prefetch(const void *start, const void *end)
{
    for (const char *line = start; line < (const char *)end; line += VX_CACHE_LINE)
        __builtin_prefetch(line);
    __builtin_prefetch(end);
}

INLINE void prefetch_head(const vx_twig *twig)
{
    const void *grown = twig->grown;
    if (grown)
        prefetch(grown,
                 (const char *)grown + (twig->level ? sizeof(vx_branch) : sizeof(vx_mesh)) - 1);
}

/* The first quads of a mesh that face the camera along one axis. */
typedef struct leaders {
    uint32_t first, end;
} leaders;

INLINE leaders leaders_of(const uint32_t *starts, unsigned axis, unsigned octant)
{
    const uint32_t *face = &starts[2 * axis + !(octant >> axis & 1)];
    return (leaders){face[0], face[1] < face[0] + QUADS_AHEAD ? face[1] : face[0] + QUADS_AHEAD};
}

/* A distant world is drawn faster than memory delivers it. So a node's quads, or the headers of its
 * children, are prefetched while the node before it is drawn. */
INLINE void prefetch_parts(const vx_twig *twig, unsigned octant)
{
    const vx_branch *branch = twig->level ? twig->grown : NULL;
    for (unsigned twigs = branch ? branch->present : 0; twigs; twigs &= twigs - 1)
        prefetch_head(&branch->twigs[__builtin_ctz(twigs)]);
    const vx_mesh *mesh = twig->level ? NULL : twig->grown;
    for (unsigned axis = 0; mesh && axis < 3; axis++) {
        leaders quads = leaders_of(mesh->starts, axis, octant);
        prefetch(vx_mesh_spans(mesh) + quads.first, vx_mesh_spans(mesh) + quads.end);
        prefetch(vx_mesh_paints(mesh) + quads.first, vx_mesh_paints(mesh) + quads.end);
    }
}

static vx_status visit_branch(walk *self, vx_branch *branch, float nearest)
{
    outlook seen;
    look_at(self, branch, nearest, &seen);
    unsigned octant = nearest_octant(&self->canvas->rays, branch);
    bool sent_for = false;
    for (unsigned turns = in_turn(seen.in_view, octant); turns;) {
        unsigned i = (unsigned)__builtin_ctz(turns) ^ octant;
        turns &= turns - 1;
        vx_rect pixels = {seen.left[i], seen.top[i], seen.right[i], seen.bottom[i]};
        if (!any_open(&self->canvas->open, pixels))
            continue;
        vx_twig *twig = &branch->twigs[i];
        if (!sent_for)
            prefetch_parts(twig, octant);
        if ((sent_for = turns))
            prefetch_parts(&branch->twigs[(unsigned)__builtin_ctz(turns) ^ octant], octant);
        if (!twig->grown)
            VX_TRY(vx_twig_grow(self->context, self->tree, twig, &self->canvas->grower));
        VX_TRY(twig->level == 0 ? visit_chunk(self, twig, pixels, seen.nearest[i])
                                : visit_branch(self, (vx_branch *)twig->grown, seen.nearest[i]));
    }
    return VX_OK;
}

/* The world's chunks come from front to back. A pixel that has met two surfaces has its nearest
 * and knows that it needs another peel, so it is closed to the chunks behind. */
bool VX_KERNEL(vx_peel_chunk)(vx_canvas *canvas, const vx_sighting *chunk)
{
    /* closed pixels are not tested */
    canvas->peel.met = any_open(&canvas->peel.deeper, chunk->pixels);
    if (any_open(&canvas->open, chunk->pixels)) {
        VX_KERNEL(vx_draw_chunk)(canvas, chunk);
        if (chunk->actor == VX_THE_WORLD)
            close_pixels(canvas, &canvas->peel.deeper, chunk->pixels);
    }
    return canvas->peel.met;
}

vx_status VX_KERNEL(vx_walk)(vx_context *context, vx_canvas *canvas, const vx_mesh_tree *tree)
{
    walk self = {context, canvas, tree, 0};
    return visit_branch(&self, (vx_branch *)&tree->root, 0);
}
