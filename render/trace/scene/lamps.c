#include "render/trace/scene/lamps.h"

#include "render/base/hash.h"
#include "render/base/memory.h"
#include "render/trace/scene/lamp_faces.h"

enum { BLOCK_SIDE = 1 << VX_LAMP_BLOCK_SHIFT, MAX_ROOTS = 8 };

#define SLACK 2e-3 /* for the rounding of where a ray meets a face */

static uint64_t key_of_block(const int64_t block[3])
{
    return vx_hash_point(0, block[0], block[1], block[2]);
}

static uint64_t block_of_face(const vx_bounded *leaf)
{
    /* Just behind its middle lies a voxel of the face's own chunk. */
    vx_vec3 inside = vx_advance(vx_scale(vx_add(leaf->bounds.low, leaf->bounds.high), 0.5),
                                vx_face_normal(leaf->item % VX_FACES), -1e-4);
    int64_t block[3];
    for (int axis = 0; axis < 3; axis++)
        block[axis] = (int64_t)floor(inside.at[axis] / BLOCK_SIDE);
    return key_of_block(block);
}

static struct vx_lamp_block *slot_of(const vx_lamp_trees *lamps, uint64_t key)
{
    size_t slot = key & (lamps->block_slots - 1);
    while (lamps->blocks[slot].root && lamps->blocks[slot].key != key)
        slot = (slot + 1) & (lamps->block_slots - 1);
    return &lamps->blocks[slot];
}

/* Returns the end of the faces that share a block with the one at `start`. */
static size_t end_of_block(const vx_bounded_list *faces, size_t start)
{
    const uint64_t key = block_of_face(&faces->all[start]);
    while (++start < faces->count && block_of_face(&faces->all[start]) == key)
        continue;
    return start;
}

static vx_status build_blocks(vx_context *context, vx_bounded_list *faces, vx_lamp_trees *lamps)
{
    size_t count = 0;
    for (size_t start = 0; start < faces->count; start = end_of_block(faces, start))
        count++;
    for (lamps->block_slots = 16; lamps->block_slots < 4 * count;)
        lamps->block_slots *= 2;
    lamps->blocks = vx_alloc_zeroed(context, lamps->block_slots, sizeof *lamps->blocks);
    if (!lamps->blocks)
        return VX_NO_MEMORY;
    for (size_t start = 0, end; start < faces->count; start = end) {
        end = end_of_block(faces, start);
        uint64_t key = block_of_face(&faces->all[start]);
        *slot_of(lamps, key) = (struct vx_lamp_block){key, (uint32_t)lamps->nodes.count + 1};
        VX_TRY(vx_hierarchy_build(context, faces->all + start, end - start, &lamps->nodes));
    }
    return VX_OK;
}

static float area_of(const vx_bounded *leaf)
{
    int axis = (int)(leaf->item % VX_FACES / 2);
    vx_vec3 size = vx_sub(leaf->bounds.high, leaf->bounds.low);
    return (float)(size.at[vx_u_axis(axis)] * size.at[vx_v_axis(axis)]);
}

/* Describes a node and all below it, and returns the index after the last of those. */
static size_t describe(const vx_ray_grid *grid, const vx_lamp_trees *lamps, size_t index,
                       vx_vec3 anchor)
{
    const vx_bounded *node = &lamps->nodes.all[index];
    struct vx_lamp_group *group = &lamps->groups[index];
    group->low = vx_float3_of(vx_sub(node->bounds.low, anchor));
    group->high = vx_float3_of(vx_sub(node->bounds.high, anchor));
    if (!node->second) {
        const unsigned face = node->item % VX_FACES;
        group->powers[face % 2][face / 2] = grid->looks[node->item / VX_FACES].glow * area_of(node);
        return index + 1;
    }
    size_t end = describe(grid, lamps, describe(grid, lamps, index + 1, anchor), anchor);
    for (int side = 0; side < 2; side++)
        group->powers[side] = group[1].powers[side] + lamps->groups[node->second].powers[side];
    return end;
}

static vx_status add_groups(vx_context *context, const vx_ray_grid *grid, vx_lamp_trees *lamps)
{
    lamps->groups = vx_alloc_zeroed(context, lamps->nodes.count, sizeof *lamps->groups);
    if (!lamps->groups)
        return VX_NO_MEMORY;
    for (size_t root = 0; root < lamps->nodes.count;)
        root = describe(grid, lamps, root, lamps->nodes.all[root].bounds.low);
    return VX_OK;
}

