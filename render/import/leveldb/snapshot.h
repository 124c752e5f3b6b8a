/* What a LevelDB consists of at one moment: its live tables, and the writes that are only in its
 * logs so far. A snapshot is reference-counted and never changes. */
#ifndef VX_IMPORT_LEVELDB_SNAPSHOT_H
#define VX_IMPORT_LEVELDB_SNAPSHOT_H

#include "render/import/leveldb/manifest.h"

/* Tables whose keys do not overlap, in order, so that they read as one. */
typedef struct vx_table_run {
    const vx_leveldb_table **tables;
    size_t count, capacity;
} vx_table_run;

typedef struct vx_leveldb_snapshot {
    uint64_t stamp; /* a hash of the manifest, which changes whenever the set of tables does */
    vx_manifest manifest;
    vx_table_run *runs;
    size_t run_count, run_capacity;
    vx_buffer *logs;
    size_t log_count;
    vx_leveldb_entry *writes; /* those of the logs, sorted by key */
    size_t write_count, write_capacity;
    bool log_has_gap;
} vx_leveldb_snapshot;

/* Reads the database in `folder`, and gives the caller a reference. It starts over if the game
 * changes the set of files meanwhile. */
vx_status vx_leveldb_snapshot_read(vx_context *context, const vx_files *files, const char *folder,
                                   const vx_leveldb_snapshot **snapshot);

#endif
