/* Replays a LevelDB's manifest, the log of the tables that were added and removed, to learn which
 * files make up the database now. */
#ifndef VX_IMPORT_LEVELDB_MANIFEST_H
#define VX_IMPORT_LEVELDB_MANIFEST_H

#include "render/import/leveldb/table.h"

/* A zeroed manifest is empty. */
typedef struct vx_manifest {
    vx_buffer file;           /* The tables' keys point into it. */
    vx_leveldb_table *tables; /* in the order of their first keys */
    size_t table_count;
    uint64_t first_log, earlier_log; /* These logs and all after the first are in no table yet. */
} vx_manifest;

/* Fills in the rest of a manifest from its `file`. The caller frees it whatever the result. */
vx_status vx_manifest_replay(vx_context *context, vx_manifest *manifest);
void vx_manifest_free(vx_manifest *manifest);

#endif
