#include "render/import/luanti/database.h"

#include <assert.h>
#include <string.h>
#include <unistd.h>

#include "render/base/memory.h"

enum {
    BATCH_BYTES = 4 << 20,
    MAX_ATTEMPTS = 2000, /* A batch is given up after so many saves in a row have disturbed it. */
    RETRY_MICROSECONDS = 500,
    LONGEST_VALUE = 32 << 20,
    LONGEST_SCHEMA_SQL = 16 << 10,
    STEPS_A_POLL = 10000,
    POSITION_BITS = 12,
    POSITION_BIAS = 1 << (POSITION_BITS - 1),
    NAME_COLUMN = 1, /* These are columns of PRAGMA table_xinfo. */
    HIDDEN_COLUMN = 6,
};

static vx_status check(vx_map_database *database, int result)
{
    if (result == SQLITE_OK || result == SQLITE_ROW || result == SQLITE_DONE)
        return VX_OK;
    if (database->stopped != VX_OK)
        return database->stopped;
    VX_TRY(vx_sqlite_view_failure(database->view));
    if (result == SQLITE_NOMEM)
        return vx_fail_for_malloc(database->context);
    if (result == SQLITE_IOERR)
        return vx_fail(database->context, VX_IO, "the system cannot read the map's database");
    return vx_fail(database->context, VX_INVALID,
                   "the database is cut off or damaged (SQLite says: %s); get a whole copy of it",
                   sqlite3_errmsg(database->connection));
}

static int poll_job(void *argument)
{
    vx_map_database *database = argument;
    database->stopped = vx_poll(database->context);
    return database->stopped != VX_OK;
}

static int allow_only_reading(void *unused, int action, const char *first, const char *second,
                              const char *schema, const char *trigger)
{
    (void)unused, (void)first, (void)second, (void)schema, (void)trigger;
    return action == SQLITE_SELECT || action == SQLITE_READ ? SQLITE_OK : SQLITE_DENY;
}

