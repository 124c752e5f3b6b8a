#include "render/import/minecraft/dimensions.h"

#include <stdio.h>
#include <stdlib.h>

#include "render/base/shared.h"
#include "render/import/games/save_facts.h"
#include "render/import/minecraft/level.h"
#include "render/import/minecraft/region.h"

enum { DEEPEST_PATH = 6 };

static const struct {
    const char *id;
    const char *folders[2]; /* since 26.1, and before */
    const char *suffix;     /* Bukkit adds it to the world's name for a folder of its own. */
} own_dimensions[] = {
    [VX_OVERWORLD] = {"minecraft:overworld",
                      {"dimensions/minecraft/overworld/region", "region"},
                      NULL},
    [VX_NETHER] = {"minecraft:the_nether",
                   {"dimensions/minecraft/the_nether/region", "DIM-1/region"},
                   "_nether"},
    [VX_END] = {"minecraft:the_end",
                {"dimensions/minecraft/the_end/region", "DIM1/region"},
                "_the_end"},
};

/* The folders that were found, each with its dimension's name at the same index. Of several for
 * one dimension, the first counts. */
typedef struct finder {
    vx_context *context;
    const vx_files *files;
    char own_path[PATH_MAX]; /* empty if nothing beside the world can be reached */
    vx_names names, folders;
} finder;

static void free_finder(finder *job)
{
    vx_names_free(&job->names);
    vx_names_free(&job->folders);
}

static bool has_regions(const vx_files *files, const char *folder)
{
    /* A broken link within the world counts, so that it is reported. What lies beside the world
     * and outside the root does not. */
    return (*folder != '/' || vx_files_has_folder(files, folder)) &&
           vx_files_any(files, folder, vx_is_region_name);
}

/* `base` is "" for the world's own folder. */
static vx_status try_folder(finder *job, const char *name, const char *base, const char *folder)
{
    char path[PATH_MAX];
    int length = snprintf(path, sizeof path, "%s%s%s", base, *base ? "/" : "", folder);
    if (length >= PATH_MAX / 2 || !has_regions(job->files, path))
        return VX_OK;
    VX_TRY(vx_names_add(job->context, &job->names, "", name));
    return vx_names_add(job->context, &job->folders, "", path);
}

static vx_status find_own_dimensions(finder *job, bool beside)
{
    for (size_t kind = 0; kind < VX_COUNT(own_dimensions); kind++) {
        char base[2 * PATH_MAX] = "";
        if (beside && (!own_dimensions[kind].suffix || !*job->own_path))
            continue;
        if (beside)
            snprintf(base, sizeof base, "%s%s", job->own_path, own_dimensions[kind].suffix);
        for (size_t i = 0; i < VX_COUNT(own_dimensions[kind].folders); i++)
            VX_TRY(try_folder(job, vx_game_dimensions[kind].name, base,
                              own_dimensions[kind].folders[i]));
    }
    return VX_OK;
}

static bool is_step_of_id(const char *step)
{
    return *step != '.' && !step[strspn(step, "abcdefghijklmnopqrstuvwxyz0123456789_-.")];
}

static bool is_part_of_dimension(const char *step)
{
    static const char *const parts[] = {"region", "entities", "poi", "data"};
    for (size_t i = 0; i < VX_COUNT(parts); i++)
        if (strcmp(step, parts[i]) == 0)
            return true;
    return false;
}

/* Bukkit names the folder of "a:b" after the world, with "_a_b" added. */
static bool is_named_after(const char *suffix, const char *id)
{
    for (; *id && (*suffix == *id || (*suffix == '_' && strchr(":/", *id))); id++)
        suffix++;
    return !*id && !*suffix;
}

/* A data pack's dimension "a:b/c" lies in dimensions/a/b/c. `id` is the part that `folder` spells,
 * and `suffix` that of a folder beside the world, or NULL. */
static vx_status find_below(finder *job, const char *folder, const char *id, int depth,
                            const char *suffix)
{
    if (depth > 1 && (!suffix || is_named_after(suffix, id)))
        VX_TRY(try_folder(job, vx_dimension_name(id), folder, "region"));
    if (depth == DEEPEST_PATH)
        return VX_OK;
    vx_names steps = {0};
    vx_status status =
        vx_unless_unreadable(vx_files_list_folders(job->context, job->files, folder, &steps));
    for (size_t i = 0; i < steps.count && status == VX_OK; i++) {
        const char *step = steps.items[i], *joint = depth == 0 ? "" : depth == 1 ? ":" : "/";
        char path[PATH_MAX], name[VX_FACT_TEXT_SIZE];
        if (is_step_of_id(step) && (depth < 2 || !is_part_of_dimension(step)) &&
            snprintf(name, sizeof name, "%s%s%s", id, joint, step) < (int)sizeof name &&
            snprintf(path, sizeof path, "%s/%s", folder, step) < (int)sizeof path)
            status = find_below(job, path, name, depth + 1, suffix);
    }
    vx_names_free(&steps);
    return status;
}

