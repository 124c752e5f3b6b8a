#include "render/import/games/paged_import.h"

#include "render/world/paged.h"

vx_status vx_import_pages(const vx_import_job *job, vx_page_source *source)
{
    const vx_import_options *options = job->options;
    VX_TRY(vx_builder_pages(job->builder, source, job->title,
                            options->only ? *options->only : VX_ALL_SPACE, options->roofless));
    return options->shallow && !options->only ? vx_builder_keep_land(job->builder) : VX_OK;
}

vx_status vx_import_hold_bytes(const vx_import_job *job, vx_buffer *copy, vx_bytes *held)
{
    *held = job->bytes;
    if (!job->options->lazy || job->bytes.size == 0)
        return VX_OK;
    VX_TRY(vx_buffer_append(job->context, copy, job->bytes.data, job->bytes.size));
    *held = vx_buffer_bytes(copy);
    return VX_OK;
}