static vx_status connect_safely(vx_map_database *database)
{
    VX_TRY(vx_sqlite_view_open(database->context, &database->source, &database->view));
    VX_TRY(check(database, vx_sqlite_view_connect(database->view, &database->connection)));
    sqlite3 *connection = database->connection;
    sqlite3_db_config(connection, SQLITE_DBCONFIG_DEFENSIVE, 1, NULL);
    sqlite3_db_config(connection, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, NULL);
    sqlite3_db_config(connection, SQLITE_DBCONFIG_ENABLE_VIEW, 0, NULL);
    sqlite3_db_config(connection, SQLITE_DBCONFIG_ENABLE_TRIGGER, 0, NULL);
    sqlite3_db_config(connection, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
    sqlite3_drop_modules(connection, NULL);
    sqlite3_limit(connection, SQLITE_LIMIT_LENGTH, LONGEST_VALUE);
    sqlite3_limit(connection, SQLITE_LIMIT_SQL_LENGTH, LONGEST_SCHEMA_SQL);
    sqlite3_progress_handler(connection, STEPS_A_POLL, poll_job, database);
    return VX_OK;
}

static vx_status prepare(vx_map_database *database, const char *sql)
{
    sqlite3_finalize(database->rows);
    return check(database,
                 sqlite3_prepare_v2(database->connection, sql, -1, &database->rows, NULL));
}

/* Detects the table's layout. A generated column, which SQLite calls hidden, is refused because it
 * could produce any amount of data. */
static vx_status inspect_columns(vx_map_database *database)
{
    enum { DATA = 1, POS = 2, XYZ = 4 | 8 | 16 };
    static const char *const names[] = {"data", "pos", "x", "y", "z"};
    VX_TRY(prepare(database, "PRAGMA table_xinfo(blocks)"));
    unsigned present = 0;
    bool hidden = false;
    int result;
    while ((result = sqlite3_step(database->rows)) == SQLITE_ROW) {
        const char *name = (const char *)sqlite3_column_text(database->rows, NAME_COLUMN);
        for (unsigned i = 0; i < VX_COUNT(names); i++)
            present |= (unsigned)(sqlite3_stricmp(name, names[i]) == 0) << i;
        hidden |= sqlite3_column_int(database->rows, HIDDEN_COLUMN) != 0;
    }
    VX_TRY(check(database, result));
    if (!present)
        return vx_fail(database->context, VX_OTHER_DATABASE,
                       "this SQLite database is no Luanti map, as it has no table `blocks` of "
                       "nodes; a world's nodes are in its map.sqlite");
    database->has_xyz = (present & XYZ) == XYZ;
    if (hidden || !(present & DATA) || !(database->has_xyz || present & POS))
        return vx_fail(database->context, VX_INVALID,
                       "this SQLite database has no plain table `blocks` of (pos, data) or of "
                       "(x, y, z, data); a world's nodes are in its map.sqlite");
    return VX_OK;
}

/* Each row is read once, so a small cache does as well as a large one. */
static vx_status inspect(vx_map_database *database)
{
    const char *settings = "PRAGMA locking_mode = EXCLUSIVE; PRAGMA cell_size_check = ON; "
                           "PRAGMA temp_store = MEMORY; PRAGMA cache_size = 256";
    VX_TRY(check(database, sqlite3_exec(database->connection, settings, NULL, NULL, NULL)));
    VX_TRY(inspect_columns(database));
    sqlite3_set_authorizer(database->connection, allow_only_reading, NULL);
    return VX_OK;
}

void vx_map_close(vx_map_database *database)
{
    sqlite3_finalize(database->rows);
    sqlite3_close(database->connection);
    vx_sqlite_view_close(database->view);
    database->rows = NULL;
    database->connection = NULL;
    database->view = NULL;
    database->bytes_read = 0;
}

/* Starts a query for the rows after the last key. Both orders are those of the table's index. */
static vx_status select_rows(vx_map_database *database)
{
    bool by_x = database->has_xyz;
    VX_TRY(prepare(database, by_x ? "SELECT data, x, z, y FROM blocks WHERE x <= ?1 AND "
                                    "(x, z, y) > (?2, ?3, ?4) ORDER BY x, z, y"
                                  : "SELECT data, pos FROM blocks WHERE pos <= ?1 AND pos > ?2 "
                                    "ORDER BY pos"));
    /* An index narrows only its first axis: x, or z in the high bits of `pos`. */
    const int64_t layer = INT64_C(1) << 2 * POSITION_BITS;
    const vx_box *within = database->within;
    int64_t after[3] = {INT64_MIN, INT64_MAX, INT64_MAX}, last = INT64_MAX;
    if (within) {
        after[0] = by_x ? within->from[0] - 1 : (within->from[2] - 1) * layer;
        last = by_x ? within->to[0] : (within->to[2] + 1) * layer;
    }
    sqlite3_bind_int64(database->rows, 1, last);
    for (int i = 0; i < (by_x ? 3 : 1); i++)
        sqlite3_bind_int64(database->rows, 2 + i,
                           database->has_last_key ? database->last_key[i] : after[i]);
    return VX_OK;
}

static vx_status read_position(vx_map_database *database, int64_t key[3], int32_t position[3])
{
    static const int key_of_axis[3] = {0, 2, 1};
    for (int i = 0; i < (database->has_xyz ? 3 : 1); i++)
        key[i] = sqlite3_column_int64(database->rows, 1 + i);
    /* The parts of `pos` are signed, so each borrows from the next until all are biased. */
    uint64_t biased = (uint64_t)key[0] + 0x800800800u;
    for (int axis = 0; axis < 3; axis++, biased >>= POSITION_BITS) {
        int64_t value = database->has_xyz
                            ? key[key_of_axis[axis]]
                            : (int64_t)(biased % (1u << POSITION_BITS)) - POSITION_BIAS;
        if (value < INT16_MIN || value > INT16_MAX)
            return vx_fail(database->context, VX_INVALID,
                           "a block lies at %c = %lld, outside any map, so the database is damaged",
                           "xyz"[axis], (long long)value);
        position[axis] = (int32_t)value;
    }
    return VX_OK;
}

static vx_status add_row(vx_map_database *database, int64_t key[3], vx_map_batch *batch)
{
    assert(batch->count < VX_MAP_BATCH_ROWS);
    vx_map_row *row = &batch->rows[batch->count];
    VX_TRY(read_position(database, key, row->position));
    for (int axis = 0; database->within && axis < 3; axis++)
        if (row->position[axis] < database->within->from[axis] ||
            row->position[axis] > database->within->to[axis])
            return VX_OK;
    const void *blob = sqlite3_column_blob(database->rows, 0);
    if (!blob)
        VX_TRY(check(database, sqlite3_errcode(database->connection)));
    row->start = batch->blobs.size;
    row->size = (size_t)sqlite3_column_bytes(database->rows, 0);
    batch->count++;
    /* A damaged tree can lead to the same rows again and again. */
    database->bytes_read += row->size;
    if (database->bytes_read > vx_sqlite_view_size(database->view))
        return vx_fail(database->context, VX_INVALID,
                       "its rows hold more bytes than the file does, so the database is damaged");
    return vx_buffer_append(database->context, &batch->blobs, blob, row->size);
}

/* Steps over at most `rows` rows, and leaves the key of the last one in `key`. */
static vx_status try_batch(vx_map_database *database, size_t rows, int64_t key[3],
                           vx_map_batch *batch)
{
    batch->count = 0;
    vx_buffer_truncate(&batch->blobs, 0);
    if (!database->view) {
        VX_TRY(connect_safely(database));
        VX_TRY(inspect(database));
        VX_TRY(select_rows(database));
    }
    for (; rows > 0 && batch->blobs.size < BATCH_BYTES; rows--) {
        int result = sqlite3_step(database->rows);
        batch->is_last = result != SQLITE_ROW;
        if (batch->is_last)
            return check(database, result);
        VX_TRY(add_row(database, key, batch));
    }
    return VX_OK;
}

vx_status vx_map_read_batch(vx_map_database *database, vx_map_batch *batch)
{
    size_t rows = VX_MAP_BATCH_ROWS;
    for (int attempt = 1; attempt <= MAX_ATTEMPTS; attempt++) {
        int64_t key[3] = {0};
        vx_status status = try_batch(database, rows, key, batch);
        /* A file that changes during a read can look damaged, so an error may be false too. */
        if (!database->view || !vx_sqlite_view_is_stale(database->view)) {
            memcpy(database->last_key, key, sizeof key);
            database->has_last_key = true;
            return status;
        }
        vx_map_close(database);
        VX_TRY(vx_poll(database->context));
        if (attempt > 1) { /* Saves come in quick succession, and a smaller batch fits between. */
            rows = (rows + 1) / 2;
            usleep(RETRY_MICROSECONDS);
        }
    }
    return vx_fail(database->context, VX_INVALID,
                   "the map is being saved without a pause; try again, or read a copy of it");
}
