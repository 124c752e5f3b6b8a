/* Lets SQLite read the last committed state of a database that a running game may be writing.
 *
 * SQLite's own file access will not do: its read lock can make the game's save fail, and it writes
 * to the folder when it meets a write-ahead log (-wal) or a journal. A view is a SQLite VFS that
 * takes no locks and never writes. SQLite still replays the log or rolls the journal back, but the
 * pages that it restores stay in memory. Without locks the files can change during a read, so the
 * caller checks vx_sqlite_view_is_stale afterwards, and starts over with a new view if they did. */
#ifndef VX_IMPORT_LUANTI_SQLITE_VIEW_H
#define VX_IMPORT_LUANTI_SQLITE_VIEW_H

#include <sqlite3.h>

#include "render/import/reader/files.h"

/* Says where a database is. Everything in it is borrowed. */
typedef struct vx_sqlite_source {
    vx_bytes bytes;        /* The database itself, or empty to read it from `files`. */
    const vx_files *files; /* Its folder, with any log or journal. May be NULL with bytes. */
    const char *path;      /* Its path among `files`. */
} vx_sqlite_source;

typedef struct vx_sqlite_view vx_sqlite_view;

/* Adds the paths of a database, of its log and of its journal. */
vx_status vx_sqlite_list_files(vx_context *context, const vx_files *files, const char *path,
                               vx_names *paths);

/* Returns a version of those three files, as vx_files_stamp does of one. */
uint64_t vx_sqlite_stamp(const vx_sqlite_source *source);

/* The caller closes the view whatever the result. It borrows the context and the source. */
vx_status vx_sqlite_view_open(vx_context *context, const vx_sqlite_source *source,
                              vx_sqlite_view **opened);
/* Closes a view after its connection has been closed. NULL is allowed. */
void vx_sqlite_view_close(vx_sqlite_view *view);

/* Opens the view's one connection, and returns SQLite's result code. The connection must be set to
 * `PRAGMA locking_mode = EXCLUSIVE` before it reads, which keeps the log's index in memory. */
int vx_sqlite_view_connect(vx_sqlite_view *view, sqlite3 **connection);

/* Returns why the view refused to go on (a deadline, or memory), or VX_OK if it never did. */
vx_status vx_sqlite_view_failure(const vx_sqlite_view *view);

/* Returns true if the files have changed since the view was opened, in a way that may have affected
 * what it read. */
bool vx_sqlite_view_is_stale(const vx_sqlite_view *view);

/* Returns the bytes of the database, its log and its journal together. */
uint64_t vx_sqlite_view_size(const vx_sqlite_view *view);

#endif
