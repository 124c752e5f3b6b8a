#include "render/world/paged.h"

#include <string.h>

#include "render/base/memory.h"
#include "render/world/building.h"

/* Beside a chunk itself: its node, its place in a list, and the headers of their blocks. */
enum { CHUNK_OVERHEAD = sizeof(vx_node) + sizeof(vx_placed_chunk) + 128 };

typedef struct page_entry {
    size_t key, bytes;
    vx_box box;
    vx_slot cached;          /* a counted vx_chunk_list */
    atomic_size_t last_used; /* by the clock of its vx_pages; 0 while it is not cached */
} page_entry;

/* What changes while threads share the pages. */
typedef struct page_usage {
    atomic_size_t clock, cached_bytes;
} page_usage;

struct vx_pages {
    vx_page_loader *load;
    const void *source;
    page_entry *items;
    size_t count, capacity, bytes;
    page_usage *usage;
    /* From the survey, which starts only once the pages have proved too many to keep. */
    size_t surveyed;
    vx_box bounds, visible;
    uint64_t *voxels; /* by material */
    const vx_table *table;
};

/* The other half of the budget is for meshes, frames and other worlds. */
size_t vx_part_limit(const vx_context *context)
{
    return context->budget->limit / 2;
}

static size_t cache_limit(const vx_context *context)
{
    return vx_part_limit(context) / 4 * 3;
}

static void release_chunks(void *object)
{
    vx_chunk_list_free(object);
}

static void evict(const vx_pages *pages, page_entry *page)
{
    if (atomic_exchange(&page->last_used, 0) != 0)
        atomic_fetch_sub(&pages->usage->cached_bytes, page->bytes);
    vx_slot_set(&page->cached, NULL);
}

static void touch(const vx_pages *pages, page_entry *page, size_t now)
{
    if (atomic_exchange(&page->last_used, now) == 0)
        atomic_fetch_add(&pages->usage->cached_bytes, page->bytes);
}

void vx_pages_forget(const vx_pages *pages)
{
    for (size_t i = 0; i < pages->count; i++)
        evict(pages, &pages->items[i]);
}

/* Evicts the pages that were used longest ago, and before `now`. */
static void trim_cache(const vx_context *context, const vx_pages *pages, size_t now)
{
    while (atomic_load(&pages->usage->cached_bytes) > cache_limit(context)) {
        page_entry *oldest = NULL;
        size_t oldest_use = now;
        for (page_entry *page = pages->items; page < pages->items + pages->count; page++) {
            size_t use = atomic_load(&page->last_used);
            if (use != 0 && use < oldest_use) {
                oldest = page;
                oldest_use = use;
            }
        }
        if (!oldest)
            return;
        evict(pages, oldest);
    }
}

static void release_pages(void *object)
{
    vx_pages *pages = object;
    vx_pages_forget(pages);
    vx_drop(pages->source);
    vx_drop(pages->table);
    vx_free(pages->items);
    vx_free(pages->voxels);
    vx_free(pages->usage);
}

vx_pages *vx_pages_new(vx_context *context, vx_page_loader *load, const void *source)
{
    vx_pages *pages = vx_new(context, sizeof *pages, release_pages);
    if (!pages)
        return NULL;
    pages->load = load;
    pages->source = vx_keep(source);
    pages->bounds = pages->visible = VX_NO_BOX;
    pages->usage = vx_alloc_zeroed(context, 1, sizeof(page_usage));
    if (pages->usage)
        return pages;
    vx_drop(pages);
    return NULL;
}

/* Hands the caller a reference. */
static vx_status fetch(vx_context *context, const vx_pages *pages, page_entry *page, size_t now,
                       const vx_chunk_list **chunks)
{
    *chunks = vx_slot_get(&page->cached);
    if (!*chunks) {
        vx_chunk_list *loaded = vx_new(context, sizeof *loaded, release_chunks);
        vx_status status =
            loaded ? pages->load(context, pages->source, page->key, loaded) : VX_NO_MEMORY;
        if (status != VX_OK) {
            vx_drop(loaded);
            return status;
        }
        *chunks = vx_slot_offer(&page->cached, loaded);
    }
    touch(pages, page, now);
    return VX_OK;
}

