#include "render/world/paged.h"

#include "render/base/cache.h"
#include "render/base/memory.h"
#include "render/world/builder_private.h"

/* The memory that a chunk takes besides itself: its node, its entry in a list, and the headers of
 * their blocks. */
enum { CHUNK_OVERHEAD = sizeof(vx_node) + sizeof(vx_placed_chunk) + 128 };

typedef struct page_entry {
    size_t key, bytes;
    vx_box box;
    const vx_chunk_list *imported; /* as first decoded, until the import is done with it */
} page_entry;

struct vx_pages {
    vx_page_loader *load;
    const void *source;
    page_entry *items;
    size_t count, capacity, bytes;
    vx_cache *cache; /* of vx_chunk_list, by the pages' keys; a page costs its bytes */
    /* The summary of the pages, which is begun only once they have proved too many to keep. */
    size_t summarised;
    vx_box bounds, visible;
    uint64_t *voxels; /* by material */
    const vx_table *table;
};

/* The other half of the budget is for meshes, frames and other worlds. */
size_t vx_part_limit(const vx_context *context)
{
    return context->budget->limit / 2;
}

static void release_chunks(void *object)
{
    vx_chunk_list_free(object);
}

static void release_imported(page_entry *page)
{
    vx_drop(page->imported);
    page->imported = NULL;
}

static void forget_pages(const vx_pages *pages)
{
    while (vx_cache_evict(pages->cache, NULL)) {
    }
}

static void release_pages(void *object)
{
    vx_pages *pages = object;
    for (size_t i = 0; i < pages->count; i++)
        vx_drop(pages->items[i].imported);
    vx_drop(pages->cache);
    vx_drop(pages->source);
    vx_drop(pages->table);
    vx_free(pages->items);
    vx_free(pages->voxels);
}

vx_pages *vx_pages_new(vx_context *context, vx_page_loader *load, const void *source)
{
    vx_pages *pages = vx_new(context, sizeof *pages, release_pages);
    if (!pages)
        return NULL;
    pages->load = load;
    pages->source = vx_keep(source);
    pages->bounds = pages->visible = VX_NO_BOX;
    pages->cache = vx_cache_new(context, vx_part_limit(context) / 4 * 3);
    if (pages->cache)
        return pages;
    vx_drop(pages);
    return NULL;
}

typedef struct page_request {
    const vx_pages *pages;
    size_t key;
} page_request;

static vx_status load_page(vx_context *context, void *argument, const void **chunks)
{
    const page_request *wanted = argument;
    const vx_pages *pages = wanted->pages;
    vx_chunk_list *loaded = vx_new(context, sizeof *loaded, release_chunks);
    vx_status status =
        loaded ? pages->load(context, pages->source, wanted->key, loaded) : VX_NO_MEMORY;
    if (status == VX_OK)
        *chunks = loaded;
    else
        vx_drop(loaded);
    return status;
}

static vx_bytes cache_key(const page_entry *page)
{
    return (vx_bytes){(const uint8_t *)&page->key, sizeof page->key};
}

static vx_status put_page(const vx_pages *pages, const page_entry *page, vx_builder *builder)
{
    VX_TRY(vx_poll(builder->context));
    const void *chunks = vx_keep(page->imported);
    if (!chunks)
        VX_TRY(vx_cache_fetch(builder->context, pages->cache, cache_key(page), page->bytes,
                              load_page, &(page_request){pages, page->key}, &chunks));
    vx_status status = vx_chunk_list_build(chunks, builder);
    vx_drop(chunks);
    return status;
}

static vx_status assemble(vx_context *context, const vx_pages *pages, const vx_table *table,
                          const char *format, const size_t *wanted, size_t count,
                          const vx_world **part)
{
    /* Wanted pages that are cached are used first, so that loading the rest does not evict them. */
    for (size_t i = 0; i < count; i++)
        vx_drop(vx_cache_find(pages->cache, cache_key(&pages->items[wanted[i]])));

    vx_builder *builder = vx_builder_new(context, &(vx_world){.table = table});
    vx_status status = builder ? VX_OK : VX_NO_MEMORY;
    for (size_t i = 0; i < count && status == VX_OK; i++)
        status = put_page(pages, &pages->items[wanted[i]], builder);
    return vx_builder_end(builder, status, format, part);
}

static vx_status count_chunk(void *argument, const vx_leaf *leaf)
{
    uint64_t *voxels = argument;
    uint16_t counts[VX_CHUNK_CELLS];
    vx_chunk_count(leaf->chunk, counts);
    for (size_t entry = 0; entry < leaf->chunk->palette_size; entry++)
        voxels[leaf->chunk->palette[entry]] += (uint64_t)counts[entry] << 3 * leaf->level;
    return VX_OK;
}

static vx_status summarise(vx_context *context, vx_pages *pages, const vx_table *table)
{
    if (!pages->voxels &&
        !(pages->voxels = vx_alloc_zeroed(context, VX_MAX_MATERIALS, sizeof *pages->voxels)))
        return VX_NO_MEMORY;
    for (; pages->summarised < pages->count; pages->summarised++) {
        const vx_world *part;
        page_entry *page = &pages->items[pages->summarised];
        VX_TRY(assemble(context, pages, table, NULL, &pages->summarised, 1, &part));
        page->box = vx_world_bounds(part);
        pages->bounds = vx_box_union(pages->bounds, page->box);
        pages->visible = vx_box_union(pages->visible, vx_world_visible_bounds(part));
        vx_world_walk(part, VX_ALL_SPACE, count_chunk, pages->voxels);
        vx_drop(part);
        /* The next page then reuses memory that is still in the CPU's cache. */
        release_imported(page);
    }
    return VX_OK;
}

