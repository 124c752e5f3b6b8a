/* The judge of the rasteriser: rays stepped from cell to cell in double precision. It shares no
 * code with the pipeline. */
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

/* Through the image point (x, y); pixel (0, 0) has its centre at (0.5, 0.5). */
ray ray_through(const vx_view *view, double x, double y);
vx_vec3 point_on(ray line, double depth);

/* The first face that is turned toward the ray, in a model of built-in materials. Unless
 * `translucency`, water and glass hide their neighbours' faces as stone does. */
contact cast_at_voxels(const dense *model, bool translucency, ray line);
/* The same for an actor's triangles, with their flat normals. `hit` has only its face. */
contact cast_at_triangles(const vx_actor *actor, ray line);
contact nearer_contact(contact a, contact b);

typedef contact caster(const void *scene, ray line);

/* Each pixel's depth, normal and hit are those of a ray within 1/64 pixel of its centre, the depth
 * to 0.02%. Returns how many pixels show a surface. */
int assert_as_cast(picture image, const vx_view *view, caster *cast, const void *scene);

#endif