vx_status vx_lamp_trees_make(vx_context *context, const vx_ray_grid *grid, bool in_blocks,
                             vx_lamp_trees *lamps)
{
    *lamps = (vx_lamp_trees){0};
    vx_bounded_list faces = {0};
    vx_status status = vx_find_lamp_faces(context, grid, &faces);
    if (status == VX_OK && faces.count)
        status = in_blocks ? build_blocks(context, &faces, lamps)
                           : vx_hierarchy_build(context, faces.all, faces.count, &lamps->nodes);
    vx_free(faces.all);
    return status == VX_OK && lamps->nodes.count ? add_groups(context, grid, lamps) : status;
}

void vx_lamp_trees_free(vx_lamp_trees *lamps)
{
    vx_free(lamps->nodes.all);
    vx_free(lamps->groups);
    vx_free(lamps->blocks);
}

static inline vx_float3 positive_part(vx_float3 v)
{
    return (vx_float3)((vx_lane_mask)v & (v > 0));
}

/* The point that is lit, from the low corner of a tree's root, and its normal. */
typedef struct receiver {
    vx_float3 point, forward, backward; /* The last two are the normal's parts of either sign. */
} receiver;

static receiver receiver_in(const vx_lamp_trees *lamps, size_t root, vx_vec3 point,
                            vx_float3 normal)
{
    return (receiver){vx_float3_of(vx_sub(point, lamps->nodes.all[root].bounds.low)),
                      positive_part(normal), positive_part(-normal)};
}

/* Estimates the light that a group sends to a point, as a fraction. It is 0 only if none can
 * arrive. */
static inline float importance(const struct vx_lamp_group *group, const receiver *lit,
                               float *divisor)
{
    const vx_float3 low = group->low - lit->point, high = group->high - lit->point;
    const vx_float3 middle = low + high, size = high - low;
    const vx_float3 squares = middle * middle + size * size * 0.5f;
    /* These two are the largest cosines at the lamps and at the point, times the distance. */
    const vx_float3 sent =
        group->powers[0] * positive_part(-low) + group->powers[1] * positive_part(high);
    const vx_float3 rise = lit->forward * high - lit->backward * low;
    const vx_float3 sums = (vx_float3){sent[0], rise[0], squares[0], 0} +
                           (vx_float3){sent[1], rise[1], squares[1], 0} +
                           (vx_float3){sent[2], rise[2], squares[2], 0};
    *divisor = sums[2] * sums[2] + 1e-10f;
    return sums[0] * positive_part(sums)[1];
}

typedef struct root_list {
    uint32_t nodes[MAX_ROOTS];
    float weights[MAX_ROOTS], total;
    size_t count;
} root_list;

static void find_roots(const vx_lamp_trees *lamps, vx_vec3 point, vx_float3 normal,
                       root_list *roots)
{
    roots->count = !lamps->blocks;
    roots->nodes[0] = 0;
    roots->weights[0] = roots->total = (float)roots->count;
    if (!lamps->blocks || vx_largest_part(point) > 0x1p40)
        return;
    int64_t first[3];
    for (int axis = 0; axis < 3; axis++)
        first[axis] = (int64_t)floor(point.at[axis] / BLOCK_SIDE - 0.5);
    for (int i = 0; i < MAX_ROOTS; i++) {
        const int64_t block[3] = {first[0] + i % 2, first[1] + i / 2 % 2, first[2] + i / 4};
        uint32_t root = slot_of(lamps, key_of_block(block))->root;
        if (!root)
            continue;
        const receiver lit = receiver_in(lamps, root - 1, point, normal);
        float divisor, weight = importance(&lamps->groups[root - 1], &lit, &divisor);
        weight /= divisor;
        if (weight > 0) {
            roots->nodes[roots->count] = root - 1;
            roots->weights[roots->count++] = weight;
            roots->total += weight;
        }
    }
}

/* Returns the chance of going on to a node's first child, or a negative number for neither. */
static inline float chance_of_first(const vx_lamp_trees *lamps, size_t index, const receiver *lit)
{
    float divisors[2];
    float first = importance(&lamps->groups[index + 1], lit, &divisors[0]);
    float second = importance(&lamps->groups[lamps->nodes.all[index].second], lit, &divisors[1]);
    /* Doubles have the range for these products. */
    double total = (double)first * divisors[1] + (double)second * divisors[0];
    return total > 0 ? (float)((double)first * divisors[1] / total) : -1;
}

/* Returns the density for each unit of solid angle, of a point chosen evenly on a face. */
static float density_on(const vx_bounded *leaf, vx_float3 direction, float distance)
{
    float cosine = -vx_dotf(direction, vx_face_normal(leaf->item % VX_FACES));
    return cosine > 1e-6f ? distance * distance / (cosine * area_of(leaf)) : 0;
}

