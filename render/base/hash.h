/* Fast hashes for tables, noise and cache keys, which are the same on every machine. They are not
 * cryptographic: use SHA-256 to identify content that somebody could forge. */
#ifndef VX_BASE_HASH_H
#define VX_BASE_HASH_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* Mixes `value` into `state`. Every bit of either affects every bit of the result. */
static inline uint64_t vx_hash_mix(uint64_t state, uint64_t value)
{
    uint64_t bits = (state ^ value) + 0x9e3779b97f4a7c15u; /* the constants are SplitMix64's */
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9u;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebu;
    return bits ^ bits >> 31;
}

static inline uint64_t vx_hash_bytes(uint64_t state, const void *data, size_t size)
{
    const uint8_t *bytes = data;
    uint64_t word;
    for (; size >= sizeof word; bytes += sizeof word, size -= sizeof word) {
        memcpy(&word, bytes, sizeof word);
        state = vx_hash_mix(state, word);
    }
    for (word = size; size > 0; size--)
        word = word << 8 | *bytes++;
    return vx_hash_mix(state, word);
}

/* Returns a hash of a seed and a point of the integer grid. */
static inline uint64_t vx_hash_point(uint64_t seed, int64_t x, int64_t y, int64_t z)
{
    uint64_t state = vx_hash_mix(vx_hash_mix(seed, 0), (uint64_t)x);
    return vx_hash_mix(vx_hash_mix(state, (uint64_t)y), (uint64_t)z);
}

/* Maps a hash to a number in [0, 1). */
static inline double vx_hash_unit(uint64_t hash)
{
    return (double)(hash >> 11) / 9007199254740992.0;
}

#endif