static vx_status find_packs_beside(finder *job)
{
    const char *slash = strrchr(job->own_path, '/');
    if (!slash)
        return VX_OK;
    char parent[PATH_MAX];
    snprintf(parent, sizeof parent, "%.*s/", (int)(slash - job->own_path), job->own_path);
    const char *own_name = slash + 1;
    size_t length = strlen(own_name);
    vx_names names = {0};
    vx_status status =
        vx_unless_unreadable(vx_files_list_folders(job->context, job->files, parent, &names));
    for (size_t i = 0; i < names.count && status == VX_OK; i++) {
        const char *name = names.items[i];
        char folder[PATH_MAX];
        if (vx_bytes_start_with(vx_text_bytes(name), own_name) && name[length] == '_' &&
            snprintf(folder, sizeof folder, "%s%s/dimensions", parent, name) < (int)sizeof folder)
            status = find_below(job, folder, "", 0, name + length + 1);
    }
    vx_names_free(&names);
    return status;
}

/* Before 1.16, a mod's dimension lies in DIM and its number. */
static vx_status find_numbered(finder *job)
{
    vx_names names = {0};
    vx_status status =
        vx_unless_unreadable(vx_files_list_folders(job->context, job->files, "", &names));
    for (size_t i = 0; i < names.count && status == VX_OK; i++) {
        char *folder = names.items[i], *end = folder, name[VX_FACT_TEXT_SIZE];
        long number = strncmp(folder, "DIM", 3) == 0 ? strtol(folder + 3, &end, 10) : 0;
        vx_name_numbered_dimension(number, name);
        if (!*end && (number < -1 || number > 1))
            status = try_folder(job, name, folder, "region");
    }
    vx_names_free(&names);
    return status;
}

/* A world that has moved between servers may have a dimension in both places. Then that of the
 * server that saved it last counts. */
static vx_status find_folders(finder *job, bool saved_by_bukkit)
{
    if (!vx_files_own_path(job->files, job->own_path))
        *job->own_path = '\0';
    VX_TRY(find_own_dimensions(job, saved_by_bukkit));
    VX_TRY(find_own_dimensions(job, !saved_by_bukkit));
    VX_TRY(find_below(job, "dimensions", "", 0, NULL));
    VX_TRY(find_packs_beside(job));
    return find_numbered(job);
}

bool vx_has_region_folder(const vx_files *files)
{
    for (size_t kind = 0; kind < VX_COUNT(own_dimensions); kind++)
        for (size_t i = 0; i < VX_COUNT(own_dimensions[kind].folders); i++)
            if (has_regions(files, own_dimensions[kind].folders[i]))
                return true;
    return false;
}

vx_status vx_list_region_folders(vx_context *context, const vx_files *files, vx_names *folders)
{
    finder job = {context, .files = files};
    vx_status status = find_folders(&job, false);
    for (size_t i = 0; i < job.folders.count && status == VX_OK; i++)
        status = vx_names_add(context, folders, "", job.folders.items[i]);
    if (status == VX_OK && job.folders.count == 0)
        status = vx_names_add(context, folders, "", "");
    free_finder(&job);
    return status;
}

/* Returns the game's dimension of that name or id, or else the overworld. */
static const vx_dimension *nearest_own_dimension(const char *name)
{
    for (size_t kind = 0; kind < VX_COUNT(vx_game_dimensions); kind++)
        if (strcmp(vx_dimension_name(name), vx_game_dimensions[kind].name) == 0)
            return &vx_game_dimensions[kind];
    return &vx_game_dimensions[VX_OVERWORLD];
}

/* `settings` has each dimension's type, which gives its sky, and its generator, which makes its
 * roof. A pack's own type is only named there, so the generator then tells the sky too. */
static vx_dimension describe(const char *name, const vx_nbt *settings)
{
    vx_dimension dimension = *nearest_own_dimension(name);
    bool is_own = strcmp(dimension.name, name) == 0;
    const vx_nbt *entry = vx_nbt_find(settings, is_own ? own_dimensions[dimension.kind].id : name);
    const vx_nbt *generator = vx_nbt_find(entry, "generator");
    vx_bytes type = vx_nbt_bytes(vx_nbt_find(entry, "type"));
    vx_bytes terrain = vx_nbt_bytes(vx_nbt_find(generator, "settings"));
    bool has_roof =
        vx_bytes_are(terrain, "minecraft:nether") || vx_bytes_are(terrain, "minecraft:caves");
    bool by_terrain = !vx_bytes_start_with(type, "minecraft:");
    if (vx_bytes_are(type, "minecraft:the_nether") ||
        (by_terrain && vx_bytes_are(terrain, "minecraft:nether")))
        dimension = vx_game_dimensions[VX_NETHER];
    else if (vx_bytes_are(type, "minecraft:the_end") ||
             (by_terrain && vx_bytes_are(terrain, "minecraft:end")))
        dimension = vx_game_dimensions[VX_END];
    if (has_roof) {
        dimension.has_ceiling = true;
        dimension.ceiling = vx_game_dimensions[VX_NETHER].ceiling;
    } else if (vx_bytes_are(vx_nbt_bytes(vx_nbt_find(generator, "type")), "minecraft:flat")) {
        dimension.has_ceiling = false;
    }
    snprintf(dimension.name, sizeof dimension.name, "%s", name);
    return dimension;
}

