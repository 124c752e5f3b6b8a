/* Unpacks gzip and archives until a format recognises the content, and then runs its reader. */
#include "render/import/import.h"

#include <limits.h>
#include <stdio.h>

#include "render/base/cursor.h"
#include "render/base/memory.h"
#include "render/import/choose.h"
#include "render/import/diagnose.h"
#include "render/import/formats.h"
#include "render/import/reader/unpack.h"
#include "render/world/survey.h"

enum { MAX_WRAPPERS = 4 }; /* A limit is needed because a zip can hold itself. */

static vx_status read_with_levels(const vx_format *format, vx_import_job job, vx_colors *colors,
                                  const vx_world **world)
{
    job.builder = vx_builder_new(job.context, NULL);
    if (!job.builder)
        return VX_NO_MEMORY;
    job.colors = colors;
    colors->builder = job.builder;
    vx_status status = job.bytes.size ? format->read(&job) : format->read_folder(&job);
    vx_colors_free(colors);
    return vx_builder_end(job.builder, status, format->name, world);
}

static vx_status read_whole(vx_context *context, const vx_world **world)
{
    const vx_world *paged = *world;
    vx_status status = vx_world_whole(context, paged, "hold", world);
    vx_drop(paged);
    return status;
}

static vx_status read_as(const vx_format *format, vx_import_job job, const vx_world **world)
{
    vx_context *context = job.context;
    vx_import_options options = *job.options;
    /* A paged world needs a copy of the file. One that is too large for that is read now. */
    options.lazy &= job.bytes.size <= context->budget->limit / 4;
    job.options = &options;
    job.title = format->title;
    vx_colors colors = {.context = context, .levels = VX_EXACT_LEVELS};
    vx_status status = read_with_levels(format, job, &colors, world);
    while (colors.overflowed && vx_coarser_levels(colors.levels)) {
        colors = (vx_colors){.context = context, .levels = vx_coarser_levels(colors.levels)};
        status = read_with_levels(format, job, &colors, world);
    }
    if (status == VX_INVALID || status == VX_TOO_LARGE)
        vx_explain(context, "cannot read this %s", format->title);
    VX_TRY(status);
    if (!options.lazy)
        VX_TRY(read_whole(context, world));

    if (colors.levels != VX_EXACT_LEVELS)
        vx_warn(context,
                "the file has more colours than the %d materials of a world, so each channel was "
                "rounded to %u levels",
                VX_MAX_MATERIALS - 1, colors.levels);
    if (job.options->frame != 0 && !format->animated)
        vx_warn(context, "`frame` changes nothing: a %s is not animated", format->title);
    if (job.options->height != 0 && !format->takes_height)
        vx_warn(context, "`height` changes nothing: a %s is no height map", format->title);
    if (job.options->array.given && !format->is_array)
        vx_warn(context, "`array` changes nothing: a %s is no NumPy array", format->title);
    else if (job.options->array.key && !job.name)
        vx_warn(context, "`array.key` changes nothing: only an .npz has keys");
    if (job.options->dimension && !(*world)->facts)
        vx_warn(context, "`dimension` changes nothing: a %s has none", format->title);
    return VX_OK;
}

static vx_status read_bytes(vx_import_job job, int wrappers, const vx_world **world);

static vx_status read_from_archive(vx_import_job job, const vx_unpacked_archive *archive,
                                   int wrappers, const vx_world **world)
{
    char prefix[PATH_MAX] = "";
    job.files = &(vx_files){.folder = -1, .archive = archive, .prefix = prefix};
    job.bytes = (vx_bytes){0};
    job.name = NULL;
    const vx_format *format;
    VX_TRY(vx_choose_world(job.context, archive, prefix, &format));
    if (format)
        return read_as(format, job, world);

    const vx_archive_file *file;
    VX_TRY(vx_choose_array(job.context, archive, job.options->array.key, &file));
    if (!file)
        VX_TRY(vx_choose_file(job.context, archive, &file));
    if (!file)
        return vx_refuse_format(job.context, "the archive holds no voxel file");
    const char *slash = strrchr(file->path, '/');
    job.name = slash ? slash + 1 : file->path;
    job.bytes = vx_buffer_bytes(&file->content);
    snprintf(prefix, sizeof prefix, "%.*s", (int)(job.name - file->path), file->path);
    vx_status status = read_bytes(job, wrappers, world);
    if (status != VX_OK)
        vx_explain(job.context, "%s in the archive", file->path);
    return status;
}

