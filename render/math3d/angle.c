#include "render/math3d/angle.h"

#include <math.h>

#define RADIANS_A_DEGREE (3.14159265358979323846 / 180)

/* Sums the Taylor series of cos(x) if `power` is 0, or of sin(x) / x if it is 1. Up to 45 degrees,
 * the first omitted term is below 1e-20. */
static double taylor(double x, int power)
{
    double sum = 1;
    for (int n = 18 + power; n > 1; n -= 2)
        sum = 1 - sum * x * x / (n * (n - 1));
    return sum;
}

/* Returns the sine of an angle plus some right angles. The reduction to 0..45 degrees is exact. */
static double sine(double degrees, int right_angles)
{
    double turn = fmod(fabs(degrees), 360), rest = fmod(turn, 90);
    int quadrant = right_angles + (turn >= 90) + (turn >= 180) + (turn >= 270);
    double x = (rest > 45 ? 90 - rest : rest) * RADIANS_A_DEGREE;
    double size = (rest > 45) == (quadrant % 2 == 1) ? x * taylor(x, 1) : taylor(x, 0);
    /* sine and cosine must be equal here, or a quarter turn's matrix would not be exact */
    if (rest == 45)
        size = sqrt(0.5);
    return quadrant & 2 ? 0 - size : size;
}

double vx_sin(double degrees)
{
    return sine(degrees, degrees < 0 ? 2 : 0);
}

double vx_cos(double degrees)
{
    return sine(degrees, 1);
}

double vx_tan(double degrees)
{
    return vx_sin(degrees) / vx_cos(degrees);
}

/* Takes a slope from 0 to 1. Halving the angle twice brings it below 0.2, where twelve terms
 * suffice. */
static double arctangent(double slope)
{
    for (int halving = 0; halving < 2; halving++)
        slope /= 1 + sqrt(1 + slope * slope);
    double sum = 0;
    for (int n = 23; n > 0; n -= 2)
        sum = 1.0 / n - slope * slope * sum;
    return 4 * slope * sum / RADIANS_A_DEGREE;
}

double vx_atan2(double y, double x)
{
    double rise = fabs(y), run = fabs(x);
    if (rise == 0 && run == 0)
        return 0;
    double angle = rise > run ? 90 - arctangent(run / rise) : arctangent(rise / run);
    if (x < 0)
        angle = 180 - angle;
    return y < 0 ? -angle : angle;
}