static vx_status put_page(const vx_pages *pages, page_entry *page, size_t now, vx_builder *builder)
{
    const vx_chunk_list *chunks;
    VX_TRY(vx_poll(builder->context));
    VX_TRY(fetch(builder->context, pages, page, now, &chunks));
    vx_status status = vx_chunk_list_build(chunks, builder);
    vx_drop(chunks);
    return status;
}

static size_t tick(const vx_pages *pages)
{
    return atomic_fetch_add(&pages->usage->clock, 1) + 1;
}

static vx_status assemble(vx_context *context, const vx_pages *pages, const vx_table *table,
                          const char *format, const size_t *wanted, size_t count,
                          const vx_world **part)
{
    /* Counting the wanted pages as cached makes room for them before they are read. */
    size_t now = tick(pages);
    for (size_t i = 0; i < count; i++)
        touch(pages, &pages->items[wanted[i]], now);
    trim_cache(context, pages, now);

    vx_builder *builder = vx_builder_new(context, &(vx_world){.table = table});
    vx_status status = builder ? VX_OK : VX_NO_MEMORY;
    for (size_t i = 0; i < count && status == VX_OK; i++)
        status = put_page(pages, &pages->items[wanted[i]], now, builder);
    return vx_builder_end(builder, status, format, part);
}

static vx_status count_chunk(void *argument, const vx_piece *piece)
{
    uint64_t *voxels = argument;
    uint16_t counts[VX_CHUNK_CELLS];
    vx_chunk_count(piece->chunk, counts);
    for (size_t entry = 0; entry < piece->chunk->palette_size; entry++)
        voxels[piece->chunk->palette[entry]] += (uint64_t)counts[entry] << 3 * piece->level;
    return VX_OK;
}

static vx_status survey(vx_context *context, vx_pages *pages, const vx_table *table)
{
    if (!pages->voxels &&
        !(pages->voxels = vx_alloc_zeroed(context, VX_MAX_MATERIALS, sizeof *pages->voxels)))
        return VX_NO_MEMORY;
    for (; pages->surveyed < pages->count; pages->surveyed++) {
        const vx_world *part;
        page_entry *page = &pages->items[pages->surveyed];
        VX_TRY(assemble(context, pages, table, NULL, &pages->surveyed, 1, &part));
        page->box = vx_world_bounds(part);
        pages->bounds = vx_box_union(pages->bounds, page->box);
        pages->visible = vx_box_union(pages->visible, vx_world_visible_bounds(part));
        vx_world_walk(part, VX_ALL_SPACE, count_chunk, pages->voxels);
        vx_drop(part);
        evict(pages, page); /* the next page then reuses memory that is still in the CPU's cache */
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

    page_entry *added = memset(&pages->items[pages->count++], 0, sizeof *added);
    added->key = key;
    added->bytes = decoded_bytes(kept);
    vx_drop(vx_slot_offer(&added->cached, kept));
    touch(pages, added, SIZE_MAX); /* so that it stays until it has been surveyed */
    pages->bytes += added->bytes;
    return pages->bytes > vx_part_limit(context) ? survey(context, pages, builder->table) : VX_OK;
}

vx_status vx_pages_build(vx_pages *pages, vx_builder *builder)
{
    if (pages->surveyed > 0) {
        pages->table = vx_keep(builder->table);
        builder->pages = vx_keep(pages);
        return VX_OK;
    }
    for (size_t i = 0; i < pages->count; i++) {
        VX_TRY(put_page(pages, &pages->items[i], SIZE_MAX, builder));
        evict(pages, &pages->items[i]);
    }
    return VX_OK;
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

vx_box vx_pages_bounds(const vx_pages *pages)
{
    return pages->bounds;
}

uint64_t vx_pages_voxels(const vx_pages *pages, size_t material)
{
    return pages->voxels[material];
}

vx_status vx_pages_visible_bounds(vx_context *context, const vx_world *world, vx_box *visible)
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
