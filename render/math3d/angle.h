/* Trigonometry in degrees. It uses plain arithmetic instead of libm, so that every machine gets the
 * same bits. It is exact at multiples of 90, and as accurate for huge angles as for small ones. */
#ifndef VX_MATH3D_ANGLE_H
#define VX_MATH3D_ANGLE_H

double vx_sin(double degrees);
double vx_cos(double degrees);
double vx_tan(double degrees);
/* Returns the angle of the point (x, y), from -180 to 180, or 0 for the origin. */
double vx_atan2(double y, double x);

#endif
