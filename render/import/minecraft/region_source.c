#include "render/import/minecraft/region_source.h"

#include <stdio.h>

#include "render/base/hash.h"
#include "render/base/memory.h"
#include "render/import/games/paged_import.h"
#include "render/import/minecraft/chunk_status.h"
#include "render/import/minecraft/data_packs.h"
#include "render/import/minecraft/forge.h"
#include "render/import/minecraft/region.h"
#include "render/import/minecraft/sections.h"

enum { USUAL_BOTTOM = -4, USUAL_TOP = 19 }; /* in sections */

enum { LINEAR_SHARE = 8 }; /* Unpacked .linear regions may take one in so many bytes of memory. */

typedef struct region_source {
    vx_page_source base;
    vx_files files; /* This copy keeps the folder open, or the archive alive. */
    char *folder;
    vx_buffer copy;
    vx_region region; /* Only a single file's has bytes and coordinates. */
    bool has_linear;  /* Some regions of the folder are .linear, and the rest of `region.kind`. */
    vx_box only;
    bool unfinished, has_finished;
    int32_t bottom, top;
    vx_block_cache cache;
} region_source;

static void release_source(void *object)
{
    region_source *self = object;
    vx_files_release(&self->files);
    vx_drop(self->region.unpacked);
    vx_free(self->folder);
    vx_buffer_free(&self->copy);
    vx_block_cache_free(&self->cache);
}

static vx_region region_at(const region_source *self, int32_t x, int32_t z)
{
    vx_region region = self->region;
    region.x = x;
    region.z = z;
    vx_region linear = region;
    linear.kind = VX_LINEAR;
    return self->has_linear && vx_region_exists(&linear) ? linear : region;
}

static bool touches(vx_box only, const vx_region *region)
{
    const int shift = VX_PAGE_SHIFT + VX_CHUNK_SHIFT;
    return region->x >= only.from[0] >> shift && region->x <= only.to[0] >> shift &&
           region->z >= only.from[2] >> shift && region->z <= only.to[2] >> shift;
}

/* Since 1.18 a chunk has every section of its dimension, so one tells of a data pack's heights. */
static bool inspect_chunk(void *argument, size_t index, const vx_nbt *root)
{
    (void)index;
    region_source *self = argument;
    vx_sections_widen_heights(root, &self->bottom, &self->top);
    self->has_finished = vx_chunk_status_of(root) == VX_CHUNK_FINISHED;
    return self->has_finished;
}

static vx_status list_region(vx_context *context, region_source *self, vx_region region,
                             vx_page_list *pages)
{
    VX_TRY(vx_poll(context));
    if (!self->has_finished)
        VX_TRY(vx_region_sample(context, &region, inspect_chunk, self));
    if (!touches(self->only, &region))
        return VX_OK;
    VX_TRY(vx_reserve(context, &pages->items, &pages->capacity, pages->count + 1, sizeof(vx_page)));
    return vx_region_list(context, &region, &pages->items[pages->count++]);
}

/* The game keeps a world's .mcr files when it converts them, and then never reads them again. */
static void find_kinds(region_source *self, const vx_names *names)
{
    self->region.kind = VX_MCR;
    for (size_t i = 0; i < names->count; i++) {
        vx_region named = {0};
        if (vx_region_parse_name(names->items[i], &named) && named.kind != VX_MCR)
            self->region.kind = VX_MCA;
        self->has_linear |= named.kind == VX_LINEAR;
    }
}

static vx_status list_folder(vx_context *context, region_source *self, vx_page_list *pages)
{
    vx_names names = {0};
    vx_status status = vx_files_list(context, &self->files, self->folder, &names);
    find_kinds(self, &names);
    for (size_t i = 0; i < names.count && status == VX_OK; i++) {
        vx_region region = self->region;
        if (vx_region_parse_name(names.items[i], &region) &&
            (region.kind == VX_LINEAR || region.kind == region_at(self, region.x, region.z).kind))
            status = list_region(context, self, region, pages);
    }
    vx_names_free(&names);
    return status;
}

static vx_status list_pages(vx_context *context, vx_page_source *source, vx_page_list *pages)
{
    region_source *self = (region_source *)source;
    VX_TRY(self->region.bytes.size ? list_region(context, self, self->region, pages)
                                   : list_folder(context, self, pages));
    for (size_t i = 0; i < pages->count; i++) {
        pages->items[i].bottom = self->bottom;
        pages->items[i].top = self->top;
    }
    /* Unfinished chunks are read on request, and where the world has no finished chunk at all. */
    self->unfinished |= !self->has_finished;
    source->settings = vx_hash_mix(vx_block_cache_settings(&self->cache), self->unfinished);
    return VX_OK;
}

