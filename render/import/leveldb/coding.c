#include "render/import/leveldb/coding.h"

#include <pthread.h>

uint64_t vx_leveldb_number(vx_cursor *cursor)
{
    uint64_t number = 0;
    for (unsigned shift = 0; shift < 64; shift += 7) {
        uint8_t byte = vx_cursor_u8(cursor);
        number |= (uint64_t)(byte & 0x7f) << shift;
        if (byte < 0x80)
            return number;
    }
    vx_cursor_fail(cursor, "a number has more than 64 bits");
    return 0;
}

vx_bytes vx_leveldb_string(vx_cursor *cursor)
{
    return vx_cursor_take(cursor, vx_leveldb_number(cursor), 1);
}

enum { SLICES = 8 };

/* remainders[n][b] is the CRC of the byte b followed by n zeros, so eight bytes take one step. */
static uint32_t remainders[SLICES][256];

static void fill_remainders(void)
{
    const uint32_t castagnoli = 0x82f63b78;
    for (uint32_t byte = 0; byte < 256; byte++) {
        uint32_t crc = byte;
        for (int slice = 0; slice < SLICES; slice++) {
            for (int bit = 0; bit < 8; bit++)
                crc = crc >> 1 ^ (crc & 1 ? castagnoli : 0);
            remainders[slice][byte] = crc;
        }
    }
}

uint32_t vx_leveldb_checksum(vx_bytes bytes)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, fill_remainders);
    uint32_t crc = UINT32_MAX;
    size_t at = 0;
    for (; bytes.size - at >= SLICES; at += SLICES) {
        uint64_t word = vx_load_number(bytes.data + at, SLICES, false) ^ crc;
        crc = 0;
#pragma GCC unroll 8
        for (int i = 0; i < SLICES; i++)
            crc ^= remainders[SLICES - 1 - i][word >> 8 * i & 0xff];
    }
    for (; at < bytes.size; at++)
        crc = crc >> 8 ^ remainders[0][(crc ^ bytes.data[at]) & 0xff];
    crc = ~crc;
    return (crc >> 15 | crc << 17) + 0xa282ead8u;
}
