/* The table with which a kernel packs some lanes of a vector together. */
#ifndef VX_MATH3D_PACKING_H
#define VX_MATH3D_PACKING_H

#include <stdint.h>

/* For each set of eight bits, lists the numbers of its bits, a byte each from the lowest. */
static inline void vx_fill_packing(uint64_t packing[256])
{
    packing[0] = 0;
    for (unsigned set = 1; set < 256; set++)
        packing[set] = packing[set & (set - 1)] << 8 | (unsigned)__builtin_ctz(set);
}

#endif
