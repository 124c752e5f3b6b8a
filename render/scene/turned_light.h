/* Turns the light with the camera, so that a sprite is lit alike from every direction. */
#ifndef VX_SCENE_TURNED_LIGHT_H
#define VX_SCENE_TURNED_LIGHT_H

#include "render/scene/light.h"

/* Turns the sun and the ambient light about the vertical, as vx_camera_turn turns a camera. */
void vx_light_turn(vx_light *light, double yaw);

#endif
