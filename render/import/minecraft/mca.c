/* Reads a single Anvil region file (.mca). */
#include "render/import/minecraft/region.h"
#include "render/import/minecraft/region_source.h"

static vx_status read_file(const vx_import_job *job)
{
    vx_region region = {.bytes = job->bytes, .files = job->files, .folder = ""};
    bool located = job->name && vx_region_parse_name(job->name, &region.x, &region.z);
    if (!located)
        VX_TRY(vx_region_locate(job->context, &region, &located));
    if (!located)
        return vx_fail(job->context, VX_INVALID,
                       "it holds no blocks, like the files in a world's `entities` and `poi` "
                       "folders; give one from `region`");
    return vx_import_region(job, region.x, region.z);
}

const vx_format vx_format_mca = {
    .name = "mca",
    .title = "Minecraft region .mca file",
    .extensions = {".mca"},
    .recognizes = vx_region_recognizes,
    .read = read_file,
};