bool vx_lamp_trees_choose(const vx_lamp_trees *lamps, vx_vec3 point, vx_float3 normal,
                          vx_float3 random, vx_lamp_sample *sample)
{
    root_list roots;
    find_roots(lamps, point, normal, &roots);
    if (roots.count == 0)
        return false;
    /* One number makes all choices. Each gives a part of its range to either child. */
    size_t root = 0;
    float choice = random[2] * roots.total;
    for (; root + 1 < roots.count && choice >= roots.weights[root]; root++)
        choice -= roots.weights[root];
    float range = roots.weights[root];
    size_t index = roots.nodes[root];
    const receiver lit = receiver_in(lamps, index, point, normal);
    for (size_t second; (second = lamps->nodes.all[index].second);) {
        const float first = chance_of_first(lamps, index, &lit);
        if (first < 0)
            return false;
        /* The choice is random, so arithmetic is quicker here than a branch. */
        const size_t takes_second = choice >= range * first;
        const float shares[2] = {first, 1 - first};
        choice -= range * first * (float)takes_second;
        range *= shares[takes_second];
        index += 1 + takes_second * (second - index - 1);
    }
    const float chance = range / roots.total;

    const vx_bounded *leaf = &lamps->nodes.all[index];
    const int axis = (int)(leaf->item % VX_FACES / 2), u = vx_u_axis(axis), v = vx_v_axis(axis);
    const struct vx_lamp_group *face = &lamps->groups[index];
    const vx_float3 shares =
        vx_face_normal(2 * (unsigned)u) * random[0] + vx_face_normal(2 * (unsigned)v) * random[1];
    const vx_float3 offset =
        vx_float3_of(vx_sub(leaf->bounds.low, point)) + (face->high - face->low) * shares;
    sample->distance = sqrtf(vx_maxf(vx_dotf(offset, offset), 1e-20f));
    sample->direction = offset * (1 / sample->distance);
    sample->density = chance * density_on(leaf, sample->direction, sample->distance);
    return sample->density > 0;
}

static bool holds(vx_vec3 low, vx_vec3 high, vx_vec3 point, double slack)
{
    bool inside = true;
    for (int axis = 0; axis < 3; axis++)
        inside &= point.at[axis] >= low.at[axis] - slack && point.at[axis] <= high.at[axis] + slack;
    return inside;
}

bool vx_reaches_lamp(vx_vec3 point, vx_float3 direction, double crossing, vx_vec3 cell,
                     double distance)
{
    return crossing <= distance + SLACK && holds(cell, vx_add(cell, vx_vec(1, 1, 1)),
                                                 vx_advance(point, direction, crossing), SLACK);
}

typedef struct lamp_search {
    const vx_lamp_trees *lamps;
    vx_vec3 point, cell;
    vx_float3 direction;
    receiver lit;
    double distance;
} lamp_search;

static float density_below(const lamp_search *search, size_t index)
{
    const vx_bounded *node = &search->lamps->nodes.all[index];
    if (!holds(node->bounds.low, node->bounds.high, vx_add(search->cell, vx_vec(0.5, 0.5, 0.5)),
               0.5 + SLACK))
        return 0;
    if (node->second) {
        float in_first = density_below(search, index + 1);
        float found = in_first > 0 ? in_first : density_below(search, node->second);
        float first = found > 0 ? chance_of_first(search->lamps, index, &search->lit) : -1;
        return first < 0 ? 0 : found * (in_first > 0 ? first : 1 - first);
    }
    const unsigned axis = node->item % VX_FACES / 2;
    double crossing =
        (node->bounds.low.at[axis] - search->point.at[axis]) / search->direction[axis];
    bool is_reached = crossing > 0 &&
                      vx_reaches_lamp(search->point, search->direction, crossing, search->cell,
                                      search->distance) &&
                      holds(node->bounds.low, node->bounds.high,
                            vx_advance(search->point, search->direction, crossing), 1e-5);
    return is_reached ? density_on(node, search->direction, (float)crossing) : 0;
}

float vx_lamp_trees_density(const vx_lamp_trees *lamps, vx_vec3 point, vx_float3 normal,
                            vx_float3 direction, vx_vec3 cell, double distance)
{
    root_list roots;
    find_roots(lamps, point, normal, &roots);
    for (size_t i = 0; i < roots.count; i++) {
        const lamp_search search = {
            lamps,   point, cell, direction, receiver_in(lamps, roots.nodes[i], point, normal),
            distance};
        float density = density_below(&search, roots.nodes[i]);
        if (density > 0)
            return density * roots.weights[i] / roots.total;
    }
    return 0;
}
