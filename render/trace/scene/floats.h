/* The tracer's arithmetic on directions and light, in single precision. It calls nothing of libm
 * that could differ between machines. */
#ifndef VX_TRACE_SCENE_FLOATS_H
#define VX_TRACE_SCENE_FLOATS_H

#include <stdbool.h>
#include <string.h>

#include "render/base/color.h"
#include "render/math3d/vector.h"

#define VX_PI_F 3.14159265f

/* A direction, a small offset, or linear red, green and blue. The fourth lane is padding. */
typedef float vx_float3 __attribute__((vector_size(16)));

static inline vx_float3 vx_float3_of(vx_vec3 v)
{
    return (vx_float3){(float)v.x, (float)v.y, (float)v.z, 0};
}

static inline vx_float3 vx_float3_of_rgb(vx_rgb light)
{
    return (vx_float3){light.r, light.g, light.b, 0};
}

static inline vx_float3 vx_float3_all(float value)
{
    return (vx_float3){value, value, value, 0};
}

static inline vx_vec3 vx_vec3_of(vx_float3 v)
{
    return vx_vec(v[0], v[1], v[2]);
}

/* Returns the point that lies `distance` along a direction. */
static inline vx_vec3 vx_advance(vx_vec3 point, vx_float3 direction, double distance)
{
    return vx_add(point, vx_scale(vx_vec3_of(direction), distance));
}

static inline float vx_minf(float a, float b)
{
    return a < b ? a : b;
}

static inline float vx_maxf(float a, float b)
{
    return a > b ? a : b;
}

typedef int32_t vx_lane_mask __attribute__((vector_size(sizeof(vx_float3))));

/* Takes `yes` in the lanes for which a comparison held, and `no` in the others. */
static inline vx_float3 vx_select(vx_lane_mask held, vx_float3 yes, vx_float3 no)
{
    return (vx_float3)((held & (vx_lane_mask)yes) | (~held & (vx_lane_mask)no));
}

static inline float vx_dotf(vx_float3 a, vx_float3 b)
{
    vx_float3 products = a * b;
    return products[0] + products[1] + products[2];
}

static inline vx_float3 vx_crossf(vx_float3 a, vx_float3 b)
{
    return (vx_float3){a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2],
                       a[0] * b[1] - a[1] * b[0], 0};
}

static inline vx_float3 vx_normalizef(vx_float3 v)
{
    return v * (1 / sqrtf(vx_maxf(vx_dotf(v, v), 1e-30f)));
}

static inline float vx_largestf(vx_float3 v)
{
    return vx_maxf(vx_maxf(v[0], v[1]), v[2]);
}

static inline float vx_luminance(vx_float3 light)
{
    return vx_dotf(light, (vx_float3){0.2126f, 0.7152f, 0.0722f, 0});
}

/* Returns the normal of a vx_face. */
static inline vx_float3 vx_face_normal(unsigned face)
{
    static const vx_float3 normals[6] = {{1, 0, 0},  {-1, 0, 0}, {0, 1, 0},
                                         {0, -1, 0}, {0, 0, 1},  {0, 0, -1}};
    return normals[face];
}

/* Returns the point of the unit circle at a share of a full turn, from 0 to 1, as x and y. */
static inline vx_float3 vx_on_circle(float share)
{
    /* These are the Taylor series at half of the angle, which the last line doubles. */
    float half = (share - 0.5f) * VX_PI_F, squared = half * half;
    vx_float3 series = (vx_float3){1 / 40320.0f, 1 / 362880.0f} * squared;
    series = (series - (vx_float3){1 / 720.0f, 1 / 5040.0f}) * squared;
    series = (series + (vx_float3){1 / 24.0f, 1 / 120.0f}) * squared;
    series = (series - (vx_float3){1 / 2.0f, 1 / 6.0f}) * squared + 1;
    float cosine = series[0], sine = series[1] * half;
    return (vx_float3){cosine * cosine - sine * sine, 2 * sine * cosine, 0, 0};
}

/* Turns a vector whose z is along `normal` into the world's axes. */
static inline vx_float3 vx_around(vx_float3 normal, vx_float3 local)
{
    float sign = copysignf(1, normal[2]), a = -1 / (sign + normal[2]);
    float b = normal[0] * normal[1] * a;
    vx_float3 first = {1 + sign * normal[0] * normal[0] * a, sign * b, -sign * normal[0], 0};
    vx_float3 second = {b, sign + normal[1] * normal[1] * a, -normal[1], 0};
    return first * local[0] + second * local[1] + normal * local[2];
}

/* Returns 2 to a power, right to about six digits. The power is held within -100 to 100. */
static inline float vx_exp2(float power)
{
    float held = vx_minf(vx_maxf(power, -100), 100);
    int32_t whole = (int32_t)(held + 100.5f) - 100;
    float x = (held - (float)whole) * 0.69314718f, scale;
    memcpy(&scale, &(uint32_t){(uint32_t)(whole + 127) << 23}, sizeof scale);
    return scale * (1 + x * (1 + x * (0.5f + x * (1 / 6.0f + x * (1 / 24.0f + x / 120)))));
}

/* Returns the logarithm to base 2 of a value from 0 to 1, and -20 at least. */
static inline float vx_log2(float value)
{
    int whole;
    value = frexpf(vx_maxf(value, 0x1p-20f), &whole);
    if (value < 0.7f) { /* The series is best near 1. */
        value *= 2;
        whole--;
    }
    float x = (value - 1) / (value + 1);
    return (float)whole + 2.88539008f * x * (1 + x * x * (1 / 3.0f + x * x / 5));
}

#endif