static vx_status add_dimensions(const finder *job, const vx_nbt *data, vx_world_facts *facts)
{
    vx_dat_file own_file = {0}; /* Since 26.1 the settings have one. */
    const vx_nbt *settings = vx_nbt_find(data, "WorldGenSettings");
    vx_status status = VX_OK;
    if (!settings) {
        status = vx_dat_file_read(job->context, job->files, "data/minecraft/world_gen_settings.dat",
                                  &own_file);
        settings = vx_nbt_find(own_file.root, "data");
    }
    for (size_t i = 0; i < job->names.count && status == VX_OK; i++) {
        vx_dimension dimension = describe(job->names.items[i], vx_nbt_find(settings, "dimensions"));
        status = vx_facts_add_dimension(job->context, facts, &dimension);
    }
    vx_dat_file_free(&own_file);
    return status;
}

static vx_status give_one_dimension(const vx_import_job *job, const vx_dimension *dimension)
{
    vx_world_facts *facts = vx_facts_new(job->context);
    vx_status status =
        facts ? vx_facts_add_dimension(job->context, facts, dimension) : VX_NO_MEMORY;
    if (status == VX_OK)
        status = vx_facts_finish(job, facts);
    vx_drop(facts);
    return status;
}

vx_status vx_facts_of_bare_regions(const vx_import_job *job)
{
    const char *wanted = job->options->dimension;
    return give_one_dimension(job, nearest_own_dimension(wanted ? wanted : ""));
}

/* Returns the Nether or the End if `folder`, within the one that was given, is where a world keeps
 * their regions. Otherwise it returns NULL. */
static const vx_dimension *dimension_by_path(const finder *job, const char *folder)
{
    char path[2 * PATH_MAX];
    snprintf(path, sizeof path, "%s%s%s", job->own_path, *folder ? "/" : "", folder);
    for (size_t kind = VX_NETHER; kind <= VX_END; kind++) {
        for (size_t i = 0; i < VX_COUNT(own_dimensions[kind].folders); i++) {
            if (vx_bytes_end_with(vx_text_bytes(path), own_dimensions[kind].folders[i]))
                return &vx_game_dimensions[kind];
        }
    }
    return NULL;
}

static vx_status choose(const vx_import_job *job, finder *found, const vx_nbt *data,
                        vx_world_facts *facts, char folder[PATH_MAX])
{
    VX_TRY(find_folders(found, vx_nbt_find(data, "Bukkit.Version") != NULL));
    size_t count = found->folders.count;
    snprintf(folder, PATH_MAX, "%s", count ? found->folders.items[0] : "");
    if (count == 0 && !has_regions(job->files, ""))
        return vx_fail(job->context, VX_INVALID, "it has no region files (region/r.X.Z.mca)");
    const vx_dimension *part = count <= 1 && !data ? dimension_by_path(found, folder) : NULL;
    if (part || count == 0)
        return part ? give_one_dimension(job, part) : vx_facts_of_bare_regions(job);

    VX_TRY(add_dimensions(found, data, facts));
    VX_TRY(vx_level_facts(job->context, job->files, data, facts));
    VX_TRY(vx_facts_finish(job, facts));
    size_t at = 0;
    while (strcmp(found->names.items[at], facts->dimension->name) != 0)
        at++;
    snprintf(folder, PATH_MAX, "%s", found->folders.items[at]);
    return VX_OK;
}

vx_status vx_choose_region_folder(const vx_import_job *job, char folder[PATH_MAX])
{
    finder found = {job->context, .files = job->files};
    vx_dat_file level = {0};
    vx_world_facts *facts = vx_facts_new(job->context);
    vx_status status =
        facts ? vx_dat_file_read(job->context, job->files, VX_LEVEL_FILE, &level) : VX_NO_MEMORY;
    if (status == VX_OK)
        status = choose(job, &found, vx_nbt_find(level.root, "Data"), facts, folder);
    vx_drop(facts);
    vx_dat_file_free(&level);
    free_finder(&found);
    return status;
}
