/* Reads Luanti's map.sqlite, either alone or from its world's folder. */
#include "render/base/cursor.h"
#include "render/import/luanti/facts.h"
#include "render/import/luanti/map_source.h"
#include "render/import/luanti/sqlite_view.h"
#include "render/import/reader/format.h"

static const char map_file[] = "map.sqlite", settings_file[] = VX_LUANTI_SETTINGS_FILE;
/* With `readonly_backend` set, the game takes from this map the blocks that its own map lacks. */
static const char base_map_file[] = "readonly/map.sqlite";

static bool recognizes(vx_bytes head)
{
    return vx_bytes_start_with(head, "SQLite format 3");
}

static vx_status read_file(const vx_import_job *job)
{
    VX_TRY(vx_luanti_give_facts(job, &(vx_buffer){0}));
    return vx_import_maps(job, &job->name, 1);
}

static bool recognizes_folder(const vx_files *files)
{
    return vx_files_has(files, settings_file, NULL);
}

static vx_status check_backend(vx_context *context, vx_bytes backend)
{
    if (backend.size == 0 || vx_bytes_are(backend, "sqlite3"))
        return VX_OK;
    return vx_fail(context, VX_INVALID,
                   "its map is kept in the backend \"%.*s\", and only sqlite3 can be read; "
                   "convert a copy with `luantiserver --world FOLDER --migrate sqlite3`",
                   (int)backend.size, (const char *)backend.data);
}

static vx_status read_settings(const vx_import_job *job, bool *has_base)
{
    vx_context *context = job->context;
    vx_buffer settings = {0};
    vx_status status = vx_luanti_read_settings(context, job->files, settings_file, &settings);
    vx_bytes base = vx_luanti_setting(&settings, "readonly_backend");
    if (status == VX_OK)
        status = check_backend(context, vx_luanti_setting(&settings, "backend"));
    if (status == VX_OK)
        status = check_backend(context, base);
    if (status == VX_OK)
        status = vx_luanti_give_facts(job, &settings);
    *has_base = base.size > 0;
    vx_buffer_free(&settings);
    return status;
}

static vx_status read_folder(const vx_import_job *job)
{
    vx_context *context = job->context;
    const vx_files *files = job->files;
    const char *paths[VX_MOST_MAPS];
    size_t count = 0;
    bool has_base;
    VX_TRY(read_settings(job, &has_base));
    if (vx_files_has(files, map_file, NULL))
        paths[count++] = map_file;
    if (has_base && vx_files_has(files, base_map_file, NULL))
        paths[count++] = base_map_file;
    else if (has_base)
        vx_warn(context, "world.mt sets `readonly_backend`, but there is no %s", base_map_file);
    if (count == 0)
        return vx_fail(context, VX_INVALID, "the folder has no map.sqlite");

    vx_status status = vx_import_maps(job, paths, count);
    if (status == VX_OTHER_DATABASE) /* In a world's folder, that is damage. */
        status = context->error.status = VX_INVALID;
    return status;
}

static vx_status list_folder(vx_context *context, const vx_files *files, vx_names *paths)
{
    VX_TRY(vx_names_add(context, paths, "", settings_file));
    VX_TRY(vx_sqlite_list_files(context, files, base_map_file, paths));
    return vx_sqlite_list_files(context, files, map_file, paths);
}

static bool resembles_folder(const vx_files *files)
{
    return vx_files_has(files, map_file, NULL);
}

const vx_format vx_format_luanti = {
    .name = "luanti",
    .title = "Luanti map.sqlite or world",
    .extensions = {".sqlite"},
    .recognizes = recognizes,
    .read = read_file,
    .recognizes_folder = recognizes_folder,
    .resembles_folder = resembles_folder,
    .read_folder = read_folder,
    .list_folder = list_folder,
    .main_file = map_file,
    .marker_file = settings_file,
};
