/* Three-dimensional vectors in double precision, for points and directions, and small helpers for
 * numbers. */
#ifndef VX_MATH3D_VECTOR_H
#define VX_MATH3D_VECTOR_H

#include <math.h>

typedef union vx_vec3 {
    struct {
        double x, y, z;
    };
    double at[3];
} vx_vec3;

static inline vx_vec3 vx_vec(double x, double y, double z)
{
    return (vx_vec3){{x, y, z}};
}

static inline vx_vec3 vx_add(vx_vec3 a, vx_vec3 b)
{
    return vx_vec(a.x + b.x, a.y + b.y, a.z + b.z);
}

static inline vx_vec3 vx_sub(vx_vec3 a, vx_vec3 b)
{
    return vx_vec(a.x - b.x, a.y - b.y, a.z - b.z);
}

static inline vx_vec3 vx_scale(vx_vec3 a, double factor)
{
    return vx_vec(a.x * factor, a.y * factor, a.z * factor);
}

static inline double vx_dot(vx_vec3 a, vx_vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline vx_vec3 vx_cross(vx_vec3 a, vx_vec3 b)
{
    return vx_vec(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

static inline double vx_length(vx_vec3 a)
{
    return sqrt(vx_dot(a, a));
}

/* Returns the vector at length 1. The zero vector stays zero. */
static inline vx_vec3 vx_normalize(vx_vec3 a)
{
    double length = vx_length(a);
    return length > 0 ? vx_vec(a.x / length, a.y / length, a.z / length) : a;
}

/* These replace fmin and fmax, which treat signed zeros differently from one CPU to the next. */
static inline double vx_min(double a, double b)
{
    return a < b ? a : b;
}

static inline double vx_max(double a, double b)
{
    return a > b ? a : b;
}

static inline double vx_clamp(double value, double low, double high)
{
    return vx_min(vx_max(value, low), high);
}

static inline double vx_mix(double from, double to, double share)
{
    return from + (to - from) * share;
}

static inline double vx_largest_part(vx_vec3 a)
{
    return vx_max(vx_max(fabs(a.x), fabs(a.y)), fabs(a.z));
}

/* Normalises a vector from a request, whose squared length may overflow or underflow. */
static inline vx_vec3 vx_direction(vx_vec3 a)
{
    double largest = vx_largest_part(a);
    return largest > 0 ? vx_normalize(vx_vec(a.x / largest, a.y / largest, a.z / largest)) : a;
}

#endif
