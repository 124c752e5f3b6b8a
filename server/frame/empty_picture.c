#include "server/frame/empty_picture.h"

#include "render/world/paged.h"

/* A world's bounding box, cut across one axis into 64 slices. */
typedef struct slicing {
    int axis;
    int64_t start, thickness;
} slicing;

enum { SLICES = 64 };

static uint64_t slices_between(int64_t first, int64_t last)
{
    return (UINT64_MAX << first) & (UINT64_MAX >> (SLICES - 1 - last));
}

/* Returns a bit for each slice that the node reaches into. `corner` is the node's lowest coordinate
 * on the axis. */
static uint64_t slices_reached(const slicing *cut, const vx_node *node, int level, int64_t corner)
{
    if (!node)
        return 0;
    int64_t first = (corner + node->low[cut->axis] - cut->start) / cut->thickness;
    int64_t last = (corner + node->high[cut->axis] - cut->start) / cut->thickness;
    uint64_t reached = 0;
    for (int child = 0; child < 8 && !node->chunk && last - first > 1; child++) {
        int64_t step = child >> cut->axis & 1 ? (int64_t)VX_CHUNK_SIDE << (level - 1) : 0;
        reached |= slices_reached(cut, node->children[child], level - 1, corner + step);
    }
    return reached ? reached : slices_between(first, last);
}

static uint64_t slices_of_pages(const slicing *cut, const vx_world *world, vx_box bounds)
{
    uint64_t reached = 0;
    for (size_t page = 0; page < vx_world_page_count(world); page++) {
        vx_box box = vx_box_intersection(vx_world_page_box(world, page), bounds);
        if (!vx_box_is_empty(box))
            reached |= slices_between((box.from[cut->axis] - cut->start) / cut->thickness,
                                      (box.to[cut->axis] - cut->start) / cut->thickness);
    }
    return reached;
}

/* Whether most of the world's longest side is empty. */
static bool is_mostly_gap(const vx_world *world, vx_box box)
{
    int axis = 0;
    for (int other = 1; other < 3; other++)
        if (vx_box_side(box, other) > vx_box_side(box, axis))
            axis = other;
    int64_t side = vx_box_side(box, axis);
    slicing cut = {axis, box.from[axis], (side + SLICES - 1) / SLICES};
    uint64_t reached = world->pages ? slices_of_pages(&cut, world, box)
                                    : slices_reached(&cut, world->root, VX_ROOT_LEVEL, INT32_MIN);
    return __builtin_popcountll(reached) * cut.thickness * 4 < side;
}

void vx_warn_of_empty_picture(vx_context *context, const vx_plan *plan, const vx_frame *frame,
                              vx_bounds subject, uint64_t covered_pixels)
{
    bool fitted = vx_camera_is_fitted(&plan->camera) && plan->animation.keys.count == 0;
    bool little = covered_pixels < (uint64_t)frame->view.width * frame->view.height / 50;
    vx_box box = fitted && little ? vx_world_bounds(frame->world) : VX_NO_BOX;
    if (vx_bounds_are_empty(subject))
        vx_warn(context, "the picture is empty: the scene has no visible voxel and no actor");
    else if (!vx_box_is_empty(box) && is_mostly_gap(frame->world, box))
        vx_warn(context,
                "the picture shows next to nothing, because voxels far apart stretch the world "
                "from [%d, %d, %d] to [%d, %d, %d]: choose a part with scene.world.crop, or give "
                "the camera a position",
                box.from[0], box.from[1], box.from[2], box.to[0], box.to[1], box.to[2]);
    else if (covered_pixels == 0 && fitted && frame->actor_count)
        vx_warn(context,
                "the picture is empty: the voxels and actors that it frames lie from "
                "[%.10g, %.10g, %.10g] to [%.10g, %.10g, %.10g]; check the actors' positions, and "
                "that their triangles are counter-clockwise from outside",
                subject.low.x, subject.low.y, subject.low.z, subject.high.x, subject.high.y,
                subject.high.z);
    else if (covered_pixels == 0)
        vx_warn(context,
                "the picture is empty: the camera sees nothing of the scene, which lies from "
                "[%.10g, %.10g, %.10g] to [%.10g, %.10g, %.10g]; check its position (from inside a "
                "solid, no face shows), its direction (yaw 0 looks toward -z), near and far",
                subject.low.x, subject.low.y, subject.low.z, subject.high.x, subject.high.y,
                subject.high.z);
}
