/* Reads LevelDB's tables (.ldb): files of sorted entries, in compressed blocks, which never change
 * once they are written. Only a table's index of blocks stays in memory, and no file stays open. */
#ifndef VX_IMPORT_LEVELDB_TABLE_H
#define VX_IMPORT_LEVELDB_TABLE_H

#include "render/base/shared.h"
#include "render/import/leveldb/coding.h"
#include "render/import/reader/files.h"

/* A table as the manifest lists it. */
typedef struct vx_leveldb_table {
    uint64_t number, size;
    vx_bytes first_key, last_key;
    vx_slot index; /* filled when first needed; whoever owns the table empties it */
} vx_leveldb_table;

/* A place in one table. The caller sets the first three members, zeroes the rest, and ends with
 * vx_table_reader_free. It keeps its block, so a seek to a key nearby costs little. */
typedef struct vx_table_reader {
    vx_context *context;
    const vx_files *files;
    const char *folder;

    bool has_entry;         /* false at the table's end, and after a failure */
    vx_leveldb_entry entry; /* valid until the reader moves */

    const vx_leveldb_table *table;
    const struct vx_table_index *index;
    size_t block_number;
    bool has_block;
    vx_buffer packed, block, key;
    vx_cursor entries;
} vx_table_reader;

/* These fail with VX_NOT_FOUND if the file is gone, and with VX_INVALID if it is damaged. After
 * either, vx_table_next goes on with the next block, if there is one. */

/* Moves to the first entry of a table whose key is not less than `key`. */
vx_status vx_table_seek(vx_table_reader *reader, const vx_leveldb_table *table, vx_bytes key);
vx_status vx_table_next(vx_table_reader *reader);

void vx_table_reader_free(vx_table_reader *reader);

#endif
