/* A hash for kilobytes at a time, which is the same on every machine and not cryptographic. */
#ifndef VX_BASE_HASH_LONG_H
#define VX_BASE_HASH_LONG_H

#include "render/base/hash.h"

/* It keeps four independent states, so that their multiplications overlap. Each step can be undone,
 * so a change within one word always changes the result. */
static inline uint64_t vx_hash_long(uint64_t state, const void *data, size_t size)
{
    const uint8_t *bytes = data;
    uint64_t lanes[4] = {1, 2, 3, size};
    for (; size >= sizeof lanes; size -= sizeof lanes) {
#pragma GCC unroll 4
        for (size_t lane = 0; lane < 4; lane++, bytes += sizeof *lanes) {
            uint64_t bits;
            memcpy(&bits, bytes, sizeof bits);
            bits = (bits ^ lanes[lane]) * 0xbf58476d1ce4e5b9u;
            bits = (bits ^ bits >> 32) * 0x94d049bb133111ebu;
            lanes[lane] = bits ^ bits >> 29;
        }
    }
    return vx_hash_bytes(vx_hash_bytes(state, lanes, sizeof lanes), bytes, size);
}

#endif
