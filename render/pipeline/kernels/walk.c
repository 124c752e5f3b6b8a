/* Walks a draw tree with frustum and occlusion culling. An octree's nodes can be visited in an
 * order in which every ray meets them from front to back. So a pixel that one chunk has drawn is
 * closed to all later ones, and occlusion culling needs only one bit for each pixel. */
#include "render/base/memory.h"
#include "render/pipeline/kernels/extent.h"
#include "render/pipeline/kernels/kernels.h"

enum { CHUNKS_A_POLL = 64, QUADS_AHEAD = 96 };

typedef struct walk {
    vx_context *context;
    vx_rasterizer *raster;
    const vx_draw_tree *tree;
    const vx_atlas *atlas;
    unsigned chunks;
    bool sees_only_tops; /* Cubes are seen from straight above, as on a plain map. */
} walk;

/* The screen rectangles and least depths of a branch's children. */
typedef struct child_rects {
    int32_t left[VX_WIDEST_VECTOR], top[VX_WIDEST_VECTOR];
    int32_t right[VX_WIDEST_VECTOR], bottom[VX_WIDEST_VECTOR];
    float nearest[VX_WIDEST_VECTOR];
    unsigned in_view; /* a bit for each child */
} child_rects;

INLINE void project_children(const vx_projector *view, const anchor *base, const vx_branch *branch,
                             int first, projection kind, child_rects *seen)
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

static void look_at(const walk *self, const vx_branch *branch, float nearest, child_rects *seen)
{
    const vx_projector *view = &self->raster->projector;
    anchor base = anchor_of(&self->raster->rays, view, branch->origin, branch->size, nearest);
    seen->in_view = 0;
    for (int first = 0; first < VX_OCTANTS; first += LANES)
        if (base.projection == IN_FRONT)
            project_children(view, &base, branch, first, IN_FRONT, seen);
        else if (base.projection == PARALLEL)
            project_children(view, &base, branch, first, PARALLEL, seen);
        else
            project_children(view, &base, branch, first, AROUND, seen);
    seen->in_view &= branch->present;
}

static bool any_open(const vx_mask *open, vx_rect pixels)
{
    int left = pixels.left >> 2, right = pixels.right >> 2;
    int32_t top_rows = (int32_t)vx_stamp_rows(pixels.top & 3, 3);
    int32_t bottom_rows = (int32_t)vx_stamp_rows(0, pixels.bottom & 3);
    int32_t before_left = ~(int32_t)vx_stamp_columns(pixels.left & 3, 3);
    int32_t after_right = ~(int32_t)vx_stamp_columns(0, pixels.right & 3);
    const uint16_t *top = &open->stamps[(pixels.top >> 2) * VX_STAMP_STRIDE];
    const uint16_t *bottom = &open->stamps[(pixels.bottom >> 2) * VX_STAMP_STRIDE];
    for (int first = left; first <= right; first += LANES) {
        ints found = all_ints(0);
        int32_t rows = top_rows;
        for (const uint16_t *row = top; row < bottom; row += VX_STAMP_STRIDE, rows = -1)
            found |= widen(row + first) & rows;
        found |= widen(bottom + first) & (rows & bottom_rows);

        ints stamp = lane_numbers() + first;
        found &= ~only(equal(stamp, all_ints(left)), all_ints(before_left));
        found &= ~only(equal(stamp, all_ints(right)), all_ints(after_right));
        if (bits_of(having(found, 0xffff) & ints_below(stamp, all_ints(right + 1))))
            return true;
    }
    return false;
}

static void close_pixels(vx_rasterizer *raster, const vx_mask *done, vx_rect pixels)
{
    for (int first = pixels.left >> 2; first <= pixels.right >> 2; first += 2 * LANES)
        for (int row = pixels.top >> 2; row <= pixels.bottom >> 2; row++) {
            int stamp = row * VX_STAMP_STRIDE + first;
            uint16_t *open = &raster->open.stamps[stamp];
            store_ints(open, load_ints(open) & ~load_ints(&done->stamps[stamp]));
        }
}

