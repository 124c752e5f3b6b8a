#include "render/trace/scene/hierarchy.h"

#include "render/base/memory.h"

/* Below this depth a node's items are halved as they lie, so that no tree is much deeper. */
enum { DEEPEST_SPLIT = 48 };

vx_status vx_bounded_add(vx_context *context, vx_bounded_list *list, vx_bounds bounds, size_t item)
{
    if (list->count == UINT32_MAX || item > UINT32_MAX)
        return vx_fail(context, VX_TOO_LARGE, "a photo has too many triangles or lamps");
    VX_TRY(vx_reserve(context, &list->all, &list->capacity, list->count + 1, sizeof *list->all));
    list->all[list->count++] = (vx_bounded){bounds, 0, (uint32_t)item};
    return VX_OK;
}

static vx_vec3 twice_the_centre(const vx_bounded *leaf)
{
    return vx_add(leaf->bounds.low, leaf->bounds.high);
}

/* Moves the leaves whose centres lie before the middle of the longest axis to the front, and
 * returns their number. */
static size_t split(vx_bounded *leaves, size_t count)
{
    vx_bounds centres = VX_NO_BOUNDS;
    for (size_t i = 0; i < count; i++)
        centres = vx_bounds_including(centres, twice_the_centre(&leaves[i]));
    vx_vec3 size = vx_sub(centres.high, centres.low);
    int axis = size.x >= size.y && size.x >= size.z ? 0 : size.z >= size.y ? 2 : 1;
    size_t before = 0;
    for (size_t i = 0; i < count; i++) {
        vx_bounded leaf = leaves[i];
        if (twice_the_centre(&leaf).at[axis] < centres.low.at[axis] + size.at[axis] / 2) {
            leaves[i] = leaves[before];
            leaves[before++] = leaf;
        }
    }
    return before;
}

static vx_status build(vx_context *context, vx_bounded *leaves, size_t count, unsigned depth,
                       vx_bounded_list *nodes)
{
    const size_t own = nodes->count;
    VX_TRY(vx_bounded_add(context, nodes, leaves->bounds, leaves->item));
    if (count == 1)
        return VX_OK;
    if (count > 256)
        VX_TRY(vx_poll(context));
    size_t first = depth < DEEPEST_SPLIT ? split(leaves, count) : 0;
    first = first == 0 || first == count ? count / 2 : first;
    VX_TRY(build(context, leaves, first, depth + 1, nodes));
    const size_t second = nodes->count;
    VX_TRY(build(context, leaves + first, count - first, depth + 1, nodes));
    nodes->all[own].second = (uint32_t)second;
    nodes->all[own].bounds = vx_bounds_union(nodes->all[own + 1].bounds, nodes->all[second].bounds);
    return VX_OK;
}

vx_status vx_hierarchy_build(vx_context *context, vx_bounded *leaves, size_t count,
                             vx_bounded_list *nodes)
{
    return build(context, leaves, count, 0, nodes);
}
