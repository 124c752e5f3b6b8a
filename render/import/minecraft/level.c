#include "render/import/minecraft/level.h"

#include <inttypes.h>
#include <stdio.h>

#include "render/import/games/save_facts.h"
#include "render/import/reader/unpack.h"

vx_status vx_dat_file_read(vx_context *context, const vx_files *files, const char *path,
                           vx_dat_file *file)
{
    vx_buffer packed = {0};
    vx_status status = vx_files_read(context, files, path, 0, context->max_unpacked, &packed);
    if (status == VX_OK)
        status = vx_gunzip(context, vx_buffer_bytes(&packed), &file->bytes);
    if (status == VX_OK)
        status = vx_nbt_parse(context, vx_buffer_bytes(&file->bytes), VX_NBT_JAVA, &file->document);
    file->root = status == VX_OK ? file->document.tags : NULL;
    vx_buffer_free(&packed);
    return vx_unless_unreadable(status);
}

void vx_dat_file_free(vx_dat_file *file)
{
    vx_nbt_document_free(&file->document);
    vx_buffer_free(&file->bytes);
}

void vx_name_numbered_dimension(int64_t number, char name[VX_FACT_TEXT_SIZE])
{
    static const vx_dimension_kind kinds[] = {VX_NETHER, VX_OVERWORLD, VX_END};
    if (number < -1 || number > 1)
        snprintf(name, VX_FACT_TEXT_SIZE, "forge:dim%" PRId64, number);
    else
        memcpy(name, vx_game_dimensions[kinds[number + 1]].name, VX_FACT_TEXT_SIZE);
}

/* The tag is a name or a number. Without one it is the overworld. */
static void read_dimension(const vx_nbt *tag, char name[VX_FACT_TEXT_SIZE])
{
    char stored[VX_FACT_TEXT_SIZE];
    int64_t number = 0;
    vx_copy_fact_text(stored, vx_nbt_bytes(tag));
    vx_nbt_number(tag, &number);
    if (*stored)
        snprintf(name, VX_FACT_TEXT_SIZE, "%s", vx_dimension_name(stored));
    else
        vx_name_numbered_dimension(number, name);
}

typedef struct player_reader {
    vx_context *context;
    const vx_files *files;
    vx_buffer user_cache; /* the text of usercache.json */
    vx_landmarks *players;
} player_reader;

/* A server keeps the file beside its worlds, and the game beside its folder of saves. */
static vx_status read_user_cache(player_reader *reader)
{
    enum { LEVELS_UP = 2, LONGEST = 16 << 20 };
    char folder[PATH_MAX], path[PATH_MAX + sizeof "/usercache.json"];
    bool located = vx_files_own_path(reader->files, folder);
    for (int level = 0; located && level <= LEVELS_UP && !reader->user_cache.size; level++) {
        snprintf(path, sizeof path, "%s/usercache.json", folder);
        VX_TRY(vx_unless_unreadable(
            vx_files_read(reader->context, reader->files, path, 0, LONGEST, &reader->user_cache)));
        char *slash = strrchr(folder, '/');
        if ((located = slash != NULL))
            *slash = '\0';
    }
    return VX_OK;
}

/* The cache is a list of flat objects, and a name has neither quotes nor braces. */
static vx_bytes cached_name(const vx_buffer *cache, vx_bytes uuid)
{
    static const char key[] = "\"name\"";
    const char *text = (const char *)cache->data;
    const char *entry = text ? memmem(text, cache->size, uuid.data, uuid.size) : NULL;
    entry = entry ? memrchr(text, '{', (size_t)(entry - text)) : NULL;
    const char *name = entry ? memmem(entry, strcspn(entry, "}"), key, strlen(key)) : NULL;
    name = name ? strchr(name + strlen(key), '"') : NULL;
    return name ? (vx_bytes){(const uint8_t *)name + 1, strcspn(name + 1, "\"")} : (vx_bytes){0};
}