static double voxels_a_pixel(const vx_rays *rays, const vx_draw_node *node)
{
    const double half = VX_CHUNK_SIDE / 2.0;
    const int32_t *corner = node->corner;
    const vx_vec3 middle = vx_vec(corner[0] + half, corner[1] + half, corner[2] + half);
    const double depth = rays->orthographic ? 1 : vx_rays_project(rays, middle).z;
    return sqrt(vx_length(vx_cross(rays->across, rays->down))) * depth;
}

/* Occlusion fades out as voxels shrink to less than half a pixel. There it would be little more
 * than noise, and would cost more than meshing. */
static uint16_t occlusion_share(const vx_rays *rays, const vx_draw_node *node)
{
    return (uint16_t)(vx_clamp(2.25 - voxels_a_pixel(rays, node), 0, 1) * UINT16_MAX);
}

static vx_status visit_chunk(walk *self, vx_draw_node *node, vx_rect pixels, float nearest)
{
    vx_rasterizer *raster = self->raster;
    vx_visible_chunk chunk = {
        node,   node->contents, NULL,         0, self->tree->appearance, self->atlas,
        pixels, nearest,        raster->actor};
    if (++self->chunks % CHUNKS_A_POLL == 0)
        VX_TRY(vx_poll(self->context));

    uint32_t opaque = chunk.mesh->starts[VX_FIRST_TRANSLUCENT_BUCKET];
    if (raster->notes_translucent &&
        (chunk.mesh->starts[VX_BUCKETS] > opaque || chunk.mesh->has_patches[true])) {
        VX_TRY(vx_reserve(self->context, &raster->translucent, &raster->translucent_capacity,
                          raster->translucent_count + 1, sizeof chunk));
        raster->translucent[raster->translucent_count++] = chunk;
    }
    if (opaque == 0 && !chunk.mesh->has_patches[false])
        return VX_OK;
    chunk.occlusion_share =
        raster->occlusion && opaque > 0 ? occlusion_share(&raster->rays, node) : 0;
    if (chunk.occlusion_share)
        VX_TRY(vx_draw_node_occlusion(self->context, self->tree, node,
                                      vx_faces_toward(raster, node->corner), &raster->mesher,
                                      &chunk.occlusion));
    VX_KERNEL(vx_draw_chunk)(raster, &chunk);
    if (raster->actor == VX_THE_WORLD) /* an actor may stand in front of what is drawn */
        close_pixels(raster, &raster->layer->drawn, pixels);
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
static unsigned in_turn(unsigned children, unsigned octant)
{
    children = octant & 1 ? (children & 0x55) << 1 | (children >> 1 & 0x55) : children;
    children = octant & 2 ? (children & 0x33) << 2 | (children >> 2 & 0x33) : children;
    return octant & 4 ? (children & 0x0f) << 4 | children >> 4 : children;
}

INLINE void prefetch(const void *start, const void *end)
{
    for (const char *line = start; line < (const char *)end; line += VX_CACHE_LINE)
        __builtin_prefetch(line);
    __builtin_prefetch(end);
}

INLINE void prefetch_head(const vx_draw_node *node)
{
    const void *contents = node->contents;
    if (contents)
        prefetch(contents,
                 (const char *)contents + (node->level ? sizeof(vx_branch) : sizeof(vx_mesh)) - 1);
}

/* The first quads of a mesh that face the camera along one axis. */
typedef struct quad_range {
    uint32_t first, end;
} quad_range;

INLINE quad_range first_quads(const uint32_t *starts, unsigned axis, unsigned octant)
{
    const uint32_t *face = &starts[2 * axis + !(octant >> axis & 1)];
    return (quad_range){face[0], face[1] < face[0] + QUADS_AHEAD ? face[1] : face[0] + QUADS_AHEAD};
}

/* A distant world is drawn faster than memory delivers it. So a node's quads, or the headers of its
 * children, are prefetched while the node before it is drawn. */
INLINE void prefetch_parts(const vx_draw_node *node, unsigned octant)
{
    const vx_branch *branch = node->level ? node->contents : NULL;
    for (unsigned children = branch ? branch->present : 0; children; children &= children - 1)
        prefetch_head(&branch->children[__builtin_ctz(children)]);
    const vx_mesh *mesh = node->level ? NULL : node->contents;
    for (unsigned axis = 0; mesh && axis < 3; axis++) {
        quad_range quads = first_quads(mesh->starts, axis, octant);
        prefetch(vx_mesh_spans(mesh) + quads.first, vx_mesh_spans(mesh) + quads.end);
        prefetch(vx_mesh_attributes(mesh) + quads.first, vx_mesh_attributes(mesh) + quads.end);
    }
}

static vx_status visit_branch(walk *self, vx_branch *branch, float nearest)
{
    child_rects seen;
    look_at(self, branch, nearest, &seen);
    unsigned octant = nearest_octant(&self->raster->rays, branch);
    bool sent_for = false;
    for (unsigned turns = in_turn(seen.in_view, octant); turns;) {
        unsigned i = (unsigned)__builtin_ctz(turns) ^ octant;
        turns &= turns - 1;
        vx_rect pixels = {seen.left[i], seen.top[i], seen.right[i], seen.bottom[i]};
        if (!any_open(&self->raster->open, pixels))
            continue;
        vx_draw_node *node = &branch->children[i];
        if (!sent_for)
            prefetch_parts(node, octant);
        if ((sent_for = turns))
            prefetch_parts(&branch->children[(unsigned)__builtin_ctz(turns) ^ octant], octant);
        if (node->level == 0 && self->tree->appearance->simpler_traits)
            VX_TRY(vx_draw_node_simplify(
                self->context, vx_detail_at(voxels_a_pixel(&self->raster->rays, node)), &node));
        else if (node->level == 0 && self->sees_only_tops)
            VX_TRY(vx_draw_node_tops(self->context, &node));
        if (!node->contents)
            VX_TRY(vx_draw_node_expand(self->context, self->tree, node, &self->raster->mesher));
        VX_TRY(node->level == 0 ? visit_chunk(self, node, pixels, seen.nearest[i])
                                : visit_branch(self, (vx_branch *)node->contents, seen.nearest[i]));
    }
    return VX_OK;
}

/* The world's chunks come from front to back. A pixel that has met two surfaces has its nearest
 * and knows that it needs another peel, so it is closed to the chunks behind. */
bool VX_KERNEL(vx_peel_chunk)(vx_rasterizer *raster, const vx_visible_chunk *chunk)
{
    /* closed pixels are not tested */
    raster->peel.met = any_open(&raster->peel.deeper, chunk->pixels);
    if (any_open(&raster->open, chunk->pixels)) {
        VX_KERNEL(vx_draw_chunk)(raster, chunk);
        if (chunk->actor == VX_THE_WORLD)
            close_pixels(raster, &raster->peel.deeper, chunk->pixels);
    }
    return raster->peel.met;
}

static vx_status draw_overhangs(const walk *self)
{
    const vx_overhangs *all = &self->tree->overhangs;
    for (size_t i = 0; i < all->chunk_count; i++) {
        const vx_overhang_chunk *chunk = &all->chunks[i];
        if (i % VX_OVERHANG_CHUNKS_A_GROUP == 0 &&
            !vx_rays_may_meet(&self->raster->rays, chunk->group)) {
            i += VX_OVERHANG_CHUNKS_A_GROUP - 1;
        } else if (vx_rays_may_meet(&self->raster->rays, chunk->bounds)) {
            VX_TRY(vx_poll(self->context));
            const vx_instance_batch patches = {
                self->tree->appearance,        self->atlas,  chunk->corner,
                all->instances + chunk->first, chunk->count, true};
            VX_KERNEL(vx_draw_instances)(self->raster, &patches);
        }
    }
    return VX_OK;
}

vx_status VX_KERNEL(vx_walk)(vx_context *context, vx_rasterizer *raster, const vx_model *model)
{
    const bool from_above = raster->rays.orthographic &&
                            vx_faces_toward(raster, model->tree->root.origin) == 1u << VX_FACE_UP;
    walk self = {context,      raster, model->tree,
                 model->atlas, 0,      from_above && !model->tree->appearance->shaped};
    raster->mesher.walks++;
    vx_branch *root = (vx_branch *)&model->tree->root;
    if (model->tree->overhangs.chunk_count == 0)
        return visit_branch(&self, root, 0);
    const vx_mask open = raster->open;
    VX_TRY(visit_branch(&self, root, 0));
    raster->open = open;
    return draw_overhangs(&self);
}
