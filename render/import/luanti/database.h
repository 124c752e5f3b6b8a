/* Lists and reads the blocks of a Luanti map.sqlite. Positions count blocks, on Luanti's axes.
 *
 * The file is not trusted, so the SQL is fixed, and every feature through which a database could
 * run or compute something is switched off. The game may be saving meanwhile, and what a save has
 * disturbed must be read again. */
#ifndef VX_IMPORT_LUANTI_DATABASE_H
#define VX_IMPORT_LUANTI_DATABASE_H

#include "render/import/luanti/sqlite_view.h"
#include "render/math3d/box.h"

/* The caller sets the first two members, zeroes the rest, and ends with vx_map_close. One database
 * serves either for listing or for reading. */
typedef struct vx_map_database {
    vx_context *context;
    vx_sqlite_source source;

    vx_sqlite_view *view; /* NULL until something is read. */
    sqlite3 *connection;
    sqlite3_stmt *rows;
    bool has_xyz;      /* Otherwise the one column `pos` holds all three coordinates. */
    bool reads_blocks; /* `rows` is the query for blobs. */
    vx_status stopped; /* Why a query was interrupted. */
} vx_map_database;

typedef vx_status vx_position_visitor(void *argument, const int32_t position[3]);

/* Visits the positions of all blocks within a box, and perhaps of others. Those of one column come
 * from the bottom up. It reads again by itself what a save has disturbed. */
vx_status vx_map_list_blocks(vx_map_database *database, vx_box within, vx_position_visitor *visit,
                             void *argument);

typedef vx_status vx_blob_visitor(void *argument, int32_t x, vx_bytes blob);

/* Visits the stored blocks among `count` that lie in a row along x. Check vx_map_close_if_stale
 * before believing them, or an error. */
vx_status vx_map_read_row(vx_map_database *database, const int32_t first[3], int32_t count,
                          vx_blob_visitor *visit, void *argument);

typedef vx_status vx_player_visitor(void *argument, vx_bytes name, const double position[3]);

/* Visits the rows of a database that is a players.sqlite, and has not been read yet. Check
 * vx_map_close_if_stale before believing them, or an error. */
vx_status vx_map_list_players(vx_map_database *database, vx_player_visitor *visit, void *argument);

/* Returns true if a save may have disturbed what was read. The next read then starts afresh. */
bool vx_map_close_if_stale(vx_map_database *database);

/* Call it after each disturbed attempt, counted from 1. It fails when there have been too many. */
vx_status vx_map_wait_to_retry(vx_context *context, int attempt);

void vx_map_close(vx_map_database *database);

#endif
