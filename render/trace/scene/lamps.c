#include "render/trace/scene/lamps.h"

#include "render/base/hash.h"
#include "render/base/memory.h"
#include "render/trace/scene/lamp_faces.h"

enum { BLOCK_SIDE = 1 << VX_LAMP_BLOCK_SHIFT, MAX_ROOTS = 8 };

#define SLACK 2e-3 /* for the rounding of where a ray meets a face */
#define BELOW_ONE 0x1.fffffep-1f

typedef int32_t lane_bits __attribute__((vector_size(sizeof(vx_float3))));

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

static struct vx_lamp_block *slot_of(const vx_lamps *lamps, uint64_t key)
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

static vx_status build_blocks(vx_context *context, vx_bounded_list *faces, vx_lamps *lamps)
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

static vx_status add_powers(vx_context *context, const vx_grid *grid, vx_lamps *lamps)
{
    lamps->powers = vx_alloc_zeroed(context, lamps->nodes.count, sizeof *lamps->powers);
    if (!lamps->powers)
        return VX_NO_MEMORY;
    for (size_t i = lamps->nodes.count; i-- > 0;) {
        const vx_bounded *node = &lamps->nodes.all[i];
        unsigned face = node->item % VX_FACES;
        for (int side = 0; side < 2 && node->second; side++)
            lamps->powers[i][side] = lamps->powers[i + 1][side] + lamps->powers[node->second][side];
        if (!node->second)
            lamps->powers[i][face % 2][face / 2] =
                grid->looks[node->item / VX_FACES].glow * area_of(node);
    }
    return VX_OK;
}

vx_status vx_lamps_make(vx_context *context, const vx_grid *grid, bool in_blocks, vx_lamps *lamps)
{
    *lamps = (vx_lamps){0};
    vx_bounded_list faces = {0};
    vx_status status = vx_find_lamp_faces(context, grid, &faces);
    if (status == VX_OK && faces.count)
        status = in_blocks ? build_blocks(context, &faces, lamps)
                           : vx_hierarchy_build(context, faces.all, faces.count, &lamps->nodes);
    vx_free(faces.all);
    return status == VX_OK && lamps->nodes.count ? add_powers(context, grid, lamps) : status;
}

void vx_lamps_free(vx_lamps *lamps)
{
    vx_free(lamps->nodes.all);
    vx_free(lamps->powers);
    vx_free(lamps->blocks);
}

static inline vx_float3 positive_part(vx_float3 v)
{
    return (vx_float3)((lane_bits)v & (v > 0));
}

/* Estimates the light that a node sends to a point. It is 0 only if none can arrive. */
static inline float importance(const vx_lamps *lamps, size_t index, vx_vec3 point, vx_float3 normal)
{
    const vx_bounds *bounds = &lamps->nodes.all[index].bounds;
    vx_float3 low = vx_float3_of(vx_sub(bounds->low, point));
    vx_float3 high = vx_float3_of(vx_sub(bounds->high, point));
    vx_float3 middle = (low + high) * 0.5f, half = (high - low) * 0.5f;
    float squared = vx_dotf(middle, middle) + 0.5f * vx_dotf(half, half) + 1e-6f;
    /* These two are the largest cosines at the lamps and at the point, times the distance. */
    vx_float3 sent = lamps->powers[index][0] * positive_part(-low) +
                     lamps->powers[index][1] * positive_part(high);
    vx_float3 rise = positive_part(normal) * high - positive_part(-normal) * low;
    return (sent[0] + sent[1] + sent[2]) * vx_maxf(rise[0] + rise[1] + rise[2], 0) /
           (squared * squared);
}

typedef struct root_list {
    uint32_t nodes[MAX_ROOTS];
    float weights[MAX_ROOTS], total;
    size_t count;
} root_list;

static void find_roots(const vx_lamps *lamps, vx_vec3 point, vx_float3 normal, root_list *roots)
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
        float weight = root ? importance(lamps, root - 1, point, normal) : 0;
        if (weight > 0) {
            roots->nodes[roots->count] = root - 1;
            roots->weights[roots->count++] = weight;
            roots->total += weight;
        }
    }
}

/* Returns the chance of going on to a node's first child, or a negative number for neither. */
static inline float chance_of_first(const vx_lamps *lamps, size_t index, vx_vec3 point,
                                    vx_float3 normal)
{
    float first = importance(lamps, index + 1, point, normal);
    float total = first + importance(lamps, lamps->nodes.all[index].second, point, normal);
    return total > 0 ? first / total : -1;
}

/* Returns the density for each unit of solid angle, of a point chosen evenly on a face. */
static float density_on(const vx_bounded *leaf, vx_float3 direction, float distance)
{
    float cosine = -vx_dotf(direction, vx_face_normal(leaf->item % VX_FACES));
    return cosine > 1e-6f ? distance * distance / (cosine * area_of(leaf)) : 0;
}

bool vx_lamps_choose(const vx_lamps *lamps, vx_vec3 point, vx_float3 normal, vx_float3 random,
                     vx_lamp_sample *sample)
{
    root_list roots;
    find_roots(lamps, point, normal, &roots);
    if (roots.count == 0)
        return false;
    /* One number makes all choices: each stretches the part of it that it took back to [0, 1). */
    size_t root = 0;
    float choice = random[2] * roots.total;
    for (; root + 1 < roots.count && choice >= roots.weights[root]; root++)
        choice -= roots.weights[root];
    choice = vx_minf(choice / roots.weights[root], BELOW_ONE);
    float chance = roots.weights[root] / roots.total;
    size_t index = roots.nodes[root];
    while (lamps->nodes.all[index].second) {
        float first = chance_of_first(lamps, index, point, normal);
        if (first < 0)
            return false;
        bool takes_first = choice < first;
        float share = takes_first ? first : 1 - first;
        choice = vx_minf((takes_first ? choice : choice - first) / share, BELOW_ONE);
        chance *= share;
        index = takes_first ? index + 1 : lamps->nodes.all[index].second;
    }

    const vx_bounded *leaf = &lamps->nodes.all[index];
    const int axis = (int)(leaf->item % VX_FACES / 2), u = vx_u_axis(axis), v = vx_v_axis(axis);
    vx_vec3 target = leaf->bounds.low;
    target.at[u] = vx_mix(target.at[u], leaf->bounds.high.at[u], random[0]);
    target.at[v] = vx_mix(target.at[v], leaf->bounds.high.at[v], random[1]);
    vx_float3 offset = vx_float3_of(vx_sub(target, point));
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
    const vx_lamps *lamps;
    vx_vec3 point, cell;
    vx_float3 normal, direction;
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
        float first =
            found > 0 ? chance_of_first(search->lamps, index, search->point, search->normal) : -1;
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

float vx_lamps_density(const vx_lamps *lamps, vx_vec3 point, vx_float3 normal, vx_float3 direction,
                       vx_vec3 cell, double distance)
{
    const lamp_search search = {lamps, point, cell, normal, direction, distance};
    root_list roots;
    find_roots(lamps, point, normal, &roots);
    for (size_t i = 0; i < roots.count; i++) {
        float density = density_below(&search, roots.nodes[i]);
        if (density > 0)
            return density * roots.weights[i] / roots.total;
    }
    return 0;
}