static vx_status add_player(const player_reader *reader, const vx_nbt *player, vx_bytes name)
{
    double point[3];
    char dimension[VX_FACT_TEXT_SIZE];
    if (!vx_nbt_point(vx_nbt_find(player, "Pos"), point))
        return VX_OK;
    read_dimension(vx_nbt_find(player, "Dimension"), dimension);
    return vx_add_player(reader->context, reader->players, name, dimension, point);
}

/* A file is named after the player's UUID, or before 1.7.6 after the player. */
static vx_status read_player(const player_reader *reader, const char *folder, const char *file_name)
{
    const char *extension = strrchr(file_name, '.');
    if (!extension || extension == file_name || strcmp(extension, ".dat") != 0)
        return VX_OK;
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", folder, file_name);
    vx_dat_file file = {0};
    vx_status status = vx_dat_file_read(reader->context, reader->files, path, &file);
    vx_bytes stem = {(const uint8_t *)file_name, (size_t)(extension - file_name)};
    vx_bytes name = strchr(file_name, '-') ? cached_name(&reader->user_cache, stem) : stem;
    if (name.size == 0)
        name = vx_nbt_bytes(vx_nbt_find(vx_nbt_find(file.root, "bukkit"), "lastKnownName"));
    if (status == VX_OK && !file.root)
        vx_warn(reader->context, "the player of %.200s is left out: the file cannot be read", path);
    if (status == VX_OK)
        status = add_player(reader, file.root, name.size ? name : stem);
    vx_dat_file_free(&file);
    return status;
}

static vx_status read_player_folder(const player_reader *reader, const char *folder)
{
    vx_names names = {0};
    vx_status status = vx_files_list(reader->context, reader->files, folder, &names);
    for (size_t i = 0; i < names.count && status == VX_OK; i++)
        status = read_player(reader, folder, names.items[i]);
    vx_names_free(&names);
    return status;
}

/* A world for one player has that player in level.dat, and usually in a file too. */
static vx_status read_only_player(const player_reader *reader)
{
    vx_dat_file level = {0};
    vx_status status = vx_dat_file_read(reader->context, reader->files, VX_LEVEL_FILE, &level);
    if (status == VX_OK)
        status = add_player(reader, vx_nbt_find(vx_nbt_find(level.root, "Data"), "Player"),
                            vx_text_bytes("Player"));
    vx_dat_file_free(&level);
    return status;
}

static vx_status read_players(vx_context *context, const void *files, vx_landmarks *players)
{
    /* These are the game's folders from the newest to the oldest. An upgrade leaves old ones. */
    static const char *const folders[] = {"players/data", "playerdata", "players"};
    player_reader reader = {context, files, .players = players};
    size_t before = players->count;
    vx_status status = read_user_cache(&reader);
    for (size_t i = 0; i < VX_COUNT(folders) && status == VX_OK && players->count == before; i++)
        status = read_player_folder(&reader, folders[i]);
    if (status == VX_OK && players->count == before)
        status = read_only_player(&reader);
    vx_buffer_free(&reader.user_cache);
    return status;
}

/* Since 1.21.9 the spawn is a compound, and may lie in any dimension. */
static bool read_spawn(const vx_nbt *data, vx_landmark *spawn)
{
    static const char *const keys[] = {"SpawnX", "SpawnY", "SpawnZ"};
    const vx_nbt *place = vx_nbt_find(data, "spawn"), *position = vx_nbt_find(place, "pos");
    *spawn = (vx_landmark){.name = "Spawn"};
    read_dimension(vx_nbt_find(place, "dimension"), spawn->dimension);
    for (size_t axis = 0; axis < 3; axis++) {
        int64_t value;
        if (vx_nbt_numbers(position) == 3)
            value = vx_nbt_number_at(position, axis);
        else if (!vx_nbt_number(vx_nbt_find(data, keys[axis]), &value))
            return false;
        spawn->position[axis] = (int32_t)value;
    }
    return true;
}

vx_status vx_level_facts(vx_context *context, const vx_files *files, const vx_nbt *data,
                         vx_world_facts *facts)
{
    vx_copy_fact_text(facts->name, vx_nbt_bytes(vx_nbt_find(data, "LevelName")));
    facts->has_spawn = read_spawn(data, &facts->spawn);
    return vx_facts_offer_players(context, facts, files, read_players);
}
