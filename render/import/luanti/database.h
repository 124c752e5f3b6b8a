/* Reads the rows of a Luanti map.sqlite in batches, in the order of their positions.
 *
 * The file is not trusted, so the SQL is fixed, and every feature through which a database could
 * run or compute something is switched off. The game may be saving meanwhile: a batch that a save
 * disturbed is read again, so every batch holds the blocks of one commit. */
#ifndef VX_IMPORT_LUANTI_DATABASE_H
#define VX_IMPORT_LUANTI_DATABASE_H

#include "render/import/luanti/sqlite_view.h"
#include "render/math3d/box.h"

enum { VX_MAP_BATCH_ROWS = 1024 };

typedef struct vx_map_row {
    int32_t position[3]; /* The position counts blocks, on Luanti's axes. */
    size_t start, size;  /* Where its blob lies in the batch's `blobs`. */
} vx_map_row;

/* A zeroed batch is empty. The caller frees `blobs`. */
typedef struct vx_map_batch {
    vx_map_row rows[VX_MAP_BATCH_ROWS];
    size_t count;
    vx_buffer blobs;
    bool is_last;
} vx_map_batch;

/* The caller sets the first three members, zeroes the rest, and ends with vx_map_close. */
typedef struct vx_map_database {
    vx_context *context;
    vx_sqlite_source source;
    const vx_box *within; /* The block positions to read, or NULL for all. */

    vx_sqlite_view *view; /* NULL until the first batch is read. */
    sqlite3 *connection;
    sqlite3_stmt *rows;
    bool has_xyz;        /* Otherwise the one column `pos` holds all three coordinates. */
    vx_status stopped;   /* Why a query was interrupted. */
    uint64_t bytes_read; /* The size of the blobs that this connection has given. */
    bool has_last_key;
    int64_t last_key[3]; /* The key of the last batch's last row, where reading resumes. */
} vx_map_database;

/* Replaces the batch's rows with the next ones. */
vx_status vx_map_read_batch(vx_map_database *database, vx_map_batch *batch);

void vx_map_close(vx_map_database *database);

#endif
