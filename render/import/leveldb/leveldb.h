/* Reads a LevelDB database as Minecraft's Bedrock Edition writes it, with deflate in place of
 * Snappy. It takes no lock and never writes, so the game may be running: when a compaction has
 * removed a table, reading goes on in the tables that replace it. */
#ifndef VX_IMPORT_LEVELDB_LEVELDB_H
#define VX_IMPORT_LEVELDB_LEVELDB_H

#include "render/import/games/damage.h"
#include "render/import/reader/files.h"

/* This is reference-counted, and any thread may use it through a reader of its own. */
typedef struct vx_leveldb vx_leveldb;

/* Gives the caller a reference. The database retains `files`. `folder` must be a constant. */
vx_status vx_leveldb_open(vx_context *context, const vx_files *files, const char *folder,
                          const vx_leveldb **database);

/* A reader keeps the blocks that it read last, so scans in the order of their keys are cheapest. */
typedef struct vx_leveldb_reader vx_leveldb_reader;

/* The reader borrows all three. Damaged parts of the database are skipped, and counted in
 * `damage`. Returns NULL without memory. */
vx_leveldb_reader *vx_leveldb_reader_new(vx_context *context, const vx_leveldb *database,
                                         vx_damage *damage);
void vx_leveldb_reader_free(vx_leveldb_reader *reader);

/* The bytes are only valid during the call, in which the reader must not be used. */
typedef vx_status vx_leveldb_visitor(void *argument, vx_bytes key, vx_bytes value);

/* Visits the keys that start with `prefix`, in order, each with its latest value. */
vx_status vx_leveldb_scan(vx_leveldb_reader *reader, vx_bytes prefix, vx_leveldb_visitor *visit,
                          void *argument);

#endif
