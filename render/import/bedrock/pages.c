#include "render/import/bedrock/pages.h"

#include <libdeflate.h>

#include "render/base/bisect.h"
#include "render/base/hash.h"
#include "render/base/memory.h"
#include "render/import/bedrock/column.h"

typedef struct page_finder {
    vx_context *context;
    vx_bedrock_pages *pages;
    /* The chunk whose keys, which follow each other, are being read. */
    vx_bedrock_key chunk;
    int32_t bottom, top;
    uint64_t hash;
    bool unfinished;
} page_finder;

/* The list is kept sorted. */
static vx_status find_page(vx_context *context, vx_page_list *list, int32_t x, int32_t z,
                           vx_page **found)
{
    size_t at;
    VX_BISECT(at, list->count,
              list->items[at].x < x || (list->items[at].x == x && list->items[at].z < z));
    if (at == list->count || list->items[at].x != x || list->items[at].z != z) {
        VX_TRY(vx_poll(context));
        VX_TRY(vx_reserve(context, &list->items, &list->capacity, list->count + 1, sizeof **found));
        memmove(list->items + at + 1, list->items + at, (list->count++ - at) * sizeof **found);
        list->items[at] = (vx_page){x, z, .bottom = INT32_MAX, .top = INT32_MIN};
    }
    *found = &list->items[at];
    return VX_OK;
}

static vx_status add_to_page(const page_finder *finder, vx_page_list *list)
{
    int32_t x = finder->chunk.x, z = finder->chunk.z;
    vx_page *page;
    VX_TRY(find_page(finder->context, list, x >> VX_PAGE_SHIFT, z >> VX_PAGE_SHIFT, &page));
    page->columns[z & (VX_PAGE_SIDE - 1)] |= 1u << (x & (VX_PAGE_SIDE - 1));
    page->bottom = finder->bottom < page->bottom ? finder->bottom : page->bottom;
    page->top = finder->top > page->top ? finder->top : page->top;
    page->stamp = vx_hash_mix(page->stamp, finder->hash) | 1;
    return VX_OK;
}

static vx_status end_chunk(page_finder *finder)
{
    vx_bedrock_pages *pages = &finder->pages[finder->chunk.dimension];
    if (finder->bottom > finder->top)
        return VX_OK;
    VX_TRY(add_to_page(finder, &pages->all));
    return finder->unfinished ? VX_OK : add_to_page(finder, &pages->finished);
}

static void reach(page_finder *finder, int32_t y)
{
    finder->bottom = y < finder->bottom ? y : finder->bottom;
    finder->top = y > finder->top ? y : finder->top;
}

static vx_status visit(void *argument, vx_bytes key_bytes, vx_bytes value)
{
    page_finder *finder = argument;
    vx_bedrock_key key;
    if (!vx_bedrock_key_read(key_bytes, &key))
        return VX_OK;
    if (key.x != finder->chunk.x || key.z != finder->chunk.z ||
        key.dimension != finder->chunk.dimension) {
        VX_TRY(end_chunk(finder));
        *finder = (page_finder){finder->context, finder->pages, key, INT32_MAX, .top = INT32_MIN};
    }
    finder->hash = vx_hash_mix(vx_hash_bytes(finder->hash, key_bytes.data, key_bytes.size),
                               value.size << 32 | libdeflate_crc32(0, value.data, value.size));
    finder->unfinished |= vx_bedrock_is_unfinished(&key, value);
    if (key.tag == VX_BEDROCK_SUBCHUNK && !vx_bedrock_is_only_air(value))
        reach(finder, key.y);
    if (key.tag == VX_BEDROCK_OLD_TERRAIN) {
        reach(finder, 0);
        reach(finder, VX_BEDROCK_OLD_TERRAIN_SUBCHUNKS - 1);
    }
    return VX_OK;
}

vx_status vx_bedrock_find_pages(vx_context *context, const vx_leveldb *database, vx_damage *damage,
                                vx_bedrock_pages pages[VX_END + 1])
{
    page_finder finder = {context, pages, .bottom = INT32_MAX, .top = INT32_MIN};
    vx_leveldb_reader *reader = vx_leveldb_reader_new(context, database, damage);
    vx_status status =
        reader ? vx_leveldb_scan(reader, (vx_bytes){0}, visit, &finder) : VX_NO_MEMORY;
    vx_leveldb_reader_free(reader);
    return status == VX_OK ? end_chunk(&finder) : status;
}