static vx_status read_archive(vx_import_job job, int wrappers, const vx_world **world)
{
    const vx_unpacked_archive *archive;
    VX_TRY(vx_archive_unpack(job.context, job.bytes, &archive));
    vx_status status = read_from_archive(job, archive, wrappers, world);
    vx_drop(archive);
    return status;
}

static vx_status read_gzip(vx_import_job job, int wrappers, const vx_world **world)
{
    vx_buffer unpacked = {0};
    vx_status status = vx_gunzip(job.context, job.bytes, &unpacked);
    job.bytes = vx_buffer_bytes(&unpacked);
    if (status == VX_OK)
        status = read_bytes(job, wrappers, world);
    vx_buffer_free(&unpacked);
    return status;
}

static vx_status read_bytes(vx_import_job job, int wrappers, const vx_world **world)
{
    bool gzip = vx_is_gzip(job.bytes);
    if (gzip || vx_is_archive(job.bytes)) {
        if (wrappers == MAX_WRAPPERS)
            return vx_fail(job.context, VX_INVALID,
                           "the file is packed more than %d times over: unpack it first",
                           MAX_WRAPPERS);
        return (gzip ? read_gzip : read_archive)(job, wrappers + 1, world);
    }
    const vx_format *format = vx_format_of_content(job.bytes);
    return format ? read_as(format, job, world)
                  : vx_refuse_format(job.context, vx_describe_unknown(job.bytes));
}

vx_status vx_import(vx_context *context, vx_bytes bytes, const vx_import_options *options,
                    const vx_world **world)
{
    vx_import_job job = {.context = context, .options = options, .bytes = bytes};
    vx_status status = read_bytes(job, 0, world);
    if ((status == VX_INVALID || status == VX_UNKNOWN_FORMAT) && vx_looks_mangled(bytes))
        vx_explain(context, "the file has no zero bytes or line ends left, which is what curl's -d "
                            "does to it, so send it with --data-binary @FILE. As it is");
    return status;
}

bool vx_import_recognizes(const char *name, vx_bytes head)
{
    return vx_relevance_of(name, head) >= VX_PACKED_FILE || vx_is_slab6(head);
}

bool vx_import_is_packed(vx_bytes head)
{
    return vx_is_gzip(head) || vx_is_archive(head);
}

bool vx_import_needs_folder(const char *name, vx_bytes head)
{
    const vx_format *format = vx_format_of_content(head);
    return format && format->main_file && strcmp(name, format->main_file) == 0;
}

bool vx_import_is_world_folder(int folder)
{
    return vx_format_of_folder(&(vx_files){.folder = folder}) != NULL;
}

bool vx_import_takes_folder(const vx_files *folder)
{
    return vx_format_of_named_folder(folder) != NULL;
}

vx_status vx_import_list_folder(vx_context *context, const vx_files *folder, vx_names *paths,
                                uint64_t *settings)
{
    const vx_format *format = vx_format_of_named_folder(folder);
    *settings = 0;
    if (format && format->digest_settings)
        VX_TRY(format->digest_settings(context, folder, settings));
    return format ? format->list_folder(context, folder, paths) : VX_OK;
}

vx_status vx_import_folder(vx_context *context, const vx_files *folder,
                           const vx_import_options *options, const vx_world **world)
{
    const vx_format *format = vx_format_of_named_folder(folder);
    if (!format)
        return vx_refuse_format(context, "this folder is no Minecraft or Luanti world");
    return read_as(format, (vx_import_job){.context = context, .options = options, .files = folder},
                   world);
}

bool vx_import_is_animated(const char *format_name)
{
    for (const vx_format *const *format = vx_formats; *format; format++)
        if (strcmp((*format)->name, format_name) == 0)
            return (*format)->animated;
    return false;
}
