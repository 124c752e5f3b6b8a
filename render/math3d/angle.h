/* Trigonometry in degrees, from arithmetic alone, so that every machine gets the same bits.
 * Exact at the multiples of 90, and as accurate for a huge angle as for a small one. */
#ifndef VX_MATH3D_ANGLE_H
#define VX_MATH3D_ANGLE_H

double vx_sin(double degrees);
double vx_cos(double degrees);
double vx_tan(double degrees);
/* The angle of the point (x, y), from -180 to 180; 0 for the origin. */
double vx_atan2(double y, double x);

#endif
