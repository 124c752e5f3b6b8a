#include "render/scene/turned_light.h"

#include "render/math3d/angle.h"
#include "render/math3d/matrix.h"
#include "render/world/shape.h"

void vx_light_turn(vx_light *light, double yaw)
{
    static const int clockwise[4] = {VX_FACE_NORTH, VX_FACE_EAST, VX_FACE_SOUTH, VX_FACE_WEST};
    if (yaw == 0)
        return;
    const vx_light before = *light;
    const vx_basis turn = vx_basis_from_angles(yaw, 0, 0);
    light->sun_direction = vx_basis_apply(&turn, before.sun_direction);
    /* A side gets the ambient light of the one or two sides that faced its way before the turn. */
    for (int side = 0; side < 4; side++) {
        vx_rgb sum = {0};
        for (int other = 0; other < 4; other++) {
            const double facing = vx_max(vx_cos(90 * (side - other) - yaw), 0);
            const float share = (float)(facing * facing);
            const vx_rgb part = before.ambient[clockwise[other]];
            sum = (vx_rgb){sum.r + share * part.r, sum.g + share * part.g, sum.b + share * part.b};
        }
        light->ambient[clockwise[side]] = sum;
    }
}