static vx_status open_page(vx_context *context, const vx_page_source *source, const vx_page *page,
                           void **reader)
{
    vx_region region = region_at((const region_source *)source, page->x, page->z);
    vx_region_reader *opened = NULL;
    vx_status status = vx_region_open(context, &region, &opened);
    *reader = opened;
    return status;
}

static vx_status fetch_column(vx_context *context, void *reader, int32_t x, int32_t z,
                              vx_buffer *record)
{
    return vx_region_fetch(context, reader, x, z, record);
}

static void close_page(void *reader)
{
    vx_region_close(reader);
}

static vx_status decode_column(vx_page_source *source, const vx_column_job *job)
{
    region_source *self = (region_source *)source;
    vx_block_cache copy, *cache = vx_block_cache_for(job, &self->cache, &copy);
    vx_buffer unpacked = {0};
    vx_nbt_document document = {0};
    vx_status status = vx_region_parse_chunk(job->context, job->record, &unpacked, &document);
    if (status == VX_OK &&
        (self->unfinished || vx_chunk_status_of(document.tags) != VX_CHUNK_UNFINISHED))
        status = vx_sections_decode(job, cache, document.tags);
    if (status != VX_OK)
        vx_chunk_list_truncate(job->chunks, 0);
    vx_nbt_document_free(&document);
    vx_buffer_free(&unpacked);
    return status;
}

static void name_column(const vx_page_source *source, int32_t x, int32_t z, char *text, size_t size)
{
    vx_region region =
        region_at((const region_source *)source, x >> VX_PAGE_SHIFT, z >> VX_PAGE_SHIFT);
    char name[VX_REGION_NAME_SIZE];
    vx_region_name(&region, name);
    snprintf(text, size, "chunk (%d, %d) of %s", x, z, name);
}

static void warn_of_blocks(vx_context *context, const vx_page_source *source)
{
    vx_block_cache_warn(context, &((const region_source *)source)->cache);
}

static const vx_page_source_type source_type = {
    .part = "chunk",
    .hashes_chunks = true,
    .list = list_pages,
    .open = open_page,
    .fetch = fetch_column,
    .close = close_page,
    .decode = decode_column,
    .name = name_column,
    .warn = warn_of_blocks,
};

static vx_status set_up(const vx_import_job *job, region_source *self, const char *folder)
{
    self->base.type = &source_type;
    self->only = job->options->only ? *job->options->only : VX_ALL_SPACE;
    self->unfinished = job->options->unfinished;
    self->bottom = USUAL_BOTTOM;
    self->top = USUAL_TOP;
    self->cache.game = VX_GAME_JAVA;
    self->region.folder = self->folder = vx_copy_text(job->context, folder, strlen(folder));
    self->region.unpacked = vx_cache_new(job->context, job->context->budget->limit / LINEAR_SHARE);
    if (!self->folder || !self->region.unpacked)
        return VX_NO_MEMORY;
    VX_TRY(vx_import_hold_bytes(job, &self->copy, &self->region.bytes));
    if (job->files) {
        VX_TRY(vx_files_retain(job->context, job->files, &self->files));
        self->region.files = &self->files;
    }
    if (job->bytes.size)
        return VX_OK;
    VX_TRY(vx_forge_read_names(job->context, &self->files, &self->cache));
    return vx_read_data_packs(job->context, &self->files, &self->cache);
}

static vx_status import(const vx_import_job *job, const char *folder, vx_region place)
{
    region_source *self = vx_new(job->context, sizeof *self, release_source);
    if (!self)
        return VX_NO_MEMORY;
    self->region = (vx_region){.x = place.x, .z = place.z, .kind = place.kind};
    vx_status status = set_up(job, self, folder);
    if (status == VX_OK)
        status = vx_import_pages(job, &self->base);
    vx_drop(self);
    return status;
}

vx_status vx_import_regions(const vx_import_job *job, const char *folder)
{
    return import(job, folder, (vx_region){0});
}

vx_status vx_import_region(const vx_import_job *job, const vx_region *place)
{
    return import(job, "", *place);
}
