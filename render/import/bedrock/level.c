#include "render/import/bedrock/level.h"

#include "render/base/shared.h"
#include "render/import/games/save_facts.h"
#include "render/import/leveldb/leveldb.h"
#include "render/import/minecraft/nbt.h"

typedef struct player_reader {
    vx_context *context;
    vx_landmarks *players;
    vx_nbt_document document;
} player_reader;

static const char local_player[] = "~local_player", other_players[] = "player_";

/* The game stores no player's name, so a guest is known by the key's last part. */
static vx_bytes name_of_player(vx_bytes key)
{
    if (vx_bytes_are(key, local_player))
        return vx_text_bytes("Local player");
    const uint8_t *id = (const uint8_t *)memrchr(key.data, '_', key.size) + 1;
    return (vx_bytes){id, key.size - (size_t)(id - key.data)};
}

static vx_status read_player(void *argument, vx_bytes key, vx_bytes value)
{
    const double eye_height = 1.62;
    player_reader *reader = argument;
    vx_status status = vx_nbt_parse(reader->context, value, VX_NBT_BEDROCK, &reader->document);
    if (status == VX_INVALID)
        vx_warn(reader->context, "a player's record is damaged, and is left out");
    if (status != VX_OK)
        return vx_unless_unreadable(status);
    const vx_nbt *player = reader->document.tags;
    double point[3];
    int64_t dimension = VX_OVERWORLD;
    vx_nbt_number(vx_nbt_find(player, "DimensionId"), &dimension);
    if (!vx_nbt_point(vx_nbt_find(player, "Pos"), point) || dimension < 0 || dimension > VX_END)
        return VX_OK;              /* Some records only link an account to another record. */
    point[1] -= eye_height - 0.01; /* Rounding must not sink the feet into the ground. */
    return vx_add_player(reader->context, reader->players, name_of_player(key),
                         vx_game_dimensions[dimension].name, point);
}

static vx_status read_players(vx_context *context, const void *files, vx_landmarks *players)
{
    const vx_leveldb *database;
    VX_TRY(vx_leveldb_open(context, files, VX_BEDROCK_DATABASE, &database));
    player_reader job = {context, .players = players};
    vx_damage damage = {0}; /* Reading the world has reported it. */
    vx_leveldb_reader *reader = vx_leveldb_reader_new(context, database, &damage);
    vx_status status = reader ? VX_OK : VX_NO_MEMORY;
    if (status == VX_OK)
        status = vx_leveldb_scan(reader, vx_text_bytes(local_player), read_player, &job);
    if (status == VX_OK)
        status = vx_leveldb_scan(reader, vx_text_bytes(other_players), read_player, &job);
    vx_leveldb_reader_free(reader);
    vx_nbt_document_free(&job.document);
    vx_drop(database);
    return status;
}

static void read_spawn(const vx_nbt *level, vx_world_facts *facts)
{
    enum { ON_THE_GROUND = 32767 };
    static const char *const keys[] = {"SpawnX", "SpawnY", "SpawnZ"};
    vx_landmark spawn = {"Spawn", .dimension = "overworld"};
    for (int axis = 0; axis < 3; axis++) {
        int64_t value;
        /* Until the game has chosen a spawn, it stores the least number. */
        if (!vx_nbt_number(vx_nbt_find(level, keys[axis]), &value) || value == INT32_MIN)
            return;
        spawn.position[axis] = (int32_t)value;
    }
    spawn.on_surface = spawn.position[1] >= ON_THE_GROUND;
    if (spawn.on_surface)
        spawn.position[1] = 0;
    facts->spawn = spawn;
    facts->has_spawn = true;
}

static vx_status read_level(vx_context *context, const vx_files *files, vx_world_facts *facts)
{
    enum { HEADER_SIZE = 8 };
    vx_buffer file = {0};
    vx_nbt_document level = {0};
    vx_status status = vx_files_read(context, files, VX_BEDROCK_LEVEL_FILE, HEADER_SIZE,
                                     context->max_unpacked, &file);
    if (status == VX_OK)
        status = vx_nbt_parse(context, vx_buffer_bytes(&file), VX_NBT_BEDROCK, &level);
    if (status == VX_OK) {
        vx_copy_fact_text(facts->name, vx_nbt_bytes(vx_nbt_find(level.tags, "LevelName")));
        read_spawn(level.tags, facts);
    }
    vx_nbt_document_free(&level);
    vx_buffer_free(&file);
    return vx_unless_unreadable(status);
}

vx_status vx_bedrock_read_facts(vx_context *context, const vx_files *files, vx_world_facts *facts)
{
    VX_TRY(vx_facts_offer_players(context, facts, files, read_players));
    VX_TRY(read_level(context, files, facts));
    if (*facts->name)
        return VX_OK;
    vx_buffer name = {0};
    vx_status status =
        vx_files_read(context, files, VX_BEDROCK_NAME_FILE, 0, sizeof facts->name, &name);
    vx_copy_fact_text(facts->name, vx_buffer_bytes(&name));
    vx_buffer_free(&name);
    return vx_unless_unreadable(status);
}
