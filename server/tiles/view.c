#include "server/tiles/view.h"

#include <string.h>

static const vx_map_view VIEWS[] = {
    /* From the top, voxels keep to the grid of pixels down to one pixel each. */
    {"top", NULL, 0, 90, 1, 4},
    {"isometric", "southeast", -45, VX_ISOMETRIC_PITCH, M_SQRT2, 2},
    {"isometric", "southwest", 45, VX_ISOMETRIC_PITCH, M_SQRT2, 2},
    {"isometric", "northwest", 135, VX_ISOMETRIC_PITCH, M_SQRT2, 2},
    {"isometric", "northeast", -135, VX_ISOMETRIC_PITCH, M_SQRT2, 2},
};

static bool faces(const vx_map_view *view, const char *direction)
{
    return view->direction && strcmp(view->direction, direction) == 0;
}

vx_status vx_map_view_find(vx_context *context, const char *name, const char *direction,
                           vx_map_view *view)
{
    bool is_direction = !direction;
    for (size_t i = 0; i < VX_COUNT(VIEWS) && !is_direction; i++)
        is_direction = faces(&VIEWS[i], direction);
    if (!is_direction)
        return vx_fail(context, VX_INVALID,
                       "there is no direction \"%s\": use southeast, southwest, northwest or "
                       "northeast",
                       direction);
    for (const vx_map_view *each = VIEWS; each < VIEWS + VX_COUNT(VIEWS); each++) {
        if (strcmp(name, each->name) == 0 &&
            (!direction || !each->direction || faces(each, direction))) {
            *view = *each;
            return VX_OK;
        }
    }
    return vx_fail(context, VX_NOT_FOUND, "there is no view \"%s\": use top or isometric", name);
}
