/* The encodings that all of LevelDB's files share: variable-length numbers, keys and checksums. */
#ifndef VX_IMPORT_LEVELDB_CODING_H
#define VX_IMPORT_LEVELDB_CODING_H

#include "render/base/cursor.h"

/* One write to the database. Of those with one key, the one with the highest tag counts. */
typedef struct vx_leveldb_entry {
    vx_bytes key, value;
    uint64_t tag; /* the sequence number * 256, plus 1 for a value or 0 for a deletion */
} vx_leveldb_entry;

enum { VX_LEVELDB_TAG_SIZE = 8 };

/* These read a number of seven bits a byte, and a string that follows its length in that form. */
uint64_t vx_leveldb_number(vx_cursor *cursor);
vx_bytes vx_leveldb_string(vx_cursor *cursor);

/* Orders keys by their bytes, like memcmp. */
static inline int vx_leveldb_compare(vx_bytes a, vx_bytes b)
{
    size_t shared = a.size < b.size ? a.size : b.size;
    int order = shared ? memcmp(a.data, b.data, shared) : 0;
    return order ? order : (a.size > b.size) - (a.size < b.size);
}

static inline bool vx_leveldb_has_prefix(vx_bytes key, vx_bytes prefix)
{
    return key.size >= prefix.size &&
           (prefix.size == 0 || memcmp(key.data, prefix.data, prefix.size) == 0);
}

/* Returns the checksum as the files store it: a CRC-32C, rotated and offset. */
uint32_t vx_leveldb_checksum(vx_bytes bytes);

#endif
