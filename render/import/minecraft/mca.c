/* Reads a single region file: .mca, .mcr or .linear. */
#include "render/import/minecraft/dimensions.h"
#include "render/import/minecraft/linear.h"
#include "render/import/minecraft/region.h"
#include "render/import/minecraft/region_source.h"

static vx_status read_file(const vx_import_job *job)
{
    vx_region region = {.bytes = job->bytes, .files = job->files, .folder = ""};
    bool located = job->name && vx_region_parse_name(job->name, &region);
    if (vx_linear_recognizes(job->bytes)) /* The content counts for more than the name. */
        region.kind = VX_LINEAR;
    else if (region.kind == VX_LINEAR)
        region.kind = VX_MCA;
    if (!located)
        VX_TRY(vx_region_locate(job->context, &region, &located));
    if (!located)
        return vx_fail(job->context, VX_INVALID,
                       "it holds no blocks, like the files in a world's `entities` and `poi` "
                       "folders; give one from `region`");
    VX_TRY(vx_facts_of_bare_regions(job));
    return vx_import_region(job, &region);
}

const vx_format vx_format_mca = {
    .name = "mca",
    .title = "Minecraft region file",
    .extensions = {".mca", ".mcr"},
    .recognizes = vx_region_recognizes,
    .read = read_file,
};

const vx_format vx_format_linear = {
    .name = "linear",
    .title = "Minecraft region .linear file",
    .extensions = {".linear"},
    .recognizes = vx_linear_recognizes,
    .read = read_file,
};
