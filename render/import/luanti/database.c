#include "render/import/luanti/database.h"

#include <stdio.h>
#include <string.h>

#include "render/base/memory.h"

enum {
    WRITE_VERSION_AT = 18, /* in the header; both are 2 in WAL mode */
    READ_VERSION_AT = 19,
    LONGEST_VALUE = 32 << 20,
    LONGEST_SCHEMA_SQL = 16 << 10,
    STEPS_A_POLL = 10000,
    POSITION_BITS = 12,
    POSITION_BIAS = 1 << (POSITION_BITS - 1),
    NAME_COLUMN = 1, /* of PRAGMA table_xinfo */
    HIDDEN_COLUMN = 6,
};

static vx_status check(vx_map_database *database, int result)
{
    if (result == SQLITE_OK || result == SQLITE_ROW || result == SQLITE_DONE)
        return VX_OK;
    if (database->stopped != VX_OK)
        return database->stopped;
    if (result == SQLITE_NOMEM)
        return vx_fail_for_malloc(database->context);
    if (result == SQLITE_CANTOPEN)
        return vx_fail(database->context, VX_IO, "SQLite cannot open map.sqlite through /proc");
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

static vx_status connect_to(vx_context *context, const char *uri, vx_map_database *database)
{
    database->context = context;
    int flags = SQLITE_OPEN_READONLY | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX;
    VX_TRY(check(database, sqlite3_open_v2(uri, &database->connection, flags, NULL)));
    sqlite3 *connection = database->connection;
    sqlite3_db_config(connection, SQLITE_DBCONFIG_DEFENSIVE, 1, NULL);
    sqlite3_db_config(connection, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, NULL);
    sqlite3_db_config(connection, SQLITE_DBCONFIG_ENABLE_VIEW, 0, NULL);
    sqlite3_db_config(connection, SQLITE_DBCONFIG_ENABLE_TRIGGER, 0, NULL);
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

/* A generated column is hidden, and could make any amount of data from none. */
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

/* Rows are read once and in order, so a small cache does as well as a large one. */
static vx_status inspect(vx_map_database *database)
{
    const char *settings =
        "PRAGMA cell_size_check = ON; PRAGMA temp_store = MEMORY; PRAGMA cache_size = 64";
    VX_TRY(check(database, sqlite3_exec(database->connection, settings, NULL, NULL, NULL)));
    VX_TRY(inspect_columns(database));
    sqlite3_set_authorizer(database->connection, allow_only_reading, NULL);
    return VX_OK;
}

vx_status vx_map_open_bytes(vx_context *context, vx_bytes bytes, vx_map_database *database)
{
    VX_TRY(connect_to(context, ":memory:", database));
    /* SQLite opens no WAL database in memory, but all that differs is these two bytes. */
    if (bytes.size > READ_VERSION_AT && bytes.data[READ_VERSION_AT] == 2) {
        VX_TRY(vx_buffer_append(context, &database->copy, bytes.data, bytes.size));
        database->copy.data[WRITE_VERSION_AT] = database->copy.data[READ_VERSION_AT] = 1;
        bytes = vx_buffer_bytes(&database->copy);
    }
    sqlite3_int64 size = (sqlite3_int64)bytes.size;
    VX_TRY(check(database, sqlite3_deserialize(database->connection, "main", (uint8_t *)bytes.data,
                                               size, size, SQLITE_DESERIALIZE_READONLY)));
    return inspect(database);
}

vx_status vx_map_open_file(vx_context *context, int file, vx_map_database *database)
{
    /* "Immutable" keeps SQLite from locks, and from any journal beside the file. */
    char uri[64];
    snprintf(uri, sizeof uri, "file:/proc/self/fd/%d?immutable=1", file);
    VX_TRY(connect_to(context, uri, database));
    return inspect(database);
}

void vx_map_close(vx_map_database *database)
{
    sqlite3_finalize(database->rows);
    sqlite3_close(database->connection);
    vx_buffer_free(&database->copy);
}

vx_status vx_map_select(vx_map_database *database, const vx_box *within)
{
    static const char *const queries[2][2] = {
        {"SELECT data, pos FROM blocks", "SELECT data, pos FROM blocks WHERE pos BETWEEN ? AND ?"},
        {"SELECT data, x, y, z FROM blocks",
         "SELECT data, x, y, z FROM blocks WHERE x BETWEEN ? AND ?"}};
    VX_TRY(prepare(database, queries[database->has_xyz][within != NULL]));
    if (!within)
        return VX_OK;
    /* Each layout has an index that starts with one axis: x, or z in the high bits of `pos`. */
    const int64_t layer = INT64_C(1) << 2 * POSITION_BITS;
    bool by_x = database->has_xyz;
    sqlite3_bind_int64(database->rows, 1, by_x ? within->from[0] : (within->from[2] - 1) * layer);
    sqlite3_bind_int64(database->rows, 2, by_x ? within->to[0] : (within->to[2] + 1) * layer);
    return VX_OK;
}

vx_status vx_map_next(vx_map_database *database, int32_t position[3], bool *found)
{
    int result = sqlite3_step(database->rows);
    *found = result == SQLITE_ROW;
    if (!*found)
        return check(database, result);

    /* The parts of `pos` are signed, so each borrows from the next until all are biased. */
    uint64_t biased = (uint64_t)sqlite3_column_int64(database->rows, 1) + 0x800800800u;
    for (int axis = 0; axis < 3; axis++, biased >>= POSITION_BITS) {
        int64_t value = database->has_xyz
                            ? sqlite3_column_int64(database->rows, 1 + axis)
                            : (int64_t)(biased % (1u << POSITION_BITS)) - POSITION_BIAS;
        if (value < INT16_MIN || value > INT16_MAX)
            return vx_fail(database->context, VX_INVALID,
                           "a block lies at %c = %lld, outside any map, so the database is damaged",
                           "xyz"[axis], (long long)value);
        position[axis] = (int32_t)value;
    }
    return VX_OK;
}

vx_status vx_map_blob(vx_map_database *database, vx_bytes *blob)
{
    blob->data = sqlite3_column_blob(database->rows, 0);
    blob->size = (size_t)sqlite3_column_bytes(database->rows, 0);
    return blob->data ? VX_OK : check(database, sqlite3_errcode(database->connection));
}
