/* The bytes are one entry for each page, followed by a hash of them all, which starts from a hash
 * of how the world is read. Numbers are little-endian, as row.h requires of the machine. */
#include "render/world/summaries.h"

#include "render/base/hash_long.h"
#include "render/base/version.h"
#include "render/world/paged_private.h"

/* A summary follows for each bit that is set. */
typedef struct page_entry {
    int32_t x, z;
    uint64_t stamp;
    uint32_t columns[VX_PAGE_SIDE];
} page_entry;

_Static_assert(sizeof(page_entry) == 144 && sizeof(vx_column_summary) == 32, "there is no padding");

static uint64_t checksum(const vx_column_store *store, const uint8_t *data, size_t size)
{
    uint64_t seed = vx_hash_bytes(store->source->settings, VX_VERSION, sizeof VX_VERSION);
    seed = vx_hash_point(seed, VX_REVISION, store->removes_roof, store->ceiling);
    return vx_hash_long(vx_hash_bytes(seed, &store->clip, sizeof store->clip), data, size);
}

static vx_status save_page(vx_context *context, vx_column_store *store, size_t index,
                           vx_buffer *out)
{
    const vx_page *page = &store->pages.items[index];
    page_entry entry = {page->x, page->z, page->stamp, {0}};
    vx_column_summary kept[VX_PAGE_COLUMNS];
    size_t count = 0;
    pthread_mutex_lock(&store->lock);
    const vx_column_summary *all = store->summaries[index];
    for (size_t i = 0; all && i < VX_PAGE_COLUMNS; i++) {
        if (all[i].state != VX_COLUMN_DIGESTED && all[i].state != VX_COLUMN_RECALLED)
            continue;
        entry.columns[i / VX_PAGE_SIDE] |= 1u << i % VX_PAGE_SIDE;
        kept[count++] = all[i];
    }
    pthread_mutex_unlock(&store->lock);
    if (count == 0)
        return VX_OK;
    VX_TRY(vx_poll(context));
    VX_TRY(vx_buffer_append(context, out, &entry, sizeof entry));
    return vx_buffer_append(context, out, kept, count * sizeof *kept);
}

vx_status vx_world_save_summaries(vx_context *context, const vx_world *world, vx_buffer *out)
{
    vx_column_store *store = world->pages->store;
    size_t start = out->size;
    for (size_t page = 0; page < store->pages.count; page++)
        VX_TRY(save_page(context, store, page, out));
    uint64_t sum = checksum(store, out->data ? out->data + start : NULL, out->size - start);
    return vx_buffer_append(context, out, &sum, sizeof sum);
}

static bool is_plausible(const vx_column_summary *summary)
{
    const int32_t highest = INT32_MAX >> VX_CHUNK_SHIFT;
    return summary->bottom >= -highest && summary->top <= highest && summary->floor <= highest;
}

static void recall_page(vx_column_store *store, size_t index, const page_entry *entry,
                        const uint8_t *summaries)
{
    bool is_unchanged = entry->stamp && entry->stamp == store->pages.items[index].stamp;
    pthread_mutex_lock(&store->lock);
    for (size_t i = 0; i < VX_PAGE_COLUMNS; i++) {
        if (!(entry->columns[i / VX_PAGE_SIDE] >> i % VX_PAGE_SIDE & 1))
            continue;
        vx_column_summary summary, *own = &store->summaries[index][i];
        memcpy(&summary, summaries, sizeof summary);
        summaries += sizeof summary;
        if (!is_unchanged || summary.state != VX_COLUMN_DIGESTED)
            summary.state = VX_COLUMN_RECALLED;
        if (own->state <= VX_COLUMN_RECALLED && is_plausible(&summary))
            *own = summary;
    }
    pthread_mutex_unlock(&store->lock);
}

vx_status vx_world_recall_summaries(vx_context *context, const vx_world *world, vx_bytes saved)
{
    vx_column_store *store = world->pages->store;
    store->wants_digests = true;
    uint64_t sum;
    if (saved.size < sizeof sum)
        return VX_OK;
    size_t end = saved.size - sizeof sum;
    memcpy(&sum, saved.data + end, sizeof sum);
    if (sum != checksum(store, saved.data, end))
        return VX_OK;
    for (size_t at = 0; end - at >= sizeof(page_entry);) {
        page_entry entry;
        memcpy(&entry, saved.data + at, sizeof entry);
        at += sizeof entry;
        size_t size = 0, index = vx_column_store_find(store, entry.x, entry.z);
        for (size_t z = 0; z < VX_PAGE_SIDE; z++)
            size += (size_t)__builtin_popcount(entry.columns[z]) * sizeof(vx_column_summary);
        if (size > end - at)
            break;
        VX_TRY(vx_poll(context));
        if (index < store->pages.count) {
            VX_TRY(vx_column_store_prepare(context, store, index));
            recall_page(store, index, &entry, saved.data + at);
        }
        at += size;
    }
    return VX_OK;
}
