/* A slow reference for the rasteriser, which steps rays from cell to cell in double precision. It
 * shares no code with the pipeline. */
#ifndef VX_TESTS_SUPPORT_RAY_CASTER_H
#define VX_TESTS_SUPPORT_RAY_CASTER_H

#include "tests/support/picture.h"

/* The points origin + depth * direction, from `near` to `far`. */
typedef struct ray {
    vx_vec3 origin, direction;
    double near, far;
} ray;

typedef struct contact {
    bool found;
    double depth;
    vx_vec3 normal;
    int32_t hit[VX_HIT_FIELDS];
} contact;

/* Returns the ray through the image point (x, y). Pixel (0, 0) has its centre at (0.5, 0.5). */
ray ray_through(const vx_view *view, double x, double y);
vx_vec3 point_on(ray line, double depth);

/* Returns the first front face that the ray meets, in a model of built-in materials. Without
 * `translucency`, water and glass hide their neighbours' faces as stone does. */
contact cast_at_voxels(const dense *model, bool translucency, ray line);
/* Does the same for an actor's triangles, with their flat normals. Only the face of `hit` is
 * set. */
contact cast_at_triangles(const vx_actor *actor, ray line);
contact nearer_contact(contact a, contact b);

typedef contact caster(const void *scene, ray line);

/* Asserts that each pixel's depth (to 0.02%), normal and hit are those of a ray within 1/64 pixel
 * of its centre. Returns how many pixels show a surface. */
int assert_as_cast(picture image, const vx_view *view, caster *cast, const void *scene);

#endif
