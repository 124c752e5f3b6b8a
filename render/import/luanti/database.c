#include "render/import/luanti/database.h"

#include <assert.h>
#include <string.h>
#include <unistd.h>

#include "render/base/memory.h"

enum {
    BATCH_ROWS = 2048,
    MAX_ATTEMPTS = 2000, /* A read is given up after so many saves in a row have disturbed it. */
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
    /* The cache need only hold the index around a few columns. One transaction spares each query
     * its own. */
    const char *settings = "PRAGMA locking_mode = EXCLUSIVE; PRAGMA cell_size_check = ON; "
                           "PRAGMA temp_store = MEMORY; PRAGMA cache_size = 512; BEGIN";
    return check(database, sqlite3_exec(connection, settings, NULL, NULL, NULL));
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

void vx_map_close(vx_map_database *database)
{
    sqlite3_finalize(database->rows);
    sqlite3_close(database->connection);
    vx_sqlite_view_close(database->view);
    database->rows = NULL;
    database->connection = NULL;
    database->view = NULL;
    database->reads_blocks = false;
}

bool vx_map_close_if_stale(vx_map_database *database)
{
    bool is_stale = database->view && vx_sqlite_view_is_stale(database->view);
    if (is_stale)
        vx_map_close(database);
    return is_stale;
}

vx_status vx_map_wait_to_retry(vx_context *context, int attempt)
{
    if (attempt == MAX_ATTEMPTS)
        return vx_fail(context, VX_INVALID, "the map is being saved without a pause; try again");
    if (attempt > 1)
        usleep(RETRY_MICROSECONDS);
    return vx_poll(context);
}

/* Connects, and prepares the query for the table's layout. */
static vx_status begin(vx_map_database *database, const char *by_xyz, const char *by_pos)
{
    VX_TRY(connect_safely(database));
    VX_TRY(inspect_columns(database));
    sqlite3_set_authorizer(database->connection, allow_only_reading, NULL);
    return prepare(database, database->has_xyz ? by_xyz : by_pos);
}

/* A listing reads the table's index in batches, each of which is from one commit. */
typedef struct listing {
    vx_box within;
    bool has_last_key, is_done;
    int64_t last_key[3], key[3]; /* of the last whole batch's last row, and of the latest row */
    uint64_t rows_read;          /* through this connection */
    size_t count;
    int32_t positions[BATCH_ROWS][3];
} listing;

/* Starts a query for the rows after the last key. Both orders are those of the table's index. */
static vx_status select_positions(vx_map_database *database, listing *list)
{
    VX_TRY(begin(database,
                 "SELECT x, z, y FROM blocks WHERE x <= ?1 AND (x, z, y) > (?2, ?3, ?4) "
                 "ORDER BY x, z, y",
                 "SELECT pos FROM blocks WHERE pos <= ?1 AND pos > ?2 ORDER BY pos"));
    /* An index narrows only its first axis: x, or z in the high bits of `pos`. */
    const int64_t layer = INT64_C(1) << 2 * POSITION_BITS;
    const vx_box *within = &list->within;
    bool by_x = database->has_xyz;
    const int64_t after[3] = {by_x ? within->from[0] - 1 : (within->from[2] - 1) * layer, INT64_MAX,
                              INT64_MAX};
    int64_t last = by_x ? within->to[0] : (within->to[2] + 1) * layer;
    if (within->to[by_x ? 0 : 2] > INT16_MAX) /* A row beyond any map is damage, to be reported. */
        last = INT64_MAX;
    sqlite3_bind_int64(database->rows, 1, last);
    for (int i = 0; i < (by_x ? 3 : 1); i++)
        sqlite3_bind_int64(database->rows, 2 + i,
                           list->has_last_key ? list->last_key[i] : after[i]);
    list->rows_read = 0;
    return VX_OK;
}

static vx_status read_position(vx_map_database *database, int64_t key[3], int32_t position[3])
{
    static const int key_of_axis[3] = {0, 2, 1};
    for (int i = 0; i < (database->has_xyz ? 3 : 1); i++)
        key[i] = sqlite3_column_int64(database->rows, i);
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

static vx_status try_batch(vx_map_database *database, listing *list, size_t rows)
{
    assert(rows <= BATCH_ROWS);
    if (!database->view)
        VX_TRY(select_positions(database, list));
    for (list->count = 0; list->count < rows; list->count++) {
        int result = sqlite3_step(database->rows);
        list->is_done = result != SQLITE_ROW;
        if (list->is_done)
            return check(database, result);
        VX_TRY(read_position(database, list->key, list->positions[list->count]));
    }
    /* A damaged tree can lead to the same rows again and again. */
    list->rows_read += rows;
    if (list->rows_read > vx_sqlite_view_size(database->view))
        return vx_fail(database->context, VX_INVALID,
                       "it has more rows than the file has bytes, so the database is damaged");
    return VX_OK;
}

static vx_status read_batch(vx_map_database *database, listing *list)
{
    size_t rows = BATCH_ROWS;
    for (int attempt = 1;; attempt++) {
        vx_status status = try_batch(database, list, rows);
        /* A file that changes during a read can look damaged, so an error may be false too. */
        if (!vx_map_close_if_stale(database)) {
            memcpy(list->last_key, list->key, sizeof list->key);
            list->has_last_key = true;
            return status;
        }
        VX_TRY(vx_map_wait_to_retry(database->context, attempt));
        if (attempt > 1) /* Saves come in quick succession, and a smaller batch fits between. */
            rows = (rows + 1) / 2;
    }
}

vx_status vx_map_list_blocks(vx_map_database *database, vx_box within, vx_position_visitor *visit,
                             void *argument)
{
    listing list = {.within = within};
    while (!list.is_done) {
        VX_TRY(read_batch(database, &list));
        for (size_t i = 0; i < list.count; i++)
            VX_TRY(visit(argument, list.positions[i]));
    }
    return VX_OK;
}

/* Runs the bound query, whose second column is `start` for the block at `x`. */
static vx_status visit_blobs(vx_map_database *database, int64_t start, int32_t x, int32_t count,
                             vx_blob_visitor *visit, void *argument)
{
    int result = SQLITE_DONE;
    for (int32_t seen = 0; seen < count && (result = sqlite3_step(database->rows)) == SQLITE_ROW;
         seen++) {
        uint64_t step = (uint64_t)sqlite3_column_int64(database->rows, 1) - (uint64_t)start;
        vx_bytes blob = {sqlite3_column_blob(database->rows, 0), 0};
        if (!blob.data)
            VX_TRY(check(database, sqlite3_errcode(database->connection)));
        blob.size = (size_t)sqlite3_column_bytes(database->rows, 0);
        if (step < (uint64_t)count)
            VX_TRY(visit(argument, x + (int32_t)step, blob));
    }
    return check(database, result);
}

vx_status vx_map_read_row(vx_map_database *database, const int32_t first[3], int32_t count,
                          vx_blob_visitor *visit, void *argument)
{
    if (!database->reads_blocks) {
        vx_map_close(database);
        VX_TRY(begin(database, "SELECT data, x FROM blocks WHERE x = ?1 AND y = ?2 AND z = ?3",
                     "SELECT data, pos FROM blocks WHERE pos BETWEEN ?1 AND ?2"));
        database->reads_blocks = true;
    }
    if (!database->has_xyz) {
        const int64_t side = INT64_C(1) << POSITION_BITS;
        const int64_t start = (first[2] * side + first[1]) * side + first[0];
        sqlite3_reset(database->rows);
        sqlite3_bind_int64(database->rows, 1, start);
        sqlite3_bind_int64(database->rows, 2, start + count - 1);
        return visit_blobs(database, start, first[0], count, visit, argument);
    }
    for (int32_t x = first[0]; x < first[0] + count; x++) {
        sqlite3_reset(database->rows);
        for (int axis = 0; axis < 3; axis++)
            sqlite3_bind_int(database->rows, 1 + axis, axis == 0 ? x : first[axis]);
        VX_TRY(visit_blobs(database, x, x, 1, visit, argument));
    }
    return VX_OK;
}

vx_status vx_map_list_players(vx_map_database *database, vx_player_visitor *visit, void *argument)
{
    VX_TRY(connect_safely(database));
    sqlite3_set_authorizer(database->connection, allow_only_reading, NULL);
    /* The limit ends a damaged tree that leads to the same rows again and again. */
    VX_TRY(prepare(database, "SELECT name, posX, posY, posZ FROM player LIMIT 1000000"));
    int result;
    while ((result = sqlite3_step(database->rows)) == SQLITE_ROW) {
        vx_bytes name = {.data = sqlite3_column_text(database->rows, 0)};
        name.size = name.data ? (size_t)sqlite3_column_bytes(database->rows, 0) : 0;
        double position[3];
        for (int axis = 0; axis < 3; axis++)
            position[axis] = sqlite3_column_double(database->rows, 1 + axis);
        VX_TRY(visit(argument, name, position));
    }
    return check(database, result);
}
