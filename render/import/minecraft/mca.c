/* Reads a single Anvil region file (.mca). */
#include "render/import/minecraft/region.h"
#include "render/import/reader/format.h"

static vx_status read_file(const vx_import_job *job)
{
    vx_context *context = job->context;
    vx_region region = {job->bytes, job->files, "", .only = job->options->only};
    bool located = job->name && vx_region_parse_name(job->name, &region.x, &region.z);
    if (!located)
        VX_TRY(vx_region_locate(context, &region, &located));
    bool has_finished = false;
    if (!job->options->unfinished)
        VX_TRY(vx_region_find_finished(context, &region, &has_finished));
    region.unfinished = !has_finished;

    vx_block_cache cache = {.game = VX_GAME_JAVA, .builder = job->builder};
    vx_damage damage = {0};
    vx_chunk_list chunks = {0};
    vx_status status = VX_OK;
    for (unsigned page = 0; page < VX_REGION_PAGES && status == VX_OK; page++)
        status = vx_region_read_page(context, &region, page, &cache, &damage, &chunks);
    if (status == VX_OK)
        status = vx_damage_report(context, &damage, "chunk", chunks.count > 0);
    if (status == VX_OK && !located && chunks.count == 0)
        status = vx_fail(context, VX_INVALID,
                         "it holds no blocks, like the files in a world's `entities` and `poi` "
                         "folders; give one from `region`");
    if (status == VX_OK)
        status = vx_chunk_list_build(&chunks, job->builder);
    if (status == VX_OK)
        vx_block_cache_warn(context, &cache);
    vx_chunk_list_free(&chunks);
    vx_block_cache_free(&cache);
    return status;
}

const vx_format vx_format_mca = {
    .name = "mca",
    .title = "Minecraft region .mca file",
    .extensions = {".mca"},
    .recognizes = vx_region_recognizes,
    .read = read_file,
};
