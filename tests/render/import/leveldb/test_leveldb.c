#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

#include "render/base/shared.h"
#include "render/import/leveldb/leveldb.h"
#include "tests/support/fixture.h"
#include "tests/support/leveldb_files.h"

enum { KEYS = 26, TABLES = 6, LOG_NUMBER = 99 };

/* A database whose keys and values are single letters. */
static struct {
    int folder;
    level_bytes manifest;
    char latest[KEYS]; /* 0 for a key that is absent */
    uint64_t sequence;
} game;

static void save(const char *path, vx_bytes bytes)
{
    int file = openat(game.folder, path, O_WRONLY | O_CREAT | O_TRUNC, 0600);
    ck_assert_int_eq(write(file, bytes.data, bytes.size), bytes.size);
    close(file);
}

static vx_bytes letter(int index)
{
    return (vx_bytes){(const uint8_t *)"abcdefghijklmnopqrstuvwxyz" + index, 1};
}

/* Writes a random value or a deletion to the model, and returns it. */
static vx_bytes change(int key)
{
    vx_bytes value = random_int(0, 3) ? letter(random_int(0, KEYS - 1)) : (vx_bytes){0};
    game.latest[key] = (char)(value.data ? *value.data : 0);
    return value;
}

/* Adds a table with a block for each key. It holds new values, or else the latest ones. */
static void add_table(unsigned number, int first, int last, bool changes, level_bytes *edit)
{
    static level_bytes table, index, block, place;
    table.size = index.size = 0;
    for (int key = first; key <= last; key++) {
        vx_bytes kept = game.latest[key] ? letter(game.latest[key] - 'a') : (vx_bytes){0};
        block.size = place.size = 0;
        level_entry(&block, 0, letter(key), ++game.sequence, changes ? change(key) : kept);
        level_end_block(&block);
        level_block(&table, level_view(&block), &place);
        level_entry(&index, 0, letter(key), 0, level_view(&place));
    }
    level_end_block(&index);
    level_end_table(&table, level_view(&index));
    char path[32];
    snprintf(path, sizeof path, "db/%06u.ldb", number);
    save(path, level_view(&table));
    level_add_table(edit, number, table.size, letter(first), letter(last), LOG_NUMBER);
    level_record(&game.manifest, level_view(edit));
    save("db/MANIFEST-1", level_view(&game.manifest));
    edit->size = 0;
}

static void play(void)
{
    static level_bytes edit, batch, log;
    memset(&game, 0, sizeof game);
    game.folder = folder_of((named_fixture[]){{"db/CURRENT", text_fixture("MANIFEST-1\n")}, {0}});
    for (unsigned number = 1; number <= TABLES; number++) {
        int first = number == 1 ? 0 : random_int(0, KEYS - 1);
        add_table(number, first, number == 1 ? KEYS - 1 : random_int(first, KEYS - 1), true, &edit);
    }
    log.size = 0;
    for (int i = 0; i < 5; i++) {
        int key = random_int(0, KEYS - 1);
        batch.size = 0;
        level_batch(&batch, ++game.sequence, letter(key), change(key));
        level_fixed(&batch, 0, i == 2 ? 70000 : 0); /* This one spans three blocks. */
        level_record(&log, level_view(&batch));
    }
    save("db/000099.log", level_view(&log));
}

static void compact(void)
{
    static level_bytes edit;
    for (unsigned number = 1; number <= TABLES; number++) {
        char path[32];
        snprintf(path, sizeof path, "db/%06u.ldb", number);
        unlinkat(game.folder, path, 0);
        level_fixed(&edit, 6 | number << 16, 3);
    }
    add_table(TABLES + 1, 0, KEYS - 1, false, &edit);
}

typedef struct scan {
    char seen[KEYS];
    int visits, compacts_after;
} scan;

static vx_status note(void *argument, vx_bytes key, vx_bytes value)
{
    scan *job = argument;
    ck_assert(key.size == 1 && value.size == 1 && !job->seen[*key.data - 'a']);
    job->seen[*key.data - 'a'] = (char)*value.data;
    if (++job->visits == job->compacts_after)
        compact();
    return VX_OK;
}

/* Scans everything, and then each key by itself, from the last to the first. */
static vx_status read_all(void *compacts_after)
{
    const vx_leveldb *database;
    VX_TRY(vx_leveldb_open(context, &(vx_files){.folder = game.folder}, "db", &database));
    vx_damage damage = {0};
    scan whole = {.compacts_after = *(int *)compacts_after}, single = {0};
    vx_leveldb_reader *reader = vx_leveldb_reader_new(context, database, &damage);
    vx_status status = reader ? vx_leveldb_scan(reader, (vx_bytes){0}, note, &whole) : VX_NO_MEMORY;
    for (int key = KEYS - 1; key >= 0 && status == VX_OK; key--)
        status = vx_leveldb_scan(reader, letter(key), note, &single);
    vx_leveldb_reader_free(reader);
    vx_drop(database);
    VX_TRY(status);
    ck_assert_int_eq(damage.count, 0);
    ck_assert_mem_eq(whole.seen, game.latest, KEYS);
    ck_assert_mem_eq(single.seen, game.latest, KEYS);
    return VX_OK;
}

START_TEST(the_checksum_is_the_masked_crc32c)
{
    const uint32_t crc = 0xe3069283; /* the standard's check value */
    ck_assert_uint_eq(vx_leveldb_checksum(vx_text_bytes("123456789")),
                      (uint32_t)((crc >> 15 | crc << 17) + 0xa282ead8));
}

START_TEST(every_key_has_its_latest_value_whenever_the_game_compacts)
{
    for (int moment = 0; moment < KEYS; moment++) {
        play();
        assert_ok(read_all(&moment));
    }
}

START_TEST(a_table_that_is_lost_is_damage)
{
    play();
    unlinkat(game.folder, "db/000001.ldb", 0);
    const vx_leveldb *database;
    assert_ok(vx_leveldb_open(context, &(vx_files){.folder = game.folder}, "db", &database));
    vx_damage damage = {0};
    vx_leveldb_reader *reader = vx_leveldb_reader_new(context, database, &damage);
    assert_ok(vx_leveldb_scan(reader, (vx_bytes){0}, note, &(scan){0}));
    ck_assert_str_eq(damage.first, "db/000001.ldb: it is missing");
    vx_leveldb_reader_free(reader);
    vx_drop(database);
}

START_TEST(any_allocation_may_fail)
{
    play();
    fail_each_allocation(read_all, &(int){0});
}

void tests(TCase *all)
{
    tcase_add_test(all, the_checksum_is_the_masked_crc32c);
    tcase_add_test(all, every_key_has_its_latest_value_whenever_the_game_compacts);
    tcase_add_test(all, a_table_that_is_lost_is_damage);
    tcase_add_test(all, any_allocation_may_fail);
}
