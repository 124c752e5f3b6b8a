#include <sqlite3.h>

#include "render/base/shared.h"
#include "render/import/games/save_facts.h"
#include "tests/support/leveldb_files.h"
#include "tests/support/minecraft_fixture.h"

#define BYTES(text) ((vx_bytes){(const uint8_t *)(text), sizeof(text) - 1})

static fixture *fixture_of(vx_bytes bytes)
{
    fixture *file = new_fixture();
    put_bytes(file, bytes.data, bytes.size);
    return file;
}

static void assert_landmark(const vx_landmark *found, vx_landmark expected)
{
    ck_assert_str_eq(found->name, expected.name);
    ck_assert_str_eq(found->dimension, expected.dimension);
    for (int axis = 0; axis < 3; axis++)
        ck_assert_int_eq(found->position[axis], expected.position[axis]);
    ck_assert(found->on_surface == expected.on_surface);
}

typedef struct save {
    const fixture *zip;
    const char *name;
    vx_landmark spawn, player;
} save;

static vx_status check_facts(void *argument)
{
    const save *expected = argument;
    const vx_world *world;
    VX_TRY(try_import(expected->zip, NULL, &world));
    vx_landmarks players = {0};
    vx_status status = world->facts->read_players(context, world->facts->save, &players);
    if (status == VX_OK) {
        ck_assert_str_eq(world->facts->name, expected->name);
        assert_landmark(&world->facts->spawn, expected->spawn);
        ck_assert_int_eq(players.count, 1);
        assert_landmark(players.items, expected->player);
    }
    vx_free(players.items);
    vx_drop(world);
    return status;
}

START_TEST(java_has_its_names_in_the_user_cache)
{
    fixture *level = nbt_root(VX_NBT_JAVA), *player = nbt_root(VX_NBT_JAVA);
    nbt_open(level, "Data");
    nbt_string(level, "LevelName", "Home");
    nbt_open(level, "spawn");
    nbt_vector(level, "pos", 1, 2, -3);
    nbt_string(level, "dimension", "minecraft:the_end");
    for (int i = 0; i < 3; i++)
        nbt_close(level);
    nbt_list(player, "Pos", VX_NBT_DOUBLE, 3);
    put_bytes(player, "\xbf\xe0\0\0\0\0\0\0\x40\x50\0\0\0\0\0\0\x40\4\0\0\0\0\0\0", 24);
    nbt_number(player, "Dimension", VX_NBT_INT, -1);
    nbt_close(player);
    const named_fixture files[] = {
        {"world/level.dat", gzipped(level)},
        {"world/region/r.0.0.mca", new_fixture()},
        {"world/playerdata/1-b.dat", gzipped(player)},
        {"world/playerdata/1-b.dat_old", gzipped(player)},
        {"usercache.json", text_fixture("[{\"name\":\"Al\",\"uuid\":\"1-a\"},\n"
                                        " {\"uuid\": \"1-b\", \"name\": \"Bo\"}]")},
        {0}};
    fail_each_allocation(check_facts, &(save){zipped(files),
                                              "Home",
                                              {"Spawn", "end", {1, 2, -3}, false},
                                              {"Bo", "nether", {-1, 64, 2}, false}});
}

START_TEST(bedrock_has_its_players_in_the_database)
{
    static level_bytes log, batch, manifest;
    fixture *level = nbt_root(VX_NBT_BEDROCK), *player = nbt_root(VX_NBT_BEDROCK);
    nbt_number(level, "SpawnX", VX_NBT_INT, 5);
    nbt_number(level, "SpawnY", VX_NBT_INT, 32767);
    nbt_number(level, "SpawnZ", VX_NBT_INT, 6);
    nbt_close(level);
    fixture *level_file = fixture_of(BYTES("\12\0\0\0\0\0\0\0"));
    put_fixture(level_file, level);
    nbt_list(player, "Pos", VX_NBT_FLOAT, 3);
    put_bytes(player, (float[]){-0.5f, 65.62f, 2.5f}, 12);
    nbt_number(player, "DimensionId", VX_NBT_INT, 2);
    nbt_close(player);
    level_batch(&batch, 1, BYTES("~local_player"), fixture_bytes(player));
    level_record(&log, level_view(&batch));
    batch.size = 0;
    level_batch(&batch, 2, BYTES("\0\0\0\0\0\0\0\0/\0"),
                BYTES("\10\1\0\12\0\0\10\4\0name\5\0stone\0"));
    level_record(&log, level_view(&batch));
    level_record(&manifest, BYTES("\2\1"));
    const named_fixture files[] = {{"level.dat", level_file},
                                   {"levelname.txt", text_fixture("Isle\r\n")},
                                   {"db/CURRENT", text_fixture("MANIFEST-2\n")},
                                   {"db/MANIFEST-2", fixture_of(level_view(&manifest))},
                                   {"db/000001.log", fixture_of(level_view(&log))},
                                   {0}};
    fail_each_allocation(check_facts, &(save){zipped(files),
                                              "Isle",
                                              {"Spawn", "overworld", {5, 0, 6}, true},
                                              {"Local player", "end", {-1, 64, 2}, false}});
}

static fixture *database_of(const char *sql)
{
    sqlite3 *database;
    sqlite3_int64 size;
    sqlite3_open(":memory:", &database);
    ck_assert_int_eq(sqlite3_exec(database, sql, NULL, NULL, NULL), SQLITE_OK);
    uint8_t *bytes = sqlite3_serialize(database, "main", &size, 0);
    fixture *file = fixture_of((vx_bytes){bytes, (size_t)size});
    sqlite3_free(bytes);
    sqlite3_close(database);
    return file;
}

START_TEST(luanti_has_its_players_in_a_database_or_in_files)
{
    const named_fixture players[] = {
        {"Vale/players.sqlite", database_of("CREATE TABLE player (name, posX, posY, posZ);"
                                            "INSERT INTO player VALUES ('Cy', -6, 85, 5154)")},
        {"Vale/players/Cy", text_fixture("name = Cy\nposition = (-6,85,5154)\nPlayerArgsEnd\n")}};
    const named_fixture files[] = {
        {"Vale/world.mt", text_fixture(_i ? "gameid = a\n" : "world_name = Long Vale \r\n")},
        {"Vale/map.sqlite", database_of("CREATE TABLE blocks (pos INT PRIMARY KEY, data BLOB)")},
        players[_i],
        {0}};
    assert_ok(check_facts(&(save){zipped(files),
                                  _i ? "Vale" : "Long Vale",
                                  {"Spawn", "overworld", {0}, true},
                                  {"Cy", "overworld", {-1, 9, 515}, false}}));
}

START_TEST(a_name_becomes_plain_utf8)
{
    char text[VX_FACT_TEXT_SIZE];
    vx_copy_fact_text(text, BYTES("\u00a76Caf\u00e9\33\377 \xed\xa0\xbc\xed\xbf\xa0"));
    ck_assert_str_eq(text, "Caf\u00e9 \U0001f3e0");
}

void tests(TCase *all)
{
    tcase_add_test(all, java_has_its_names_in_the_user_cache);
    tcase_add_test(all, bedrock_has_its_players_in_the_database);
    tcase_add_loop_test(all, luanti_has_its_players_in_a_database_or_in_files, 0, 2);
    tcase_add_test(all, a_name_becomes_plain_utf8);
}
