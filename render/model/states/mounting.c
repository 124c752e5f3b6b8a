#include "render/model/states/mounting.h"

#include <string.h>

#include "render/model/states/state.h"

enum { X, Y, UP = 4, DOWN = 5 };

/* Returns quarter turns from north, UP or DOWN. */
static int facing_of(const char *state, bool by_orientation)
{
    static const char *const ways[] = {"north", "east", "south", "west", "up", "down"};
    const char *value = vx_state_value(state, by_orientation ? "orientation" : "facing");
    for (int way = 0; value && way <= DOWN; way++)
        if (strncmp(value, ways[way], strlen(ways[way])) == 0)
            return way;
    return 0;
}

void vx_mount(vx_model_placement *placement, vx_mounting mounting, const char *state)
{
    const int front = facing_of(state, true), way = front ? front : facing_of(state, false);
    const int face = vx_state_choice(state, "face", "floor wall ceiling");
    const int rotation = vx_state_number(state, "rotation");
    const int steps = (rotation < 0 ? 0 : rotation) + (mounting == VX_ROTATED ? 8 : 0);
    int x = 0, y = way < UP ? way : 0;
    placement->yaw = 0;
    switch (mounting) {
    case VX_UNTURNED:
        y = 0;
        break;
    case VX_FACES_NORTH:
        x = way == UP ? 3 : way == DOWN ? 1 : 0;
        break;
    case VX_POINTS_UP:
        x = way == UP ? 0 : way == DOWN ? 2 : 1;
        break;
    case VX_ALONG_Y:
        x = vx_state_is(state, "axis", "x z");
        y = vx_state_is(state, "axis", "x");
        break;
    case VX_ON_FLOOR:
        x = face < 0 ? 0 : face;
        y += x == 2 ? 2 : 0;
        break;
    case VX_ROTATED:
    case VX_ROTATED_HEAD:
        y = steps / 4;
        placement->yaw = steps % 4 * 22.5;
        break;
    }
    placement->turns[X] = (uint8_t)x;
    placement->turns[Y] = (uint8_t)(y % 4);
    placement->turns[2] = 0;
}
