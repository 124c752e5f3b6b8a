/* Writes LevelDB's files, for the tests and for the fuzzer. That links with neither Check nor the
 * other helpers, so all is in this header. */
#ifndef VX_TESTS_SUPPORT_LEVELDB_FILES_H
#define VX_TESTS_SUPPORT_LEVELDB_FILES_H

#include <assert.h>

#include "render/import/leveldb/coding.h"

/* A zeroed one is empty. They are large, so keep them static. */
typedef struct level_bytes {
    size_t size;
    uint8_t data[1 << 17];
} level_bytes;

static inline vx_bytes level_view(const level_bytes *bytes)
{
    return (vx_bytes){bytes->data, bytes->size};
}

static inline void level_put(level_bytes *out, vx_bytes bytes)
{
    assert(bytes.size <= sizeof out->data - out->size);
    if (bytes.size > 0)
        memcpy(out->data + out->size, bytes.data, bytes.size);
    out->size += bytes.size;
}

static inline void level_fixed(level_bytes *out, uint64_t value, size_t size)
{
    for (; size > 0; size--, value >>= 8)
        level_put(out, (vx_bytes){&(uint8_t){(uint8_t)value}, 1});
}

static inline void level_number(level_bytes *out, uint64_t value)
{
    for (; value >= 128; value >>= 7)
        level_fixed(out, value | 128, 1);
    level_fixed(out, value, 1);
}

static inline void level_string(level_bytes *out, vx_bytes bytes)
{
    level_number(out, bytes.size);
    level_put(out, bytes);
}

/* Appends a record to a log, in as many fragments as its blocks need. */
static inline void level_record(level_bytes *log, vx_bytes record)
{
    enum { BLOCK = 32768, HEADER = 7 };
    for (bool first = true; first || record.size > 0; first = false) {
        if (BLOCK - log->size % BLOCK < HEADER)
            level_fixed(log, 0, BLOCK - log->size % BLOCK);
        size_t start = log->size, room = BLOCK - start % BLOCK - HEADER;
        size_t size = record.size < room ? record.size : room;
        bool last = size == record.size;
        level_fixed(log, (uint64_t)size << 32, 6);
        level_fixed(log, first ? (last ? 1 : 2) : (last ? 4 : 3), 1);
        level_put(log, (vx_bytes){record.data, size});
        log->size = start;
        level_fixed(log, vx_leveldb_checksum((vx_bytes){log->data + start + 6, size + 1}), 4);
        log->size = start + HEADER + size;
        record = (vx_bytes){record.data + size, record.size - size};
    }
}

/* Appends a batch of one write. A value without data is a deletion. */
static inline void level_batch(level_bytes *out, uint64_t sequence, vx_bytes key, vx_bytes value)
{
    level_fixed(out, sequence, 8);
    level_fixed(out, 1, 4);
    level_fixed(out, value.data != NULL, 1);
    level_string(out, key);
    if (value.data)
        level_string(out, value);
}

/* Appends an entry to a block. Its key starts with `shared` bytes of the one before. */
static inline void level_entry(level_bytes *block, size_t shared, vx_bytes rest, uint64_t sequence,
                               vx_bytes value)
{
    level_number(block, shared);
    level_number(block, rest.size + VX_LEVELDB_TAG_SIZE);
    level_number(block, value.size);
    level_put(block, rest);
    level_fixed(block, sequence << 8 | (value.data != NULL), VX_LEVELDB_TAG_SIZE);
    level_put(block, value);
}

/* Ends a block with its one restart point. */
static inline void level_end_block(level_bytes *block)
{
    level_fixed(block, UINT64_C(1) << 32, 8);
}

/* Appends a block to a table uncompressed, and appends where it lies to `place`. */
static inline void level_block(level_bytes *table, vx_bytes block, level_bytes *place)
{
    size_t start = table->size;
    level_number(place, start);
    level_number(place, block.size);
    level_put(table, block);
    level_fixed(table, 0, 1);
    level_fixed(table, vx_leveldb_checksum((vx_bytes){table->data + start, block.size + 1}), 4);
}

/* Ends a table with its index and its footer. */
static inline void level_end_table(level_bytes *table, vx_bytes index)
{
    static level_bytes footer;
    footer.size = 0;
    level_fixed(&footer, 0, 2);
    level_block(table, index, &footer);
    level_fixed(&footer, 0, 40 - footer.size);
    level_fixed(&footer, 0xdb4775248b80fb57, 8);
    level_put(table, level_view(&footer));
}

/* Appends the fields of a manifest's record that add a table, and name the first log. */
static inline void level_add_table(level_bytes *edit, uint64_t number, size_t size, vx_bytes first,
                                   vx_bytes last, uint64_t log)
{
    level_fixed(edit, 7, 2);
    level_number(edit, number);
    level_number(edit, size);
    for (int end = 0; end < 2; end++) {
        level_number(edit, (end ? last : first).size + VX_LEVELDB_TAG_SIZE);
        level_put(edit, end ? last : first);
        level_fixed(edit, 1, VX_LEVELDB_TAG_SIZE);
    }
    level_number(edit, 2);
    level_number(edit, log);
}

#endif
