#include "render/import/luanti/facts.h"

#include <stdio.h>
#include <stdlib.h>

#include "render/base/shared.h"
#include "render/import/games/save_facts.h"
#include "render/import/luanti/database.h"

enum { LONGEST_SETTINGS = 1 << 20 };

static const char players_file[] = "players.sqlite", players_folder[] = "players";

vx_status vx_luanti_read_settings(vx_context *context, const vx_files *files, const char *path,
                                  vx_buffer *settings)
{
    if (!vx_files_has(files, path, NULL))
        return VX_OK;
    return vx_files_read(context, files, path, 0, LONGEST_SETTINGS, settings);
}

vx_bytes vx_luanti_setting(const vx_buffer *settings, const char *key)
{
    const char *text = (const char *)vx_without_mark(vx_buffer_bytes(settings)).data;
    for (const char *line = text; line; line = strchr(line, '\n')) {
        line += strspn(line, " \t\r\n");
        if (strncmp(line, key, strlen(key)) != 0)
            continue;
        const char *sign = line + strlen(key) + strspn(line + strlen(key), " \t");
        if (*sign != '=')
            continue;
        const char *value = sign + 1 + strspn(sign + 1, " \t");
        size_t size = strcspn(value, "\r\n");
        while (size > 0 && strchr(" \t", value[size - 1]))
            size--;
        return (vx_bytes){(const uint8_t *)value, size};
    }
    return (vx_bytes){0};
}

typedef struct player_reader {
    vx_context *context;
    const vx_files *files;
    vx_landmarks *players;
} player_reader;

/* The game counts tenths of a node, from the centre of the node at the origin. */
static vx_status add_player(void *argument, vx_bytes name, const double stored[3])
{
    const player_reader *reader = argument;
    const double rounding = 0.001; /* must not sink the feet into the ground */
    double point[3];
    for (int axis = 0; axis < 3; axis++)
        point[axis] = stored[axis] / 10 + 0.5 + rounding;
    return vx_add_player(reader->context, reader->players, name,
                         vx_game_dimensions[VX_OVERWORLD].name, point);
}

static vx_status read_database(player_reader *reader)
{
    vx_map_database database = {.context = reader->context,
                                .source = {.files = reader->files, .path = players_file}};
    size_t before = reader->players->count;
    vx_status status;
    for (int attempt = 1;; attempt++) {
        reader->players->count = before;
        status = vx_map_list_players(&database, add_player, reader);
        if (!vx_map_close_if_stale(&database) ||
            (status = vx_map_wait_to_retry(reader->context, attempt)) != VX_OK)
            break;
    }
    vx_map_close(&database);
    if (status == VX_INVALID || status == VX_IO)
        vx_warn(reader->context, "the players of %s are left out: %.280s", players_file,
                reader->context->error.detail);
    return vx_unless_unreadable(status);
}

/* Reads "(x,y,z)" from a setting, whose text goes on to a NUL. */
static bool read_point(vx_bytes text, double point[3])
{
    const char *at = (const char *)text.data;
    for (int axis = 0; axis < 3 && at; axis++) {
        char *end;
        at += strspn(at, "(, ");
        point[axis] = strtod(at, &end);
        at = end > at ? end : NULL;
    }
    return at != NULL;
}

static vx_status read_files(player_reader *reader)
{
    vx_names names = {0};
    vx_buffer file = {0};
    vx_status status = vx_files_list(reader->context, reader->files, players_folder, &names);
    for (size_t i = 0; i < names.count && status == VX_OK; i++) {
        char path[PATH_MAX];
        double point[3];
        snprintf(path, sizeof path, "%s/%s", players_folder, names.items[i]);
        vx_buffer_truncate(&file, 0);
        status = vx_unless_unreadable(
            vx_luanti_read_settings(reader->context, reader->files, path, &file));
        if (status == VX_OK && read_point(vx_luanti_setting(&file, "position"), point))
            status = add_player(reader, vx_luanti_setting(&file, "name"), point);
    }
    vx_buffer_free(&file);
    vx_names_free(&names);
    return status;
}

static vx_status read_players(vx_context *context, const void *files, vx_landmarks *players)
{
    player_reader reader = {context, files, players};
    vx_buffer settings = {0};
    vx_status status = vx_luanti_read_settings(context, files, VX_LUANTI_SETTINGS_FILE, &settings);
    vx_bytes backend = vx_luanti_setting(&settings, "player_backend");
    bool may_be_sqlite = backend.size == 0 || vx_bytes_are(backend, "sqlite3");
    if (status == VX_OK && may_be_sqlite && vx_files_has(files, players_file, NULL))
        status = read_database(&reader);
    else if (status == VX_OK && (may_be_sqlite || vx_bytes_are(backend, "files")))
        status = read_files(&reader);
    else if (status == VX_OK)
        vx_warn(context, "the players are left out: only the backends sqlite3 and files are read");
    vx_buffer_free(&settings);
    return status;
}

/* Older worlds have no name but their folder's. */
static void read_name(const vx_files *files, const vx_buffer *settings, vx_world_facts *facts)
{
    char path[PATH_MAX];
    vx_copy_fact_text(facts->name, vx_luanti_setting(settings, "world_name"));
    if (!*facts->name && vx_files_own_path(files, path))
        vx_copy_fact_text(facts->name, vx_text_bytes(strrchr(path, '/') + 1));
}

static vx_status fill_facts(const vx_import_job *job, const vx_buffer *settings,
                            vx_world_facts *facts)
{
    facts->mirrors_z = true;
    /* A world does not store its spawn. Unless the server sets one, it lies near the origin. */
    facts->has_spawn = true;
    facts->spawn = (vx_landmark){"Spawn", "overworld", .on_surface = true};
    if (settings->size > 0) {
        read_name(job->files, settings, facts);
        VX_TRY(vx_facts_offer_players(job->context, facts, job->files, read_players));
    }
    VX_TRY(vx_facts_add_dimension(job->context, facts, &vx_game_dimensions[VX_OVERWORLD]));
    return vx_facts_finish(job, facts);
}

vx_status vx_luanti_give_facts(const vx_import_job *job, const vx_buffer *settings)
{
    vx_world_facts *facts = vx_facts_new(job->context);
    vx_status status = facts ? fill_facts(job, settings, facts) : VX_NO_MEMORY;
    vx_drop(facts);
    return status;
}
