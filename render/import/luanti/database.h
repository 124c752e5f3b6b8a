/* The table of blocks in a map.sqlite that nobody vouches for: read only, with fixed SQL, and
 * with everything switched off through which a database could run or compute something. */
#ifndef VX_IMPORT_LUANTI_DATABASE_H
#define VX_IMPORT_LUANTI_DATABASE_H

#include <sqlite3.h>

#include "render/base/buffer.h"
#include "render/math3d/box.h"

/* Start from zero, and close it whatever became of the opening. It borrows its context. */
typedef struct vx_map_database {
    vx_context *context;
    sqlite3 *connection;
    sqlite3_stmt *rows;
    vx_buffer copy;
    bool has_xyz;      /* else one column, `pos`, holds all three */
    vx_status stopped; /* why a query was interrupted */
} vx_map_database;

/* Borrows the bytes, or the open file, until it is closed. */
vx_status vx_map_open_bytes(vx_context *context, vx_bytes bytes, vx_map_database *database);
vx_status vx_map_open_file(vx_context *context, int file, vx_map_database *database);
void vx_map_close(vx_map_database *database);

/* Starts on the rows of the blocks within a box of block positions, and maybe some others. With
 * NULL, on all. */
vx_status vx_map_select(vx_map_database *database, const vx_box *within);

/* Moves to the next row, unless `found` says that there is none. */
vx_status vx_map_next(vx_map_database *database, int32_t position[3], bool *found);
/* The row's blob, which lasts until the next. */
vx_status vx_map_blob(vx_map_database *database, vx_bytes *blob);

#endif
