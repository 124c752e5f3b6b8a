/* Gathers the light of the sun, the lamps and the sky for a path. Rays are aimed at the first two,
 * since scattered ones would seldom find them. Those rays pass straight through glass and water. */
#ifndef VX_TRACE_PATHS_LIGHTS_H
#define VX_TRACE_PATHS_LIGHTS_H

#include "render/trace/paths/path.h"
#include "render/trace/paths/scatter.h"

/* Aims rays from the origin of the path's ray, where `lobe` scatters with the path's throughput.
 * `lamp_choice` is a number in [0, 1). */
void vx_aim_at_lights(vx_wave *wave, vx_path *path, const vx_lobe *lobe, float lamp_choice);

/* Aims the rays that find how much shadow falls on the ground, at the origin of the path's ray. */
void vx_aim_from_ground(vx_wave *wave, vx_path *path);

/* Traces all rays that have been aimed, and adds their light to their paths. */
vx_status vx_trace_light_rays(vx_context *context, vx_wave *wave);

/* These add the light of a glowing surface that the path's ray has hit, and that of the sky. */
void vx_add_emission(const vx_traced_scene *scene, vx_path *path, const vx_ray_hit *hit);
void vx_add_sky(const vx_traced_scene *scene, vx_path *path);

/* Returns the sky's colour in a direction, as the camera sees it. */
vx_float3 vx_visible_sky(const vx_light *light, vx_float3 direction);

/* Returns where a ray from the origin of the path's ray leaves the scene's reach. */
float vx_reach_along(const vx_traced_scene *scene, const vx_path *path, vx_float3 direction);

#endif
