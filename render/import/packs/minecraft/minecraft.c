/* The reader of Minecraft's client jar, mods' jars, resource packs and data packs. */
#include <stdio.h>

#include "render/base/shared.h"
#include "render/base/word_list.h"
#include "render/import/packs/kind.h"
#include "render/import/packs/minecraft/blockstates.h"
#include "render/import/packs/minecraft/entities.h"
#include "render/import/packs/minecraft/retexture.h"

static bool recognizes(const vx_pack *pack)
{
    for (size_t i = 0; i < pack->file_count; i++)
        if (vx_name_matches(pack->files[i].path, "assets/*/* data/*/worldgen/* pack.mcmeta "
                                                 "fabric.mod.json META-INF/*mods.toml"))
            return true;
    return false;
}

static vx_status open_packs(vx_context *context, const vx_pack *const *packs, size_t count,
                            const void **reader)
{
    const vx_resources *resources = NULL;
    vx_status status = vx_resources_new(context, packs, count, &resources);
    *reader = resources;
    return status;
}

static void begin_job(vx_block_job *job, const void *reader, const vx_material *material,
                      vx_model_builder *builder)
{
    job->context = builder->context;
    job->resources = reader;
    job->material = material;
    job->builder = builder;
    job->steps = 0;
    vx_java_block_of(material, 0, &job->block);
    builder->model->foliage |= vx_name_matches(job->block.name, "*leaves");
    builder->model->merges |=
        vx_name_matches(job->block.name, "*glass* *ice *_bars *_grate *portal "
                                         "slime_block honey_block");
}

/* Finds the block's file under its name of today, or under the one that older jars have. */
static bool find_blockstate(const vx_block_job *job, char id[VX_PACK_PATH_SIZE])
{
    const char *const names[] = {job->block.name, vx_former_name(job->block.name)};
    for (size_t i = 0; i < VX_COUNT(names) && names[i]; i++) {
        snprintf(id, VX_PACK_PATH_SIZE, "%s:%s", job->block.space, names[i]);
        if (vx_resource_exists(job->resources, VX_BLOCKSTATE_FILE, id))
            return true;
    }
    return false;
}

static vx_status add_cases(vx_block_job *job, const cJSON *file)
{
    const unsigned cases = vx_shape_cases(job->material->shape);
    for (unsigned each = 0; each < cases; each++) {
        vx_java_block_of(job->material, each, &job->block);
        job->builder->placement.cases = (uint16_t)(cases > 1 ? 1u << each : VX_EVERY_CASE);
        VX_TRY(vx_add_blockstate(job, file));
    }
    return VX_OK;
}

static vx_status add_from_blockstate(vx_block_job *job)
{
    char id[VX_PACK_PATH_SIZE];
    if (!find_blockstate(job, id))
        return vx_fail(job->context, VX_NOT_FOUND, "no blockstate %.80s", job->material->name);
    const vx_pack_json *file;
    VX_TRY(vx_resource_json(job->context, job->resources, VX_BLOCKSTATE_FILE, id, &file));
    job->builder->placement.last_turns = job->material->block.turns;
    vx_status status = add_cases(job, file->root);
    vx_drop(file);
    return status;
}

static vx_status add_model(const void *reader, const vx_material *material,
                           vx_model_builder *builder, bool *found)
{
    if (material->block.game == VX_GAME_LUANTI)
        return VX_OK;
    vx_block_job job;
    begin_job(&job, reader, material, builder);
    size_t *count = &builder->model->quad_count;
    const size_t before = *count;
    vx_status status = add_from_blockstate(&job);
    /* A resource pack leaves out most of the game's files, so without its jar that is no fault. */
    const bool has_the_game = vx_resources_have_the_game(job.resources);
    char id[VX_PACK_PATH_SIZE];
    if (status == VX_NOT_FOUND && !has_the_game &&
        (strcmp(job.block.space, "minecraft") == 0 || !find_blockstate(&job, id))) {
        *count = before;
        status = vx_add_plant(&job);
    }
    /* Of a bell, the game's model is only the stand. */
    if (status == VX_OK &&
        (*count == before ? strcmp(job.block.name, "bell") != 0 : !strcmp(job.block.name, "bell")))
        status = vx_add_entity_model(&job);
    *found = *count > before;
    return status;
}

static vx_status add_paints(const void *reader, const vx_material *material,
                            vx_model_builder *builder, int paints[VX_SIDES])
{
    if (material->block.game == VX_GAME_LUANTI)
        return VX_OK;
    vx_block_job job;
    begin_job(&job, reader, material, builder);
    return vx_retexture(&job, paints);
}

const vx_pack_kind vx_minecraft_packs = {
    .title = "Minecraft's client jar, a mod's jar, or a resource pack or data pack of Java Edition",
    .marker_files = {"pack.mcmeta", "version.json"},
    .recognizes = recognizes,
    .open = open_packs,
    .add_model = add_model,
    .add_paints = add_paints,
};