static size_t decoded_bytes(const vx_chunk_list *chunks)
{
    size_t bytes = 0;
    for (size_t i = 0; i < chunks->count; i++) {
        const vx_chunk *chunk = chunks->items[i].chunk;
        bytes += CHUNK_OVERHEAD + sizeof *chunk + vx_index_bytes(chunk->bits) +
                 chunk->palette_size * sizeof *chunk->palette;
    }
    return bytes;
}

vx_status vx_pages_add(vx_pages *pages, const vx_builder *builder, size_t key,
                       vx_chunk_list *chunks)
{
    vx_context *context = builder->context;
    if (chunks->count == 0)
        return VX_OK;
    VX_TRY(
        vx_reserve(context, &pages->items, &pages->capacity, pages->count + 1, sizeof(page_entry)));
    vx_chunk_list *kept = vx_new(context, sizeof *kept, release_chunks);
    if (!kept)
        return VX_NO_MEMORY;
    *kept = *chunks;
    *chunks = (vx_chunk_list){0};

    page_entry *added = &pages->items[pages->count++];
    *added = (page_entry){.key = key, .bytes = decoded_bytes(kept), .imported = kept};
    pages->bytes += added->bytes;
    return pages->bytes > vx_part_limit(context) ? summarise(context, pages, builder->table)
                                                 : VX_OK;
}

size_t vx_pages_count(const vx_pages *pages)
{
    return pages->count;
}

vx_box vx_pages_box(const vx_pages *pages, size_t page)
{
    return pages->items[page].box;
}

size_t vx_pages_bytes(const vx_pages *pages, size_t page)
{
    return pages->items[page].bytes;
}

static vx_box bounds_of_pages(const vx_pages *pages)
{
    return pages->bounds;
}

uint64_t vx_pages_voxels(const vx_pages *pages, size_t material)
{
    return pages->voxels[material];
}

static vx_status find_visible_bounds(vx_context *context, const vx_world *world, vx_box *visible)
{
    const vx_pages *pages = world->pages;
    bool hides_alike = true;
    for (size_t id = 0; id < pages->table->count; id++)
        hides_alike &= pages->voxels[id] == 0 ||
                       pages->table->materials[id].hidden == world->materials[id].hidden;
    *visible = hides_alike ? pages->visible : VX_NO_BOX;
    for (size_t i = 0; i < pages->count && !hides_alike; i++) {
        const vx_world *part;
        VX_TRY(assemble(context, pages, world->table, NULL, &i, 1, &part));
        *visible = vx_box_union(*visible, vx_world_visible_bounds(part));
        vx_drop(part);
    }
    return VX_OK;
}

static const vx_page_operations operations = {bounds_of_pages, find_visible_bounds, forget_pages};

vx_status vx_pages_build(vx_pages *pages, vx_builder *builder)
{
    if (pages->summarised > 0) {
        pages->table = vx_keep(builder->table);
        builder->pages = vx_keep(pages);
        builder->page_operations = &operations;
        return VX_OK;
    }
    for (size_t i = 0; i < pages->count; i++) {
        VX_TRY(put_page(pages, &pages->items[i], builder));
        release_imported(&pages->items[i]);
    }
    return VX_OK;
}

static vx_status refuse(vx_context *context, const char *subject, const char *deed, size_t bytes)
{
    return vx_fail(context, VX_TOO_LARGE,
                   "%s takes %zu MiB, and is too large to %s within half of --max-memory (%zu "
                   "MiB): take less of it with `crop`, or raise --max-memory",
                   subject, (bytes >> 20) + 1, deed, context->budget->limit >> 20);
}

vx_status vx_refuse_pages(vx_context *context, const vx_pages *pages, const char *deed)
{
    return pages ? refuse(context, "this world", deed, pages->bytes) : VX_OK;
}

vx_status vx_world_part(vx_context *context, const vx_world *world, const size_t *wanted,
                        size_t count, const vx_world **part)
{
    if (!world->pages) {
        *part = vx_keep(world);
        return VX_OK;
    }
    size_t bytes = 0;
    for (size_t i = 0; i < count; i++)
        bytes += vx_pages_bytes(world->pages, wanted[i]);
    if (bytes > vx_part_limit(context))
        return refuse(context, "the part of this world that is needed at once", "hold", bytes);
    VX_TRY(assemble(context, world->pages, world->table, world->format, wanted, count, part));
    ((vx_world *)*part)->visible = world->visible; /* nobody else knows the part yet */
    return VX_OK;
}

vx_status vx_world_part_within(vx_context *context, const vx_world *world, vx_box box,
                               const vx_world **part)
{
    if (!world->pages)
        return vx_world_part(context, world, NULL, 0, part);
    size_t count = 0, *wanted = vx_alloc(context, world->pages->count, sizeof *wanted);
    if (!wanted)
        return VX_NO_MEMORY;
    for (size_t i = 0; i < world->pages->count; i++)
        if (!vx_box_is_empty(vx_box_intersection(box, vx_pages_box(world->pages, i))))
            wanted[count++] = i;
    vx_status status = vx_world_part(context, world, wanted, count, part);
    vx_free(wanted);
    return status;
}
